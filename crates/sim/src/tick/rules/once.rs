//! Which `once` triggers and responses can fire again after a restart.

use std::collections::BTreeSet;

use super::find_lock;
use crate::Engine;
use crate::game::{Action, Aspects, RuleId};
use crate::tables::NONE;
use crate::tick::Tick;

/// An action that changes one of these is not undone by a restart, or has nothing to undo.
const LASTING: Aspects =
    Aspects::DIALOGS.union(Aspects::LOOKS).union(Aspects::CREATURES).union(Aspects::LEVEL);

/// An action that changes only these gives nothing by itself.
const STAGING: Aspects = Aspects::FLOW.union(Aspects::BUTTONS);

impl Tick<'_> {
    /// A restart that takes back what a rule gave must let it give that again.
    pub(crate) fn renew_once_rules(&mut self) {
        let (engine, on_arrival) = (self.engine, &self.state.arrival.spent);
        self.state.spent.retain(|lock| {
            let rule = RuleId(lock.rule);
            lock.thing != NONE
                || find_lock(on_arrival, NONE, rule).is_ok()
                || !is_renewed(engine, rule)
        });
    }
}

/// One that only tells a story stays spent. So does one that restarts, which would never stop.
fn is_renewed(engine: &Engine, rule: RuleId) -> bool {
    let game = &engine.game;
    let (mut rules, mut seen, mut is_undone) = (vec![rule], BTreeSet::new(), false);
    while let Some(rule) = rules.pop() {
        for action in game.actions_of(rule) {
            let access = action.access();
            if access.reads.contains(Aspects::ARRIVAL) {
                return false;
            }
            is_undone |= !access.writes.intersects(LASTING)
                && !STAGING.contains(access.writes)
                && !changes_what_lasts(engine, action);
            let dialogs = access.opens.iter().filter(|dialog| seen.insert(dialog.0));
            rules.extend(dialogs.flat_map(|it| &game[*it].responses).filter_map(|it| it.rule));
        }
    }
    is_undone
}

fn changes_what_lasts(engine: &Engine, action: &Action) -> bool {
    matches!(*action, Action::Add(id, _) | Action::Set(id, _) if engine.outlasts_restarts[id.index()])
}
