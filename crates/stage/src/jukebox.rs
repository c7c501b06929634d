//! Which music plays in a level.

use sim::game::{Effect, LevelId, MusicChoice};
use sim::{Entry, Event, Happening, World};

/// Remembers what the action `music` chose, until a level has other music of its own.
pub(crate) struct Jukebox {
    level: LevelId,
    choice: MusicChoice,
    /// What a restart goes back to, as does a death that leads to another room.
    choice_on_entering: MusicChoice,
}

impl Jukebox {
    pub(crate) fn new(world: &World) -> Self {
        let usual = MusicChoice::Usual;
        Self { level: world.level(), choice: usual, choice_on_entering: usual }
    }

    pub(crate) fn follow(&mut self, events: &[Event], world: &World) {
        for event in events {
            match event.what {
                Happening::LevelEntered => self.enter(world),
                Happening::Effect(id) => {
                    if let Effect::Music(choice) = world.game()[id] {
                        self.choice = choice;
                    }
                }
                _ => {}
            }
        }
    }

    fn enter(&mut self, world: &World) {
        let sound_of = |level: LevelId| world.game()[level].music.map(|music| music.sound);
        match world.entry() {
            Entry::Restart | Entry::Respawn | Entry::Checkpoint => self.choice = self.choice_on_entering,
            Entry::Start | Entry::Level | Entry::Exit(_) => {}
        }
        if sound_of(world.level()) != sound_of(self.level) {
            self.choice = MusicChoice::Usual;
        }
        (self.level, self.choice_on_entering) = (world.level(), self.choice);
    }

    pub(crate) fn choice(&self) -> MusicChoice {
        self.choice
    }
}
