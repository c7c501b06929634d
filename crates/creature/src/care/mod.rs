//! Caring for a pet: its needs, its growth and its chance of dying.
//!
//! [`Life`] is what one interval or one act of care changes. [`Pet`] adds the clock.

mod life;
mod pet;
mod portrait;
mod rules;
#[cfg(test)]
mod tests;

pub use life::{CERTAIN, Care, Form, Life, LifeStage, Mood};
pub use pet::{Clock, Micros, Pet, SECOND};
pub use portrait::Portrait;
pub use rules::{CareRules, RateLimit};
