//! The names of objects' own variables and states, and whether those who are asked for one have it.

use std::collections::HashSet;

use sim::game::{Action, ObjectId, OwnVariable, OwnVariableId, StateId, Target};

use super::Reader;
use super::fields::{Field, Fields, Member, is_comment, peek};
use super::names::Names;
use super::values::{id_of, normalise_name};
use crate::keys::expression::PROPERTIES;
use crate::keys::names::Namespace;
use crate::limits::OWN_VARIABLES;
use crate::report::Span;
use crate::suggest::quoted;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum OwnName {
    Variable(OwnVariableId),
    State(StateId),
}

#[derive(Default)]
pub(crate) struct OwnNames {
    pub variables: Names<OwnVariableId>,
    pub states: Names<StateId>,
    /// The object whose keys are being read, and so what `self` is.
    pub owner: Option<ObjectId>,
    /// Each with the object that `self` was there.
    uses: Vec<(Target, Option<ObjectId>, OwnName, Span)>,
}

impl Reader<'_> {
    /// Learns an object's names, so that a rule can use them before that object has been read.
    pub(crate) fn declare_own_names(&mut self, object: &Fields) {
        let members = |key| object.get(key).into_iter().flat_map(|field| field.node.members());
        let named = |key| members(key).filter(|(name, _)| !is_comment(name.name()));
        for (name, _) in named("variables") {
            self.own_variable_named(&normalise_name(name.name()));
        }
        for (name, state) in named("states") {
            self.state_named(&normalise_name(name.name()));
            for tag in
                peek(state, "tags").into_iter().flat_map(|tags| tags.items()).filter_map(id_of)
            {
                self.index.tags.insert(&tag, ());
            }
        }
    }

    fn own_variable_named(&mut self, name: &str) -> Option<OwnVariableId> {
        let next = OwnVariableId::new(self.game.own_variables.len());
        if PROPERTIES.find(name).is_none() && self.own_names.variables.insert(name, next) {
            self.game.own_variables.push(name.to_owned());
        }
        self.own_names.variables.get(name)
    }

    pub(crate) fn state_named(&mut self, name: &str) -> StateId {
        let next = StateId::new(self.game.states.len());
        if self.own_names.states.insert(name, next) {
            self.game.states.push(name.to_owned());
        }
        self.own_names.states.get(name).unwrap_or(next)
    }

    /// Adds an object's `variables` to those that it inherits, or gives those other first values.
    pub(crate) fn own_variables(&mut self, field: Field, variables: &mut Vec<OwnVariable>) {
        for Member { name: word, key, value } in self.entries(Some(field)) {
            let Some(name) = self.own_variable_named(&word) else {
                let message =
                    format!("every object already has {}; choose another name", quoted(&word));
                self.report.error(key.span(), message);
                continue;
            };
            let start = self.plain_value(&word, value).unwrap_or_default();
            let variable = OwnVariable { name, start, is_boolean: value.boolean().is_some() };
            match variables.iter().position(|known| known.name == name) {
                Some(place) => variables[place] = variable,
                None if variables.len() < OWN_VARIABLES => variables.push(variable),
                None => {
                    let message = format!(
                        "this is one variable too many: an object has at most {OWN_VARIABLES}"
                    );
                    return self.report.error(key.span(), message);
                }
            }
        }
    }

    /// All of an object's variables, with the first values that a location gives.
    pub(crate) fn placed_variables(&mut self, object: ObjectId, field: Field) -> Vec<OwnVariable> {
        field.check_refers_to(Namespace::OwnVariable);
        let mut variables = self.game[object].variables.clone();
        for Member { name, key, value } in self.entries(Some(field)) {
            self.mention(Namespace::OwnVariable, &name, key.span());
            let start = self.plain_value(&name, value).unwrap_or_default();
            match variables.iter_mut().find(|known| self.game[known.name] == name) {
                Some(known) if known.is_boolean => known.start = (start != sim::Num::ZERO).into(),
                Some(known) => known.start = start,
                None => {
                    let message = format!(
                        "{} has no variable {}",
                        quoted(&self.game[object].id),
                        quoted(&name)
                    );
                    let known = variables.iter().map(|known| self.game[known.name].as_str());
                    self.report.unknown(key.span(), message, &name, known);
                }
            }
        }
        variables
    }

    /// One of some states, by its name.
    pub(crate) fn state_among(
        &mut self,
        field: Field,
        states: &[StateId],
        owner: &str,
    ) -> Option<StateId> {
        field.check_refers_to(Namespace::State);
        let name = self.name(field)?;
        self.mention(Namespace::State, &name, field.span());
        let found = states.iter().copied().find(|state| self.game[*state] == name);
        if found.is_none() {
            let message = format!("{} has no state {}", quoted(owner), quoted(&name));
            let known = states.iter().map(|state| self.game[*state].as_str());
            self.report.unknown(field.span(), message, &name, known);
        }
        found
    }

    /// A state of any object's.
    pub(crate) fn state_id(&mut self, field: Field) -> Option<StateId> {
        let name = self.name(field)?;
        self.mention(Namespace::State, &name, field.span());
        self.own_names.states.find(&name, Namespace::State, field, self.report)
    }

    pub(crate) fn note_use_of(&mut self, who: Target, name: OwnName, span: Span) {
        if !self.report.is_trial() {
            self.own_names.uses.push((who, self.own_names.owner, name, span));
        }
    }

    /// A name that nobody in question has would only ever give 0, so it is a slip.
    pub(crate) fn check_own_names(&mut self) {
        let uses = std::mem::take(&mut self.own_names.uses);
        let game = &self.game;
        let names_of = |object: ObjectId| {
            let variables = game[object].variables.iter().map(|it| OwnName::Variable(it.name));
            variables.chain(game[object].states.iter().map(|(state, _)| OwnName::State(*state)))
        };
        // An object's rules are also those of all that extend it.
        let mut in_family = HashSet::new();
        for object in (0..game.objects.len()).map(ObjectId::new) {
            for name in names_of(object) {
                let mut line =
                    std::iter::successors(Some(object), |it| self.partials[it.index()].parent);
                _ = line.all(|member| in_family.insert((member, name)));
            }
        }
        let borrows_rules =
            game.actions().any(|it| matches!(it, Action::Become { object: None, .. }));
        for (who, owner, name, span) in uses {
            let (lacker, members) = match (who, owner) {
                (Target::Own, Some(owner))
                    if !borrows_rules && !in_family.contains(&(owner, name)) =>
                {
                    (&game[owner].id, &[owner][..])
                }
                (Target::Group(group), _) => (&game[group].name, &game[group].objects[..]),
                _ => continue,
            };
            if members.iter().any(|member| in_family.contains(&(*member, name))) {
                continue;
            }
            let spelling = |name| match name {
                OwnName::Variable(id) => ("variable", game[id].as_str()),
                OwnName::State(id) => ("state", game[id].as_str()),
            };
            let (noun, word) = spelling(name);
            let known =
                members.iter().flat_map(|it| names_of(*it)).map(spelling).filter(|it| it.0 == noun);
            let message = format!("{} has no {noun} {}", quoted(lacker), quoted(word));
            self.report.unknown(span, message, word, known.map(|(_, word)| word));
        }
    }
}
