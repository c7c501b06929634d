//! What authors have said should happen.
//!
//! `on_collide`, `on_button`, `clocks`, `health`, `states`, `triggers` and `dialogs` each find the
//! rules that are due, and pass them to [`Tick::fire`]. For those that nothing holds back, `steps`
//! goes through the steps and `actions` carries each out.

mod abilities;
mod actions;
mod clocks;
mod conditions;
mod dialogs;
mod effects;
mod expressions;
mod filters;
mod harmful_tiles;
mod health;
mod nearest;
mod on_button;
mod on_collide;
mod once;
mod own_variables;
mod quiet_clocks;
mod shapes;
mod shots;
mod shown;
mod states;
mod stats;
mod steps;
mod touch_sums;
mod triggers;

use std::collections::VecDeque;

pub(crate) use self::effects::EffectValue;
use super::{Tick, WorldRef};
use crate::event::MAX_WAITING;
use crate::game::RuleId;
use crate::state::Snapshot;
use crate::tables::{Delayed, Flags, NONE, QueuedPrompt, RuleContext, RuleLock};
use crate::{Num, StepError};
use health::Hit;
use nearest::NearestIndex;

#[derive(Default)]
pub(super) struct RulesScratch {
    /// A stack of short lists of things.
    gathered: Vec<u32>,
    hurts: VecDeque<Hit>,
    deaths: VecDeque<Hit>,
    players_deaths: VecDeque<Hit>,
    /// How many rules have been set off by others in this step.
    reactions: usize,
    /// How many things `onStart` rules have made in this step.
    offspring: usize,
    /// How many things have been looked through for the members of a group, since one last started.
    looked_through: usize,
    /// The rules to name if there is no end to those.
    suspects: Vec<RuleId>,
    /// The rules whose delay ends in this tick.
    due: Vec<(RuleId, RuleContext)>,
    /// The prompts that wait while a response runs.
    put_off: Vec<QueuedPrompt>,
    /// The owner and the rule of each wait that ends in this tick.
    due_waits: Vec<(u32, u32)>,
    /// The `onEnter` rules that are under way, one inside another.
    entering: Vec<RuleId>,
    /// The things that have changed state in this step, each with the archetype that it left.
    changed_state: Vec<(u32, u32)>,
    /// The rule whose action is being carried out.
    acting: Option<RuleId>,
    nearest: NearestIndex,
    packed_values: Vec<Num>,
}

impl RulesScratch {
    pub(super) fn begin_step(&mut self) {
        (self.reactions, self.offspring) = (0, 0);
        self.suspects.clear();
        self.changed_state.clear();
        self.nearest.forget();
    }

    pub(super) fn acting(&self) -> Option<RuleId> {
        self.acting
    }

    pub(super) fn note_movement(&mut self) {
        self.nearest.forget();
    }
}

impl WorldRef<'_> {
    /// The player of a rule is the other one's, else its own object's, else that of either's shooter.
    #[inline]
    pub(super) fn context(self, own: u32, other: u32) -> RuleContext {
        let player_behind = |thing: u32| {
            let body = self.bodies.get(thing as usize)?;
            if body.is(Flags::PLAYED) {
                self.player_of(thing)
            } else if body.is(Flags::PROJECTILE) {
                self.player_of(self.lives[thing as usize].shooter)
            } else {
                None
            }
        };
        RuleContext {
            player: player_behind(other).or_else(|| player_behind(own)).unwrap_or(NONE),
            ..RuleContext::between(own, other)
        }
    }
}

impl Tick<'_> {
    #[inline]
    pub(super) fn context(&self, own: u32, other: u32) -> RuleContext {
        self.read().context(own, other)
    }

    /// A thing has come to its place, or into its groups, without moving there.
    #[inline]
    pub(super) fn note_new_place(&mut self, thing: u32) {
        let groups = &self.engine.facts(self.body(thing)).groups;
        self.scratch.rules.nearest.note(thing, groups);
    }

    /// Runs a rule, now or after its delay, unless something holds it back.
    ///
    /// `once` is counted for `owner`, which is `NONE` for the whole game.
    fn fire(&mut self, rule: RuleId, context: RuleContext, owner: u32) {
        if self.engine.rules[rule.index()].is_plain {
            self.perform(rule, context);
        } else if let Some(branch) = self.admits(rule, context, owner) {
            self.perform_in_time(branch, context);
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

    /// Tests a rule's `once`, `cooldown` and `if`, and uses them up if all allow it. Gives the rule
    /// to run: this one, or its `else`.
    fn admits(&mut self, id: RuleId, context: RuleContext, owner: u32) -> Option<RuleId> {
        if self.engine.rules[id.index()].may_wait && self.state.live_wait(owner, id.0).is_some() {
            return None;
        }
        let (rule, cooldown) = (&self.game[id], self.engine.rules[id.index()].cooldown);
        let (Err(spent_at), Err(cooling_at)) = (
            find_lock(&self.state.spent, owner, id),
            find_lock(&self.state.cooldowns, context.other, id),
        ) else {
            return None;
        };
        if !rule.condition.as_ref().is_none_or(|condition| self.test(condition, context)) {
            return rule.otherwise;
        }
        if rule.once {
            self.state.spent.insert(spent_at, RuleLock { thing: owner, rule: id.0, left: 0 });
        }
        if cooldown > 0 {
            self.state
                .cooldowns
                .insert(cooling_at, RuleLock { thing: context.other, rule: id.0, left: cooldown });
        }
        Some(id)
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
