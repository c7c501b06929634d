//! A shortcut: a crate that lies still on tiles is left as it is.
//!
//! It gives exactly what the rest of `move_thing` would.

use crate::tables::{Body, Flags};
use crate::tick::Tick;
use crate::tick::shortcuts::Shortcut;

impl Tick<'_> {
    /// Unless some rule asks about it, it need not look for what else it lies on.
    #[inline]
    pub(super) fn is_resting_solid(&self, thing: u32) -> bool {
        let body = self.body(thing);
        let rests = Shortcut::RestingSolids.is_allowed()
            && body.is(Flags::COLLIDABLE)
            && self.lies_unnoticed(body)
            && self.read().gravity(thing) > 0;
        if rests {
            Shortcut::RestingSolids.note_taken();
        }
        rests
    }

    fn lies_unnoticed(&self, body: &Body) -> bool {
        let facts = self.engine.facts(body);
        body.flags - (Flags::FACES_LEFT | Flags::COLLIDABLE) == Flags::GROUNDED
            && self
                .engine
                .archetype(body)
                .simple_walk
                .is_some_and(|simple_walk| simple_walk.step(body).vx == 0)
            && (body.vx == 0 && facts.touch_rules.is_empty() && facts.sought_by.is_empty())
            && self.terrain.open_floor(body.area).is_some()
    }
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn leaving_it_alone_equals_move_thing() {
        assert_equal_to_plain_code(&[Shortcut::RestingSolids]);
    }
}
