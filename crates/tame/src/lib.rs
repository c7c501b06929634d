//! The creature-collecting game's two front ends: full screen and plain lines.
//!
//! A front end shows a [`Playable`], which is a [`Session`] on a save or a [`Duel`], and holds no rule.

mod duel;
mod full_screen;
mod listing;
mod plain;
mod playable;
mod pound;
mod session;

use std::io;

pub use duel::Duel;
pub use listing::write_collection;
pub use plain::play_in_lines;
pub use playable::{Playable, StepReport};
pub use pound::PoundClient;
pub use session::Session;

/// Plays until the game is over or the player leaves, if only for the trail: in full screen if there is one to be had.
pub fn play(game: &mut dyn Playable, is_plain: bool, is_muted: bool) -> io::Result<()> {
    if is_plain || !terminal::is_interactive() {
        plain::stdio::run(game)
    } else {
        full_screen::run(game, is_muted)
    }
}
