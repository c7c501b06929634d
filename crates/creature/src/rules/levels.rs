//! The figures that carry a creature into a level.

use serde::{Deserialize, Serialize};

/// How a creature's stats become a character's. All are measured against the game's own hero.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LevelRules {
    /// The health pool that is worth the hero's health.
    pub hero_pool: i64,
    pub speed_percent_per_attack: i64,
    pub most_speed_percent: i64,
    pub jump_percent_per_defense: i64,
    pub most_jump_percent: i64,
}

/// What an element lets a creature do in a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ElementAbility {
    DoubleJump,
    WallJump,
    Dash,
    Shoot,
}
