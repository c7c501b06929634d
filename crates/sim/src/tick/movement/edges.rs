//! The sides of a level that has exits. A character in play can lean across them, and feels what
//! is solid beyond. For all else they are as in any level.

use crate::game::{LevelId, Side};
use crate::tables::Flags;
use crate::terrain::{Passing, Terrain};
use crate::tick::Tick;
use crate::units::{self, Aabb, Parts};

/// A level that an exit leads to.
#[derive(Clone, Copy)]
struct Neighbour<'a> {
    side: Side,
    level: LevelId,
    terrain: Terrain<'a>,
    /// Where it lies, as seen from the present level.
    area: Aabb,
}

impl Neighbour<'_> {
    fn to_its_own(self, area: Aabb) -> Aabb {
        area.shifted(-self.area.left, -self.area.top)
    }

    fn has_wall_in(self, area: Aabb) -> bool {
        self.terrain.has_wall_in(self.to_its_own(area))
    }

    /// How far a point is from the stretch of the side that it lies along.
    fn distance_along(self, [x, y]: [Parts; 2]) -> i64 {
        let Aabb { left, top, right, bottom } = self.area;
        let [at, from, to] =
            if self.side.is_across() { [y, top, bottom] } else { [x, left, right] };
        (i64::from(at) - i64::from(at.clamp(from, to - 1))).abs()
    }
}

impl<'a> Tick<'a> {
    #[inline]
    fn may_leave(&self, thing: u32) -> bool {
        self.engine.has_exits && self.body(thing).is(Flags::PLAYED)
    }

    fn neighbours(&self) -> impl Iterator<Item = Neighbour<'a>> + use<'a> {
        let (engine, Terrain { width, height, .. }) = (self.engine, self.terrain);
        self.level().exits.iter().map(move |exit| {
            let (terrain, offset) = (engine.terrain(exit.level.0), units::length(exit.offset));
            let [x, y] = match exit.side {
                Side::Left => [-terrain.width, offset],
                Side::Right => [width, offset],
                Side::Top => [offset, -terrain.height],
                Side::Bottom => [offset, height],
            };
            let area = Aabb::at(x, y, terrain.width, terrain.height);
            Neighbour { side: exit.side, level: exit.level, terrain, area }
        })
    }

    /// Those whose walls reach into an area. Below a level there is a pit, and never a floor.
    fn felt_in(&self, area: Aabb) -> impl Iterator<Item = Neighbour<'a>> + use<'a> {
        self.neighbours().filter(move |it| it.side != Side::Bottom && it.area.overlaps(area))
    }

    /// The one that lies beside a box's centre. The open sky counts as the level's top row.
    fn beside(&self, area: Aabb, side: Side) -> Option<Neighbour<'a>> {
        let [x, y] = area.centre();
        let point = [x, y.clamp(0, self.terrain.height - 1)];
        self.neighbours().find(|it| it.side == side && it.distance_along(point) == 0)
    }

    /// The solid objects that would be in a neighbour as it is entered, and never move.
    fn fixed_solids(&self, level: LevelId) -> impl Iterator<Item = Aabb> {
        let room = self.state.arrival.rooms.get(&level);
        self.engine.ways_in[level.index()].solids.iter().filter_map(move |&placement| {
            let archetype = match room.and_then(|room| room.things.get(&placement)) {
                Some(remembered) => remembered.as_ref()?.archetype,
                None => self.engine.placed[level.index()][placement as usize],
            };
            let (body, _) = self.engine.placed_as(level, placement as usize, archetype);
            body.flags.contains(Flags::SOLID | Flags::INERT).then_some(body.area)
        })
    }

    fn room_in(
        &self,
        there: Neighbour,
        area: Aabb,
        side: Side,
        limit: Parts,
        passing: Passing,
    ) -> Parts {
        let area = there.to_its_own(area);
        let gaps = self.fixed_solids(there.level).filter_map(|solid| area.gap_to(solid, side));
        gaps.fold(there.terrain.room_between_tiles(area, side, limit, passing), Parts::min)
    }

    /// How far a box of `thing`'s can move towards a side, up to `limit`, before tiles or the
    /// level's side stop it.
    #[inline]
    pub(super) fn room_in_tiles(
        &self,
        thing: u32,
        area: Aabb,
        side: Side,
        limit: Parts,
        passing: Passing,
    ) -> Parts {
        match self.may_leave(thing) {
            false => self.terrain.room(area, side, limit, passing),
            true => self.room_past_edges(area, side, limit, passing),
        }
    }

    #[inline(never)]
    fn room_past_edges(&self, area: Aabb, side: Side, limit: Parts, passing: Passing) -> Parts {
        let mut to_edge = self.terrain.distance_to_edge(area, side);
        if to_edge < limit && side.is_across() {
            to_edge += self.beside(area, side).map_or(0, |it| it.area.width());
        }
        let room = self.terrain.room_between_tiles(area, side, limit.min(to_edge.max(0)), passing);
        let felt = self.felt_in(area.beyond(side, room));
        felt.fold(room, |room, there| self.room_in(there, area, side, room, passing))
    }

    /// Whether a box of `thing`'s is in a wall, or further past a side than it may lean.
    #[inline]
    pub(crate) fn is_in_tiles(&self, thing: u32, area: Aabb) -> bool {
        if !self.may_leave(thing) {
            return self.terrain.obstructs(area);
        }
        let is_walled = |side| {
            let past = -self.terrain.distance_to_edge(area, side);
            past > 0 && (past > (area.width() + 1) / 2 || !self.may_lean(area, side))
        };
        is_walled(Side::Left)
            || is_walled(Side::Right)
            || self.terrain.has_wall_in(area)
            || self.felt_in(area).any(|there| there.has_wall_in(area))
    }

    /// One who has just come in may lean back across a side that has no exit of its own.
    fn may_lean(&self, area: Aabb, side: Side) -> bool {
        let openings = &self.engine.ways_in[self.state.header.level as usize].openings;
        self.beside(area, side).is_some() || openings.iter().any(|it| it.side == side)
    }

    /// How far a box of `thing`'s must rise to go `step` up the slope that it is against.
    pub(super) fn rise_ahead(&self, thing: u32, side: Side, step: Parts) -> Option<Parts> {
        let area = self.body(thing).area;
        self.terrain.rise_ahead(area, side, step).or_else(|| {
            let mut felt = self.may_leave(thing).then(|| self.felt_in(area.beyond(side, 1)))?;
            felt.find_map(|there| there.terrain.rise_ahead(there.to_its_own(area), side, step))
        })
    }

    /// The side across which a character has just moved its centre, the level there, and its box in it.
    pub(crate) fn way_out(&self, thing: u32) -> Option<(Side, LevelId, Aabb)> {
        if !self.may_leave(thing) || thing as usize >= self.tick_start().areas.len() {
            return None;
        }
        let (area, before) = (self.body(thing).area, self.area_at_start(thing));
        let [x, y] = area.centre();
        let side = match () {
            () if x < 0 => Side::Left,
            () if x >= self.terrain.width => Side::Right,
            () if y < 0 && area.top < before.top => Side::Top,
            () if y >= self.terrain.height && area.top > before.top => Side::Bottom,
            () => return None,
        };
        // One that has leant out has found an exit, even if it has since fallen past the end of that.
        let nearest = self.neighbours().filter(|it| it.side == side);
        let there = nearest.min_by_key(|it| it.distance_along([x, y]))?;
        let area = match side {
            Side::Top | Side::Bottom if there.distance_along([x, y]) > 0 => None,
            Side::Bottom => self.drop_into(there, area),
            Side::Left | Side::Right | Side::Top => Some(area),
        };
        let area = area.filter(|area| !there.has_wall_in(*area));
        Some((side, there.level, there.to_its_own(area?)))
    }

    /// Where a falling box gets to in the level below. It slips past a corner that it clips.
    fn drop_into(&self, below: Neighbour, area: Aabb) -> Option<Aabb> {
        let depth = area.bottom - self.terrain.height;
        let (own, cell) = (below.to_its_own(area), below.terrain.cell);
        let (right, left) = ((-own.left).rem_euclid(cell), own.right.rem_euclid(cell));
        let shifts = if right <= left { [0, right, -left] } else { [0, -left, right] };
        shifts.into_iter().filter(|shift| shift.abs() <= area.width() / 2).find_map(|shift| {
            let above = area.shifted(shift, -depth);
            let room = self.room_in(below, above, Side::Bottom, depth, Passing::AllButSolid);
            Some(above.shifted(0, room)).filter(|it| it.centre()[1] >= self.terrain.height)
        })
    }
}
