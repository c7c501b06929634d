//! How far a box can go among tiles and solid objects, and where it fits.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::{ControlFlow, Range};

use crate::game::{ObjectType, Side};
use crate::tables::{Flags, LifeFlags};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

/// A solid that is only dead still blocks.
pub(super) const AWAY: Flags = Flags::GONE.union(Flags::BENCHED);
/// Unless one of two things has one of these, no rule can tell that they press on each other.
pub(super) const FEELS_SOLIDS: Flags =
    Flags::PLAYED.union(Flags::SEEKS).union(Flags::BORROWS_RULES);

fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { Break(()) } else { Continue(()) }
}

impl Tick<'_> {
    /// Visits each solid object that would stop a box of `thing`'s within `limit`, with the gap.
    #[inline]
    fn each_blocker(
        &self,
        thing: u32,
        area: Aabb,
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
            self.scratch.movement.budget.count_check();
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
        self.scratch.movement.solids.each_ahead(area, side, limit, &mut try_solid);
        _ = self.scratch.movement.unindexed_solids.iter().copied().try_for_each(try_solid);
    }

    /// Lists the solids within `reach` of one side, on the stack of gathered things.
    pub(super) fn gather_blockers(&mut self, thing: u32, side: Side, reach: Parts) -> Range<usize> {
        let mut gathered = std::mem::take(&mut self.scratch.movement.gathered);
        let base = gathered.len();
        self.each_blocker(
            thing,
            self.body(thing).area,
            side,
            reach,
            Passing::Nothing,
            |other, _| {
                gathered.push(other);
                Continue(())
            },
        );
        gathered[base..].sort_unstable();
        self.scratch.movement.gathered = gathered;
        base..self.scratch.movement.gathered.len()
    }

    /// How far a box of `thing`'s can move towards a side, up to `limit`.
    pub(crate) fn room(
        &self,
        thing: u32,
        area: Aabb,
        side: Side,
        limit: Parts,
        passing: Passing,
    ) -> Parts {
        self.room_among(thing, area, side, limit, passing, |_| true)
    }

    pub(crate) fn room_among(
        &self,
        thing: u32,
        area: Aabb,
        side: Side,
        limit: Parts,
        passing: Passing,
        counts: impl Fn(u32) -> bool,
    ) -> Parts {
        let mut room = self.room_in_tiles(thing, area, side, limit, passing);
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
    pub(crate) fn spares(&self, projectile: u32, other: u32) -> bool {
        self.body(projectile).is(Flags::PROJECTILE) && self.is_on_its_side(projectile, other)
    }

    #[inline(never)]
    fn is_on_its_side(&self, projectile: u32, other: u32) -> bool {
        let (life, body) = (&self.state.lives[projectile as usize], self.body(other));
        life.shooter == other
            || if body.is(Flags::PLAYED) {
                life.is(LifeFlags::PLAYERS_TEAM)
            } else {
                life.is(LifeFlags::ENEMIES_TEAM)
                    && self.engine.object(body).r#type == ObjectType::Enemy
            }
    }

    /// Records a touch with all that is flush against one side. Says whether there is any.
    pub(super) fn press(&mut self, thing: u32, side: Side) -> bool {
        let area = self.body(thing).area;
        let meets_tiles = self.room_in_tiles(thing, area, side, 1, Passing::Nothing) == 0;
        if meets_tiles {
            self.note_tile_touch(thing, side);
        }
        let mut gathered = std::mem::take(&mut self.scratch.movement.gathered);
        let base = gathered.len();
        let (is_felt, mut meets_objects) = (
            self.body(thing).is(FEELS_SOLIDS) || self.scratch.movement.start.any_solid_feels,
            false,
        );
        self.each_blocker(thing, area, side, 1, Passing::Nothing, |other, _| {
            meets_objects = true;
            gathered.extend(is_felt.then_some(other));
            stop_if(!is_felt)
        });
        for other in gathered.drain(base..) {
            self.note_press(thing, other, side);
        }
        self.scratch.movement.gathered = gathered;
        meets_tiles || meets_objects
    }

    /// Whether a box of `thing`'s would be clear of walls and solid objects.
    pub(super) fn fits(&mut self, thing: u32, area: Aabb) -> bool {
        self.index_solids();
        let try_solid = |other| {
            self.scratch.movement.budget.count_check();
            let body = self.body(other);
            let is_in_the_way = other != thing && body.is(Flags::SOLID) && body.area.overlaps(area);
            stop_if(is_in_the_way && !body.is(AWAY) && !self.spares(thing, other))
        };
        let is_clear_of_solids = || {
            self.scratch.movement.solids.each_near(area, |_| true, try_solid).is_continue()
                && self
                    .scratch
                    .movement
                    .unindexed_solids
                    .iter()
                    .copied()
                    .try_for_each(try_solid)
                    .is_continue()
        };
        !self.is_in_tiles(thing, area) && (!self.may_search(thing) || is_clear_of_solids())
    }

    /// Whether solid things move it, rather than pass through it.
    pub(super) fn is_loose(&self, thing: u32) -> bool {
        let body = self.body(thing);
        if body.is(Flags::ABSENT | Flags::ATTACHED) || self.is_on_path(thing) {
            return false;
        }
        match self.engine.object(body).r#type {
            _ if body.is(Flags::PLAYED) => true,
            ObjectType::Character | ObjectType::Enemy if !body.is(Flags::COLLIDABLE) => true,
            ObjectType::Projectile => false,
            ObjectType::Character
            | ObjectType::Enemy
            | ObjectType::Obstacle
            | ObjectType::Platform
            | ObjectType::Item
            | ObjectType::Hitbox
            | ObjectType::Decoration => !body.is(Flags::INERT) && self.read().gravity(thing) != 0,
        }
    }
}
