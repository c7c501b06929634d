//! The one look at every thing before any moves, which lets later passes skip what is absent.

use super::collision::FEELS_SOLIDS;
use crate::tables::{Body, Flags, NONE};
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

/// How things stood before this tick's movement.
#[derive(Default)]
pub(crate) struct TickStart {
    pub(crate) areas: Vec<Aabb>,
    /// Sorted: those that got to their start without moving there.
    pub(crate) just_placed: Vec<u32>,
    /// Every flag that any thing had.
    pub(crate) flags: Flags,
    /// Every flag of the things that no player controls.
    pub(crate) unplayed: Flags,
    /// The solids that may move.
    pub(super) solids: Vec<u32>,
    /// Some rule may ask what presses on a solid.
    pub(super) any_solid_feels: bool,
}

impl TickStart {
    fn record(&mut self, bodies: &mut [Body]) {
        self.just_placed.clear();
        self.solids.clear();
        self.areas.resize(bodies.len(), Aabb::default());
        let (mut flags, mut unplayed) = (Flags::empty(), Flags::empty());
        for (area, body) in self.areas.iter_mut().zip(&*bodies) {
            *area = body.area;
            flags |= body.flags;
            unplayed |= if body.is(Flags::PLAYED) { Flags::empty() } else { body.flags };
        }
        (self.flags, self.unplayed, self.any_solid_feels) = (flags, unplayed, false);
        let needs_a_look = Flags::COLLIDABLE | Flags::JUST_PLACED;
        if !flags.intersects(needs_a_look) {
            return;
        }
        for (thing, body) in (0..).zip(bodies).filter(|(_, body)| body.is(needs_a_look)) {
            if body.is(Flags::JUST_PLACED) {
                body.flags -= Flags::JUST_PLACED;
                self.just_placed.push(thing);
            }
            if body.is(Flags::COLLIDABLE) {
                self.any_solid_feels |= body.is(FEELS_SOLIDS);
                if !body.is(Flags::INERT | Flags::ASLEEP | Flags::ABSENT) {
                    self.solids.push(thing);
                }
            }
        }
    }
}

impl Tick<'_> {
    #[inline(never)]
    pub(crate) fn record_tick_start(&mut self) {
        let scratch = &mut self.scratch.movement;
        scratch.start.record(&mut self.state.bodies);
        scratch.loose.clear();
        scratch.forget_solids();
        scratch.carriers.clear();
        if scratch.start.flags.intersects(Flags::COLLIDABLE) {
            scratch.carriers.resize(self.state.bodies.len(), NONE);
            self.index_solids();
        } else {
            scratch.solids.is_built = true;
        }
    }

    #[inline]
    pub(crate) fn tick_start(&self) -> &TickStart {
        &self.scratch.movement.start
    }

    /// No thing has come further than this along either axis in this tick.
    pub(crate) fn farthest_move(&self) -> Parts {
        self.scratch.movement.loose.drift
    }

    /// Where it began the tick, at the size that it has now.
    #[inline]
    pub(crate) fn area_at_start(&self, thing: u32) -> Aabb {
        let (start, now) =
            (self.scratch.movement.start.areas[thing as usize], self.body(thing).area);
        now.shifted(start.left - now.left, start.top - now.top)
    }

    /// All that it covered in this tick.
    #[inline]
    pub(crate) fn swept_area(&self, thing: u32) -> Aabb {
        self.body(thing).area.union(self.area_at_start(thing))
    }
}
