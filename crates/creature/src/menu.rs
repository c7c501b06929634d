//! What the rules ask of a player.

use crate::{Creature, Rules};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Menu {
    pub text: String,
    /// Empty when the answer is a name to type.
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// The answer that picks it. Ids are stable, since recordings hold them.
    pub id: String,
    pub label: String,
    /// Figures that belong beside the label.
    pub note: String,
    /// What it does, for a screen with room to say so.
    pub hint: String,
    pub creature: Option<Creature>,
    /// False if picking it will only be told why it can't be done.
    pub is_open: bool,
    /// True if it can't be undone.
    pub is_final: bool,
}

impl Menu {
    pub fn new(text: impl Into<String>, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { text: text.into(), choices: choices.into_iter().collect() }
    }

    pub fn yes_or_no(text: impl Into<String>) -> Self {
        Self::new(text, [Choice::new("yes", "Yes"), Choice::new("no", "No")])
    }

    pub(crate) fn with_back(mut self) -> Self {
        self.choices.push(Choice::new("back", "Back"));
        self
    }

    pub fn offers(&self, id: &str) -> bool {
        self.choices.iter().any(|choice| choice.id == id)
    }
}

impl Choice {
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            note: String::new(),
            hint: String::new(),
            creature: None,
            is_open: true,
            is_final: false,
        }
    }

    pub(crate) fn of_creature(creature: &Creature, rules: &Rules) -> Self {
        let choice = Self::new(creature.id.answer(), &creature.name).note(creature.summary(rules));
        Self { creature: Some(creature.clone()), ..choice }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub(crate) fn open_if(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }
}
