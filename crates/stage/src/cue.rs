//! What the stage asks of its front end, besides drawing.

use serde::{Deserialize, Serialize};
use sim::game::{Music, Sound, SoundFile, SoundId};
use sim::{Game, Num};

#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    /// Play this once.
    Effect(SoundRef),
    /// Loop this in place of the music so far.
    Music(Option<MusicRef>),
    Quit,
}

/// The name of a sound.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum SoundRef {
    BuiltIn(String),
    Game(SoundId),
}

/// A sound, and how it loops.
#[derive(Debug, Clone, PartialEq)]
pub struct MusicRef {
    pub sound: SoundRef,
    /// In seconds.
    pub loop_from: Num,
    /// The author's, in percent.
    pub volume: u8,
}

impl From<Music> for MusicRef {
    fn from(Music { sound, loop_from, volume }: Music) -> Self {
        Self { sound: SoundRef::Game(sound), loop_from, volume }
    }
}

/// How loud a player wants each kind of sound, in percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Volumes {
    pub music: u8,
    pub effects: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 100, effects: 100 }
    }
}

impl Volumes {
    /// What the samples of music and of effects are multiplied by, in ten-thousandths. Squaring makes
    /// equal steps sound about equal.
    pub fn gains(self) -> [u16; 2] {
        [self.music, self.effects].map(|percent| u16::from(percent.min(100)).pow(2))
    }
}

impl SoundRef {
    /// The same, unless it is a built-in sound that the game replaces or silences.
    pub(crate) fn or_replacement(self, game: &Game) -> Option<Self> {
        let Self::BuiltIn(name) = &self else { return Some(self) };
        match game.own_sounds.replaced.iter().find(|(replaced, _)| replaced == name) {
            Some((_, own)) => own.map(Self::Game),
            None => Some(self),
        }
    }

    pub fn file<'g>(&self, game: &'g Game) -> Option<&'g SoundFile> {
        let Self::Game(id) = self else { return None };
        match game.sounds.get(id.index())? {
            Sound::File(file) => Some(file),
            Sound::BuiltIn(_) | Sound::Tune(_) => None,
        }
    }

    /// Reads a tune, which is work worth doing only once. `None` for a file, which needs a decoder.
    pub fn load(&self, game: &Game) -> Option<synth::Sound> {
        match self {
            Self::BuiltIn(name) => synth::Sound::builtin(name),
            Self::Game(id) => match game.sounds.get(id.index())? {
                Sound::BuiltIn(name) => synth::Sound::builtin(name),
                Sound::Tune(notation) => synth::Sound::parse(notation).ok(),
                Sound::File(_) => None,
            },
        }
    }
}
