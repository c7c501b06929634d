//! What a page asks of a form: the form itself, a menu, or a change that a menu offered.

use serde::{Deserialize, Serialize};

use crate::KeyPath;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FormQuestion {
    pub path: KeyPath,
    /// The fields that the author has opened or closed.
    pub opened: Vec<(KeyPath, bool)>,
    pub search: String,
    /// The most items to give of any one list.
    pub limit: usize,
}

/// A step of a rule. One `{…}` can hold several, as `{"set": {"a": 1, "b": 2}}` does.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StepAt {
    pub holder: KeyPath,
    /// Which of the holder's own actions, or `None` for all of the holder.
    pub part: Option<usize>,
}

/// One of the things that a condition tests, by its key.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestAt {
    pub condition: KeyPath,
    pub key: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FormMenu {
    /// The words and names that a value can be.
    Value(KeyPath),
    /// The values that a text can show.
    Insert(KeyPath),
    /// Those that the name of an entry can be.
    EntryName(KeyPath),
    /// What can go into a list, or a `{…}` of named entries.
    Add(KeyPath),
    /// All else that can be done with a field.
    Field(KeyPath),
    /// The occasions for a new rule of an object or a state.
    AddRule(KeyPath),
    Occasion(KeyPath),
    Rule(KeyPath),
    /// What can be done about the inherited rules of a list.
    Inherited(KeyPath),
    Step(StepAt),
    Test(TestAt),
    /// The ways to compare, in place of this bound of a condition.
    Comparison(TestAt),
    /// Every action, as the text of this change.
    Actions(RuleChange),
    /// Every condition, likewise.
    Conditions(RuleChange),
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormOffer {
    pub label: String,
    pub about: Option<String>,
    pub group: Option<String>,
    pub sprite: Option<usize>,
    pub is_current: bool,
    /// The key that does it while the focus is in the field or the line.
    pub key: Option<&'static str>,
    pub effect: OfferEffect,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum OfferEffect {
    Edit(FormEdit),
    /// The author types the edit's text, which begins as it is here.
    Ask {
        label: String,
        edit: FormEdit,
    },
    Menu(FormMenu),
    /// This goes into the field's text, where the caret is.
    Insert(String),
    Rename(KeyPath),
    Delete(KeyPath),
    /// The World view knows how.
    AddLevel,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FormEdit {
    pub change: FormChange,
    /// What was typed or chosen, for a change that needs it.
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FormChange {
    /// Writes the text as what it spells there: a number, a truth or lines. No text is a reset.
    Type(KeyPath),
    /// Writes the text as a word or a name.
    Choose(KeyPath),
    /// Writes a key with a value to begin from.
    Start(KeyPath),
    /// Removes a key, an entry or an item.
    Remove(KeyPath),
    /// Writes a value as the alternative at this place among its shape's.
    Way(KeyPath, usize),
    /// Adds the text to a list, or else a new item of this alternative.
    AddItem(KeyPath, Option<usize>),
    /// Writes the ready-made background that the text names.
    Scenery(KeyPath),
    /// Adds the ready-made layer that the text names to a list.
    AddScenery(KeyPath),
    /// Adds an entry, with the text as its name.
    AddEntry(KeyPath),
    /// Makes the text the name of an entry that declares nothing.
    NameEntry(KeyPath),
    /// Moves an item or an entry by so many places.
    Move(KeyPath, i32),
    Copy(KeyPath),
    /// Declares the text as a name for use at a path, and gives that use to the other change.
    Declare(NewKind, KeyPath, Box<FormChange>),
    Rule(RuleChange),
}

/// What can be declared from the place that will use it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum NewKind {
    Variable,
    Flag,
    OwnVariable,
    Setting,
    Object,
    State,
    Dialog,
    Script,
    Theme,
    Button,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RuleChange {
    /// The text is the key of the list, in an object or a state.
    AddRule(KeyPath),
    /// The text is the state of this object that the rule is for entering.
    AddEntering(KeyPath),
    /// The text is the key of the list that the rule goes to.
    Occasion(KeyPath),
    KeepInherited(KeyPath),
    DropInherited(KeyPath),
    CopyInherited(KeyPath),
    /// To a rule's `do` or `else`, or to a script. The text is an action, as for the next two.
    AddStep(KeyPath),
    AddStepAfter(StepAt),
    Action(StepAt),
    MoveStep(StepAt, i32),
    CopyStep(StepAt),
    RemoveStep(StepAt),
    /// To a list of conditions. The text is the key of a test, as for the next two.
    AddTest(KeyPath),
    GuardStep(StepAt),
    Test(TestAt),
    Negate(TestAt),
    RemoveTest(TestAt),
    /// The text is the bound that takes this one's place. Either can be empty, for none.
    Compare(TestAt),
}

impl From<RuleChange> for FormChange {
    fn from(change: RuleChange) -> Self {
        Self::Rule(change)
    }
}

impl FormOffer {
    pub(super) fn new(label: impl Into<String>, effect: OfferEffect) -> Self {
        let (about, group, sprite, key) = (None, None, None, None);
        Self { label: label.into(), about, group, sprite, is_current: false, key, effect }
    }

    pub(super) fn edit(
        label: impl Into<String>,
        change: impl Into<FormChange>,
        text: &str,
    ) -> Self {
        Self::new(label, OfferEffect::Edit(FormEdit { change: change.into(), text: text.into() }))
    }

    /// `asked` labels the box that the author types in.
    pub(super) fn ask(
        label: impl Into<String>,
        asked: &str,
        change: FormChange,
        text: &str,
    ) -> Self {
        let edit = FormEdit { change, text: text.into() };
        Self::new(label, OfferEffect::Ask { label: asked.into(), edit })
    }

    pub(super) fn menu(label: &str, menu: FormMenu) -> Self {
        Self::new(label, OfferEffect::Menu(menu))
    }

    pub(super) fn about(self, about: &str) -> Self {
        Self { about: Some(super::help::plain(about)).filter(|it| !it.is_empty()), ..self }
    }

    pub(super) fn under(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }

    pub(super) fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    pub(super) fn key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }
}

/// Where a change has left what it was about.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FormOutcome {
    pub path: KeyPath,
    /// The form that shows it.
    pub form: KeyPath,
}
