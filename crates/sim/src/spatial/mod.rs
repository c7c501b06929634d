//! Quick answers about many boxes. Nothing here knows a rule of the game.

pub(crate) mod broad_phase;
pub(crate) mod drifting;
mod grid;
pub(crate) mod nearest;
pub(crate) mod occupancy;
pub(crate) mod pairs;
pub(crate) mod simd;
pub(crate) mod sweep;
