//! Running the rules of a tick's touches.

use crate::tables::{Flags, NONE, RuleContext, TILES, TouchFlags};
use crate::tick::Tick;

impl Tick<'_> {
    pub(crate) fn run_touch_rules(&mut self) {
        let (mut next, mut last_own) = (0, NONE);
        while let Some((place, first_rule)) = self.run_until_things_may_change(next) {
            let own = self.scratch.contact.touches()[place].own;
            if self.body(own).is(Flags::PROJECTILE) && std::mem::replace(&mut last_own, own) != own
            {
                self.order_by_meeting(place);
            }
            for rule in
                &self.engine.objects[self.read().rules_of(own).index()].touch_rules[first_rule..]
            {
                let touch = self.scratch.contact.touches()[place];
                if touch.flags.contains(TouchFlags::VOID) | self.body(own).is(Flags::ABSENT) {
                    break;
                }
                if self.matcher().is_set_off(rule, touch) {
                    let other = if touch.other < TILES { touch.other } else { NONE };
                    self.fire(
                        rule.id,
                        RuleContext { side: touch.side.into(), ..self.context(own, other) },
                        own,
                    );
                    if !self.scratch.rules.hurts.is_empty() {
                        self.run_hurt_rules();
                    }
                }
            }
            next = place + 1;
        }
    }
}
