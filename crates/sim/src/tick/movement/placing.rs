//! Putting a thing somewhere without moving it there.

use crate::game::{Side, Stat};
use crate::physics::WALL_ESCAPE_CELLS;
use crate::tables::Flags;
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

impl Tick<'_> {
    /// Settles all that a level has just placed.
    pub(crate) fn settle_everything(&mut self) {
        self.index_solids();
        self.scratch.movement.budget.allow_for_entering();
        for thing in 0..self.thing_count() {
            self.settle(thing);
            self.scratch.movement.unindexed_solids.clear();
        }
        self.scratch.movement.solids.clear();
    }

    /// Finishes putting a thing somewhere: out of a wall if it is slightly in one, and on its feet.
    pub(crate) fn settle(&mut self, thing: u32) {
        self.note_placing(thing);
        if !self.is_loose(thing) {
            return;
        }
        let area = self.body(thing).area;
        // Solids stacked on one spot are left to it, or a heap of them would be searched pair by pair.
        let is_solid = self.body(thing).flags & (Flags::SOLID | Flags::PLAYED) == Flags::SOLID;
        if self.is_in_tiles(thing, area) || !is_solid && !self.fits(thing, area) {
            self.body_mut(thing).area = self.nearest_fit(thing, area).unwrap_or(area);
        }
        self.index_solids();
        let body = *self.body(thing);
        let stands =
            body.vy >= 0 && self.room(thing, body.area, Side::Bottom, 1, Passing::Nothing) == 0;
        self.body_mut(thing).flags.set(Flags::GROUNDED, stands);
    }

    /// The nearest place, within the box's own size, at which it is flush with what it was in.
    fn nearest_fit(&mut self, thing: u32, area: Aabb) -> Option<Aabb> {
        let mut best: Option<(Parts, Aabb)> = None;
        for side in [Side::Top, Side::Left, Side::Right, Side::Bottom] {
            let reach = if side.is_across() { area.width() } else { area.height() }
                .min(WALL_ESCAPE_CELLS as Parts * self.terrain.cell);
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
        best.map(|(_, area)| Aabb::at(area.left, area.top, area.width(), area.height()))
    }

    /// Puts a thing at rest with its bottom centre on a spot.
    pub(crate) fn stand_on(&mut self, thing: u32, spot: [Parts; 2]) {
        let scale = self.read().stat(thing, Stat::Size);
        let [width, height] = self.engine.archetype(self.body(thing)).size_at(scale);
        let body = self.body_mut(thing);
        (body.area, body.vx, body.vy) = (Aabb::standing_on(spot, width, height), 0, 0);
        self.settle(thing);
        // One that is too big for the place goes to the first above that has room, or it could never move.
        let area = self.body(thing).area;
        if self.is_in_tiles(thing, area) && width <= self.terrain.width {
            let mut lifted =
                Aabb::at(area.left.clamp(0, self.terrain.width - width), area.top, width, height);
            while self.terrain.obstructs(lifted) {
                lifted =
                    lifted.moved(Side::Top, (lifted.bottom - 1).rem_euclid(self.terrain.cell) + 1);
            }
            self.body_mut(thing).area = lifted;
            self.settle(thing);
        }
    }

    /// The box of a new size on a thing's spot, if it fits there.
    pub(crate) fn room_on_the_spot(
        &mut self,
        thing: u32,
        [width, height]: [Parts; 2],
    ) -> Option<Aabb> {
        let old = self.body(thing).area;
        let area = Aabb::standing_on(old.spot(), width, height);
        if old.union(area) == old || self.fits(thing, area) {
            return Some(area);
        }
        // A box stands on a slope by its corner, so a wider one stands higher.
        let lift = (width - old.width() + 1) / 2;
        let lifted = area.moved(Side::Top, lift);
        (lift > 0 && self.terrain.has_slope(area) && self.fits(thing, lifted)).then(|| {
            lifted
                .moved(Side::Bottom, self.room(thing, lifted, Side::Bottom, lift, Passing::Nothing))
        })
    }
}
