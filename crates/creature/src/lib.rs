//! The pure rules of creatures: stats, names, looks, battles, days and pet care.

mod arena;
pub mod care;
mod chance;
mod creature;
mod figures;
mod items;
mod looks;
mod master;
mod menu;
mod names;
pub mod rules;
mod story;
mod world;

pub use arena::{Arena, Endless, Outcome, Tally, auto_duels};
pub use chance::{Chance, Dice};
pub use creature::{Breed, Creature, CreatureId, KnownMove};
pub use figures::LARGEST;
pub use looks::{Growth, Looks, Pose, Sprite};
pub use master::{BALL, HEALING, Master, REVIVE};
pub use menu::{Choice, Menu};
pub use names::{LONGEST_NAME, tidy_name};
pub use rules::{Rules, RulesError};
pub use story::{Beat, Cue, Play, Side, counted};
pub use world::{Memorial, PoundPet, Progress, Reply, Request, Ties, World};
