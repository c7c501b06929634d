//! The short way to move what only stands, patrols or falls, while nothing is near it.
//!
//! It gives exactly what `move_thing` would, which a property test holds it to.

use super::Tick;
use super::movement::fall;
use crate::Num;
use crate::air::Air;
use crate::engine::{Kind, Pace};
use crate::lanes::Outline;
use crate::tables::{Body, Flags, NONE};
use crate::units::{self, Area, Parts};

/// Few enough that those held up among them are still in the nearest cache.
const BATCH: usize = 256;

/// For each thing, the stretch of open floor that it was last on.
///
/// Each is a fact about the level alone, so a stale one is only a miss, never a wrong answer.
#[derive(Default)]
pub(super) struct Floors {
    level: u32,
    stretches: Vec<Outline>,
}

/// The level's open air, and its pull in this tick.
struct Open<'a> {
    air: &'a Air,
    gravity: Num,
    acceleration: Parts,
    max_fall: Parts,
}

const PASSED_BY: Flags = Flags::INERT
    .union(Flags::ASLEEP)
    .union(Flags::ABSENT)
    .union(Flags::COLLIDABLE)
    .union(Flags::PLAYED);
const HARMLESS: Flags = Flags::FACES_LEFT.union(Flags::HAS_MERCY).union(Flags::SEEKS);

impl Tick<'_> {
    /// Moves all that is neither solid nor a player's.
    #[inline(never)]
    pub(super) fn move_the_rest(&mut self) {
        let (level, count) = (self.state.header.level, self.state.bodies.len());
        let mut floors = std::mem::take(&mut self.work.floors);
        if std::mem::replace(&mut floors.level, level) != level {
            floors.stretches.clear();
        }
        floors.stretches.resize(count, Outline::default());
        let gravity = self.level().gravity.get(&self.state.variables);
        let open = Open {
            air: &self.engine.airs[level as usize],
            gravity,
            acceleration: units::acceleration(gravity),
            max_fall: self.max_fall(),
        };
        let is_all_open = gravity > Num::ZERO && self.work.solids.boxes.is_empty();
        let kinds = if is_all_open { &self.engine.kinds[..] } else { &[] };
        let mut held_up = [0; BATCH];
        for (first, floors) in (0..).step_by(BATCH).zip(floors.stretches.chunks_mut(BATCH)) {
            for &place in walk(kinds, &mut self.state.bodies[first..], floors, &mut held_up) {
                let (thing, floor) = (first + usize::from(place), &mut floors[usize::from(place)]);
                if gravity <= Num::ZERO || !self.stroll(thing, floor, &open) {
                    self.move_thing(thing as u32);
                }
            }
        }
        self.work.floors = floors;
        self.work.loose.drift = self.work.loose.drift.max(self.engine.longest_stroll);
    }

    /// Moves a thing if it is in the clear, finding its floor anew if need be.
    #[inline(always)]
    fn stroll(&mut self, thing: usize, floor: &mut Outline, open: &Open) -> bool {
        let before = self.state.bodies[thing];
        let Some(stroll) = &self.engine.kind(&before).stroll else { return false };
        if !(HARMLESS | Flags::GROUNDED).contains(before.flags) {
            return false;
        }
        let Pace { stride, vx } = stroll.pace(&before);
        let mut after = Body { area: stride.end(before.area), vx: *vx, ..before };
        let is_open = if before.is(Flags::GROUNDED) {
            let way = stride.way(before.area);
            let overhangs = || keeps_a_foot_on(floor.area(), before.area, after.area);
            floor.holds_up(way)
                || stroll.overhangs && overhangs() && self.terrain.is_open_air(open.air, way.area())
                || self.terrain.open_floor(way.area()).map(|it| *floor = Outline::of(it)).is_some()
        } else {
            let gravity = match stroll.gravity {
                Num::ONE => open.acceleration,
                multiple => units::acceleration(multiple * open.gravity),
            };
            let dy = fall(&mut after, gravity, open.max_fall);
            after.area = after.area.shifted(0, dy);
            self.work.loose.drift = self.work.loose.drift.max(dy.abs());
            gravity > 0
                && self.terrain.is_open_air(open.air, way_with_footing(before.area, after.area))
        };
        let way = way_with_footing(before.area, after.area);
        let is_clear = is_open && !self.work.solids.may_overlap(way);
        if is_clear {
            self.state.bodies[thing] = after;
        }
        is_clear
    }
}

impl Floors {
    pub(super) fn renumber(&mut self, new_places: &[u32]) {
        let mut places = new_places.iter();
        self.stretches.retain(|_| places.next() != Some(&NONE));
    }
}

/// Walks a batch of things along their floors, and lists those that need more thought.
#[inline(never)]
fn walk<'a>(
    kinds: &[Kind],
    bodies: &mut [Body],
    floors: &[Outline],
    held_up: &'a mut [u8; BATCH],
) -> &'a [u8] {
    let mut count = 0;
    for (place, (body, floor)) in bodies.iter_mut().zip(floors).enumerate() {
        if body.flags - HARMLESS == Flags::GROUNDED
            && let Some(Kind { stroll: Some(stroll), .. }) = kinds.get(body.kind as usize)
            && let Pace { stride, vx } = stroll.pace(body)
            && floor.holds_up(stride.way(body.area))
        {
            (body.area, body.vx) = (stride.end(body.area), *vx);
        } else if !body.is(PASSED_BY) {
            held_up[count] = place as u8;
            count += 1;
        }
    }
    &held_up[..count]
}

fn keeps_a_foot_on(floor: Area, from: Area, to: Area) -> bool {
    floor.bottom == from.bottom
        && floor.left.max(from.left).max(to.left) < floor.right.min(from.right).min(to.right)
}

#[inline(always)]
fn way_with_footing(from: Area, to: Area) -> Area {
    let way = from.union(to);
    Area { bottom: way.bottom + 1, ..way }
}
