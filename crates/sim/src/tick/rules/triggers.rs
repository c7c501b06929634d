//! Rules that fire when a condition turns true.

use crate::game::LevelId;
use crate::tables::{NONE, RuleContext};
use crate::tick::Tick;

impl Tick<'_> {
    pub(crate) fn run_triggers(&mut self) {
        let level = LevelId(self.state.header.level);
        for (place, trigger) in self.game.triggers.iter().enumerate() {
            if !trigger.levels.is_empty() && !trigger.levels.contains(&level) {
                continue;
            }
            let is_per_player = self.engine.trigger_is_per_player[place];
            for number in 0..if is_per_player { self.player_count() } else { 1 } {
                let player = if is_per_player {
                    number
                } else {
                    self.player_for(RuleContext::between(NONE, NONE)).unwrap_or(0)
                };
                let context = self.read().players_own_context(player);
                let holds = (!is_per_player || self.is_present(context.own))
                    && self.test(&trigger.when, context);
                let every = self.engine.rules[trigger.rule.index()].every;
                let phase =
                    &mut self.state.triggers[place * self.state.players.len() + number as usize];
                let fires = holds && (*phase == 0 || *phase == every);
                *phase = if !holds {
                    0
                } else if fires || every == 0 {
                    1
                } else {
                    *phase + 1
                };
                if fires {
                    self.fire(trigger.rule, context, NONE);
                    self.run_hurt_rules();
                }
            }
        }
    }
}
