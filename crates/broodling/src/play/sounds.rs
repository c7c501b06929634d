//! Plays what the stage names.

use std::cell::OnceCell;
use std::collections::HashMap;

use sim::Game;
use stage::Tone;
use terminal::{Sound, Speaker};

#[derive(Default)]
pub(super) struct Sounds {
    /// Opened by the first sound, so that a muted game leaves the device alone.
    speaker: OnceCell<Speaker>,
    loaded: HashMap<Tone, Option<Sound>>,
}

impl Sounds {
    pub(super) fn effect(&mut self, tone: Tone, game: &Game) {
        if let Some(sound) = self.load(tone, game) {
            self.speaker().play(&sound);
        }
    }

    pub(super) fn music(&mut self, tone: Option<Tone>, game: &Game) {
        let sound = tone.and_then(|tone| self.load(tone, game));
        self.speaker().music(sound.as_ref());
    }

    /// For when the game has changed.
    pub(super) fn forget(&mut self) {
        self.loaded.clear();
    }

    fn speaker(&self) -> &Speaker {
        self.speaker.get_or_init(|| Speaker::open(false))
    }

    fn load(&mut self, tone: Tone, game: &Game) -> Option<Sound> {
        self.loaded.entry(tone).or_insert_with_key(|tone| tone.load(game)).clone()
    }
}
