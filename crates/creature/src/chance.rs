//! The one source of chance.

use serde::{Deserialize, Serialize};

/// Anything that can roll. The game uses [`Chance`]; tests script the rolls.
pub trait Dice {
    /// A uniform whole number, both ends included. A `high` below `low` gives `low`.
    fn roll(&mut self, low: i64, high: i64) -> i64;

    /// True `percent` times in a hundred.
    fn percent(&mut self, percent: i64) -> bool {
        self.roll(1, 100) <= percent
    }

    /// One of `items`, each as likely as the next.
    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T>
    where
        Self: Sized,
    {
        items.get(self.roll(0, items.len() as i64 - 1) as usize)
    }

    /// One of `items`, as often as its weight says. None if nothing has any weight.
    fn weighted<T>(&mut self, items: impl Iterator<Item = (T, i64)> + Clone) -> Option<T>
    where
        Self: Sized,
    {
        let mut left = self.roll(1, items.clone().map(|(_, weight)| weight).sum());
        items.into_iter().find_map(|(item, weight)| {
            left -= weight;
            (left <= 0).then_some(item)
        })
    }
}

/// A seeded generator (SplitMix64). Its sequence is frozen, since saves and looks rest on it, and
/// its state is one word, so that a world holding it stays cheap to copy and hash.
///
/// It is stored as hexadecimal text, because JavaScript would round a number of this size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Chance(u64);

impl Chance {
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A generator that depends on `text` alone.
    pub fn from_text(text: &str) -> Self {
        Self(text.bytes().fold(0, |state, byte| Self(state ^ u64::from(byte)).word()))
    }

    /// The next 64 random bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }
}

impl Dice for Chance {
    #[inline]
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        let faces = u128::from(high.max(low).abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.word()) * faces) >> 64) as i64)
    }
}

impl From<Chance> for String {
    fn from(chance: Chance) -> Self {
        format!("{:016x}", chance.0)
    }
}

impl TryFrom<String> for Chance {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::{Chance, Dice};

    #[test]
    fn the_sequence_is_splitmix64() {
        let mut chance = Chance::new(0);
        assert_eq!([chance.word(), chance.word()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    }

    #[test]
    fn a_roll_is_even_and_includes_both_ends() {
        let mut chance = Chance::new(1);
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[(chance.roll(-2, 3) + 2) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
        assert_eq!(chance.roll(4, 1), 4);
    }

    #[test]
    fn what_has_no_weight_is_never_picked() {
        let mut chance = Chance::new(1);
        assert_eq!(chance.weighted([('a', 0), ('b', 1), ('c', 0)].into_iter()), Some('b'));
        assert_eq!(chance.weighted([('a', 0)].into_iter()), None);
        assert_eq!(chance.pick::<u8>(&[]), None);
    }
}
