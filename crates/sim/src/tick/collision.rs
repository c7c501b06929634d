//! How far a box can go among tiles and solid objects, and where it fits.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Tick;
use crate::broad_phase::BoxIndex;
use crate::game::{ObjectType, Side};
use crate::tables::{Flags, Life, TILES, Touch, Traits};
use crate::terrain::Passing;
use crate::units::{Area, Parts};

/// A solid that is only dead still blocks.
const AWAY: Flags = Flags::GONE.union(Flags::BENCHED);
/// Unless one of two things has one of these, no rule can tell that they press on each other.
pub(super) const FEELS_SOLIDS: Flags =
    Flags::PLAYED.union(Flags::SEEKS).union(Flags::BORROWS_RULES);

fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { Break(()) } else { Continue(()) }
}

/// An index of boxes that have moved a known distance at most since it was built.
#[derive(Default)]
pub(super) struct DriftingIndex {
    pub(super) boxes: BoxIndex,
    pub(super) drift: Parts,
    pub(super) is_built: bool,
}

impl DriftingIndex {
    pub(super) fn clear(&mut self) {
        self.boxes.clear();
        (self.drift, self.is_built) = (0, false);
    }

    /// Visits all that may overlap an area now, but for the heaps that can't matter.
    #[inline]
    fn each_near(
        &self,
        area: Area,
        may_matter: impl Fn(Area) -> bool,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.boxes.is_empty() {
            return Continue(());
        }
        self.boxes.each_overlapping(area.grown(self.drift), may_matter, visit)
    }

    /// Visits all that may now lie wholly beyond one side of an area, and within `reach` of it.
    #[inline]
    pub(super) fn each_ahead(
        &self,
        area: Area,
        side: Side,
        reach: Parts,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) {
        let may_be_ahead = |heap| area.distance_to(heap, side) >= -self.drift;
        _ = self.each_near(area.beyond(side, reach), may_be_ahead, visit);
    }

    #[inline]
    pub(super) fn may_overlap(&self, area: Area) -> bool {
        self.each_near(area, |_| true, |_| Break(())).is_break()
    }
}

impl Tick<'_> {
    /// Indexes the solid objects, unless this tick has an index that is still good.
    pub(super) fn index_solids(&mut self) {
        let unindexed = self.work.unindexed_solids.len();
        if self.work.solids.is_built && unindexed * unindexed <= self.state.bodies.len() {
            return;
        }
        self.work.unindexed_solids.clear();
        let solids = &mut self.work.solids;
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
    pub(super) fn note_placing(&mut self, thing: u32) {
        let body = self.body_mut(thing);
        body.flags |= Flags::JUST_PLACED;
        if body.is(Flags::COLLIDABLE) && self.work.solids.is_built {
            self.work.unindexed_solids.push(thing);
        }
    }

    /// Visits each solid object that would stop a box of `thing`'s within `limit`, with the gap.
    #[inline]
    fn each_blocker(
        &self,
        thing: u32,
        area: Area,
        side: Side,
        limit: Parts,
        passing: Passing,
        mut visit: impl FnMut(u32, Parts) -> ControlFlow<()>,
    ) {
        if !self.may_search(thing) {
            return;
        }
        let holds_from_above = side == Side::Bottom && passing != Passing::AllButSolid;
        let blocking = if holds_from_above { Flags::COLLIDABLE } else { Flags::SOLID };
        let mut try_solid = |other| {
            self.work.effort.count_check();
            let body = self.body(other);
            if let Some(gap) = area.gap_to(body.area, side)
                && gap < limit
                && other != thing
                && body.is(blocking)
                && !body.is(AWAY)
                && !self.spares(thing, other)
            {
                return visit(other, gap);
            }
            Continue(())
        };
        self.work.solids.each_ahead(area, side, limit, &mut try_solid);
        _ = self.work.unindexed_solids.iter().copied().try_for_each(try_solid);
    }

    /// How far a box of `thing`'s can move towards a side, up to `limit`.
    pub(super) fn room(
        &self,
        thing: u32,
        area: Area,
        side: Side,
        limit: Parts,
        passing: Passing,
    ) -> Parts {
        self.room_among(thing, area, side, limit, passing, |_| true)
    }

    pub(super) fn room_among(
        &self,
        thing: u32,
        area: Area,
        side: Side,
        limit: Parts,
        passing: Passing,
        counts: impl Fn(u32) -> bool,
    ) -> Parts {
        let mut room = self.terrain.room(area, side, limit, passing);
        if room > 0 {
            self.each_blocker(thing, area, side, room, passing, |other, gap| {
                if counts(other) {
                    room = room.min(gap);
                }
                stop_if(room == 0)
            });
        }
        room
    }

    /// Whether a projectile passes through another thing as if it were not there.
    #[inline(always)]
    pub(super) fn spares(&self, projectile: u32, other: u32) -> bool {
        self.body(projectile).is(Flags::PROJECTILE) && self.is_on_its_side(projectile, other)
    }

    #[inline(never)]
    fn is_on_its_side(&self, projectile: u32, other: u32) -> bool {
        let (life, body) = (&self.state.lives[projectile as usize], self.body(other));
        life.shooter == other
            || match life.team {
                Life::PLAYERS_TEAM => body.is(Flags::PLAYED),
                Life::ENEMIES_TEAM => {
                    !body.is(Flags::PLAYED) && self.engine.object(body).r#type == ObjectType::Enemy
                }
                _ => false,
            }
    }

    /// Records a touch with all that is flush against one side. Says whether there is any.
    pub(super) fn press(&mut self, thing: u32, side: Side) -> bool {
        let area = self.body(thing).area;
        let meets_tiles = self.terrain.room(area, side, 1, Passing::Nothing) == 0;
        if meets_tiles {
            self.note_tile_touch(thing, side);
        }
        let mut gathered = std::mem::take(&mut self.work.gathered);
        let base = gathered.len();
        let (is_felt, mut meets_objects) =
            (self.body(thing).is(FEELS_SOLIDS) || self.work.survey.any_solid_feels, false);
        self.each_blocker(thing, area, side, 1, Passing::Nothing, |other, _| {
            meets_objects = true;
            gathered.extend(is_felt.then_some(other));
            stop_if(!is_felt)
        });
        for other in gathered.drain(base..) {
            self.note_press(thing, other, side);
        }
        self.work.gathered = gathered;
        meets_tiles || meets_objects
    }

    pub(super) fn note_tile_touch(&mut self, own: u32, side: Side) {
        let facts = &self.engine.objects[self.sight().rules_of(own).index()];
        if facts.feels_tiles && self.can_touch(own) {
            let (other, side) = (TILES + side as u32, side as u16);
            self.work.stray_touches.push(Touch {
                own,
                other,
                phase: 0,
                side,
                traits: Traits::PRESSES,
            });
        }
    }

    /// Whether a box of `thing`'s would be clear of walls and solid objects.
    pub(super) fn fits(&mut self, thing: u32, area: Area) -> bool {
        self.index_solids();
        let try_solid = |other| {
            self.work.effort.count_check();
            let body = self.body(other);
            let is_in_the_way = other != thing && body.is(Flags::SOLID) && body.area.overlaps(area);
            stop_if(is_in_the_way && !body.is(AWAY) && !self.spares(thing, other))
        };
        let is_clear_of_solids = || {
            self.work.solids.each_near(area, |_| true, try_solid).is_continue()
                && self.work.unindexed_solids.iter().copied().try_for_each(try_solid).is_continue()
        };
        !self.terrain.obstructs(area) && (!self.may_search(thing) || is_clear_of_solids())
    }

    /// Whether solid things move it, rather than pass through it.
    pub(super) fn is_loose(&self, thing: u32) -> bool {
        let body = self.body(thing);
        if body.is(Flags::ABSENT) || self.is_on_path(thing) {
            return false;
        }
        match self.engine.object(body).r#type {
            _ if body.is(Flags::PLAYED) => true,
            ObjectType::Character | ObjectType::Enemy if !body.is(Flags::COLLIDABLE) => true,
            ObjectType::Projectile => false,
            _ => !body.is(Flags::INERT) && self.sight().gravity(thing) != 0,
        }
    }

    #[inline]
    pub(super) fn is_on_path(&self, thing: u32) -> bool {
        let off = Flags::PLAYED | Flags::HALTED | Flags::FALLS | Flags::PUSHED;
        self.body(thing).flags & (Flags::ON_PATH | off) == Flags::ON_PATH
    }

    /// Finishes putting a thing somewhere: out of a wall if it is slightly in one, and on its feet.
    pub(super) fn settle(&mut self, thing: u32) {
        self.note_placing(thing);
        if !self.is_loose(thing) {
            return;
        }
        let area = self.body(thing).area;
        // Solids stacked on one spot are left to it, or a heap of them would be searched pair by pair.
        let is_solid = self.body(thing).flags & (Flags::SOLID | Flags::PLAYED) == Flags::SOLID;
        if self.terrain.obstructs(area) || !is_solid && !self.fits(thing, area) {
            self.body_mut(thing).area = self.nearest_fit(thing, area).unwrap_or(area);
        }
        self.index_solids();
        let body = *self.body(thing);
        let stands =
            body.vy >= 0 && self.room(thing, body.area, Side::Bottom, 1, Passing::Nothing) == 0;
        self.body_mut(thing).flags.set(Flags::GROUNDED, stands);
    }

    /// The nearest place, within the box's own size, at which it is flush with what it was in.
    fn nearest_fit(&mut self, thing: u32, area: Area) -> Option<Area> {
        let mut best: Option<(Parts, Area)> = None;
        for side in [Side::Top, Side::Left, Side::Right, Side::Bottom] {
            let reach = if side.is_across() { area.width() } else { area.height() }
                .min(4 * self.terrain.cell);
            let cell = self.terrain.cell;
            let trailing_edge = [area.bottom, -area.top, area.right, -area.left][side as usize];
            for out in [
                trailing_edge.rem_euclid(cell).min(reach),
                reach / 4,
                reach / 2,
                reach,
                reach + cell / 2,
            ] {
                let clear = area.moved(side, out);
                if self.fits(thing, clear) {
                    let distance =
                        out - self.room(thing, clear, side.opposite(), out, Passing::AllButSolid);
                    if best.is_none_or(|(least, _)| distance < least) {
                        best = Some((distance, area.moved(side, distance)));
                    }
                    break;
                }
            }
        }
        best.map(|(_, area)| Area::at(area.left, area.top, area.width(), area.height()))
    }
}
