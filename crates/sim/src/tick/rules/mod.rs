//! What authors have said should happen.
//!
//! `on_collide`, `clocks`, `health`, `triggers` and `dialogs` each find the rules that are due. They
//! pass them to [`Tick::fire`], and `actions` carries out those that nothing holds back.

mod abilities;
mod actions;
mod clocks;
mod conditions;
mod dialogs;
mod filters;
mod health;
mod on_collide;
mod once;
mod shapes;
mod stats;
mod touch_sums;
mod triggers;

use std::collections::VecDeque;

use super::Tick;
use crate::StepError;
use crate::event::MAX_WAITING;
use crate::game::RuleId;
use crate::state::Snapshot;
use crate::tables::{Delayed, Flags, NONE, QueuedPrompt, RuleContext, RuleLock};
use health::Hit;

#[derive(Default)]
pub(super) struct RulesScratch {
    /// A stack of short lists of things.
    gathered: Vec<u32>,
    hurts: VecDeque<Hit>,
    deaths: VecDeque<Hit>,
    players_deaths: VecDeque<Hit>,
    /// How many rules have answered a hurt or a death in this step.
    reactions: usize,
    /// The rules to name if there is no end to those.
    suspects: Vec<RuleId>,
    /// The rules whose delay ends in this tick.
    due: Vec<(RuleId, RuleContext)>,
    /// The prompts that wait while a response runs.
    put_off: Vec<QueuedPrompt>,
}

impl RulesScratch {
    pub(super) fn begin_step(&mut self) {
        self.reactions = 0;
        self.suspects.clear();
    }
}

impl Tick<'_> {
    /// The player of a rule is the other one's, else its own object's, else that of either's shooter.
    fn context(&self, own: u32, other: u32) -> RuleContext {
        let player_behind = |thing: u32| {
            let body = self.state.bodies.get(thing as usize)?;
            if body.is(Flags::PLAYED) {
                self.state.player_of(thing)
            } else if body.is(Flags::PROJECTILE) {
                self.state.player_of(self.life(thing).shooter)
            } else {
                None
            }
        };
        RuleContext {
            player: player_behind(other).or_else(|| player_behind(own)).unwrap_or(NONE),
            ..RuleContext::between(own, other)
        }
    }

    /// Runs a rule, now or after its delay, unless something holds it back.
    ///
    /// `once` is counted for `owner`, which is `NONE` for the whole game.
    fn fire(&mut self, rule: RuleId, context: RuleContext, owner: u32) {
        if self.engine.rules[rule.index()].is_plain {
            self.perform(rule, context);
        } else if self.admits(rule, context, owner) {
            self.perform_in_time(rule, context);
        }
    }

    fn perform_in_time(&mut self, rule: RuleId, context: RuleContext) {
        match self.engine.rules[rule.index()].delay {
            0 => self.perform(rule, context),
            _ if self.state.delayed.len() >= MAX_WAITING => {
                self.fail(StepError::TooMuchWaiting(self.game[rule].label.clone()));
            }
            left => self.state.delayed.push(Delayed { left, rule: rule.0, context }),
        }
    }

    /// Tests a rule's `once`, `cooldown` and `if`, and uses them up if all allow it.
    fn admits(&mut self, id: RuleId, context: RuleContext, owner: u32) -> bool {
        let (rule, cooldown) = (&self.game[id], self.engine.rules[id.index()].cooldown);
        let (Err(spent_at), Err(cooling_at)) = (
            find_lock(&self.state.spent, owner, id),
            find_lock(&self.state.cooldowns, context.other, id),
        ) else {
            return false;
        };
        if !rule.condition.as_ref().is_none_or(|condition| self.test(condition, context)) {
            return false;
        }
        if rule.once {
            self.state.spent.insert(spent_at, RuleLock { thing: owner, rule: id.0, left: 0 });
        }
        if cooldown > 0 {
            self.state
                .cooldowns
                .insert(cooling_at, RuleLock { thing: context.other, rule: id.0, left: cooldown });
        }
        true
    }
}

impl Snapshot {
    fn is_spent(&self, rule: RuleId, owner: u32) -> bool {
        find_lock(&self.spent, owner, rule).is_ok()
    }
}

fn find_lock(locks: &[RuleLock], thing: u32, rule: RuleId) -> Result<usize, usize> {
    locks.binary_search_by_key(&(thing, rule.0), |lock| (lock.thing, lock.rule))
}
