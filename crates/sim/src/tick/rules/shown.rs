//! Conditions and amounts that are only shown. Working them out changes nothing in the world.

use super::expressions::Evaluator;
use super::nearest::NearestIndex;
use crate::game::{Condition, Expr, FormulaId};
use crate::tables::RuleContext;
use crate::tick::WorldRef;
use crate::{Num, World};

impl World {
    /// An expression in a text. `self` and `player` are whoever is being asked, or else player 1.
    pub fn evaluate(&self, formula: FormulaId) -> Num {
        self.amount(Expr::Formula(formula))
    }

    /// An amount in the HUD, read as a text's expression is.
    pub fn amount(&self, amount: Expr) -> Num {
        let world = self.read();
        Evaluator::new(world, world.readers_context(), &mut NearestIndex::default()).value(amount)
    }

    /// A condition in the HUD, read as a text's expression is.
    pub fn holds(&self, condition: &Condition) -> bool {
        let (world, mut nearest) = (self.read(), NearestIndex::default());
        Evaluator::new(world, world.readers_context(), &mut nearest).holds(condition)
    }
}

impl WorldRef<'_> {
    fn readers_context(self) -> RuleContext {
        let asked = self.prompts.first().map(|prompt| prompt.player);
        let first = || self.characters().next().and_then(|thing| self.player_of(thing));
        self.players_own_context(asked.or_else(first).unwrap_or(0))
    }
}
