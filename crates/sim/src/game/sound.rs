//! How a game sounds. The rules never read any of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SoundId;
use crate::Num;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Sound {
    /// One of the synthesizer's own effects or tunes.
    BuiltIn(String),
    /// In the synthesizer's notation, and known to parse.
    Tune(String),
    File(SoundFile),
}

/// A WAV, Ogg, MP3 or FLAC file as it came, which whoever plays it decodes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SoundFile {
    pub bytes: Arc<[u8]>,
    /// Samples a second.
    pub rate: u32,
    /// Samples in each channel.
    pub length: u64,
}

/// A sound that plays round and round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Music {
    pub sound: SoundId,
    /// The second that it goes back to from its end.
    pub loop_from: Num,
    /// In percent.
    pub volume: u8,
}

/// Music in place of what would play anyway.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MusicChoice {
    #[default]
    Usual,
    Silence,
    Other(Music),
}

/// What a game plays in place of the engine's own sounds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnSounds {
    pub title: MusicChoice,
    pub ending: MusicChoice,
    /// By a built-in sound's name. `None` is silence.
    pub replaced: Vec<(String, Option<SoundId>)>,
}
