//! An object's states, each of which becomes an object of its own under the same id.

use std::borrow::Cow;
use std::rc::Rc;

use sim::game::{ObjectId, StateId};

use super::Reader;
use super::fields::{Fields, Member};
use super::partial_object::PartialObject;
use crate::keys::object::STATE;
use crate::limits::STATES;

/// The keys that a state gives. They are laid over the object's only at the end, so that a state
/// which is inherited follows the keys of the object that inherits it.
pub(crate) struct State {
    pub name: StateId,
    pub given: PartialObject,
    pub keys: Vec<&'static str>,
}

impl PartialObject {
    fn first_state(&self) -> Option<&State> {
        let chosen = self.states.iter().find(|it| Some(it.name) == self.state);
        chosen.or(self.states.first()).map(|state| &**state)
    }

    /// With the keys of the state that it is in.
    pub(crate) fn in_its_state(&self) -> Cow<'_, Self> {
        let Some(state) = self.first_state() else { return Cow::Borrowed(self) };
        Cow::Owned(self.overlaid(&state.given, &state.keys).starting_in(state.name))
    }

    fn starting_in(mut self, state: StateId) -> Self {
        self.state = Some(state);
        self
    }
}

impl Reader<'_> {
    /// A state replaces an inherited one of its name, and the rest stay.
    pub(crate) fn apply_states(&mut self, partial: &mut PartialObject, fields: &Fields) {
        if fields.written("states").is_some() && fields.get("states").is_none() {
            partial.states.clear();
        }
        for Member { name, key, value } in self.entries(fields.get("states")) {
            let fields = self.fields(value, &STATE);
            let mut given = PartialObject::for_a_state_of(partial, &name);
            self.apply_changeable(&mut given, &fields);
            let state =
                Rc::new(State { name: self.state_named(&name), given, keys: fields.names() });
            match partial.states.iter().position(|known| known.name == state.name) {
                Some(place) => partial.states[place] = state,
                None if partial.states.len() < STATES => partial.states.push(state),
                None => {
                    let message =
                        format!("this is one state too many: an object has at most {STATES}");
                    return self.report.error(key.span(), message);
                }
            }
        }
        if fields.written("state").is_some() {
            let names: Vec<StateId> = partial.states.iter().map(|state| state.name).collect();
            partial.state =
                fields.get("state").and_then(|it| self.state_among(it, &names, &partial.id));
        }
    }

    /// Adds an object for each state but the first, and tells each of them of the others.
    pub(crate) fn add_states(&mut self, first: ObjectId) {
        let partial = self.partials[first.index()].clone();
        let form_in = |state: &Rc<State>| match self.game[first].state == Some(state.name) {
            true => (state.name, first),
            false => (state.name, self.add_object(partial.clone().starting_in(state.name))),
        };
        let states: Vec<_> = partial.states.iter().map(form_in).collect();
        for (_, form) in &states {
            self.game.objects[form.index()].states.clone_from(&states);
        }
    }
}
