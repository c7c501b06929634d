//! The figures of movement and timing that are fixed, or hold unless an object gives its own.
//!
//! The simulation runs on them and the prover's bound is derived from them, so neither can drift
//! from the other. Each name ends in its unit.

use std::time::Duration;

use crate::Num;

pub const TICKS_PER_SECOND: u32 = 60;
/// How long a tick lasts on a real clock, to the nanosecond below.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// Every length, and every tick's move, is rounded to the nearest of these parts.
pub const PARTS_PER_PIXEL: u32 = 240;

/// How long a character takes to reach full speed, to turn round or to stop.
pub const ACCELERATION_TICKS: u32 = 6;
/// On a ladder, a character's speed is divided by this, along it and across it.
pub const CLIMB_SPEED_DIVISOR: u32 = 2;
/// A climber caught on the edge of an opening slides into line at this multiple of its climb.
pub const LADDER_ALIGN_SPEED_FACTOR: u32 = 2;

/// What a jump keeps of its upward speed when it is let go.
pub const JUMP_CUT_PERCENT: u32 = 40;
/// Added to an object's `coyoteTime`: the last tick with a footing.
pub const COYOTE_EXTRA_TICKS: u32 = 1;
/// Added to an object's `jumpBuffer`: the press, and the jump, which follows the landing.
pub const JUMP_BUFFER_EXTRA_TICKS: u32 = 2;

/// A wall this near can be jumped from, unless a character says otherwise.
pub const WALL_JUMP_REACH_PIXELS: u32 = 1;
/// How long a wall jump carries a character away, at its full speed, before it can be steered.
pub const WALL_KICK_TICKS: u32 = 7;

pub const DASH_TICKS: u32 = 9;
/// A dash goes at this multiple of the character's speed.
pub const DASH_SPEED_FACTOR: u32 = 3;

/// With the button `run`, a character goes at this share of its speed.
pub const RUN_SPEED_PERCENT: u32 = 150;
/// The fastest fall in a second down a wall, or in a glide.
pub const SLOW_FALL_PIXELS: u32 = 40;

/// In a liquid, gravity and the fastest fall are divided by this.
pub const LIQUID_DIVISOR: u32 = 4;
/// A stroke lifts a swimmer by its jump's height, divided by this.
pub const STROKE_DIVISOR: u32 = 2;
/// A swimmer whose head is this near to the surface leaps out instead.
pub const LEAP_DEPTH_PIXELS: u32 = 2;
/// How long after a tile has hurt a character until one can again.
pub const TILE_DAMAGE_TICKS: u32 = 30;
/// How long a melee weapon's object lasts if it has no `lifetime`.
pub const MELEE_TICKS: u32 = 12;

/// How long after a `push` neither steering nor a behaviour can change the velocity.
pub const PUSH_TICKS: u32 = 15;
/// Added to a timed modifier's `seconds`: the tick in which it is gained.
pub const MODIFIER_EXTRA_TICKS: u32 = 1;
/// The mercy of a character that comes in for a lost one.
pub const RESPAWN_MERCY_TICKS: u32 = TICKS_PER_SECOND;
/// A thing that is put in a wall looks for a way out as far as its own size or this, whichever is
/// less, and then half a cell further.
pub const WALL_ESCAPE_CELLS: u32 = 4;

/// An author's time as the nearest number of ticks. Any time above zero lasts at least one.
pub fn ticks(seconds: Num) -> u32 {
    let least = i64::from(seconds > Num::ZERO);
    seconds.round_times(TICKS_PER_SECOND.into()).clamp(least, i32::MAX.into()) as u32
}
