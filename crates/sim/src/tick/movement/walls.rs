//! Pressing on what is at a thing's side: a wall, or a solid that gives way.

use super::pushing::Force;
use crate::Num;
use crate::game::{Ability, ObjectType, Side, Stat};
use crate::tables::{Flags, LifeFlags};
use crate::terrain::Passing;
use crate::tick::{Tick, WorldRef};
use crate::units::Parts;

impl WorldRef<'_> {
    /// -1 or 1 for the side on which its last move pressed a wall, else 0.
    pub(crate) fn pressed_wall(self, thing: u32) -> Parts {
        let life = &self.lives[thing as usize];
        Parts::from(life.is(LifeFlags::WALL_RIGHT)) - Parts::from(life.is(LifeFlags::WALL_LEFT))
    }
}

impl Tick<'_> {
    /// `vx` is its velocity before the move.
    pub(super) fn note_wall(&mut self, thing: u32, vx: Parts) {
        let area = self.body(thing).area;
        // Unless something can tell, states needn't differ by it.
        let presses = vx != 0
            && (self.engine.reads_walls || self.read().can(thing, Ability::WallSlide))
            && self.room(thing, area, Side::across(vx), 1, Passing::Nothing) == 0
            && self.rise_ahead(thing, Side::across(vx), 1).is_none();
        let flags = &mut self.life_mut(thing).flags;
        flags.set(LifeFlags::WALL_LEFT, presses && vx < 0);
        flags.set(LifeFlags::WALL_RIGHT, presses && vx > 0);
    }

    /// Makes room for a character's move across, by shoving the `pushable` solids in its way.
    pub(super) fn push_solids(&mut self, thing: u32, dx: Parts) {
        let (body, side) = (*self.body(thing), Side::across(dx));
        if !body.is(Flags::PLAYED) && self.engine.object(&body).r#type != ObjectType::Character {
            return;
        }
        let gives_way = |other: u32| {
            self.read().stat(other, Stat::Pushable) != Num::ZERO
                && !self.is_on_path(other)
                && !self.body(other).is(Flags::ATTACHED)
        };
        let reach = self
            .room_among(thing, body.area, side, dx.abs(), Passing::Nothing, |it| !gives_way(it));
        let found = self.gather_blockers(thing, side, reach);
        for place in found.clone() {
            let other = self.scratch.movement.gathered[place];
            let gap = body.area.distance_to(self.body(other).area, side);
            self.body_mut(other).flags -= Flags::INERT | Flags::ASLEEP;
            self.note_press(thing, other, side);
            self.slide(other, side, (reach - gap).clamp(0, reach), Force::Gentle(1));
        }
        self.scratch.movement.gathered.truncate(found.start);
    }
}
