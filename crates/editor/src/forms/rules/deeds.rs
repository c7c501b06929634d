//! The actions that a rule or a step holds itself, in any of the ways that they are written.

use content::keys::actions::{ACTIONS, ActionKeys};
use content::keys::rule::SHORT_ACTIONS;
use content::syntax::same_word;
use sim::game::Target;

use crate::Step;
use crate::forms::look;
use crate::forms::place::{Place, key_of};

/// The keys that make up the *if*, the *do* and the *otherwise* of a rule or a step.
pub(in crate::forms) const BODY_KEYS: [&str; 10] =
    ["action", "payload", "set", "add", "state", "call", "wait", "do", "if", "else"];

/// One action, which reads as one line.
pub(in crate::forms) struct Deed<'d> {
    /// The holder's key that it is written under: `action`, `wait` or a short one.
    pub key: &'static str,
    /// As the table spells it, unless the table has no such action.
    pub action: String,
    /// For `set` and `add` in short, the entry whose name is the variable.
    pub payload: Place<'d>,
}

impl Deed<'_> {
    pub(in crate::forms) fn keys(&self) -> Option<&'static ActionKeys> {
        ACTIONS.find(&self.action)
    }

    pub(in crate::forms) fn is_entry(&self) -> bool {
        self.payload.key().is_none()
    }
}

impl<'d> Place<'d> {
    /// In the order that they happen. Those in its `do` are not among them.
    pub(in crate::forms) fn deeds(&self) -> Vec<Deed<'d>> {
        let mut deeds = Vec::new();
        for (step, cursor) in self.shown.children() {
            let Some(key) = cursor.key.filter(|_| cursor.given().is_some()).map(|key| key.name)
            else {
                continue;
            };
            let place = self.child(step, cursor);
            let short = |payload| Deed { key, action: key.to_owned(), payload };
            match key {
                "action" => {
                    let word = place.word().unwrap_or_default();
                    let known = ACTIONS.list.iter().find(|(name, _)| same_word(name, &word));
                    let action = known.map_or(word, |(name, _)| (*name).to_owned());
                    deeds.push(Deed { key, action, payload: self.get("payload") });
                }
                "set" | "add" => deeds.extend(place.items().map(short)),
                _ if key == "wait" || SHORT_ACTIONS.contains(&key) => deeds.push(short(place)),
                _ => {}
            }
        }
        deeds
    }

    /// Whether it is a step with no *if*, *do* or *otherwise* of its own.
    pub(in crate::forms) fn is_plain_step(&self) -> bool {
        self.own_table().is_some_and(|table| table.name == "step")
            && ["if", "do", "else"].iter().all(|key| self.get(*key).node().is_none())
    }

    /// The tests that a condition is written with.
    pub(in crate::forms) fn tests(&self) -> Vec<&'static str> {
        super::wording::tests().filter(|key| self.get(*key).is_given()).collect()
    }

    /// Who is there for the steps of the rule that it is in, or is.
    pub(in crate::forms) fn cast(&self) -> Cast {
        let mut place = self.context.at(&[]);
        for step in self.path.iter() {
            let (list, is_item) = (place.key_name(), matches!(step, Step::Index(_)));
            let is_rule = is_item && look::is_rule_list(place.shown.shape);
            place = place.get(step.clone());
            if is_rule {
                return Cast::of(list, &place);
            }
        }
        match self.path.first().map(key_of) {
            Some("scripts") => Cast { own: "this", other: Some("the other") },
            _ => Cast { own: "the player", other: Some("the player") },
        }
    }
}

/// What a sentence calls a rule's `self` and its `other`, if it has one.
#[derive(Clone, Copy)]
pub(in crate::forms) struct Cast {
    pub own: &'static str,
    pub other: Option<&'static str>,
}

impl Cast {
    pub(in crate::forms) fn of(occasion: &str, rule: &Place) -> Self {
        let with = rule.get("with");
        let is_player = with.items().map(|it| it.word()).eq([Some("player".to_owned())]);
        let other = match occasion {
            _ if with.key().is_none() => None,
            _ if is_player => Some("the player"),
            "onHurt" | "onDeath" => Some("the attacker"),
            "onKill" => Some("its victim"),
            _ => Some("the other"),
        };
        Self { own: "this", other }
    }

    pub(in crate::forms) fn name(self, target: Target) -> &'static str {
        match target {
            Target::Own => self.own,
            Target::Other => self.other.unwrap_or("nobody"),
            _ => "the player",
        }
    }
}
