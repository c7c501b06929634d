//! The keys that this version doesn't know, to be written back where they were.

use std::collections::BTreeMap;

use creature::CreatureId;
use serde_json::Value;

use crate::read::as_figure;
use crate::{OWN, Object, exact};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct UnknownKeys {
    pub(crate) top: Leftovers,
    pub(crate) master: Leftovers,
    pub(crate) creatures: BTreeMap<CreatureId, Leftovers>,
}

/// The unknown keys of the top, the master or a creature.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Leftovers {
    beside: Object,
    /// Those at any depth under our own key.
    within_own: Vec<NestedKey>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NestedKey {
    /// The way to the object that holds it.
    pub(crate) path: Vec<Step>,
    pub(crate) key: String,
    pub(crate) value: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Step {
    Key(String),
    /// An entry of a list may move, so its place is only where to look first.
    Entry(usize, Identity),
}

/// What tells a move, a creature, a pet, a memorial or a fight from others of its kind.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Identity([Option<String>; 3]);

impl Identity {
    pub(crate) fn of(entry: &Value) -> Self {
        let looks = entry.get("looks").or_else(|| entry.pointer("/opponent/collection/0/looks"));
        let plain = |value| match as_figure(value) {
            Some(figure) => Some(figure.to_string()),
            None => exact::as_text(value).map(String::from),
        };
        Self([entry.get("id"), entry.get("pet"), looks].map(|value| plain(value?)))
    }
}

impl Leftovers {
    pub(crate) fn new(mut beside: Object, within_own: Vec<NestedKey>) -> Self {
        beside.shift_remove(OWN);
        Self { beside, within_own }
    }

    /// Whether any is inside this key of our own.
    pub(crate) fn has_any_under(&self, key: &str) -> bool {
        let step = Step::Key(key.into());
        self.within_own.iter().any(|nested| nested.path.first() == Some(&step))
    }

    /// Adds those that `known` lacks. One whose owner has gone goes with it.
    pub(crate) fn added_to(&self, mut known: Value) -> Value {
        for NestedKey { path, key, value } in &self.within_own {
            let owner = path.iter().try_fold(&mut known[OWN], follow);
            if let Some(Value::Object(owner)) = owner {
                owner.entry(key).or_insert_with(|| value.clone());
            }
        }
        if let Value::Object(known) = &mut known {
            for (key, value) in &self.beside {
                known.entry(key).or_insert_with(|| value.clone());
            }
        }
        known
    }
}

fn follow<'a>(value: &'a mut Value, step: &Step) -> Option<&'a mut Value> {
    match step {
        Step::Key(key) => value.get_mut(key),
        Step::Entry(place, identity) => {
            let entries = value.as_array_mut()?;
            let is_it = |at: &usize| entries.get(*at).map(Identity::of).as_ref() == Some(identity);
            let at = std::iter::once(*place).chain(0..entries.len()).find(is_it)?;
            entries.get_mut(at)
        }
    }
}
