//! A shortcut for the touches that set off nothing, or only add to a variable, as most in a crowd do.
//!
//! While no thing can change, the tables stay borrowed, which is several times quicker. It gives
//! exactly what `run_touch_rules` would by itself.

use super::filters::TouchMatcher;
use crate::state::Snapshot;
use crate::tables::{Body, Flags, Touch, TouchFlags};
use crate::tick::Tick;
use crate::tick::shortcuts::Shortcut;

impl Tick<'_> {
    /// Runs them from `first` on. Gives the place of the first touch that may do more, and of the
    /// rule to go on from.
    #[inline(never)]
    pub(super) fn run_until_things_may_change(&mut self, first: usize) -> Option<(usize, usize)> {
        // It lists no rule that it runs.
        if self.scratch.trace.is_some() || !Shortcut::TouchSums.is_allowed() {
            return (first < self.scratch.contact.touches().len()).then_some((first, 0));
        }
        let Snapshot { bodies, players, variables, .. } = &mut *self.state;
        let (engine, archetypes, variables) =
            (self.engine, &self.engine.archetypes[..], &mut variables[..]);
        let (bodies, touches) = (&bodies[..], self.scratch.contact.touches());
        let matcher = TouchMatcher {
            engine,
            archetypes,
            bodies,
            players,
            pressed: self.scratch.players.pressed(),
        };
        let mut rest = &touches[first..];
        while let Some(touch) = rest.first() {
            let place = |rest: &[Touch]| touches.len() - rest.len();
            let Some(between) = archetypes_in(touch, bodies) else { return Some((place(rest), 0)) };
            let rules = &archetypes[between[0] as usize].touch_rules[..];
            let groups = archetypes[between[1] as usize].group_bits;
            // A crowd is of few archetypes, so the look-ups above serve many touches.
            while let [touch, later @ ..] = rest
                && archetypes_in(touch, bodies)
                    .is_some_and(|[a, b]| a == between[0] && b == between[1])
            {
                for rule in rules {
                    if rule.always_with & groups == 0 {
                        std::hint::cold_path();
                        if !matcher.is_set_off(rule, *touch) {
                            continue;
                        }
                    }
                    let Some(sum) = &rule.only_sum else {
                        return Some((place(rest), rules.element_offset(rule)?));
                    };
                    Shortcut::TouchSums.note_taken();
                    sum.apply(variables);
                }
                rest = later;
            }
        }
        None
    }
}

/// The archetypes of a touch's two things, unless either is out of the ordinary.
#[inline(always)]
fn archetypes_in(touch: &Touch, bodies: &[Body]) -> Option<[u32; 2]> {
    let (own, other) = (bodies.get(touch.own as usize)?, bodies.get(touch.other as usize)?);
    let is_odd = own.is(Flags::PROJECTILE | Flags::BORROWS_RULES | Flags::ABSENT)
        || other.is(Flags::ATTACHED)
        || touch.flags.intersects(TouchFlags::VOID | TouchFlags::MUTED);
    (!is_odd).then_some([own.archetype, other.archetype])
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn summing_in_place_equals_firing_each_rule() {
        assert_equal_to_plain_code(&[Shortcut::TouchSums]);
    }
}
