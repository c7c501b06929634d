//! Every key of the format, once. The reader takes its names, ranges and defaults from these
//! tables, and the JSON Schema and the reference are written from them.

pub mod actions;
pub mod art;
pub mod behaviours;
pub mod controls;
pub mod effects;
pub mod expression;
pub mod game;
pub mod interface;
pub mod movement;
pub mod names;
pub mod object;
pub mod rooms;
pub mod rule;
pub mod sounds;
pub mod tiles;

use sim::Num;
use sim::game::{MAX_PIXELS, MAX_SPEED};

use self::names::Namespace;

/// Every table that a game can hold, each once: the game's own, and the payloads of actions too.
pub fn tables() -> Vec<&'static Table> {
    fn gather(shape: &Shape, tables: &mut Vec<&'static Table>) {
        if let Shape::Table(table) = shape
            && tables.iter().all(|known| known.name != table.name)
        {
            tables.push(table);
            table.keys().for_each(|key| gather(&key.shape, tables));
        }
        shape.inner().for_each(|inner| gather(inner, tables));
    }
    let mut tables = Vec::new();
    gather(&Shape::Table(&game::GAME), &mut tables);
    actions::ACTIONS.list.iter().for_each(|(_, keys)| gather(&keys.payload.shape, &mut tables));
    tables
}

/// The keys that one kind of `{…}` may have.
pub struct Table {
    /// Its name in the schema and the reference.
    pub name: &'static str,
    /// How a message speaks of one: "an object".
    pub noun: &'static str,
    /// In parts, so that tables can share keys.
    pub parts: &'static [&'static [Key]],
    pub short: Shorthand,
}

/// A shorter way to write a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shorthand {
    No,
    /// A plain value stands for the first key's.
    FirstKey,
    /// A list gives the two keys in order.
    Pair,
}

impl Table {
    pub const fn new(
        name: &'static str,
        noun: &'static str,
        parts: &'static [&'static [Key]],
    ) -> Self {
        Self { name, noun, parts, short: Shorthand::No }
    }

    pub const fn short(self, short: Shorthand) -> Self {
        Self { short, ..self }
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.parts.iter().copied().flatten()
    }

    /// For the reader's own names, which its tests all pass through.
    pub fn key(&self, name: &str) -> &'static Key {
        self.keys()
            .find(|key| key.name == name)
            .unwrap_or_else(|| panic!("{} has no key {name}", self.name))
    }
}

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// A table that may be written under several of its names at once, whose keys then merge.
    pub merges: bool,
    pub shape: Shape,
    pub default: DefaultValue,
    pub about: &'static str,
}

/// What holds when a key is left out.
#[derive(Clone, Copy)]
pub enum DefaultValue {
    Nothing,
    Json(&'static str),
    /// It depends on something else, as these words say.
    Described(&'static str),
}

pub const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, aliases: &[], merges: false, shape, default: DefaultValue::Nothing, about }
}

impl Key {
    pub const fn or(self, json: &'static str) -> Self {
        Self { default: DefaultValue::Json(json), ..self }
    }

    pub const fn or_else(self, words: &'static str) -> Self {
        Self { default: DefaultValue::Described(words), ..self }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn merging(self) -> Self {
        Self { merges: true, ..self }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// The default as a number, before any scaling. A truth is 0 or 1.
    pub fn default_number(&self) -> Num {
        match self.default {
            DefaultValue::Json("true") => Num::ONE,
            DefaultValue::Json(json) => json.parse().unwrap_or_default(),
            DefaultValue::Nothing | DefaultValue::Described(_) => Num::ZERO,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// The key takes no value.
    Nothing,
    Boolean,
    Number(Range),
    /// A number, a variable's name, a setting or an expression.
    Amount(Range),
    /// A boolean or a setting.
    Truth,
    Text,
    /// A text that can show values, as in `{score}` and `{boss.health}`.
    Template,
    /// A use of a name, which is from one of these.
    Name(&'static [Namespace]),
    /// The declaration of a name.
    NewName(Namespace),
    Word(&'static dyn Vocabulary),
    /// One item may stand alone.
    List(&'static Shape),
    /// A `{…}` whose keys the author chooses: the shape of its keys, and that of its values.
    Map(&'static Shape, &'static Shape),
    Table(&'static Table),
    Either(&'static [Shape]),
}

impl Shape {
    /// The shapes that it is directly made of, which don't include those of a table's keys.
    pub fn inner(&self) -> impl Iterator<Item = &'static Shape> + use<> {
        let (first, rest): (_, &[Shape]) = match *self {
            Self::List(item) => (Some(item), &[]),
            Self::Map(keys, values) => (Some(keys), std::slice::from_ref(values)),
            Self::Either(shapes) => (None, shapes),
            Self::Nothing
            | Self::Boolean
            | Self::Number(_)
            | Self::Amount(_)
            | Self::Truth
            | Self::Text
            | Self::Template
            | Self::Name(_)
            | Self::NewName(_)
            | Self::Word(_)
            | Self::Table(_) => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    pub fn range(&self) -> Option<Range> {
        match self {
            Self::Number(range) | Self::Amount(range) => Some(*range),
            Self::Either(shapes) => shapes.iter().find_map(Self::range),
            Self::List(item) | Self::Map(_, item) => item.range(),
            _ => None,
        }
    }

    pub fn takes_truth(&self) -> bool {
        match self {
            Self::Boolean | Self::Truth => true,
            Self::Either(shapes) => shapes.iter().any(Self::takes_truth),
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Range {
    pub min: Num,
    pub max: Num,
    pub is_whole: bool,
    /// Its default is given for a tile size of 16, and scales with it.
    pub scales: bool,
}

impl Range {
    /// The `min` of a range that is all but 0.
    pub const ABOVE_ZERO: Num = Num::from_millionths(1);

    pub const fn new(min: i64, max: i64) -> Self {
        Self { min: Num::whole(min), max: Num::whole(max), is_whole: false, scales: false }
    }

    pub const fn whole(min: i64, max: i64) -> Self {
        Self { is_whole: true, ..Self::new(min, max) }
    }

    pub const fn positive(max: i64) -> Self {
        Self { min: Self::ABOVE_ZERO, ..Self::new(0, max) }
    }

    pub const fn scaling(self) -> Self {
        Self { scales: true, ..self }
    }
}

pub const ANY_NUMBER: Range = Range::new(i64::MIN, i64::MAX);
pub const LENGTH: Range = Range::positive(MAX_PIXELS).scaling();
pub const DISTANCE: Range = Range::new(0, MAX_PIXELS).scaling();
pub const OFFSET: Range = Range::new(-MAX_PIXELS, MAX_PIXELS).scaling();
pub const SPEED: Range = Range::new(0, MAX_SPEED).scaling();
pub const VELOCITY: Range = Range::new(-MAX_SPEED, MAX_SPEED).scaling();
pub const SECONDS: Range = Range::new(0, 1_000_000);
pub const DEGREES: Range = Range::new(-3600, 3600);
pub const PERCENT: Range = Range::new(0, 100);
pub const MULTIPLE: Range = Range::new(-1000, 1000);
pub const MOST_HEALTH: i64 = 1_000_000_000_000;
pub const PLAYER: Range = Range::whole(1, sim::game::MAX_PLAYERS as i64);

/// A set of fixed words, and what each stands for.
pub struct Words<T: 'static> {
    /// How a message speaks of one: "side".
    pub noun: &'static str,
    pub list: &'static [(&'static str, T)],
}

impl<T> Words<T> {
    pub fn find(&self, word: &str) -> Option<&'static T> {
        let same = |(known, _): &&(&str, T)| crate::suggest::same_word(known, word);
        self.list.iter().find(same).map(|(_, meaning)| meaning)
    }
}

pub trait Vocabulary: Sync {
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
