//! The Inspector's forms, made from the table of keys and the document.
//!
//! [`form`] gives a tree of fields that know no key. [`menu`] gives what one of them offers, each
//! offer with its change, and [`change`] makes that change unless the loader would refuse it.

mod changes;
mod fields;
mod help;
mod hud;
mod inheritance;
mod labels;
mod look;
mod menus;
mod model;
mod pages;
mod place;
mod requests;
mod rules;
mod scenery;

pub use changes::change;
pub use menus::menu;
pub use model::{
    Form, FormField, FormFields, FormLink, FormNote, RuleCard, RuleLine, RulePart, Widget,
};
pub use pages::form;
pub use requests::{
    FormChange, FormEdit, FormMenu, FormOffer, FormOutcome, FormQuestion, NewKind, OfferEffect,
    RuleChange, StepAt, TestAt,
};

/// What the Inspector calls a key, for other views to call it the same.
pub(crate) fn label_of(key: &str) -> String {
    use rules::wording::{OCCASIONS, wording};
    let is_occasion = OCCASIONS.iter().flat_map(|(_, all)| *all).any(|it| it.0 == key);
    if is_occasion && key.starts_with("on") {
        wording(OCCASIONS, key).label.into()
    } else {
        labels::label(key)
    }
}
