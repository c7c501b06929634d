//! What a game says: dialogs, and texts with live values in them.

use serde::{Deserialize, Serialize};

use super::{Condition, FormulaId, GroupId, LevelId, RuleId, SpriteId, VariableId};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<TextPart>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TextPart {
    Plain(String),
    /// `{score}`
    Variable(VariableId),
    /// `{60 - time}`
    Formula(FormulaId),
    /// `{boss.health}`
    Health(GroupId),
    /// `{player.health}`, or `{player2.health}`; players count from 0 here.
    PlayerHealth(u8),
    /// `{player.lives}`
    PlayerLives(u8),
    /// `{bar(player.breath, 10)}`
    Bar {
        value: FormulaId,
        most: FormulaId,
    },
    /// `{score:06}`
    Formatted(FormulaId, NumberFormat),
    /// `{level.name}`
    LevelName,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum NumberFormat {
    /// Seconds as a stopwatch shows them, to this many decimal places.
    Time { places: u8 },
    /// With zeros in front to make up the whole part's digits.
    Digits { whole: u8, places: u8 },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dialog {
    pub id: String,
    pub text: Text,
    pub speaker: Option<Text>,
    pub portrait: Option<SpriteId>,
    /// Empty is every level.
    pub levels: Vec<LevelId>,
    pub responses: Vec<Response>,
    pub depends_on: Option<Condition>,
    /// The place of the response that is assumed until the dialog is asked.
    pub assumed: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub id: String,
    pub text: Text,
    /// Its condition, and `once`, decide whether the response can be chosen.
    pub rule: Option<RuleId>,
}
