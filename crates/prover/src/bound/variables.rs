//! Entering in the ledger what `set` and `add` do to variables.

use sim::game::{Expr, OwnVariableId, VariableId};

use super::faults::Fault;
use super::firing::{Effects, Firing};
use super::initial_state::choices;
use super::intervals::widest;
use super::ledger::StepKey;
use super::powers::Range;
use crate::geometry::real;

/// A variable that is set from itself could widen for ever. After it has widened this often, it is
/// given all that the expression could ever be.
const MOST_WIDENINGS: u32 = 6;

impl Effects<'_> {
    pub(super) fn add(&mut self, variable: VariableId, amount: Expr, firing: Firing, key: StepKey) {
        let definition = &self.game[variable];
        if definition.is_boolean || definition.setting.is_some() {
            return self.ledger.widen(variable, choices(definition));
        }
        self.add_freely(variable, amount, firing, key);
    }

    fn add_freely(&mut self, variable: VariableId, amount: Expr, firing: Firing, key: StepKey) {
        let [least, most] = self.ledger.range_in(amount, firing);
        let is_once =
            firing.respite_ticks == Firing::NEVER_AGAIN || Fault::EveryAddCountsOnce.is_planted();
        // Adding a variable to itself could go on widening for ever.
        let [lowest, highest] = widest(self.game, amount);
        let grow = |part: f64, limit: f64| match is_once {
            _ if part == 0.0 => 0.0,
            true => limit,
            false => part * f64::INFINITY,
        };
        let old = self.ledger.additions.entry((key, variable)).or_default();
        *old = [old[0].min(grow(least.min(0.0), lowest)), old[1].max(grow(most.max(0.0), highest))];
    }

    pub(super) fn set(&mut self, variable: VariableId, value: Expr, firing: Firing) {
        let definition = &self.game[variable];
        let present = self.world.variables()[variable.index()];
        match value {
            Expr::Fixed(value) => {
                self.ledger.widen(variable, [real(definition.limit(value, present)); 2])
            }
            _ if definition.setting.is_some() => self.ledger.widen(variable, choices(definition)),
            _ if definition.is_boolean => {
                self.ledger.widen(variable, as_truth(self.ledger.range_in(value, firing)));
            }
            Expr::Variable(_) | Expr::Formula(_) => self.set_freely(variable, value, firing),
        }
    }

    fn set_freely(&mut self, variable: VariableId, value: Expr, firing: Firing) {
        let (old, mut new) =
            (self.ledger.values[variable.index()], self.ledger.range_in(value, firing));
        if new[0] < old[0] || new[1] > old[1] {
            let widenings = self.ledger.widenings.entry(variable).or_default();
            *widenings += u32::from(!matches!(value, Expr::Fixed(_)));
            if *widenings > MOST_WIDENINGS {
                let [lowest, highest] = widest(self.game, value);
                new = [
                    if new[0] < old[0] { lowest } else { new[0] },
                    if new[1] > old[1] { highest } else { new[1] },
                ];
            }
            self.ledger.widen(variable, new);
        }
    }

    /// One object may have as a boolean what another has as a number.
    pub(super) fn change_own(
        &mut self,
        name: OwnVariableId,
        value: Expr,
        adds: bool,
        firing: Firing,
        key: StepKey,
    ) {
        let slot = self.ledger.slot_of(name);
        if self.ledger.booleans.contains(&name) {
            let truth =
                if adds { [0.0, 1.0] } else { as_truth(self.ledger.range_in(value, firing)) };
            self.ledger.widen(slot, truth);
        }
        match adds {
            true => self.add_freely(slot, value, firing, key),
            false => self.set_freely(slot, value, firing),
        }
    }
}

fn as_truth([least, most]: Range) -> Range {
    [f64::from(least > 0.0 || most < 0.0), f64::from(least != 0.0 || most != 0.0)]
}
