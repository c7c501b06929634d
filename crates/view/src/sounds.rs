//! Plays what the stage names.

use std::cell::OnceCell;
use std::collections::HashMap;

use sim::Game;
use stage::SoundRef;
use terminal::{Sound, Speaker};

#[derive(Default)]
pub(crate) struct Sounds {
    /// Opened by the first sound, so that a muted game leaves the device alone.
    speaker: OnceCell<Speaker>,
    loaded: HashMap<SoundRef, Option<Sound>>,
}

impl Sounds {
    pub(crate) fn effect(&mut self, sound: SoundRef, game: &Game) {
        if let Some(sound) = self.load(sound, game) {
            self.speaker().play(&sound);
        }
    }

    pub(crate) fn music(&mut self, sound: Option<SoundRef>, game: &Game) {
        let sound = sound.and_then(|sound| self.load(sound, game));
        self.speaker().music(sound.as_ref());
    }

    /// For when the game has changed.
    pub(crate) fn forget(&mut self) {
        self.loaded.clear();
    }

    fn speaker(&self) -> &Speaker {
        self.speaker.get_or_init(|| Speaker::open(false))
    }

    fn load(&mut self, sound: SoundRef, game: &Game) -> Option<Sound> {
        self.loaded.entry(sound).or_insert_with_key(|sound| sound.load(game)).clone()
    }
}
