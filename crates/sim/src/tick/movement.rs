//! Moving things by their velocity: gravity, walls, slopes, ledges and ladders.

use super::Tick;
use super::pushing::Force;
use crate::Happening;
use crate::game::Side;
use crate::tables::{Body, Flags, Moves};
use crate::terrain::Passing;
use crate::units::{self, Parts, RATE};

#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    pub(super) turns: bool,
    pub(super) minds_ledges: bool,
}

impl Tick<'_> {
    /// Solids go first, so that the rest move among them where they end up. Players go last.
    pub(super) fn move_everything(&mut self) {
        self.survey();
        self.move_path_movers();
        for place in 0..self.work.survey.solids.len() {
            self.move_thing(self.work.survey.solids[place]);
        }
        self.move_the_rest();
        for number in 0..self.state.players.len() {
            let thing = self.state.players[number].thing;
            if self.is_present(thing) && !self.body(thing).is(Flags::COLLIDABLE) {
                self.move_thing(thing);
            }
        }
    }

    pub(super) fn max_fall(&self) -> Parts {
        units::velocity(self.level().max_fall.get(&self.state.variables)).max(0)
    }

    /// A crate at rest on tiles, which no rule asks about, need not look for what else it lies on.
    fn lies_unnoticed(&self, body: &Body) -> bool {
        let facts = self.engine.facts(body);
        body.flags - (Flags::FACES_LEFT | Flags::COLLIDABLE) == Flags::GROUNDED
            && self.engine.kind(body).stroll.is_some_and(|stroll| stroll.pace(body).vx == 0)
            && (body.vx == 0 && facts.touch_rules.is_empty() && facts.sought_by.is_empty())
            && self.terrain.open_floor(body.area).is_some()
    }

    pub(super) fn move_thing(&mut self, thing: u32) {
        if self.is_on_path(thing) {
            return;
        }
        let body = self.body(thing);
        if body.is(Flags::COLLIDABLE)
            && self.lies_unnoticed(body)
            && self.sight().gravity(thing) > 0
        {
            return;
        }
        let manner = if body.is(Flags::PLAYED) { Manner::default() } else { self.think(thing) };
        let gravity =
            if self.body(thing).is(Flags::CLIMBING) { 0 } else { self.sight().gravity(thing) };
        let max_fall = self.max_fall();
        let body = self.body_mut(thing);
        let mut way = [units::stride(body.vx), fall(body, gravity, max_fall)];
        if body.is(Flags::STOPPED) {
            for (axis, side) in
                [Side::across(way[0]), Side::upright(way[1])].into_iter().enumerate()
            {
                if body.is(Flags::stopped(side)) {
                    way[axis] = 0;
                    halt_towards(body, side);
                }
            }
            body.flags -= Flags::STOPPED;
        }
        self.travel(thing, way, manner, gravity > 0);
        self.land(thing);
        if self.body(thing).is(Flags::PUSHED) {
            let pushed = &mut self.state.lives[thing as usize].pushed;
            *pushed -= 1;
            self.state.bodies[thing as usize].flags.set(Flags::PUSHED, *pushed > 0);
        }
        if self.body(thing).area.top >= self.terrain.height {
            self.kill_by_nobody(thing);
        }
    }

    /// Goes half a cell at a time at most, so that a fast thing follows its line past corners.
    fn travel(&mut self, thing: u32, [dx, dy]: [Parts; 2], manner: Manner, has_weight: bool) {
        let (longest, half_cell) = (dx.abs().max(dy.abs()), self.terrain.cell / 2);
        let mut steps =
            if longest <= half_cell { 1 } else { (longest + half_cell - 1) / half_cell };
        let mut hugs_ground = has_weight && self.body(thing).is(Flags::GROUNDED) && dy >= 0;
        let mut left = [dx, dy];
        while steps > 0 && left != [0, 0] {
            let [x, y] = if steps == 1 { left } else { left.map(|part| part / steps) };
            (left, steps) = ([left[0] - x, left[1] - y], steps - 1);
            if x != 0 && !self.go_across(thing, x, manner, &mut hugs_ground) {
                left[0] = 0;
            }
            if y != 0 && !self.go_upright(thing, y) {
                left[1] = 0;
            }
        }
    }

    /// Says whether it went the whole way.
    fn go_across(&mut self, thing: u32, dx: Parts, manner: Manner, hugs_ground: &mut bool) -> bool {
        let (side, wanted) = (Side::across(dx), dx.abs());
        let is_at_ledge =
            manner.minds_ledges && *hugs_ground && self.is_at_ledge(thing, side, wanted);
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
            if manner.turns {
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
        let Some(ladder) = self.terrain.ladder(area.union(area.beyond(side, 1))) else {
            return false;
        };
        let shift =
            area.left.min(ladder + self.terrain.cell - area.width()).max(ladder) - area.left;
        self.room(thing, area.shifted(shift, 0), side, 1, Passing::Ladders) > 0
            && self.advance(thing, Side::across(shift), shift.abs().min(2 * wanted), Force::Own) > 0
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

    /// Finds what it rests on, now that it has moved.
    fn land(&mut self, thing: u32) {
        let body = *self.body(thing);
        let can_rest = if body.is(Flags::CLIMBING) { body.vy == 0 } else { body.vy >= 0 };
        let flies_level =
            self.engine.facts(&body).is_projectile && self.sight().gravity(thing) == 0;
        let stands = can_rest && !flies_level && self.press(thing, Side::Bottom);
        self.body_mut(thing).flags.set(Flags::GROUNDED, stands);
        if !stands {
            return;
        }
        self.body_mut(thing).flags -= Flags::CLIMBING;
        self.body_mut(thing).vy = 0;
        if let Some(number) = self.state.player_of(thing) {
            self.state.players[number as usize].moves -= Moves::USED_DOUBLE_JUMP | Moves::USED_DASH;
            if !body.is(Flags::GROUNDED) {
                self.emit(Happening::Landed, thing);
            }
        }
    }
}

/// Applies a tick of gravity, and gives the distance along the exact parabola.
#[inline]
pub(super) fn fall(body: &mut Body, gravity: Parts, max_fall: Parts) -> Parts {
    let before = body.vy;
    if gravity == 0 {
        return units::stride(before);
    }
    if before < 0 && before + gravity > 0 {
        // Stopping at the top for the rest of the tick makes the peak exact under any gravity.
        body.vy = 0;
        return -(i64::from(before).pow(2) / (2 * i64::from(RATE) * i64::from(gravity))) as Parts;
    }
    let most = if body.is(Flags::PUSHED) { max_fall.max(before.abs()) } else { max_fall };
    body.vy =
        if gravity > 0 { (before + gravity).min(most) } else { (before + gravity).max(-most) };
    units::stride((before + body.vy) / 2)
}

/// Cancels whatever of a body's velocity leads towards a side.
pub(super) fn halt_towards(body: &mut Body, side: Side) {
    match side {
        Side::Top => body.vy = body.vy.max(0),
        Side::Bottom => body.vy = body.vy.min(0),
        Side::Left => body.vx = body.vx.max(0),
        Side::Right => body.vx = body.vx.min(0),
    }
}
