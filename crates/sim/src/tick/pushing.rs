//! Moving a thing along one axis, with all that it pushes and carries if it is solid.

use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::Tick;
use crate::game::Side;
use crate::tables::{Flags, NONE};
use crate::terrain::Passing;
use crate::units::{Area, Parts, RATE};

/// The most solids that move one another in a row. It bounds the depth of the recursion.
const LONGEST_CHAIN: u16 = 200;

/// Why a thing moves, and how many solids pass the move on to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Force {
    Own,
    Gentle(u16),
    /// A `path` mover is behind it: what can't give way is squeezed.
    Crushing(u16),
}

impl Force {
    fn depth(self) -> u16 {
        match self {
            Self::Own => 0,
            Self::Gentle(depth) | Self::Crushing(depth) => depth,
        }
    }
}

impl Tick<'_> {
    pub(super) fn move_path_movers(&mut self) {
        for place in 0..self.state.journeys.len() {
            let mut journey = self.state.journeys[place];
            let thing = journey.owner;
            if !self.is_on_path(thing)
                || self.body(thing).is(Flags::ABSENT | Flags::ASLEEP | Flags::NEWBORN)
            {
                continue;
            }
            let [dx, dy] = self.follow_path(&mut journey);
            let moves = [(Side::across(dx), dx.abs()), (Side::upright(dy), dy.abs())];
            let body = self.body_mut(thing);
            let is_stopped =
                moves.iter().any(|&(side, distance)| distance > 0 && body.is(Flags::stopped(side)));
            body.flags -= Flags::STOPPED | Flags::GROUNDED;
            (body.vx, body.vy) = if is_stopped { (0, 0) } else { (dx * RATE, dy * RATE) };
            if is_stopped {
                continue;
            }
            body.face(dx);
            self.state.journeys[place] = journey;
            for (side, distance) in moves.into_iter().filter(|(_, distance)| *distance > 0) {
                self.advance(thing, side, distance, Force::Crushing(0));
                let facts = &self.engine.objects[self.sight().rules_of(thing).index()];
                if facts.feels_tiles && self.terrain.obstructs(self.body(thing).area) {
                    self.note_tile_touch(thing, side);
                }
            }
        }
    }

    /// Like [`Self::advance`], but goes up a slope that it meets.
    pub(super) fn slide(&mut self, thing: u32, side: Side, wanted: Parts, force: Force) -> Parts {
        let mut moved = self.advance(thing, side, wanted, force);
        while moved < wanted
            && side.is_across()
            && self.terrain.rises_ahead(self.body(thing).area, side)
            && !self.engine.facts(self.body(thing)).is_projectile
        {
            let step = (wanted - moved).min(self.terrain.cell / 2);
            let raised = self.advance(thing, Side::Top, step, force);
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
            _ => self.room(thing, body.area, side, wanted, passing),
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
        self.shift(thing, side, distance);
        for place in riders.clone() {
            self.carry(self.work.gathered[place], thing, side, distance, force);
        }
        self.work.gathered.truncate(riders.start);
        distance
    }

    fn shift(&mut self, thing: u32, side: Side, distance: Parts) {
        let body = &mut self.state.bodies[thing as usize];
        let area = body.area.moved(side, distance);
        body.area = Area::at(area.left, area.top, area.width(), area.height());
        let start = self.work.survey.starts[thing as usize];
        let drift = (area.left - start.left).abs().max((area.top - start.top).abs());
        self.work.loose.drift = self.work.loose.drift.max(drift);
        if body.is(Flags::COLLIDABLE) {
            self.work.solids.drift = self.work.solids.drift.max(drift);
        }
    }

    /// Lists the loose things within `reach` of one side, on the stack of gathered things.
    fn gather_loose(&mut self, thing: u32, side: Side, reach: Parts) -> Range<usize> {
        let base = self.work.gathered.len();
        if !self.may_search(thing) {
            return base..base;
        }
        self.index_loose();
        let area = self.body(thing).area;
        let mut gathered = std::mem::take(&mut self.work.gathered);
        self.work.loose.each_ahead(area, side, reach, |other| {
            self.work.effort.count_check();
            if area.gap_to(self.body(other).area, side).is_some_and(|gap| gap < reach) {
                gathered.push(other);
            }
            Continue(())
        });
        gathered[base..].sort_unstable();
        self.work.gathered = gathered;
        base..self.work.gathered.len()
    }

    fn index_loose(&mut self) {
        if self.work.loose.is_built {
            return;
        }
        for thing in 0..self.thing_count() {
            if self.is_loose(thing) {
                let area = self.area_at_start(thing);
                self.work.loose.boxes.add(thing, area);
            }
        }
        self.work.loose.boxes.finish(2 * self.work.survey.solids.len());
        self.work.loose.is_built = true;
    }

    /// Pushes what lies in a solid's way, and gives the distance that it can then go.
    fn clear_the_way(&mut self, thing: u32, side: Side, wanted: Parts, force: Force) -> Parts {
        let body = *self.body(thing);
        let in_the_way = self.gather_loose(thing, side, wanted);
        let crushes = matches!(force, Force::Crushing(_)) && body.is(Flags::SOLID);
        let mut distance = wanted;
        if !crushes && body.is(Flags::SOLID) {
            for &other in &self.work.gathered[in_the_way.clone()] {
                let area = self.body(other).area;
                let gap = body.area.gap_to(area, side).unwrap_or(0);
                distance = distance
                    .min(gap + self.room(other, area, side, wanted - gap, Passing::Nothing));
            }
        }
        let depth = force.depth() + 1;
        for place in in_the_way.clone() {
            let other = self.work.gathered[place];
            let Some(gap) =
                body.area.gap_to(self.body(other).area, side).filter(|gap| *gap <= distance)
            else {
                continue;
            };
            self.note_press(thing, other, side);
            let passed_on = if crushes { Force::Crushing(depth) } else { Force::Gentle(depth) };
            if self.slide(other, side, distance - gap, passed_on) < distance - gap && crushes {
                self.kill_by_nobody(other);
            }
        }
        self.work.gathered.truncate(in_the_way.start);
        distance
    }

    fn carry(&mut self, rider: u32, carrier: u32, side: Side, distance: Parts, force: Force) {
        if self.body(rider).vy < 0 || self.body(rider).is(Flags::CLIMBING) {
            return;
        }
        // One that stands on two movers goes with the first.
        let first = &mut self.work.survey.carriers[rider as usize];
        if side.is_across() && *first == NONE {
            *first = carrier;
        }
        if !side.is_across() || *first == carrier {
            self.slide(rider, side, distance, Force::Gentle(force.depth() + 1));
        }
    }
}
