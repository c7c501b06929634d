//! Every key of the format, once. The reader takes its names, ranges and defaults from these
//! tables, and the JSON Schema and the reference are written from them.

pub(crate) mod actions;
pub(crate) mod art;
pub(crate) mod game;
pub(crate) mod object;
pub(crate) mod rule;

use sim::Num;
use sim::game::{MAX_PIXELS, MAX_SPEED};

/// The keys that one kind of `{…}` may have.
pub(crate) struct Table {
    /// Its name in the schema and the reference.
    pub name: &'static str,
    /// How a message speaks of one: "an object".
    pub noun: &'static str,
    /// In parts, so that tables can share keys.
    pub parts: &'static [&'static [Key]],
    pub short: Short,
}

/// A shorter way to write a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Short {
    No,
    /// A plain value stands for the first key's.
    FirstKey,
    /// A list gives the two keys in order.
    Pair,
}

impl Table {
    pub(crate) const fn new(
        name: &'static str,
        noun: &'static str,
        parts: &'static [&'static [Key]],
    ) -> Self {
        Self { name, noun, parts, short: Short::No }
    }

    pub(crate) const fn short(self, short: Short) -> Self {
        Self { short, ..self }
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.parts.iter().copied().flatten()
    }

    /// For the reader's own names, which its tests all pass through.
    pub(crate) fn key(&self, name: &str) -> &'static Key {
        self.keys()
            .find(|key| key.name == name)
            .unwrap_or_else(|| panic!("{} has no key {name}", self.name))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub shape: Shape,
    pub default: Usual,
    pub about: &'static str,
}

/// What holds when a key is left out.
#[derive(Clone, Copy)]
pub(crate) enum Usual {
    Nothing,
    Json(&'static str),
    /// It depends on something else, as these words say.
    Told(&'static str),
}

pub(crate) const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, aliases: &[], shape, default: Usual::Nothing, about }
}

impl Key {
    pub(crate) const fn or(self, json: &'static str) -> Self {
        Self { default: Usual::Json(json), ..self }
    }

    pub(crate) const fn or_else(self, words: &'static str) -> Self {
        Self { default: Usual::Told(words), ..self }
    }

    pub(crate) const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// The default as a number, before any scaling. A truth is 0 or 1.
    pub(crate) fn usual_number(&self) -> Num {
        match self.default {
            Usual::Json("true") => Num::ONE,
            Usual::Json(json) => json.parse().unwrap_or_default(),
            Usual::Nothing | Usual::Told(_) => Num::ZERO,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// The key takes no value.
    Nothing,
    Boolean,
    Number(Range),
    /// A number, a variable's name or a setting.
    Amount(Range),
    /// A boolean or a setting.
    Truth,
    Text,
    /// A name that the game defines, or one of these.
    Name(&'static [&'static str]),
    Word(&'static dyn Vocabulary),
    /// One item may stand alone.
    List(&'static Shape),
    /// A `{…}` whose keys the author chooses.
    Named(&'static Shape),
    Table(&'static Table),
    Either(&'static [Shape]),
}

pub(crate) const NAME: Shape = Shape::Name(&[]);
pub(crate) const NAMES: Shape = Shape::List(&NAME);

impl Shape {
    pub(crate) fn range(&self) -> Option<Range> {
        match self {
            Self::Number(range) | Self::Amount(range) => Some(*range),
            Self::Either(shapes) => shapes.iter().find_map(Self::range),
            Self::List(item) | Self::Named(item) => item.range(),
            _ => None,
        }
    }

    pub(crate) fn takes_truth(&self) -> bool {
        match self {
            Self::Boolean | Self::Truth => true,
            Self::Either(shapes) => shapes.iter().any(Self::takes_truth),
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub min: Num,
    pub max: Num,
    pub is_whole: bool,
    /// Its default is given for a tile size of 16, and scales with it.
    pub scales: bool,
}

impl Range {
    /// The `min` of a range that is all but 0.
    pub(crate) const ABOVE_ZERO: Num = Num::from_millionths(1);

    pub(crate) const fn new(min: i64, max: i64) -> Self {
        Self { min: Num::whole(min), max: Num::whole(max), is_whole: false, scales: false }
    }

    pub(crate) const fn whole(min: i64, max: i64) -> Self {
        Self { is_whole: true, ..Self::new(min, max) }
    }

    pub(crate) const fn positive(max: i64) -> Self {
        Self { min: Self::ABOVE_ZERO, ..Self::new(0, max) }
    }

    pub(crate) const fn scaling(self) -> Self {
        Self { scales: true, ..self }
    }
}

pub(crate) const ANY_NUMBER: Range = Range::new(i64::MIN, i64::MAX);
pub(crate) const LENGTH: Range = Range::positive(MAX_PIXELS).scaling();
pub(crate) const DISTANCE: Range = Range::new(0, MAX_PIXELS).scaling();
pub(crate) const OFFSET: Range = Range::new(-MAX_PIXELS, MAX_PIXELS).scaling();
pub(crate) const SPEED: Range = Range::new(0, MAX_SPEED).scaling();
pub(crate) const VELOCITY: Range = Range::new(-MAX_SPEED, MAX_SPEED).scaling();
pub(crate) const SECONDS: Range = Range::new(0, 1_000_000);
pub(crate) const PERCENT: Range = Range::new(0, 100);
pub(crate) const MULTIPLE: Range = Range::new(-1000, 1000);
pub(crate) const MOST_HEALTH: i64 = 1_000_000_000_000;
pub(crate) const PLAYER: Range = Range::whole(1, sim::game::MAX_PLAYERS as i64);

/// A set of fixed words, and what each stands for.
pub(crate) struct Words<T: 'static> {
    /// How a message speaks of one: "side".
    pub noun: &'static str,
    pub list: &'static [(&'static str, T)],
}

impl<T> Words<T> {
    pub(crate) fn find(&self, word: &str) -> Option<&'static T> {
        let same = |(known, _): &&(&str, T)| crate::suggest::same_word(known, word);
        self.list.iter().find(same).map(|(_, meaning)| meaning)
    }
}

pub(crate) trait Vocabulary: Sync {
    fn noun(&self) -> &'static str;
    fn words(&self) -> Vec<&'static str>;
}

impl<T: Sync> Vocabulary for Words<T> {
    fn noun(&self) -> &'static str {
        self.noun
    }

    fn words(&self) -> Vec<&'static str> {
        self.list.iter().map(|(word, _)| *word).collect()
    }
}
