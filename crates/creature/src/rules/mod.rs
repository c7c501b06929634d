//! Every figure, name, move, item and event, as read from `rules.json` and a file of overrides.

mod check;
mod entries;
mod levels;
mod table;
mod values;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Growth;
pub use entries::*;
pub use levels::{ElementAbility, LevelRules};
pub use table::Table;
pub use values::{Colour, RollRange};

const DEFAULTS: &str = include_str!("../../rules.json");

/// What is wrong with a rules file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct RulesError {
    /// A path such as `moves.ember.power`, or a line and column.
    pub place: String,
    pub cause: String,
}

impl RulesError {
    pub(crate) fn new(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rules {
    pub creature: CreatureRules,
    pub evolving: Evolving,
    pub master: MasterRules,
    pub fight: FightRules,
    pub rest: Rest,
    pub training: Training,
    pub care: crate::care::CareRules,
    pub pets: PetRules,
    pub levels: LevelRules,
    /// From the commonest to the rarest.
    pub rarities: Table<Rarity>,
    pub elements: Table<Element>,
    pub moves: Table<Move>,
    pub items: Table<Item>,
    pub weather: Table<Weather>,
    pub events: Table<DayEvent>,
    /// The ladder, from the first rung to the champion.
    pub rivals: Table<Rival>,
    pub names: Vec<String>,
    pub phrases: Phrases,
}

impl Default for Rules {
    fn default() -> Self {
        Self::from_value(defaults()).expect("a test reads the built-in rules")
    }
}

impl Rules {
    /// The defaults, overridden by the text of a rules file.
    pub fn from_json(text: &str) -> Result<Self, RulesError> {
        let overrides = serde_json::from_str(text).map_err(|error| {
            let place = format!("line {}, column {}", error.line(), error.column());
            let message = error.to_string();
            RulesError::new(place, message.split(" at line ").next().unwrap_or_default())
        })?;
        Self::with_overrides(overrides)
    }

    /// Objects merge key by key, `null` removes an entry, and anything else replaces the default.
    pub fn with_overrides(overrides: Value) -> Result<Self, RulesError> {
        let Value::Object(mut overrides) = overrides else {
            return Err(RulesError::new("the top", "a rules file is an object, in { }"));
        };
        match overrides.shift_remove("format") {
            Some(format) if format != 1 => {
                let cause = format!("this is format {format}, and this version reads format 1");
                return Err(RulesError::new("format", cause));
            }
            _ => {}
        }
        let mut merged = defaults();
        merge(&mut merged, Value::Object(overrides));
        check::sizes(&merged)?;
        let rules = Self::from_value(merged)?;
        check::meaning(&rules)?;
        Ok(rules)
    }

    /// The only reader of the rules, since each further one would add much to the build.
    fn from_value(value: Value) -> Result<Self, RulesError> {
        serde_path_to_error::deserialize(value).map_err(|error| {
            RulesError::new(error.path().to_string(), in_plain_words(&error.inner().to_string()))
        })
    }

    /// An element's name, or its id if these rules lack it.
    pub fn element_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.elements.get(id).map_or(id, |element| &element.name)
    }

    /// How grown a creature of this level looks.
    pub fn growth(&self, level: i64) -> Growth {
        Growth::ALL[self.evolving.growth_levels.iter().filter(|from| level >= **from).count()]
    }
}

fn defaults() -> Value {
    serde_json::from_str(DEFAULTS).expect("a test reads the built-in rules")
}

/// Serde's message, without Rust's names for things.
fn in_plain_words(message: &str) -> String {
    let message = match message.split_once("expected struct ") {
        Some(("invalid type: null, ", _)) => "there is no such entry to remove".to_owned(),
        Some((found, _)) => format!("{found}expected an object, in {{ }}"),
        None => message.to_owned(),
    };
    message.replace("i64", "a whole number").replace("a sequence", "a list")
}

fn merge(base: &mut Value, overrides: Value) {
    match (base, overrides) {
        (Value::Object(base), Value::Object(overrides)) => {
            for (key, value) in overrides {
                if value.is_null() && base.shift_remove(&key).is_some() {
                    continue;
                }
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, replacement) => *base = replacement,
    }
}
