//! The small kinds of value in a rules file, each of which checks itself.

use serde::{Deserialize, Serialize};

use crate::Dice;

/// The two ends of a roll, written `[low, high]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<i64>", try_from = "Vec<i64>")]
pub struct RollRange {
    pub low: i64,
    pub high: i64,
}

impl RollRange {
    pub fn roll(self, dice: &mut impl Dice) -> i64 {
        dice.roll(self.low, self.high)
    }
}

impl TryFrom<Vec<i64>> for RollRange {
    type Error = &'static str;

    fn try_from(ends: Vec<i64>) -> Result<Self, Self::Error> {
        match ends[..] {
            [low, high] if low <= high => Ok(Self { low, high }),
            _ => Err("a range is two numbers with the lower first, such as [1, 8]"),
        }
    }
}

impl From<RollRange> for Vec<i64> {
    fn from(span: RollRange) -> Self {
        vec![span.low, span.high]
    }
}

/// Red, green and blue, written `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            number.ok_or("a colour is written like \"#ff8800\"")?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
