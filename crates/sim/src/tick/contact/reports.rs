//! Touches that are reported one at a time, as movement finds what presses on what.

use super::overlap;
use crate::game::Side;
use crate::tables::{Flags, TILES, Touch, TouchFlags};
use crate::tick::Tick;

impl Tick<'_> {
    pub(crate) fn note_tile_touch(&mut self, own: u32, side: Side) {
        let facts = &self.engine.objects[self.read().rules_of(own).index()];
        if facts.feels_tiles && self.can_touch(own) {
            let (other, side) = (TILES + side as u32, side as u16);
            self.scratch.contact.stray_touches.push(Touch {
                own,
                other,
                phase: 0,
                side,
                flags: TouchFlags::PRESSES,
            });
        }
    }

    pub(crate) fn note_press(&mut self, thing: u32, other: u32, side: Side) {
        let pressing = |own, other, side: Side| Touch {
            side: side as u16,
            flags: TouchFlags::PRESSES,
            ..overlap(own, other)
        };
        self.note_both([pressing(thing, other, side), pressing(other, thing, side.opposite())]);
    }

    pub(super) fn note_both(&mut self, pair: [Touch; 2]) {
        if self.can_touch(pair[0].own) && self.can_touch(pair[1].own) {
            for touch in pair {
                if self.has_touch_rules(touch.own) {
                    self.scratch.contact.stray_touches.push(touch);
                }
            }
        }
    }

    fn can_touch(&self, thing: u32) -> bool {
        let body = self.body(thing);
        !body.is(Flags::ABSENT)
            && (body.is(Flags::PLAYED) || !self.engine.facts(body).touches_nothing)
    }

    fn has_touch_rules(&self, thing: u32) -> bool {
        self.engine.objects[self.read().rules_of(thing).index()].has_touch_rules
            && !self.body(thing).is(Flags::ASLEEP)
    }
}
