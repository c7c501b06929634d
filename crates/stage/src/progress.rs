//! What is remembered of a game between plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sim::Saved;

use crate::{ChosenKey, Volumes};

/// Variables by name, each written as `--set` would take it.
pub type NamedValues = BTreeMap<String, String>;

/// Its keys are a stored format: only add to them. Format 1 had only `level` and `keys`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The id of the level that Continue begins in.
    pub level: Option<String>,
    /// The `lasting` variables, and the settings that rules have changed. They may be newer than
    /// `saved`.
    pub lasting: NamedValues,
    pub records: NamedValues,
    /// Those that the player has moved from their defaults.
    pub settings: NamedValues,
    pub sound: SoundChoices,
    pub keys: Vec<ChosenKey>,
    /// All that was carried there. Without it, the level begins with what it assumes.
    pub saved: Option<Arc<Saved>>,
    /// What the action `music` had chosen there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundChoices {
    pub muted: bool,
    pub volumes: Volumes,
}

impl Progress {
    /// This play's changes to `base`, on top of another play's. Where both changed one thing, this
    /// play's change stands.
    pub fn merged(&self, base: &Self, theirs: &Self) -> Self {
        // The counts belong to the try at the game that got there, so they are never mixed.
        let is_ours = !self.is_at_the_place_of(base)
            || theirs.is_at_the_place_of(base) && self.lasting != base.lasting;
        let place = if is_ours { self } else { theirs };
        Self {
            level: place.level.clone(),
            saved: place.saved.clone(),
            music: place.music.clone(),
            lasting: place.lasting.clone(),
            records: merged_by_name(&self.records, &base.records, &theirs.records),
            settings: merged_by_name(&self.settings, &base.settings, &theirs.settings),
            sound: if self.sound == base.sound { theirs.sound } else { self.sound },
            keys: if self.keys == base.keys { &theirs.keys } else { &self.keys }.clone(),
        }
    }

    fn is_at_the_place_of(&self, other: &Self) -> bool {
        self.level == other.level && is_same(&self.saved, &other.saved)
    }
}

/// A large world is slow to compare, and most often it is the very same one.
pub(crate) fn is_same(one: &Option<Arc<Saved>>, other: &Option<Arc<Saved>>) -> bool {
    one.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr) || one == other
}

fn merged_by_name(ours: &NamedValues, base: &NamedValues, theirs: &NamedValues) -> NamedValues {
    let mut merged = theirs.clone();
    merged.retain(|name, _| ours.contains_key(name) || !base.contains_key(name));
    for (name, value) in ours.iter().filter(|(name, value)| base.get(*name) != Some(value)) {
        merged.insert(name.clone(), value.clone());
    }
    merged
}
