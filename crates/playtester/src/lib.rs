//! Grades how hard a level is for a person, and reports that with its traps and items.
//!
//! `docs/reference/playtesting.md` gives the model. Work is counted in steps, never in time, so a
//! grade is the same everywhere.

mod grade;
mod model;
mod picture;
mod report;
#[cfg(test)]
mod tests;
mod words;

pub use grade::{Cause, Grade, HardPlace, TightJump};
pub use model::{grade, grade_along};
pub use picture::picture;
pub use report::{Report, playtest, playtest_examined, playtest_game};
pub use words::summary;
