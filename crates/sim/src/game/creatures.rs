//! What a game with creatures adds.

use creature::Arena;
use creature::rules::ElementAbility;
use serde::{Deserialize, Serialize};

use super::{Ability, Game, LevelId, ObjectId, ObjectType};

/// The most creatures that one of the arena's menus lists.
const MOST_LISTED: usize = 32;
pub const TOP_WILD_LEVEL: i64 = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Creatures {
    pub rules: creature::Rules,
    /// A save's collection takes the hero's place.
    pub are_party: bool,
    /// In a game with encounters.
    pub arena: Option<ArenaAnswers>,
}

/// The id of every answer that a fight may take, with `run` first. A command gives a place in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ArenaAnswers(Vec<String>);

impl ArenaAnswers {
    pub fn new(rules: &creature::Rules) -> Self {
        Self(Arena::wild_answers(rules).into_iter().chain(Self::creature_ids()).collect())
    }

    /// A game's answers are fixed and its creatures are not, so those go by their place in a menu.
    pub(crate) fn creature_ids() -> impl Iterator<Item = String> {
        (1..=MOST_LISTED).map(|place| format!("creature:{place}"))
    }

    pub fn ids(&self) -> &[String] {
        &self.0
    }
}

impl Game {
    pub fn arena(&self) -> Option<&ArenaAnswers> {
        self.creatures.as_ref()?.arena.as_ref()
    }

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

impl From<ElementAbility> for Ability {
    fn from(ability: ElementAbility) -> Self {
        match ability {
            ElementAbility::DoubleJump => Self::DoubleJump,
            ElementAbility::WallJump => Self::WallJump,
            ElementAbility::Dash => Self::Dash,
            ElementAbility::Shoot => Self::Shoot,
        }
    }
}
