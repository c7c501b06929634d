//! A shortcut for the clocks that only count down, or ring for a rule whose `if` then fails.
//!
//! While nothing can change, the tables stay borrowed. It gives exactly what `run_clocks` would by
//! itself.

use super::expressions::Evaluator;
use crate::Num;
use crate::engine::RuleFacts;
use crate::tables::{Flags, NONE, RuleContext};
use crate::tick::shortcuts::Shortcut;
use crate::tick::{Tick, WorldRef};

/// A thing with any of these takes the plain way.
const ODD: Flags = Flags::ABSENT
    .union(Flags::ASLEEP)
    .union(Flags::NEWBORN)
    .union(Flags::ENTERING)
    .union(Flags::PLAYED)
    .union(Flags::PROJECTILE);

impl Tick<'_> {
    /// Runs them from `first` on, and gives the place of the first that may do more.
    #[inline(never)]
    pub(super) fn skip_quiet_clocks(&mut self, first: usize) -> usize {
        if !Shortcut::QuietClocks.is_allowed() {
            return first;
        }
        let mut clocks = std::mem::take(&mut self.state.clocks);
        let world = WorldRef { engine: self.engine, state: self.state };
        let nobody = RuleContext::between(NONE, NONE);
        let mut evaluator = Evaluator::new(world, nobody, &mut self.scratch.rules.nearest);
        let mut place = first;
        while let Some(clock) = clocks.get_mut(place)
            && !world.bodies[clock.owner as usize].is(ODD)
        {
            if clock.left > 1 {
                clock.left -= 1;
            } else if let Some(&RuleFacts { only_test: Some(test), every: every @ 1.., .. }) =
                world.engine.rules.get(clock.purpose as usize)
            {
                evaluator.context.own = clock.owner;
                if evaluator.term(&world.engine.game[test].term) != Num::ZERO {
                    break;
                }
                Shortcut::QuietClocks.note_taken();
                clock.left = every;
            } else {
                break;
            }
            place += 1;
        }
        self.state.clocks = clocks;
        place
    }
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn passing_over_them_equals_ringing_each() {
        assert_equal_to_plain_code(&[Shortcut::QuietClocks]);
    }
}
