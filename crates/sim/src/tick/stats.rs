//! A thing's figures, with its modifiers applied.

use std::ops::Range;

use super::{Sight, Tick};
use crate::event::MAX_WAITING;
use crate::game::{Ability, Amount, ObjectId, RuleId, Stat};
use crate::tables::{Flags, Modifier};
use crate::units::{self, Parts};
use crate::{Num, StepError};

/// Abilities are modified like stats, numbered after them: 1 is allowed and 0 is not.
pub(super) fn stat_of(ability: Ability) -> u32 {
    Stat::DamageTaken as u32 + 1 + ability as u32
}

impl Sight<'_> {
    pub(super) fn modifiers_of(self, thing: u32) -> Range<usize> {
        let before = |owner| self.modifiers.partition_point(|modifier| modifier.owner < owner);
        before(thing)..before(thing + 1)
    }

    #[inline]
    fn modified(self, thing: u32, stat: u32, base: Num) -> Num {
        if !self.bodies[thing as usize].is(Flags::MODIFIED) {
            return base;
        }
        let modifiers = self.modifiers[self.modifiers_of(thing)]
            .iter()
            .filter(|modifier| modifier.stat == stat);
        modifiers.fold(base, |value, modifier| value * modifier.times + modifier.plus)
    }

    #[inline]
    pub(crate) fn stat(self, thing: u32, stat: Stat) -> Num {
        let body = &self.bodies[thing as usize];
        let object = self.engine.object(body);
        let base = match stat {
            Stat::Speed => object.speed.get(&self.variables),
            Stat::JumpHeight => object.jump_height.get(&self.variables),
            Stat::Gravity => match object.gravity.get(&self.variables) {
                Num::ZERO if body.is(Flags::FALLS) => Num::ONE,
                _ if self.engine.kind(body).hangs && !body.is(Flags::FALLS | Flags::PLAYED) => {
                    Num::ZERO
                }
                own => own,
            },
            Stat::Health => object.health,
            Stat::Size | Stat::DamageDealt | Stat::DamageTaken => Num::ONE,
        };
        let value = self.modified(thing, stat as u32, base);
        if stat == Stat::Gravity { value } else { value.max(Num::ZERO) }
    }

    /// `instead` is a behaviour's own speed.
    pub(super) fn speed(self, thing: u32, instead: Option<Amount>) -> Parts {
        let speed = match instead {
            Some(base) => self.modified(thing, Stat::Speed as u32, base.get(&self.variables)),
            None => self.stat(thing, Stat::Speed),
        };
        units::velocity(speed).max(0)
    }

    pub(super) fn jump_height(self, thing: u32) -> Parts {
        units::length(self.stat(thing, Stat::JumpHeight))
    }

    /// The speed that it gains each tick.
    pub(crate) fn gravity(self, thing: u32) -> Parts {
        let level =
            self.engine.game.levels[self.header.level as usize].gravity.get(&self.variables);
        match self.stat(thing, Stat::Gravity) {
            Num::ZERO => 0,
            Num::ONE => units::acceleration(level),
            multiple => units::acceleration(multiple * level),
        }
    }

    pub(crate) fn max_health(self, thing: u32) -> Num {
        self.stat(thing, Stat::Health)
    }

    pub(crate) fn can(self, thing: u32, ability: Ability) -> bool {
        let base = self.engine.object(&self.bodies[thing as usize]).abilities.contains(&ability);
        self.modified(thing, stat_of(ability), base.into()) != Num::ZERO
    }

    /// The object whose rules a thing follows.
    #[inline]
    pub(super) fn rules_of(self, thing: u32) -> ObjectId {
        let body = &self.bodies[thing as usize];
        if body.is(Flags::BORROWS_RULES) {
            ObjectId(self.lives[thing as usize].rules)
        } else {
            self.engine.kind(body).object
        }
    }
}

impl Tick<'_> {
    pub(super) fn add_modifier(&mut self, new: Modifier, source: RuleId) {
        let own = self.sight().modifiers_of(new.owner);
        let is_full = self.state.modifiers.len() >= MAX_WAITING;
        let last =
            self.state.modifiers[own.clone()].iter_mut().rev().find(|old| old.stat == new.stat);
        match last {
            // A rule that fires each tick must not grow the table for ever.
            Some(old) if old.left == 0 && new.left == 0 => {
                (old.times, old.plus) = (old.times * new.times, old.plus * new.times + new.plus);
            }
            Some(old)
                if new.times == Num::ZERO
                    && old.left != 0
                    && (new.left >= old.left || new.left == 0) =>
            {
                *old = new
            }
            _ if is_full => {
                return self.fail(StepError::TooMuchWaiting(self.game[source].label.clone()));
            }
            _ => self.state.modifiers.insert(own.end, new),
        }
        let flags = &mut self.body_mut(new.owner).flags;
        *flags = (*flags | Flags::MODIFIED) - Flags::INERT;
        self.follow_stat(new.owner, new.stat);
    }

    /// Modifiers run down at the end of their last tick, on the bench too.
    pub(super) fn wear_off_modifiers(&mut self) {
        let base = self.work.gathered.len();
        let gathered = &mut self.work.gathered;
        self.state.modifiers.retain_mut(|modifier| {
            let ends = modifier.left == 1;
            modifier.left = modifier.left.saturating_sub(1);
            if ends {
                gathered.extend([modifier.owner, modifier.stat]);
            }
            !ends
        });
        for at in (base..self.work.gathered.len()).step_by(2) {
            let (owner, stat) = (self.work.gathered[at], self.work.gathered[at + 1]);
            let is_modified = !self.sight().modifiers_of(owner).is_empty();
            self.body_mut(owner).flags.set(Flags::MODIFIED, is_modified);
            self.follow_stat(owner, stat);
        }
        self.work.gathered.truncate(base);
    }

    fn follow_stat(&mut self, thing: u32, stat: u32) {
        if stat == Stat::Size as u32 {
            self.resize(thing);
        } else if stat == Stat::Health as u32 {
            let most = self.sight().max_health(thing);
            let life = &mut self.state.lives[thing as usize];
            life.health = life.health.min(most);
            if life.health == Num::ZERO {
                self.kill_by_nobody(thing);
            }
        }
    }
}
