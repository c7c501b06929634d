//! Which music plays in a level.

use sim::game::{Effect, LevelId, MusicChoice, Sound};
use sim::{Entry, Event, Game, Happening, World};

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
            Entry::Restart | Entry::Respawn | Entry::Checkpoint => {
                self.choice = self.choice_on_entering
            }
            Entry::Start | Entry::Level | Entry::Exit(_) => {}
        }
        if sound_of(world.level()) != sound_of(self.level) {
            self.choice = MusicChoice::Usual;
        }
        (self.level, self.choice_on_entering) = (world.level(), self.choice);
    }

    /// The present choice, by a name that outlives edits to the game.
    pub(crate) fn saved_here(&self, game: &Game) -> Option<String> {
        name(self.choice, game)
    }

    pub(crate) fn saved_at_entry(&self, game: &Game) -> Option<String> {
        name(self.choice_on_entering, game)
    }

    /// Music that no action plays any longer is dropped.
    pub(crate) fn resume(&mut self, saved: Option<String>, game: &Game) {
        let mut choices = game.effects.iter().filter_map(|effect| match effect {
            Effect::Music(choice) => Some(*choice),
            _ => None,
        });
        self.choice = choices.find(|choice| name(*choice, game) == saved).unwrap_or_default();
        self.choice_on_entering = self.choice;
    }

    pub(crate) fn choice(&self) -> MusicChoice {
        self.choice
    }
}

/// A stored format. A file is known by its length and a tune by a sum of its text.
fn name(choice: MusicChoice, game: &Game) -> Option<String> {
    let music = match choice {
        MusicChoice::Usual => return None,
        MusicChoice::Silence => return Some("silence".to_owned()),
        MusicChoice::Other(music) => music,
    };
    let add = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
    let sound = match &game[music.sound] {
        Sound::BuiltIn(name) => name.clone(),
        Sound::Tune(notation) => format!("tune {}", notation.bytes().fold(0, add)),
        Sound::File(file) => format!("file {} {}", file.rate, file.length),
    };
    Some(format!("{sound} at {}", music.volume))
}
