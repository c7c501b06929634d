//! The pure rules of creatures: stats, names, looks, battles, days and pet care.

pub mod care;
mod chance;
mod looks;
pub mod rules;

pub use chance::{Chance, Dice};
pub use looks::{Growth, Looks, Pose, Sprite};
pub use rules::{Rules, RulesError};
