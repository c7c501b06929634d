//! Taking a thing along its way: walls, slopes, ledges, corners and ladders.

use super::behaviours::WalkStyle;
use super::pushing::Force;
use crate::game::Side;
use crate::physics::LADDER_ALIGN_SPEED_FACTOR;
use crate::tables::Flags;
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{self, Parts};

impl Tick<'_> {
    /// Goes half a cell at a time at most, so that a fast thing follows its line past corners.
    pub(super) fn travel(
        &mut self,
        thing: u32,
        [dx, dy]: [Parts; 2],
        style: WalkStyle,
        has_weight: bool,
    ) {
        let (longest, half_cell) = (dx.abs().max(dy.abs()), self.terrain.cell / 2);
        let mut steps =
            if longest <= half_cell { 1 } else { (longest + half_cell - 1) / half_cell };
        let mut hugs_ground = has_weight && self.body(thing).is(Flags::GROUNDED) && dy >= 0;
        let mut left = [dx, dy];
        while steps > 0 && left != [0, 0] {
            let [x, y] = if steps == 1 { left } else { left.map(|part| part / steps) };
            (left, steps) = ([left[0] - x, left[1] - y], steps - 1);
            if x != 0 && !self.go_across(thing, x, style, &mut hugs_ground) {
                left[0] = 0;
            }
            if y != 0 && !self.go_upright(thing, y) {
                left[1] = 0;
            }
        }
    }

    /// Says whether it went the whole way.
    fn go_across(
        &mut self,
        thing: u32,
        dx: Parts,
        style: WalkStyle,
        hugs_ground: &mut bool,
    ) -> bool {
        let (side, wanted) = (Side::across(dx), dx.abs());
        let is_at_ledge =
            style.minds_ledges && *hugs_ground && self.is_at_ledge(thing, side, wanted);
        let moved = if is_at_ledge { 0 } else { self.slide(thing, side, wanted, Force::Own) };
        if *hugs_ground && moved > 0 {
            let drop =
                self.room(thing, self.body(thing).area, Side::Bottom, moved + 1, Passing::Nothing);
            *hugs_ground = drop <= moved;
            if *hugs_ground && drop > 0 {
                self.advance(thing, Side::Bottom, drop, Force::Own);
            }
        }
        if moved < wanted {
            if !is_at_ledge {
                self.press(thing, side);
            }
            let body = self.body_mut(thing);
            body.vx = 0;
            if style.turns {
                body.face(-dx);
            }
        }
        moved == wanted
    }

    fn is_at_ledge(&self, thing: u32, side: Side, wanted: Parts) -> bool {
        let area = self.body(thing).area;
        let ahead = area.moved(side, self.room(thing, area, side, wanted, Passing::Nothing));
        let toe = ahead.beyond(side, 1).moved(side.opposite(), 1);
        // On the way down a slope, the leading foot is as far above it as the box is wide.
        let depth = area.width() + wanted + 1;
        let drop = self.room(thing, toe, Side::Bottom, depth, Passing::Nothing);
        drop > 0
            && (drop == depth
                || !self.terrain.has_slope(area.union(toe).beyond(Side::Bottom, drop)))
    }

    fn go_upright(&mut self, thing: u32, dy: Parts) -> bool {
        let (side, wanted) = (Side::upright(dy), dy.abs());
        let mut moved = self.advance(thing, side, wanted, Force::Own);
        let body = *self.body(thing);
        if body.is(Flags::CLIMBING) {
            if moved < wanted && self.edge_towards_ladder(thing, side, wanted) {
                return true;
            }
            if side == Side::Top && self.terrain.ladder(body.area).is_none() {
                self.body_mut(thing).flags -= Flags::CLIMBING;
                self.advance(thing, Side::Bottom, moved, Force::Own);
                self.body_mut(thing).vy = 0;
                return false;
            }
        } else if moved < wanted
            && side == Side::Top
            && body.is(Flags::PLAYED)
            && self.slip_past_corner(thing)
        {
            moved += self.advance(thing, side, wanted - moved, Force::Own);
        }
        if moved < wanted {
            self.press(thing, side);
            self.body_mut(thing).vy = 0;
        }
        moved == wanted
    }

    /// A climber who is caught on the edge of the ladder's opening moves into line with it.
    fn edge_towards_ladder(&mut self, thing: u32, side: Side, wanted: Parts) -> bool {
        let area = self.body(thing).area;
        let Some([left, right]) = self.terrain.ladder(area.union(area.beyond(side, 1))) else {
            return false;
        };
        let shift = area.left.min(right - area.width()).max(left) - area.left;
        let step = shift.abs().min(LADDER_ALIGN_SPEED_FACTOR as Parts * wanted);
        self.room(thing, area.shifted(shift, 0), side, 1, Passing::Ladders) > 0
            && self.advance(thing, Side::across(shift), step, Force::Own) > 0
    }

    fn slip_past_corner(&mut self, thing: u32) -> bool {
        let area = self.body(thing).area;
        let allowance = units::length(self.engine.object(self.body(thing)).feel.corner_correction)
            .min(area.width());
        let ahead = Side::across(self.body(thing).heading());
        for side in [ahead, ahead.opposite()] {
            let reach = self.room(thing, area, side, allowance, Passing::Nothing);
            let aside = area.moved(side, reach);
            if reach > 0 && self.room(thing, aside, Side::Top, 1, Passing::Nothing) > 0 {
                let spare = self.room(
                    thing,
                    aside.moved(Side::Top, 1),
                    side.opposite(),
                    reach,
                    Passing::Nothing,
                );
                return self.advance(thing, side, reach - spare, Force::Own) > 0;
            }
        }
        false
    }
}
