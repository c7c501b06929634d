//! What a `persistent` level keeps of its placed things while the players are away.

use std::collections::{BTreeMap, BTreeSet};

use crate::arrival::{Remembered, Room};
use crate::game::{LevelId, PlacementId};
use crate::inserted::Inserted;
use crate::tables::{Flags, LifeFlags, NONE, Owned, RuleContext, Waiting, copy_rows, replace_rows};
use crate::tick::{Tick, WorldRef};

impl WorldRef<'_> {
    /// For each placement, the thing that came of it, if that is still in the level and nobody's.
    pub(crate) fn placed_things(self) -> BTreeMap<u32, u32> {
        let things = (0..).zip(self.bodies.iter().zip(&self.metadata));
        let left = things.filter(|(_, (body, _))| !body.is(Flags::ABSENT | Flags::PLAYED));
        left.map(|(thing, (_, metadata))| (metadata.placement, thing)).inserted()
    }
}

impl Tick<'_> {
    pub(super) fn remember_level(&self) -> Room {
        let level = LevelId(self.state.header.level);
        let present = self.read().placed_things();
        let seats = self.seat_players().into_iter().flatten().map(|seat| seat.placement as u32);
        // What is to return does so at once, as it was placed.
        let fresh: BTreeSet<_> = seats.chain(self.state.returning_placements.clone()).inserted();
        let kept = (0..self.level().placements.len() as u32)
            .filter(|it| self.game.is_persistent(level, PlacementId(*it)) && !fresh.contains(it));
        let things = kept.filter_map(|placement| match present.get(&placement) {
            Some(thing) => Some((placement, Some(self.changes_to(*thing, placement)?))),
            None => Some((placement, None)),
        });
        Room::new(level, things.inserted())
    }

    /// `None` if it is as it was placed.
    fn changes_to(&self, thing: u32, placement: u32) -> Option<Remembered> {
        let placed = self.engine.placed[self.state.header.level as usize][placement as usize];
        let (archetype, image) = (self.body(thing).archetype, self.life(thing).image);
        let (own_values, spent) =
            (self.read().own_values_of(thing), copy_rows(&self.state.spent, thing));
        let first_values = self.engine.archetypes[placed as usize].variables.iter();
        let is_as_placed = (archetype, image) == (placed, NONE)
            && spent.is_empty()
            && first_values.map(|variable| &variable.start).eq(own_values);
        (!is_as_placed).then(|| Remembered {
            archetype,
            image,
            own_values: own_values.into(),
            spent: spent.into_iter().map(|lock| lock.given_to(NONE)).collect(),
            // Its `onEnter` won't run again, so only these can lead it out of its state.
            waits: if archetype == placed { Vec::new() } else { self.waits_of(thing) },
        })
    }

    pub(super) fn place_remembered(&mut self, place: usize, it: &Remembered) -> Option<u32> {
        let level = LevelId(self.state.header.level);
        let (body, mut life) = self.engine.placed_as(level, place, it.archetype);
        life.image = it.image;
        let has_entered = it.archetype != self.engine.placed[level.index()][place];
        life.flags.set(LifeFlags::HAS_ENTERED, has_entered);
        let owner = self.add((body, life))?;
        self.restore_own_variables(owner, &it.own_values);
        replace_rows(&mut self.state.spent, owner, &it.spent);
        let context = RuleContext::between(owner, NONE);
        self.state.waits.extend(it.waits.iter().map(|wait| Waiting { owner, context, ..*wait }));
        Some(owner)
    }
}
