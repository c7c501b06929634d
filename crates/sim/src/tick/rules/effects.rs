//! Passing an effect on to the screen, which leaves the world as it is.

use crate::game::{EffectId, Expr, FormulaId};
use crate::tables::RuleContext;
use crate::tick::Tick;
use crate::{Happening, Num, World};

/// What an effect's expression came to as its rule fired. By the end of the tick, its `self` and
/// `other` may be gone.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EffectValue {
    /// The effect's place among the step's events.
    event: usize,
    formula: FormulaId,
    value: Num,
}

impl Tick<'_> {
    pub(super) fn show_effect(&mut self, effect: EffectId, thing: u32, context: RuleContext) {
        let (game, event) = (self.game, self.scratch.events.len());
        game[effect].each_formula(|formula| {
            let value = self.read().formula(formula, context);
            self.scratch.effect_values.push(EffectValue { event, formula, value });
        });
        self.emit(Happening::Effect(effect), thing);
    }
}

impl World {
    /// An amount of the effect that has this place among the last step's events.
    pub fn effect_amount(&self, event: usize, amount: Expr) -> Num {
        match amount {
            Expr::Fixed(value) => value,
            Expr::Variable(id) => self.variables()[id.index()],
            Expr::Formula(formula) => {
                let values = &self.scratch.effect_values;
                let own = &values[values.partition_point(|it| it.event < event)..];
                let found = own.iter().find(|it| it.formula == formula);
                found.map_or_else(|| self.evaluate(formula), |it| it.value)
            }
        }
    }
}
