//! The side-scroller's world and its one step.
//!
//! There is no clock, file, thread, float or unordered map here: the same game, seed and
//! commands give the same state on every platform.

// A new action, behaviour or tile must not compile until every match has been told of it.
#![deny(clippy::wildcard_enum_match_arm)]

#[macro_use]
mod listed;

mod arrival;
mod buttons;
mod creature_state;
mod engine;
mod event;
pub mod game;
mod inputs;
mod inserted;
mod inspect;
mod num;
mod pending;
pub mod physics;
mod report;
mod rooms;
mod saved;
mod spatial;
mod state;
mod tables;
mod terrain;
mod tick;
mod trigonometry;
mod units;
mod view;
mod world;

pub use arrival::Entry;
pub use buttons::{Button, Buttons};
pub use creature_state::{Battle, STAND_IN};
pub use engine::Engine;
pub use event::{Command, Event, FiredRule, Happening, Outcome, StepError};
pub use game::Game;
pub use inputs::{Inputs, InputsError, MAX_TICKS, Playback, Recorder, RunError};
pub use num::{Num, ParseNumError};
pub use pending::{
    Alteration, ArchetypeId, DelayedRule, Home, Pending, PlayerMemory, WaitingBecome,
};
pub use saved::Saved;
pub use state::Snapshot;
pub use view::{Prompt, Rect, Thing};
pub use world::{Start, World};
