//! A shortcut for what only stands, patrols or falls, while nothing is near it.
//!
//! It gives exactly what `move_thing` would.

use super::gravity::fall;
use crate::Num;
use crate::engine::{Archetype, WalkStep};
use crate::spatial::occupancy::Occupancy;
use crate::spatial::simd::SimdBox;
use crate::tables::{Body, Flags, NONE};
use crate::tick::Tick;
use crate::tick::shortcuts::Shortcut;
use crate::units::{self, Aabb, Parts};

/// Few enough that those held up among them are still in the nearest cache.
const BATCH: usize = 256;

/// For each thing, the stretch of open floor that it was last on.
///
/// Each is a fact about the level alone, so a stale one is only a miss, never a wrong answer.
#[derive(Default)]
pub(super) struct FloorCache {
    level: u32,
    stretches: Vec<SimdBox>,
}

/// The level's empty cells, and its pull in this tick.
struct Surroundings<'a> {
    occupancy: &'a Occupancy,
    gravity: Num,
    acceleration: Parts,
    max_fall: Parts,
}

const PASSED_BY: Flags = Flags::INERT
    .union(Flags::ASLEEP)
    .union(Flags::ABSENT)
    .union(Flags::COLLIDABLE)
    .union(Flags::PLAYED)
    .union(Flags::ATTACHED);
const HARMLESS: Flags = Flags::FACES_LEFT.union(Flags::HAS_MERCY).union(Flags::SEEKS);

impl Tick<'_> {
    /// Moves all that is neither solid nor a player's.
    #[inline(never)]
    pub(super) fn move_the_rest(&mut self) {
        let (level, count) = (self.state.header.level, self.state.bodies.len());
        let mut floors = std::mem::take(&mut self.scratch.movement.floors);
        if std::mem::replace(&mut floors.level, level) != level {
            floors.stretches.clear();
        }
        floors.stretches.resize(count, SimdBox::default());
        let gravity = self.value(self.level().gravity);
        let open = Surroundings {
            occupancy: &self.engine.occupancy[level as usize],
            gravity,
            acceleration: units::acceleration(gravity),
            max_fall: self.max_fall(),
        };
        let is_all_open = gravity > Num::ZERO && self.scratch.movement.solids.boxes.is_empty();
        let archetypes = if is_all_open && Shortcut::WalkInBatches.is_allowed() {
            &self.engine.archetypes[..]
        } else {
            &[]
        };
        let mut held_up = [0; BATCH];
        for (first, floors) in (0..).step_by(BATCH).zip(floors.stretches.chunks_mut(BATCH)) {
            for &place in
                walk_batch(archetypes, &mut self.state.bodies[first..], floors, &mut held_up)
            {
                let (thing, floor) = (first + usize::from(place), &mut floors[usize::from(place)]);
                if gravity <= Num::ZERO || !self.walk_or_fall(thing, floor, &open) {
                    self.move_thing(thing as u32);
                }
            }
        }
        self.scratch.movement.floors = floors;
        self.scratch.movement.loose.drift =
            self.scratch.movement.loose.drift.max(self.engine.longest_simple_step);
    }

    /// Moves a thing if it is in the clear, finding its floor anew if need be.
    #[inline(always)]
    fn walk_or_fall(&mut self, thing: usize, floor: &mut SimdBox, open: &Surroundings) -> bool {
        let before = self.state.bodies[thing];
        let Some(simple_walk) = &self.engine.archetype(&before).simple_walk else { return false };
        let shortcut =
            if before.is(Flags::GROUNDED) { Shortcut::WalkAlone } else { Shortcut::FallAlone };
        if !(HARMLESS | Flags::GROUNDED).contains(before.flags) || !shortcut.is_allowed() {
            return false;
        }
        let WalkStep { stride, vx } = simple_walk.step(&before);
        let mut after = Body { area: stride.end(before.area), vx: *vx, ..before };
        let is_open = if before.is(Flags::GROUNDED) {
            let way = stride.way(before.area);
            let overhangs = || keeps_a_foot_on(floor.area(), before.area, after.area);
            floor.holds_up(way)
                || simple_walk.overhangs
                    && overhangs()
                    && self.terrain.has_no_tile(open.occupancy, way.area())
                || self.terrain.open_floor(way.area()).map(|it| *floor = SimdBox::of(it)).is_some()
        } else {
            let gravity = match simple_walk.gravity {
                Num::ONE => open.acceleration,
                multiple => units::acceleration(multiple * open.gravity),
            };
            let dy = fall(&mut after, gravity, open.max_fall);
            after.area = after.area.shifted(0, dy);
            self.scratch.movement.loose.drift = self.scratch.movement.loose.drift.max(dy.abs());
            gravity > 0
                && self
                    .terrain
                    .has_no_tile(open.occupancy, way_with_footing(before.area, after.area))
        };
        let way = way_with_footing(before.area, after.area);
        let is_clear = is_open && !self.scratch.movement.solids.may_overlap(way);
        if is_clear {
            shortcut.note_taken();
            self.state.bodies[thing] = after;
        }
        is_clear
    }
}

impl FloorCache {
    pub(super) fn renumber(&mut self, new_places: &[u32]) {
        let mut places = new_places.iter();
        self.stretches.retain(|_| places.next() != Some(&NONE));
    }
}

/// Walks a batch of things along their floors, and lists those that need more thought.
#[inline(never)]
fn walk_batch<'a>(
    archetypes: &[Archetype],
    bodies: &mut [Body],
    floors: &[SimdBox],
    held_up: &'a mut [u8; BATCH],
) -> &'a [u8] {
    let mut count = 0;
    for (place, (body, floor)) in bodies.iter_mut().zip(floors).enumerate() {
        if body.flags - HARMLESS == Flags::GROUNDED
            && let Some(Archetype { simple_walk: Some(simple_walk), .. }) =
                archetypes.get(body.archetype as usize)
            && let WalkStep { stride, vx } = simple_walk.step(body)
            && floor.holds_up(stride.way(body.area))
        {
            Shortcut::WalkInBatches.note_taken();
            (body.area, body.vx) = (stride.end(body.area), *vx);
        } else if !body.is(PASSED_BY) {
            held_up[count] = place as u8;
            count += 1;
        }
    }
    &held_up[..count]
}

fn keeps_a_foot_on(floor: Aabb, from: Aabb, to: Aabb) -> bool {
    floor.bottom == from.bottom
        && floor.left.max(from.left).max(to.left) < floor.right.min(from.right).min(to.right)
}

#[inline(always)]
fn way_with_footing(from: Aabb, to: Aabb) -> Aabb {
    let way = from.union(to);
    Aabb { bottom: way.bottom + 1, ..way }
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn walking_alone_equals_move_thing() {
        assert_equal_to_plain_code(&[Shortcut::WalkAlone]);
    }

    #[test]
    fn falling_alone_equals_move_thing() {
        assert_equal_to_plain_code(&[Shortcut::FallAlone]);
    }

    #[test]
    fn walking_in_batches_equals_move_thing() {
        assert_equal_to_plain_code(&[Shortcut::WalkAlone, Shortcut::WalkInBatches]);
    }
}
