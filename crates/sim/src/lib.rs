//! The side-scroller's world and its one step.

mod buttons;
pub mod game;
mod num;

pub use buttons::{Button, Buttons};
pub use game::Game;
pub use num::{Num, ParseNumError};
