//! Proves that a level can be beaten, or that it can't.
//!
//! A win comes from searching the real simulation. `Impossible` comes only from a bound that
//! overestimates the player, or from an exact search that ran out of states. `docs/proving.md` has
//! the argument. Work is counted in steps, never in time, so a verdict is the same everywhere.

mod bound;
mod exact;
mod geometry;
mod judge;
mod proof;
mod runner;
mod search;
#[cfg(test)]
mod tests;
mod tidy;

pub use geometry::Area;
pub use judge::{DEFAULT_BUDGET, Judgement, Prover, Stranded, Verdict};
pub use proof::Proof;
