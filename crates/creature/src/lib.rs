//! The pure rules of creatures: stats, names, looks, battles, days and pet care.

mod arena;
mod arithmetic;
mod campaign;
pub mod care;
mod chance;
mod creature;
mod items;
mod looks;
mod master;
mod menu;
mod names;
pub mod rules;
mod story;

pub use arena::{Arena, DuelTotals, EndlessDuel, FightOutcome, Fighters, auto_duels, seeded_duels};
pub use arithmetic::LARGEST;
pub use campaign::{Campaign, CampaignProgress, FrontEndAction, Links, Memorial, PoundPet, Reply};
pub use chance::{Chance, Dice};
pub use creature::{Creature, CreatureId, CreatureSpec, KnownMove};
pub use looks::{Growth, Looks, Pose, Sprite};
pub use master::{BALL, HEALING, Master, REVIVE};
pub use menu::{Choice, Menu};
pub use names::{LONGEST_NAME, tidy_name};
pub use rules::{Rules, RulesError};
pub use story::{Side, StepContext, StoryEvent, StoryLine, counted};
