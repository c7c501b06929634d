//! The players: their buttons, their parties and creatures, and the levels and camera that follow them.

mod arena;
mod camera;
mod checkpoints;
mod creatures;
mod dashing;
mod editing;
mod entering;
mod exits;
mod jumping;
mod levels;
mod party;
mod persistence;
mod rehearsal;
mod respawning;
mod steering;

use crate::Buttons;
use crate::game::{MAX_PLAYERS, RuleId};

pub(super) use levels::Exit;

#[derive(Default)]
pub(super) struct PlayersScratch {
    pressed: [Buttons; MAX_PLAYERS],
    /// The way out that a rule has asked for in this step.
    exit: Option<Exit>,
    /// The character that has moved into another level in this step, and its way out.
    crossing: Option<(u32, Exit)>,
    /// The rule and the thing behind each fight that has been asked for in this step.
    encounters: Vec<(RuleId, u32)>,
}

impl PlayersScratch {
    pub(super) fn begin_step(&mut self) {
        self.encounters.clear();
    }

    /// For each player, the buttons that went down in this tick.
    pub(super) fn pressed(&self) -> &[Buttons] {
        &self.pressed
    }
}
