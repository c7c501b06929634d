//! What the stage asks of its front end, besides drawing.

use serde::{Deserialize, Serialize};
use sim::Game;
use sim::game::{Sound, SoundId};

use crate::ChosenKey;

#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    /// Play this once.
    Effect(Tone),
    /// Loop this in place of the music so far.
    Music(Option<Tone>),
    /// Keep this, and hand it back the next time that the game is opened.
    Remember(Progress),
    Quit,
}

/// The name of a sound.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Tone {
    BuiltIn(String),
    Game(SoundId),
}

impl Tone {
    /// Reads the sound, which is work worth doing only once.
    pub fn load(&self, game: &Game) -> Option<synth::Sound> {
        match self {
            Self::BuiltIn(name) => synth::Sound::builtin(name),
            Self::Game(id) => match game.sounds.get(id.index())? {
                Sound::BuiltIn(name) => synth::Sound::builtin(name),
                Sound::Tune(notation) => synth::Sound::parse(notation).ok(),
                Sound::Wav(bytes) => synth::Sound::from_bytes(bytes).ok(),
            },
        }
    }
}

/// What is remembered of one game between plays. Its keys are a stored format: only add to them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The id of the last level reached.
    pub level: Option<String>,
    pub keys: Vec<ChosenKey>,
}
