//! The one look at every thing before any moves, which lets later passes skip what is absent.

use super::Tick;
use super::collision::FEELS_SOLIDS;
use crate::tables::{Flags, NONE};
use crate::units::Area;

/// How things stood before this tick's movement.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) starts: Vec<Area>,
    /// Sorted: those that got to their start without moving there.
    pub(super) just_placed: Vec<u32>,
    /// The solids that may move.
    pub(super) solids: Vec<u32>,
    /// For each thing, the solid that carries it. Empty while nothing is solid.
    pub(super) carriers: Vec<u32>,
    /// Every flag of the things that no player controls.
    pub(super) unplayed: Flags,
    /// Some rule may ask what presses on a solid.
    pub(super) any_solid_feels: bool,
}

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn survey(&mut self) {
        let Self { state, work, .. } = self;
        let Survey { starts, just_placed, solids, carriers, unplayed: noted, any_solid_feels } =
            &mut work.survey;
        work.loose.clear();
        work.solids.clear();
        work.unindexed_solids.clear();
        just_placed.clear();
        solids.clear();
        carriers.clear();
        starts.resize(state.bodies.len(), Area::default());
        let (mut seen, mut unplayed) = (Flags::empty(), Flags::empty());
        for (start, body) in starts.iter_mut().zip(&state.bodies) {
            *start = body.area;
            seen |= body.flags;
            unplayed |= if body.is(Flags::PLAYED) { Flags::empty() } else { body.flags };
        }
        (*noted, *any_solid_feels) = (unplayed, false);
        work.solids.is_built = !seen.intersects(Flags::COLLIDABLE);
        let needs_a_look = Flags::COLLIDABLE | Flags::HAS_MERCY | Flags::JUST_PLACED;
        if !seen.intersects(needs_a_look) {
            return;
        }
        for (thing, body) in (0..).zip(&mut state.bodies).filter(|(_, body)| body.is(needs_a_look))
        {
            if body.is(Flags::JUST_PLACED) {
                body.flags -= Flags::JUST_PLACED;
                just_placed.push(thing);
            }
            if body.is(Flags::HAS_MERCY) {
                let mercy = &mut state.lives[thing as usize].mercy;
                *mercy -= 1;
                body.flags.set(Flags::HAS_MERCY, *mercy > 0);
            }
            *any_solid_feels |= body.is(Flags::COLLIDABLE) && body.is(FEELS_SOLIDS);
            if body.is(Flags::COLLIDABLE) && !body.is(Flags::INERT | Flags::ASLEEP | Flags::ABSENT)
            {
                solids.push(thing);
            }
        }
        if seen.intersects(Flags::COLLIDABLE) {
            carriers.resize(state.bodies.len(), NONE);
        }
        self.index_solids();
    }

    /// Where it began the tick, at the size that it has now.
    #[inline]
    pub(super) fn area_at_start(&self, thing: u32) -> Area {
        let (start, now) = (self.work.survey.starts[thing as usize], self.body(thing).area);
        now.shifted(start.left - now.left, start.top - now.top)
    }

    /// All that it covered in this tick.
    #[inline]
    pub(super) fn swept_area(&self, thing: u32) -> Area {
        self.body(thing).area.union(self.area_at_start(thing))
    }
}
