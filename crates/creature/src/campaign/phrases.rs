//! Gives each creature that is met in a game a catch phrase of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::names::unused_phrase;
use crate::{Chance, Creature, Looks, Rules};

/// Every phrase met so far, with its owner's looks unless it is known only from the log.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct MetPhrases(BTreeMap<String, Option<Looks>>);

impl MetPhrases {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes what was said in lines such as `Malix: "Boo!"`.
    fn overhear(&mut self, lines: &[String]) {
        let said = lines.iter().filter_map(|line| line.strip_suffix('"')?.split_once(": \""));
        for (_, phrase) in said {
            self.0.entry(phrase.into()).or_default();
        }
    }
}

impl Campaign {
    /// The creature with a phrase that no other has had. One that was met before, as a rival's
    /// may be, has the phrase that it had then. The campaign's own chance is not used.
    pub(super) fn introduce(&mut self, mut creature: Creature, rules: &Rules) -> Creature {
        self.overhear(&[]);
        let (met, owner) = (&mut self.progress.phrases.0, Some(creature.looks));
        for member in &self.master.collection {
            met.entry(member.catch_phrase.clone()).or_insert(Some(member.looks));
        }
        if met.get(&creature.catch_phrase).is_some_and(|first| *first != owner) {
            let earlier = met.iter().find(|(_, first)| **first == owner).map(|it| it.0.clone());
            let dice = &mut Chance::new(creature.looks.0.into());
            creature.catch_phrase = earlier
                .unwrap_or_else(|| unused_phrase(rules, |phrase| met.contains_key(phrase), dice));
        }
        met.insert(creature.catch_phrase.clone(), owner);
        creature
    }

    /// Notes the phrases in a story from elsewhere. A save that lists none has them in its log.
    pub(super) fn overhear(&mut self, story: &[String]) {
        let met = &mut self.progress.phrases;
        if met.is_empty() {
            met.overhear(&self.log);
        }
        met.overhear(story);
    }
}
