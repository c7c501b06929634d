//! What the game's own renderer needs to draw a level that nobody is playing.

use std::sync::Arc;

use editor::{Edition, Result};
use sim::Game;
use wire::Asset;

use crate::Studio;
use crate::calls::Calls;

/// The game in which the art last changed, and that edition's number.
#[derive(Default)]
pub(crate) struct Pictures(Arc<Game>, u32);

impl Pictures {
    /// Most edits change no picture, and then the page need not unpack them all again.
    pub(crate) fn art_edition(&mut self, Edition { game, number, .. }: &Edition) -> u32 {
        if self.0.sprites != game.sprites || self.0.pictures != game.pictures {
            self.1 = *number;
        }
        self.0 = game.clone();
        self.1
    }
}

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.bytes("asset", asset);
    calls.bytes("levelFrame", level_frame);
}

fn asset(studio: &mut Studio, name: String, _: &[u8]) -> Result<Vec<u8>> {
    let game = &studio.editor.edition()?.game;
    Ok(Asset::named(&name).and_then(|asset| asset.bytes(game)).ok_or("There is no such asset.")?)
}

/// A frame that shows the whole of the level at this place in the list, as it is written.
fn level_frame(studio: &mut Studio, place: usize, _: &[u8]) -> Result<Vec<u8>> {
    let edition = studio.editor.edition()?;
    Ok(wire::encode_frame(&stage::level_as_placed(&edition.game, edition.level(place)?), &[]))
}
