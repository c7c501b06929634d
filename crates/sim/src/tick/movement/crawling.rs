//! The behaviour `crawl`: along floors, walls and ceilings, and round their corners.

use super::pushing::Force;
use crate::game::{Expr, Side};
use crate::tables::{Flags, Life, LifeFlags};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{self, Aabb, Parts};

const HOLDS: [LifeFlags; 4] = [
    LifeFlags::CLINGS_ABOVE,
    LifeFlags::CLINGS_BELOW,
    LifeFlags::CLINGS_LEFT,
    LifeFlags::CLINGS_RIGHT,
];

impl Life {
    fn hold(&self) -> Option<Side> {
        Side::ALL.into_iter().find(|side| self.is(HOLDS[*side as usize]))
    }

    fn cling(&mut self, hold: Option<Side>) {
        for side in Side::ALL {
            self.flags.set(HOLDS[side as usize], hold == Some(side));
        }
    }
}

/// The way that a crawler goes. On a floor, one that goes clockwise heads right.
fn onward(hold: Side, is_clockwise: bool) -> Side {
    let clockwise = match hold {
        Side::Bottom => Side::Right,
        Side::Right => Side::Top,
        Side::Top => Side::Left,
        Side::Left => Side::Bottom,
    };
    if is_clockwise { clockwise } else { clockwise.opposite() }
}

impl Tick<'_> {
    fn gap(&self, thing: u32, side: Side, limit: Parts) -> Parts {
        self.room(thing, self.body(thing).area, side, limit, Passing::Nothing)
    }

    /// Says whether it has a hold. Without one, it falls like anything else.
    pub(super) fn crawl(&mut self, thing: u32, speed: Option<Expr>) -> bool {
        let (had, body) = (self.life(thing).hold(), *self.body(thing));
        let sides =
            [Side::Bottom, Side::across(body.heading()), Side::across(-body.heading()), Side::Top];
        let hold = had.into_iter().chain(sides).find(|side| self.gap(thing, *side, 1) == 0);
        let hold = hold.filter(|_| !body.is(Flags::PUSHED));
        self.life_mut(thing).cling(hold);
        let Some(hold) = hold else { return false };
        if had.is_none() {
            let is_clockwise = (body.heading() > 0) != (hold == Side::Top);
            self.life_mut(thing).flags.set(LifeFlags::REVERSED, !is_clockwise);
        }
        let way = onward(hold, !self.life(thing).is(LifeFlags::REVERSED));
        let speed = self.read().speed(thing, speed);
        let step = units::stride(speed).min(self.terrain.cell / 2);
        let hold = self.crawl_on(thing, hold, way, step);
        // The level's sides go up for ever, and below it is the pit.
        let Aabb { top, bottom, .. } = self.body(thing).area;
        if way == Side::Top && top < 0 || way == Side::Bottom && bottom > self.terrain.height {
            self.life_mut(thing).flags.toggle(LifeFlags::REVERSED);
        }
        self.life_mut(thing).cling(hold);
        hold.into_iter().for_each(|side| _ = self.press(thing, side));
        let body = self.body_mut(thing);
        [body.vx, body.vy] = way.direction().map(|part| part * speed);
        body.face(body.vx);
        body.flags.set(Flags::GROUNDED, hold == Some(Side::Bottom));
        body.flags -= Flags::STOPPED;
        self.check_for_pit(thing);
        true
    }

    /// Takes one step, and gives the side by which it then holds on.
    fn crawl_on(&mut self, thing: u32, hold: Side, way: Side, step: Parts) -> Option<Side> {
        if self.body(thing).is(Flags::stopped(way)) {
            return Some(hold);
        }
        if self.slide(thing, way, step, Force::Own) < step {
            return Some(way);
        }
        let gap = self.gap(thing, hold, step + 1);
        if gap <= step {
            self.advance(thing, hold, gap, Force::Own);
            return Some(hold);
        }
        // It has passed a corner. The least move round it puts the next face behind it.
        self.advance(thing, hold, 1, Force::Own);
        let gap = self.gap(thing, way.opposite(), step + 1);
        (gap <= step).then(|| {
            self.advance(thing, way.opposite(), gap, Force::Own);
            way.opposite()
        })
    }
}
