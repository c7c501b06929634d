//! The side-scroller's world and its one step.
//!
//! There is no clock, file, thread, float or unordered map here: the same game, seed and
//! commands give the same state on every platform.

mod air;
mod broad_phase;
mod brood;
mod buttons;
mod engine;
mod event;
pub mod game;
mod grid;
mod inputs;
mod lanes;
mod num;
mod pairs;
mod report;
mod state;
mod sweep;
mod tables;
mod terrain;
mod tick;
mod units;
mod view;
mod world;

pub use brood::{Battle, STAND_IN};
pub use buttons::{Button, Buttons};
pub use event::{Command, Event, Happening, Outcome, StepError};
pub use game::Game;
pub use inputs::{Inputs, InputsError, MAX_TICKS, Playback, Recorder, RunError};
pub use num::{Num, ParseNumError};
pub use state::Snapshot;
pub use units::TICKS_PER_SECOND;
pub use view::{Prompt, Rect, Thing};
pub use world::{Start, World};
