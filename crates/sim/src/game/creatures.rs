//! What a game with creatures adds.

use serde::{Deserialize, Serialize};

use super::DialogId;

/// The most creatures that one of the arena's menus lists.
pub const MOST_LISTED: usize = 32;
pub const TOP_WILD_LEVEL: i64 = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Creatures {
    pub rules: creature::Rules,
    /// A save's collection takes the hero's place.
    pub are_party: bool,
    /// In a game with encounters. Its responses are every answer that a fight may take, with `run`
    /// first, and `creature:N` for the Nth creature in a menu.
    pub arena: Option<DialogId>,
}
