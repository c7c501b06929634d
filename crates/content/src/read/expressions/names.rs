//! What the names in an expression stand for.

use std::ops::Range;

use sim::game::{GroupId, Property, StateId, Target, Term};

use super::parser::Parser;
use super::tokens::QUOTES;
use super::{Mistake, NameUse, Scope};
use crate::keys::Vocabulary;
use crate::keys::expression::{AXES, FUNCTIONS, PROPERTIES, VALUES};
use crate::keys::names::Namespace;
use crate::keys::object::TYPES;
use crate::keys::rule::TARGETS;
use crate::read::own_names::OwnName;
use crate::read::values::normalise_name;
use crate::suggest::{quoted, same_word};

impl Parser<'_, '_> {
    pub(super) fn unknown(
        &mut self,
        at: Range<usize>,
        message: String,
        given: &str,
        known: &[&str],
    ) -> Mistake {
        let hint = self.reader.report.speller.hint(given, known.iter().copied());
        Mistake { at, message: message + &hint }
    }

    /// The bytes of the whole string that spell a token, without its quotes.
    pub(super) fn in_string(&self, at: Range<usize>) -> Range<usize> {
        let unopened = self.text[at.clone()].trim_start_matches(QUOTES);
        let start = self.from + at.end - unopened.len();
        start..start + unopened.trim_end_matches(QUOTES).len()
    }

    fn mention(&mut self, namespace: Namespace, name: &str, at: Range<usize>) {
        self.reader.mention_in(namespace, name, self.node, self.in_string(at));
    }

    pub(super) fn name(&mut self, at: Range<usize>) -> Result<Term, Mistake> {
        let written = &self.text[at.clone()];
        let name = normalise_name(written);
        if let Some(variable) = self.reader.variables.names.get(&name) {
            self.mention(Namespace::Variable, &name, at);
            return Ok(Term::Variable(variable));
        }
        let Some(dot) = written.rfind('.').filter(|_| !name.starts_with("runtime.")) else {
            let word = VALUES.find(&name).map(|(term, _)| term.clone());
            return word.ok_or_else(|| self.unknown_variable(&name, at));
        };
        let (owner, part) = (normalise_name(&written[..dot]), normalise_name(&written[dot + 1..]));
        let (owner_at, part_at) = (at.start..at.start + dot, at.start + dot + 1..at.end);
        if same_word(&owner, "held")
            && let Some(button) = self.reader.button_spelt(&part)
        {
            let proper = self.reader.game.button_name(button).to_owned();
            self.mention(Namespace::Button, &proper, part_at);
            return Ok(Term::Held(button));
        }
        if same_word(&owner, "input")
            && let Some((axis, _)) = AXES.find(&part)
        {
            return Ok(Term::Input(*axis));
        }
        if same_word(&owner, "held") && !self.reader.is_a_group(&owner) {
            let game = &self.reader.game;
            let known = game.all_buttons().map(|button| game.button_name(button));
            let hint = self.reader.report.speller.hint(&part, known);
            return Err(Mistake {
                at: part_at,
                message: format!("no button is called {}{hint}", quoted(&part)),
            });
        }
        if same_word(&owner, "input") && !self.reader.is_a_group(&owner) {
            return Err(self.unknown(
                part_at,
                format!("\"input\" has no {}", quoted(&part)),
                &part,
                &["x", "y"],
            ));
        }
        let who = self.who(&owner, owner_at)?;
        Ok(Term::Of(who, self.property(who, &part, part_at)?))
    }

    fn unknown_variable(&mut self, name: &str, at: Range<usize>) -> Mistake {
        let reader = &mut *self.reader;
        let is_a_things =
            reader.own_names.variables.get(name).is_some() || PROPERTIES.find(name).is_some();
        let hint = if is_a_things {
            format!("; did you mean \"self.{name}\"?")
        } else if reader.own_names.states.get(name).is_some() {
            format!("; a state goes in quotes, as in self.state == '{name}'")
        } else if let Some((_, example, _)) = FUNCTIONS.find(name) {
            format!("; the function is written like {example}")
        } else if reader.button_spelt(name).is_some() {
            format!("; did you mean \"held.{name}\"?")
        } else if reader.is_a_group(name) {
            format!("; for that object, write count({name}) or {name}.x")
        } else {
            return Mistake { at, message: reader.no_such_variable(name, &["time", "totalTime"]) };
        };
        Mistake { at, message: format!("no variable is called {}{hint}", quoted(name)) }
    }

    pub(super) fn who(&mut self, name: &str, at: Range<usize>) -> Result<Target, Mistake> {
        let who = match TARGETS.find(name) {
            Some(who) => *who,
            None => Target::Group(self.group(
                name,
                at.clone(),
                &["self", "other", "player", "held", "input"],
            )?),
        };
        let message = match (self.reader.expressions.scope, who) {
            (Scope::Level, _) => "a level's or a camera's figure can't read an object",
            (Scope::Figure, Target::Other | Target::Group(_)) => {
                "an object's figure can read only \"self\" and \"player\""
            }
            _ => return Ok(who),
        };
        Err(Mistake { at, message: format!("{message}; let a rule set a variable, and read that") })
    }

    /// `words` would have been understood too.
    pub(super) fn group(
        &mut self,
        name: &str,
        at: Range<usize>,
        words: &[&str],
    ) -> Result<GroupId, Mistake> {
        self.reader.mention_group(name, self.node.span(), Some(self.in_string(at.clone())));
        self.reader.group_named(name).ok_or_else(|| {
            let (index, types) = (&self.reader.index, TYPES.words());
            let known = words
                .iter()
                .chain(&types)
                .copied()
                .chain(index.objects.names())
                .chain(index.tags.names());
            let hint = self.reader.report.nearest(name, known);
            Mistake { at, message: format!("no object or tag is called {}{hint}", quoted(name)) }
        })
    }

    fn property(&mut self, who: Target, name: &str, at: Range<usize>) -> Result<Property, Mistake> {
        if let Some(variable) = self.reader.own_names.variables.get(name) {
            self.mention(Namespace::OwnVariable, name, at.clone());
            self.uses.push(NameUse { who, name: OwnName::Variable(variable), at });
            return Ok(Property::Own(variable));
        }
        match PROPERTIES.find(name) {
            // It depends on a figure, which might be this one.
            Some((Property::Dashes, _)) if self.reader.expressions.scope == Scope::Figure => {
                Err(Mistake { at, message: "an object's figure can't read \"dashes\"".into() })
            }
            Some((property, _)) => Ok(*property),
            None => {
                let known =
                    PROPERTIES.words().into_iter().chain(self.reader.own_names.variables.names());
                let mut hint = self.reader.report.nearest(name, known);
                if hint.is_empty() {
                    hint = "; declare it in the object's \"variables\"".into();
                }
                Err(Mistake { at, message: format!("no object has {}{hint}", quoted(name)) })
            }
        }
    }

    pub(super) fn state(
        &mut self,
        who: Target,
        name: &str,
        at: Range<usize>,
    ) -> Result<StateId, Mistake> {
        let states = &self.reader.own_names.states;
        let Some(state) = states.get(name) else {
            let hint = self.reader.report.speller.hint(name, states.names());
            return Err(Mistake {
                at,
                message: format!("no state is called {}{hint}", quoted(name)),
            });
        };
        self.mention(Namespace::State, name, at.clone());
        self.uses.push(NameUse { who, name: OwnName::State(state), at });
        Ok(state)
    }
}
