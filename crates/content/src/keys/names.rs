//! What a name is the name of. With this an editor can offer the choices for a key, and find every
//! place that must change when something is renamed.

use super::Shape::{self, Either, List, Name, Word};
use super::controls::NAMED_KEYS;
use super::object::TYPES;

/// A set of names. The same name in another set is another thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Object,
    Tag,
    Variable,
    /// Of which each thing of an object has its own.
    OwnVariable,
    State,
    Script,
    /// It is always used as `runtime.NAME`, so it can also stand for many a word or id.
    Setting,
    /// One of the `choices` of the setting in question.
    Choice,
    Level,
    Theme,
    Dialog,
    /// One of the `responses` of the dialog in question.
    Response,
    Image,
    /// One of an image's `animations`, or a tag of an Aseprite file.
    Animation,
    Sound,
    Tune,
    /// A path in the game's folder.
    File,
    /// A character of a level's rows, or a class of a map's objects.
    Legend,
    /// A character of pixel art.
    Palette,
    MapLevel,
    MapLayer,
    /// Of the keyboard or a gamepad.
    Key,
    /// One of the game's own.
    Button,
}

impl Namespace {
    /// How a message, the schema and the reference speak of one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Tag => "tag",
            Self::Variable => "variable",
            Self::OwnVariable => "own variable",
            Self::State => "state",
            Self::Script => "script",
            Self::Setting => "setting",
            Self::Choice => "choice",
            Self::Level => "level",
            Self::Theme => "theme",
            Self::Dialog => "dialog",
            Self::Response => "response of that dialog",
            Self::Image => "image",
            Self::Animation => "animation",
            Self::Sound => "sound",
            Self::Tune => "tune",
            Self::File => "file",
            Self::Legend => "character of the legend",
            Self::Palette => "character of the palette",
            Self::MapLevel => "level of this map",
            Self::MapLayer => "layer of this map",
            Self::Key => "key",
            Self::Button => "button",
        }
    }

    /// The names to offer before a game has declared any.
    pub fn built_in(self) -> &'static [&'static str] {
        match self {
            Self::Object => &["hero", "walker", "coin", "spikes", "goal", "shot"],
            Self::Variable => &["coins"],
            Self::Animation => &sim::game::AnimationName::AUTOMATIC,
            Self::Sound => synth::EFFECTS,
            Self::Tune => synth::TUNES,
            Self::Key => &NAMED_KEYS,
            Self::Tag
            | Self::OwnVariable
            | Self::State
            | Self::Script
            | Self::Setting
            | Self::Choice
            | Self::Level
            | Self::Theme
            | Self::Dialog
            | Self::Response
            | Self::Image
            | Self::File
            | Self::Legend
            | Self::Palette
            | Self::MapLevel
            | Self::Button
            | Self::MapLayer => &[],
        }
    }
}

/// What goes before a setting's name wherever it is used.
pub const SETTING_PREFIX: &str = "runtime.";

pub const OBJECT_ID: Shape = Name(&[Namespace::Object]);
/// All of the objects with an id, a tag or a type.
pub const GROUP: Shape = Either(&[Name(&[Namespace::Object, Namespace::Tag]), Word(&TYPES)]);
pub const VARIABLE: Shape = Name(VARIABLE_OR_SETTING);
/// A variable, or what stands in its place: `self.hits`, or in a condition any expression.
pub const VALUE_NAME: Shape = Name(IN_AN_EXPRESSION);
pub const STATE_NAME: Shape = Name(&[Namespace::State]);
pub const CHOICE: Shape = Name(&[Namespace::Choice]);
pub const LEVEL_ID: Shape = Name(&[Namespace::Level]);
pub const LEVEL_IDS: Shape = List(&LEVEL_ID);
pub const DIALOG_ID: Shape = Name(&[Namespace::Dialog]);
pub const RESPONSE_ID: Shape = Name(&[Namespace::Response]);
pub const IMAGE_NAME: Shape = Name(&[Namespace::Image, Namespace::File]);
pub const FILE: Shape = Name(&[Namespace::File]);

const VARIABLE_OR_SETTING: &[Namespace] = &[Namespace::Variable, Namespace::Setting];
const IN_AN_EXPRESSION: &[Namespace] = &[
    Namespace::Variable,
    Namespace::Setting,
    Namespace::OwnVariable,
    Namespace::State,
    Namespace::Object,
    Namespace::Tag,
    Namespace::Button,
];

impl Shape {
    /// Where a plain value of this shape is looked up, if it is a name or has names in it.
    pub fn namespaces(&self) -> &'static [Namespace] {
        match self {
            Self::Name(namespaces) => namespaces,
            Self::Truth => VARIABLE_OR_SETTING,
            Self::Amount(_) | Self::Template => IN_AN_EXPRESSION,
            Self::Nothing
            | Self::Boolean
            | Self::Number(_)
            | Self::Text
            | Self::NewName(_)
            | Self::Word(_)
            | Self::List(_)
            | Self::Map(..)
            | Self::Table(_)
            | Self::Either(_) => &[],
        }
    }

    /// Whether it can use a name from `namespace`, leaving aside the keys of any table in it.
    pub fn refers_to(&self, namespace: Namespace) -> bool {
        self.namespaces().contains(&namespace)
            || self.inner().any(|shape| shape.refers_to(namespace))
    }
}
