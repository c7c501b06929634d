//! Running the rules of a tick's touches.

use crate::tables::{Flags, LifeFlags, NONE, RuleContext, TILES, Touch, TouchFlags};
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
            if self.is_a_second_strike(place) {
                next = place + 1;
                continue;
            }
            let object = self.read().rules_of(own);
            for rule in &self.engine.objects[object.index()].touch_rules[first_rule..] {
                let touch = self.scratch.contact.touches()[place];
                if touch.flags.contains(TouchFlags::VOID) | self.body(own).is(Flags::ABSENT) {
                    break;
                }
                // An earlier rule may have put it in a state that hasn't this one.
                let has_it = || self.game[self.read().rules_of(own)].on_collide.contains(&rule.id);
                if self.matcher().is_set_off(rule, touch)
                    && (!self.body(own).is(Flags::ENTERING) || has_it())
                {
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

    /// A melee weapon touches each thing only once, and this notes that it has.
    fn is_a_second_strike(&mut self, place: usize) -> bool {
        let Touch { own, other, .. } = self.scratch.contact.touches()[place];
        let is_a_blade = |thing: u32| thing < TILES && self.life(thing).is(LifeFlags::MELEE);
        if self.state.attachments.is_empty() || !is_a_blade(own) && !is_a_blade(other) {
            return false;
        }
        let strikes = &mut self.state.strikes;
        strikes.binary_search(&[own, other]).map_err(|at| strikes.insert(at, [own, other])).is_ok()
    }
}
