//! Keeping the indexes of solid and of loose things good while things move.

use super::collision::AWAY;
use crate::tables::Flags;
use crate::tick::Tick;

impl Tick<'_> {
    /// Indexes the solid objects, unless this tick has an index that is still good.
    pub(crate) fn index_solids(&mut self) {
        let unindexed = self.scratch.movement.unindexed_solids.len();
        if self.scratch.movement.solids.is_built && unindexed * unindexed <= self.state.bodies.len()
        {
            return;
        }
        self.scratch.movement.unindexed_solids.clear();
        let solids = &mut self.scratch.movement.solids;
        solids.clear();
        let mut movers = 0;
        for (thing, body) in (0..).zip(&self.state.bodies) {
            movers += usize::from(!body.is(Flags::INERT));
            if body.is(Flags::COLLIDABLE) && !body.is(AWAY) {
                solids.boxes.add(thing, body.area);
            }
        }
        solids.boxes.finish(movers);
        solids.is_built = true;
    }

    /// A solid has jumped to a new place or shape, so the index of them no longer holds.
    pub(crate) fn note_placing(&mut self, thing: u32) {
        self.note_new_place(thing);
        let body = self.body_mut(thing);
        body.flags |= Flags::JUST_PLACED;
        if body.is(Flags::COLLIDABLE) && self.scratch.movement.solids.is_built {
            self.scratch.movement.unindexed_solids.push(thing);
        }
    }

    pub(super) fn index_loose(&mut self) {
        if self.scratch.movement.loose.is_built {
            return;
        }
        for thing in 0..self.thing_count() {
            if self.is_loose(thing) {
                let area = self.area_at_start(thing);
                self.scratch.movement.loose.boxes.add(thing, area);
            }
        }
        self.scratch.movement.loose.boxes.finish(2 * self.scratch.movement.start.solids.len());
        self.scratch.movement.loose.is_built = true;
    }

    /// Widens the indexes' allowance to cover a thing that has moved.
    #[inline]
    pub(super) fn note_move(&mut self, thing: u32) {
        let (body, scratch) = (&self.state.bodies[thing as usize], &mut self.scratch.movement);
        let (start, area) = (scratch.start.areas[thing as usize], body.area);
        let drift = (area.left - start.left).abs().max((area.top - start.top).abs());
        scratch.loose.drift = scratch.loose.drift.max(drift);
        if body.is(Flags::COLLIDABLE) {
            scratch.solids.drift = scratch.solids.drift.max(drift);
        }
    }
}
