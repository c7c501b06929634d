//! Moving a thing along one axis, with all that it pushes and carries if it is solid.

use std::ops::ControlFlow::Continue;
use std::ops::Range;

use crate::game::Side;
use crate::tables::{Flags, MoveFlags, NONE};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

/// The most solids that move one another in a row. It bounds the depth of the recursion.
const LONGEST_CHAIN: u16 = 200;

/// Why a thing moves, and how many solids pass the move on to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Force {
    Own,
    Gentle(u16),
    /// A `path` mover that is solid only on top is under it: what can't give way is left behind.
    Lifting(u16),
    /// A solid `path` mover is behind it: what can't give way is squeezed.
    Crushing(u16),
}

impl Force {
    fn depth(self) -> u16 {
        match self {
            Self::Own => 0,
            Self::Gentle(depth) | Self::Lifting(depth) | Self::Crushing(depth) => depth,
        }
    }

    fn passed_on(self) -> Self {
        match self {
            Self::Own | Self::Gentle(_) => Self::Gentle(self.depth() + 1),
            Self::Lifting(depth) => Self::Lifting(depth + 1),
            Self::Crushing(depth) => Self::Crushing(depth + 1),
        }
    }
}

impl Tick<'_> {
    /// Like [`Self::advance`], but goes up a slope that it meets.
    pub(super) fn slide(&mut self, thing: u32, side: Side, wanted: Parts, force: Force) -> Parts {
        let mut moved = self.advance(thing, side, wanted, force);
        while moved < wanted
            && side.is_across()
            && let step = (wanted - moved).min(self.terrain.cell / 2)
            && let Some(rise) = self.rise_ahead(thing, side, step)
            && !self.engine.facts(self.body(thing)).is_projectile
        {
            let raised = self.advance(thing, Side::Top, rise, force);
            let gained = self.advance(thing, side, step, force);
            self.advance(thing, Side::Bottom, raised, force);
            if gained == 0 {
                break;
            }
            moved += gained;
        }
        moved
    }

    /// Moves towards a side as far as it can, up to `wanted`, and says how far that was.
    pub(super) fn advance(&mut self, thing: u32, side: Side, wanted: Parts, force: Force) -> Parts {
        let body = *self.body(thing);
        let passing = if body.is(Flags::CLIMBING) { Passing::Ladders } else { Passing::Nothing };
        let mut distance = match force {
            Force::Crushing(0) => wanted,
            Force::Crushing(_) if body.is(Flags::SOLID) => {
                self.room_among(thing, body.area, side, wanted, passing, |other| {
                    !self.is_loose(other)
                })
            }
            Force::Crushing(_) | Force::Lifting(_) => {
                self.shove_ahead(thing, side, wanted, passing, force);
                self.room(thing, body.area, side, wanted, passing)
            }
            Force::Own | Force::Gentle(_) => self.room(thing, body.area, side, wanted, passing),
        };
        if force == Force::Own && body.is(Flags::PLAYED) && side.is_across() {
            distance = distance.min(self.room_in_view(body.area, side));
        }
        if distance == 0 {
            return 0;
        }
        if !body.is(Flags::COLLIDABLE) || force.depth() >= LONGEST_CHAIN {
            self.shift(thing, side, distance);
            return distance;
        }
        let riders = self.gather_loose(thing, Side::Top, if side == Side::Top { 0 } else { 1 });
        if body.is(Flags::SOLID) || side == Side::Top {
            distance = self.clear_the_way(thing, side, distance, force);
        }
        if side == Side::Bottom && !body.is(Flags::SOLID) {
            self.take_down_droppers(body.area, distance);
        }
        self.shift(thing, side, distance);
        for place in riders.clone() {
            self.carry(self.scratch.movement.gathered[place], thing, side, distance, force);
        }
        self.scratch.movement.gathered.truncate(riders.start);
        distance
    }

    /// Passes a `path` mover's force on to the loose things that would stop the one that it moves.
    fn shove_ahead(
        &mut self,
        thing: u32,
        side: Side,
        wanted: Parts,
        passing: Passing,
        force: Force,
    ) {
        if force.depth() >= LONGEST_CHAIN {
            return;
        }
        let body = *self.body(thing);
        let mut distance =
            self.room_among(thing, body.area, side, wanted, passing, |other| !self.is_loose(other));
        let ahead = self.gather_loose(thing, side, distance);
        for place in ahead.clone() {
            let other = self.scratch.movement.gathered[place];
            let gap = body.area.gap_to(self.body(other).area, side).filter(|gap| *gap < distance);
            if let Some(gap) = gap
                && (body.is(Flags::SOLID) || self.body(other).is(Flags::SOLID))
            {
                distance = gap + self.slide(other, side, distance - gap, force.passed_on());
            }
        }
        self.scratch.movement.gathered.truncate(ahead.start);
    }

    /// Keeps whoever is dropping through a sinking platform the least bit below its top.
    fn take_down_droppers(&mut self, platform: Aabb, distance: Parts) {
        for number in 0..self.state.players.len() {
            let player = self.state.players[number];
            if player.moves.contains(MoveFlags::DROPPING) && self.is_present(player.thing) {
                let body = *self.body(player.thing);
                let lag = platform.top + distance + 1 - body.area.bottom;
                if lag > 0 && body.area.overlaps(platform) && !body.is(Flags::COLLIDABLE) {
                    self.advance(player.thing, Side::Bottom, lag, Force::Gentle(1));
                }
            }
        }
    }

    fn shift(&mut self, thing: u32, side: Side, distance: Parts) {
        let body = &mut self.state.bodies[thing as usize];
        let area = body.area.moved(side, distance);
        body.area = Aabb::at(area.left, area.top, area.width(), area.height());
        self.note_move(thing);
    }

    /// Lists the loose things within `reach` of one side, on the stack of gathered things.
    fn gather_loose(&mut self, thing: u32, side: Side, reach: Parts) -> Range<usize> {
        let base = self.scratch.movement.gathered.len();
        if !self.may_search(thing) {
            return base..base;
        }
        self.index_loose();
        let area = self.body(thing).area;
        let mut gathered = std::mem::take(&mut self.scratch.movement.gathered);
        self.scratch.movement.loose.each_ahead(area, side, reach, |other| {
            self.scratch.movement.budget.count_check();
            if area.gap_to(self.body(other).area, side).is_some_and(|gap| gap < reach) {
                gathered.push(other);
            }
            Continue(())
        });
        gathered[base..].sort_unstable();
        self.scratch.movement.gathered = gathered;
        base..self.scratch.movement.gathered.len()
    }

    /// Pushes what lies in a solid's way, and gives the distance that it can then go.
    fn clear_the_way(&mut self, thing: u32, side: Side, wanted: Parts, force: Force) -> Parts {
        let body = *self.body(thing);
        let in_the_way = self.gather_loose(thing, side, wanted);
        let force = match force {
            Force::Crushing(depth) if !body.is(Flags::SOLID) => Force::Lifting(depth),
            Force::Own | Force::Gentle(_) | Force::Lifting(_) | Force::Crushing(_) => force,
        };
        let crushes = matches!(force, Force::Crushing(_));
        let mut distance = wanted;
        if !crushes && body.is(Flags::SOLID) {
            for &other in &self.scratch.movement.gathered[in_the_way.clone()] {
                let area = self.body(other).area;
                let gap = body.area.gap_to(area, side).unwrap_or(0);
                distance = distance
                    .min(gap + self.room(other, area, side, wanted - gap, Passing::Nothing));
            }
        }
        for place in in_the_way.clone() {
            let other = self.scratch.movement.gathered[place];
            let Some(gap) =
                body.area.gap_to(self.body(other).area, side).filter(|gap| *gap <= distance)
            else {
                continue;
            };
            self.note_press(thing, other, side);
            let passed_on = force.passed_on();
            if self.slide(other, side, distance - gap, passed_on) < distance - gap && crushes {
                self.kill_by_nobody(other);
            }
        }
        self.scratch.movement.gathered.truncate(in_the_way.start);
        distance
    }

    fn carry(&mut self, rider: u32, carrier: u32, side: Side, distance: Parts, force: Force) {
        if self.body(rider).vy < 0 || self.body(rider).is(Flags::CLIMBING) {
            return;
        }
        // One that stands on two movers goes with the first.
        let first = &mut self.scratch.movement.carriers[rider as usize];
        if side.is_across() && *first == NONE {
            *first = carrier;
        }
        if !side.is_across() || *first == carrier {
            self.slide(rider, side, distance, Force::Gentle(force.depth() + 1));
        }
    }
}
