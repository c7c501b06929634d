//! The creature-collecting game's two faces: full screen and plain lines.
//!
//! A face shows a [`Game`], which is a [`Session`] on a save or a [`Duel`], and holds no rule.

mod duel;
mod full;
mod game;
mod listing;
mod plain;
mod pound;
mod session;

use std::io;

pub use duel::Duel;
pub use game::{Game, Step};
pub use listing::write_collection;
pub use plain::converse;
pub use pound::Pound;
pub use session::Session;

/// Plays until the game is over or the player leaves, if only for the trail: in full screen if there is one to be had.
pub fn play(game: &mut dyn Game, is_plain: bool, is_muted: bool) -> io::Result<()> {
    if is_plain || !terminal::is_interactive() {
        plain::run(game)
    } else {
        full::run(game, is_muted)
    }
}
