//! The sections of a rules file. `docs/reference/creature-rules.md` explains each key.

use serde::{Deserialize, Serialize};

use super::{Colour, RollRange, Table};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreatureRules {
    pub attack_range: RollRange,
    pub defense_range: RollRange,
    pub health_pool: RollRange,
    pub(crate) most_moves: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Evolving {
    pub experience_per_level: i64,
    pub gain: RollRange,
    /// The levels from which a creature looks young, grown and mighty.
    pub(crate) growth_levels: [i64; 3],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MasterRules {
    pub items: Table<i64>,
    pub coins: i64,
    pub starters: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FightRules {
    pub experience: RollRange,
    pub coins: RollRange,
    /// Added to the level of the master's best creature.
    pub(crate) wild_levels: RollRange,
    /// How often a wild creature is of the element of the weather or the region.
    pub(crate) local_percent: i64,
    pub(crate) wanderer_team: i64,
    pub least_damage: i64,
    pub(crate) strong_percent: i64,
    pub(crate) weak_percent: i64,
    pub(crate) weather_percent: i64,
    pub(crate) wild_move_percent: i64,
    pub(crate) rival_move_percent: i64,
    pub(crate) poison_percent: i64,
    pub(crate) poison_rounds: i64,
    pub(crate) shield_percent: i64,
    pub(crate) shield_hits: i64,
    pub(crate) drain_percent: i64,
    /// The share of coins that a lost fight costs.
    pub(crate) loss_percent: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rest {
    pub(crate) heal_percent: i64,
    pub(crate) revive_percent: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Training {
    /// Training stops this far above the next rival's best creature.
    pub(crate) levels_above_rival: i64,
    pub(crate) drills: Table<Drill>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Drill {
    pub name: String,
    pub experience: RollRange,
    /// The share of the health pool that it costs.
    pub(crate) health_percent: i64,
    pub price: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rarity {
    pub name: String,
    pub colour: Colour,
    pub weight: i64,
    /// Each starting stat is the best of this many rolls.
    pub rolls: i64,
    pub moves: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Element {
    pub name: String,
    pub colour: Colour,
    pub beats: Vec<String>,
    #[serde(default)]
    pub abilities: Vec<super::ElementAbility>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Move {
    pub name: String,
    pub element: String,
    /// Added to the attack roll for each level.
    pub power: i64,
    pub uses: i64,
    #[serde(default)]
    pub special: Option<Special>,
    /// How often the special works, in percent.
    #[serde(default = "always")]
    pub chance: i64,
}

fn always() -> i64 {
    100
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Special {
    Poison,
    Stun,
    Shield,
    Drain,
    /// Leaves at least 1 health, for a catch.
    Spare,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub effect: ItemEffect,
    pub amount: i64,
    /// 0 keeps it out of the shop.
    pub price: i64,
    /// Its weight among things found.
    pub found: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ItemEffect {
    Heal,
    Revive,
    Catch,
    Refresh,
    Experience,
    HealthPool,
    AttackRange,
    DefenseRange,
    Teach,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Weather {
    pub name: String,
    pub element: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DayEvent {
    pub kind: DayEventType,
    pub weight: i64,
    /// Its weight on a day spent exploring.
    pub(crate) exploring: i64,
    #[serde(default)]
    pub amount: RollRange,
    pub lines: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DayEventType {
    Nothing,
    Wild,
    Lair,
    Item,
    Coins,
    Trader,
    Peddler,
    Weather,
    Rival,
    Wanderer,
    Spring,
    Lesson,
    Stray,
    Thief,
    Well,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rival {
    pub name: String,
    pub place: String,
    pub element: String,
    /// The level of each creature.
    pub team: Vec<i64>,
    pub rarity: String,
    pub coins: i64,
    pub experience: i64,
    pub(crate) prize: String,
    pub greeting: String,
    pub(crate) parting: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Phrases {
    pub openings: Vec<String>,
    pub endings: Vec<String>,
}

impl Special {
    /// What a creature under it is called.
    pub fn state(self) -> &'static str {
        match self {
            Self::Poison => "poisoned",
            Self::Stun => "stunned",
            Self::Shield => "shielded",
            Self::Drain => "drained",
            Self::Spare => "spared",
        }
    }
}

/// The figures that carry a pet out of the pound.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PetRules {
    /// What perfect care adds to each starting stat. Lesser care adds its share of that.
    pub care_percent: i64,
    /// How much of its attack a hungry pet loses.
    pub(crate) hunger_percent: i64,
}
