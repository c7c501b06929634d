//! Names for sounds that outlast edits, so that a page need not start its music again after one.

use editor::Result;
use sim::Game;
use sim::game::Sound;
use wire::SoundMaker;

#[derive(Default)]
pub(super) struct SoundLibrary {
    /// It has nothing but sounds: each that any edition has had, once.
    all: Game,
    maker: SoundMaker,
}

impl SoundLibrary {
    /// The library's number for each sound of a game.
    pub(super) fn numbers_of(&mut self, game: &Game) -> Vec<usize> {
        let known = &mut self.all.sounds;
        let number = |sound: &Sound| {
            known.iter().position(|it| it == sound).unwrap_or_else(|| {
                known.push(sound.clone());
                known.len() - 1
            })
        };
        game.sounds.iter().map(number).collect()
    }

    /// `name` is an asset's, with the library's number in place of the game's.
    pub(super) fn next_piece(&mut self, name: &str) -> Result<Vec<u8>> {
        Ok(self.maker.next_piece(name, &self.all)?)
    }
}
