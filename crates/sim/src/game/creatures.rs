//! What a game with creatures adds.

use creature::rules::Knack;
use serde::{Deserialize, Serialize};

use super::{Ability, DialogId, Game, LevelId, ObjectId, ObjectType};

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

impl Game {
    /// The object whose box and rules creatures take in a level.
    pub fn creatures_body(&self, level: LevelId) -> ObjectId {
        let placed = || self[level].placements.iter().map(|placement| placement.object);
        let is_hero = |id: &ObjectId| self[*id].is_hero;
        placed()
            .find(is_hero)
            .or_else(|| placed().find(|id| self[*id].r#type == ObjectType::Character))
            .or_else(|| (0..self.objects.len()).map(ObjectId::new).find(is_hero))
            .unwrap_or_default()
    }
}

impl From<Knack> for Ability {
    fn from(knack: Knack) -> Self {
        match knack {
            Knack::DoubleJump => Self::DoubleJump,
            Knack::WallJump => Self::WallJump,
            Knack::Dash => Self::Dash,
            Knack::Shoot => Self::Shoot,
        }
    }
}
