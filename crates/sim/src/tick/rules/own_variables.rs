//! The variables of which each thing has its own.
//!
//! Their values lie end to end in one table, in the order of the things and of each object's list.

use crate::Num;
use crate::game::OwnVariableId;
use crate::state::Snapshot;
use crate::tables::Body;
use crate::tick::{Tick, WorldRef};

impl<'a> WorldRef<'a> {
    /// Its place in the table, and whether it is a boolean.
    #[inline(always)]
    fn find_own(self, thing: u32, name: OwnVariableId) -> Option<(usize, bool)> {
        let declared = &self.engine.archetype(&self.bodies[thing as usize]).variables;
        let slot = declared.iter().position(|variable| variable.name == name)?;
        Some((self.own_starts[thing as usize] as usize + slot, declared[slot].is_boolean))
    }

    /// It is 0 for a thing that has none of that name.
    #[inline(always)]
    pub(super) fn own_variable(self, thing: u32, name: OwnVariableId) -> Num {
        self.find_own(thing, name).map_or(Num::ZERO, |(place, _)| self.own_values[place])
    }

    /// In the order of its object's list.
    pub(crate) fn own_values_of(self, thing: u32) -> &'a [Num] {
        let Some(start) = self.own_starts.get(thing as usize) else { return &[] };
        let count = self.engine.archetype(&self.bodies[thing as usize]).variables.len();
        &self.state.own_values[*start as usize..][..count]
    }
}

impl Tick<'_> {
    pub(super) fn set_own_variable(&mut self, thing: u32, name: OwnVariableId, value: Num) {
        if let Some((place, is_boolean)) = self.read().find_own(thing, name) {
            self.state.own_values[place] =
                if is_boolean { (value != Num::ZERO).into() } else { value };
        }
    }

    /// Gives a new thing its first values. Those of what it was before go when the tick is tidied.
    #[inline]
    pub(crate) fn start_own_variables(&mut self, thing: u32) {
        if self.game.own_variables.is_empty() {
            return;
        }
        let declared = &self.engine.archetype(self.body(thing)).variables;
        let Snapshot { own_starts, own_values, bodies, .. } = &mut *self.state;
        own_starts.resize(bodies.len(), 0);
        own_starts[thing as usize] = own_values.len() as u32;
        own_values.extend(declared.iter().map(|variable| variable.start));
    }

    /// For a thing that has just been added as a copy of another.
    pub(crate) fn restore_own_variables(&mut self, thing: u32, values: &[Num]) {
        if let Some(start) = self.state.own_starts.get(thing as usize) {
            self.state.own_values[*start as usize..][..values.len()].copy_from_slice(values);
        }
    }

    /// Closes the gaps, so that the same situation has the same hash however it came about.
    pub(crate) fn pack_own_variables(&mut self) {
        let Snapshot { own_starts, own_values, bodies, .. } = &mut *self.state;
        let count = |body: &Body| self.engine.archetype(body).variables.len();
        let packed = &mut self.scratch.rules.packed_values;
        packed.clear();
        for (start, body) in own_starts.iter_mut().zip(&*bodies) {
            let old = std::mem::replace(start, packed.len() as u32) as usize;
            packed.extend_from_slice(&own_values[old..][..count(body)]);
        }
        std::mem::swap(own_values, packed);
    }
}
