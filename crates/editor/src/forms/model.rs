//! A form, as the page draws it.

use serde::Serialize;
use serde_json::Value;

use super::FormMenu;
use crate::KeyPath;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    /// That of the nearest thing that has a form, on the way to what was asked for.
    pub path: KeyPath,
    pub title: String,
    /// What sort of thing it is.
    pub noun: String,
    pub sprite: Option<usize>,
    /// The forms that it is inside, from the game's.
    pub crumbs: Vec<FormLink>,
    /// The game's lists that are most often wanted, and the rest.
    pub lists: Vec<FormLink>,
    pub other_lists: Vec<FormLink>,
    /// It has a name that others can use, so it is renamed and deleted with them in mind.
    pub has_name: bool,
    /// It is a list of things, which the question's `search` narrows.
    pub is_list: bool,
    /// What to say above its fields.
    pub about: String,
    /// The problems in it that no field shows.
    pub notes: Vec<FormNote>,
    pub body: FormFields,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FormLink {
    pub label: String,
    pub path: KeyPath,
}

/// One of the loader's problems.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormNote {
    pub message: String,
    pub is_error: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormField {
    pub path: KeyPath,
    pub label: String,
    pub help: String,
    /// The value that holds, in words, whether or not it is written here.
    pub text: String,
    pub is_written: bool,
    /// Where a value that is not written comes from.
    pub origin: Option<String>,
    /// It is shown without asking for more.
    pub is_common: bool,
    pub can_reset: bool,
    /// `FormMenu::Field` offers something for it.
    pub has_menu: bool,
    /// The form of what it names.
    pub leads_to: Option<KeyPath>,
    pub problem: Option<FormNote>,
    pub widget: Widget,
    pub inside: Option<FormFields>,
}

/// What a form or a field holds.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormFields {
    /// Without this, `fields` is left empty.
    pub is_open: bool,
    pub fields: Vec<FormField>,
    /// How many more there are than the question's `limit`.
    pub left_out: usize,
    /// The label of the button that opens `FormMenu::Add`.
    pub add: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Widget {
    /// With `has_choices` it takes names and expressions too, which `FormMenu::Value` offers.
    Number {
        unit: String,
        min: f64,
        max: f64,
        step: f64,
        has_choices: bool,
    },
    Switch {
        is_on: bool,
    },
    /// One of what `FormMenu::Value` offers.
    Choice,
    /// Several choices, and more from `FormMenu::Add`.
    Choices {
        items: Vec<FormField>,
    },
    /// With `is_code`, each character takes the same room. With `has_values` it can show those
    /// that `FormMenu::Insert` offers.
    Text {
        is_lines: bool,
        is_code: bool,
        has_values: bool,
    },
    Colour,
    Picture {
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        image: Value,
        sprite: Option<usize>,
    },
    /// A name that others use, which is changed along with those uses. `owner` is what has it.
    Name {
        owner: KeyPath,
    },
    /// All that it has is `inside`.
    Group,
    /// It has a form of its own.
    Link {
        sprite: Option<usize>,
    },
    /// Another view changes it.
    Fixed,
    Sentences {
        cards: Vec<RuleCard>,
        left_out: usize,
        buttons: Vec<RulePart>,
    },
}

/// A rule, a script, a response or a set of conditions.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RuleCard {
    pub path: KeyPath,
    /// Whose it is, if it is inherited. Then it can only be read.
    pub origin: Option<String>,
    pub lines: Vec<RuleLine>,
    pub buttons: Vec<RulePart>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RuleLine {
    pub path: KeyPath,
    pub depth: usize,
    /// The word in its margin, such as "if".
    pub lead: String,
    pub parts: Vec<RulePart>,
    pub menu: Option<FormMenu>,
    pub problem: Option<FormNote>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum RulePart {
    Words { text: String },
    Menu { text: String, label: String, menu: FormMenu },
    Field { field: Box<FormField> },
}

impl RulePart {
    pub(super) fn words(text: &str) -> Self {
        Self::Words { text: text.to_owned() }
    }

    pub(super) fn menu(text: &str, label: &str, menu: FormMenu) -> Self {
        Self::Menu { text: text.to_owned(), label: label.to_owned(), menu }
    }

    pub(super) fn button(text: &str, menu: FormMenu) -> Self {
        Self::menu(text, text, menu)
    }
}
