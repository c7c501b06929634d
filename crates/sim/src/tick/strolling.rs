//! The short way to move what only stands, patrols or falls, while nothing is near it.
//!
//! It gives exactly what `move_thing` would, which a property test holds it to.

use super::Tick;
use super::movement::fall;
use crate::Num;
use crate::engine::{Engine, Stroll};
use crate::game::Side;
use crate::tables::{Body, Flags};
use crate::units::{self, Area};

/// For each thing, the stretch of open floor that it was last on.
///
/// Each is a fact about the level alone, so a stale one is only a miss, never a wrong answer.
#[derive(Default)]
pub(super) struct Floors {
    level: u32,
    stretches: Vec<Area>,
}

const PASSED_BY: Flags = Flags::INERT
    .union(Flags::ASLEEP)
    .union(Flags::ABSENT)
    .union(Flags::COLLIDABLE)
    .union(Flags::PLAYED);
const HARMLESS: Flags =
    Flags::FACES_LEFT.union(Flags::HAS_MERCY).union(Flags::GROUNDED).union(Flags::SEEKS);

impl Tick<'_> {
    /// Moves all that is neither solid nor a player's.
    pub(super) fn move_the_rest(&mut self) {
        let mut floors = std::mem::take(&mut self.work.floors);
        if std::mem::replace(&mut floors.level, self.state.header.level) != self.state.header.level
        {
            floors.stretches.clear();
        }
        floors.stretches.resize(self.state.bodies.len(), Area::default());
        let gravity = self.level().gravity.get(&self.state.variables);
        let is_all_open = gravity > Num::ZERO && self.work.solids.boxes.is_empty();
        let mut next = 0;
        while next < floors.stretches.len() {
            let mut rest = self.state.bodies[next..].iter_mut().zip(&floors.stretches[next..]);
            let needs_more = |(body, floor): (&mut Body, &Area)| {
                !(body.is(PASSED_BY)
                    || is_all_open
                        && plain(self.engine, body)
                            .is_some_and(|stroll| walk_on(body, stroll, *floor)))
            };
            let Some(found) = rest.position(needs_more) else { break };
            let thing = next + found;
            if gravity <= Num::ZERO || !self.stroll(thing, &mut floors.stretches[thing], gravity) {
                self.move_thing(thing as u32);
            }
            next = thing + 1;
        }
        self.work.floors = floors;
    }

    fn stroll(&mut self, thing: usize, floor: &mut Area, gravity: Num) -> bool {
        let before = self.state.bodies[thing];
        let Some(stroll) = plain(self.engine, &before) else { return false };
        let mut body = before;
        let has_moved = if body.is(Flags::GROUNDED) {
            walk_on(&mut body, stroll, *floor) || {
                *floor = self.terrain.open_floor(body.area).unwrap_or_default();
                walk_on(&mut body, stroll, *floor)
            }
        } else {
            let gravity = units::acceleration(if stroll.gravity == Num::ONE {
                gravity
            } else {
                stroll.gravity * gravity
            });
            let max_fall = units::velocity(self.level().max_fall.get(&self.state.variables)).max(0);
            let dy = fall(&mut body, gravity, max_fall);
            body.vx = body.heading() * stroll.speed;
            body.area = body.area.shifted(body.heading() * stroll.stride, dy);
            self.work.loose.drift = self.work.loose.drift.max(dy.abs());
            gravity > 0 && self.terrain.is_open_air(with_footing(body.area.union(before.area)))
        };
        let mut is_clear = has_moved;
        self.work
            .solids
            .each_near(with_footing(body.area.union(before.area)), |_| is_clear = false);
        if is_clear {
            self.state.bodies[thing] = body;
        }
        is_clear
    }
}

#[inline]
fn plain(engine: &Engine, body: &Body) -> Option<Stroll> {
    engine.kind(body).stroll.filter(|_| HARMLESS.contains(body.flags))
}

/// Takes a stride if that keeps it on a stretch of floor.
#[inline]
fn walk_on(body: &mut Body, stroll: Stroll, floor: Area) -> bool {
    let heading = body.heading();
    let moved = body.area.shifted(heading * stroll.stride, 0);
    let is_on_it = body.is(Flags::GROUNDED)
        & (floor.bottom == moved.bottom)
        & floor.contains(moved.union(body.area));
    if is_on_it {
        (body.area, body.vx) = (moved, heading * stroll.speed);
    }
    is_on_it
}

fn with_footing(area: Area) -> Area {
    area.union(area.beyond(Side::Bottom, 1))
}
