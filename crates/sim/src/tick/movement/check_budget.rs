//! The limit on a step's search among solids, which a moving heap of them would make endless.

use std::cell::Cell;

use crate::StepError;
use crate::game::ObjectId;
use crate::tick::Tick;

const CHECKS_FOR_A_STEP: usize = 10_000_000;
/// So that a level is never refused for its size alone.
const CHECKS_FOR_EACH_OBJECT: usize = 1_000;
/// Objects placed inside solids look for a way out, but only once.
const CHECKS_FOR_ENTERING: usize = 200_000_000;

/// It is counted, not timed, so that a run stops on the same tick on every machine.
#[derive(Default)]
pub(super) struct CheckBudget {
    checks: Cell<usize>,
    enters_a_level: bool,
    first_refused: Cell<Option<ObjectId>>,
}

impl CheckBudget {
    #[inline]
    pub(super) fn count_check(&self) {
        self.checks.set(self.checks.get() + 1);
    }

    pub(super) fn allow_for_entering(&mut self) {
        self.enters_a_level = true;
    }

    #[inline]
    fn limit(&self, objects: usize) -> usize {
        let base = if self.enters_a_level { CHECKS_FOR_ENTERING } else { CHECKS_FOR_A_STEP };
        base + CHECKS_FOR_EACH_OBJECT * objects
    }
}

impl Tick<'_> {
    /// Whether `thing` may still search. If not, it finds nothing, so the failed step ends quickly.
    #[inline]
    pub(super) fn may_search(&self, thing: u32) -> bool {
        let budget = &self.scratch.movement.budget;
        let may = budget.checks.get() <= budget.limit(self.state.bodies.len());
        if !may && budget.first_refused.get().is_none() {
            budget.first_refused.set(Some(self.engine.archetype(self.body(thing)).object));
        }
        may
    }

    pub(crate) fn fail_if_search_was_cut(&mut self) {
        if let Some(object) = self.scratch.movement.budget.first_refused.get() {
            self.fail(StepError::TooManyChecks(self.game.objects[object.index()].id.clone()));
        }
    }
}
