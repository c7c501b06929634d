//! What the stage asks of its front end, besides drawing.

use sim::Game;
use sim::game::{Sound, SoundId};

#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    /// Play this once.
    Effect(SoundRef),
    /// Loop this in place of the music so far.
    Music(Option<SoundRef>),
    Quit,
}

/// The name of a sound.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum SoundRef {
    BuiltIn(String),
    Game(SoundId),
}

impl SoundRef {
    /// Reads the sound, which is work worth doing only once.
    pub fn load(&self, game: &Game) -> Option<synth::Sound> {
        match self {
            Self::BuiltIn(name) => synth::Sound::builtin(name),
            Self::Game(id) => match game.sounds.get(id.index())? {
                Sound::BuiltIn(name) => synth::Sound::builtin(name),
                Sound::Tune(notation) => synth::Sound::parse(notation).ok(),
                Sound::Clip { rate, samples } => Some(synth::Sound::clip(*rate, samples.clone())),
            },
        }
    }
}
