//! A thing's figures, with its modifiers applied.

use crate::event::MAX_WAITING;
use crate::game::{Ability, Change, Expr, ObjectId, RuleId, Stat, Usual};
use crate::physics::{self, MODIFIER_EXTRA_TICKS};
use crate::state::Snapshot;
use crate::tables::{Flags, Modifier, NONE, RuleContext, rows_of};
use crate::tick::{Tick, WorldRef};
use crate::units::{self, Parts};
use crate::{Alteration, Happening, Num, StepError};

impl WorldRef<'_> {
    pub(crate) fn alterations(self, thing: u32) -> impl Iterator<Item = Alteration> {
        let Snapshot { modifiers, grants, .. } = self.state;
        let stats = modifiers[rows_of(modifiers, thing)].iter().map(
            |&Modifier { stat, times, plus, .. }| Alteration::Stat {
                stat: Stat::ALL[stat as usize],
                times,
                plus,
            },
        );
        let granted = grants[rows_of(grants, thing)].iter().filter(|grant| grant.is_allowed != 0);
        stats.chain(
            granted.map(|grant| Alteration::Granted(Ability::ALL[usize::from(grant.ability)])),
        )
    }

    #[inline]
    fn modified(self, thing: u32, stat: Stat, base: Num) -> Num {
        if !self.bodies[thing as usize].is(Flags::MODIFIED) {
            return base;
        }
        let modifiers = self.modifiers[rows_of(&self.modifiers, thing)]
            .iter()
            .filter(|modifier| modifier.stat == stat as u32);
        modifiers.fold(base, |value, modifier| value * modifier.times + modifier.plus)
    }

    #[inline]
    pub(crate) fn stat(self, thing: u32, stat: Stat) -> Num {
        let body = &self.bodies[thing as usize];
        let object = self.engine.object(body);
        let base = if stat == Stat::Speed {
            self.figure(object.speed, thing)
        } else if stat == Stat::Gravity {
            let archetype = self.engine.archetype(body);
            match self.figure(object.gravity, thing) {
                Num::ZERO if body.is(Flags::FALLS) => Num::ONE,
                _ if (archetype.hangs | archetype.floats)
                    && !body.is(Flags::FALLS | Flags::PLAYED) =>
                {
                    Num::ZERO
                }
                own => own,
            }
        } else if stat == Stat::JumpHeight {
            self.figure(object.jump_height, thing)
        } else if stat == Stat::Health {
            object.health
        } else {
            self.other_figure(thing, stat)
        };
        let value = self.modified(thing, stat, base);
        if stat == Stat::Gravity { value } else { value.max(Num::ZERO) }
    }

    /// The object's own, or else the usual one.
    fn other_figure(self, thing: u32, stat: Stat) -> Num {
        let game = &self.engine.game;
        let given = self.engine.object(&self.bodies[thing as usize]).figure(stat);
        let figure = match (given, stat.usual()) {
            (Some(given), _) => self.figure(given, thing),
            (None, Some(Usual::Fixed(value))) => value,
            (None, Some(Usual::Scaled(pixels))) => pixels * Num::ratio(game.tile_size.into(), 16),
            // In whole parts first, as the other stat is when it is used.
            (None, Some(Usual::Times(other, factor))) => {
                units::pixels(units::length(self.stat(thing, other))) * factor
            }
            (None, Some(Usual::LevelsMaxFall)) => {
                self.figure(game.levels[self.header.level as usize].max_fall, NONE)
            }
            (None, None) => Num::ZERO,
        };
        let has_second_jump = stat == Stat::AirJumps && self.can(thing, Ability::DoubleJump);
        figure.max(has_second_jump.into())
    }

    /// Whether its object gives a figure, or a modifier has changed it.
    #[inline]
    pub(crate) fn has_figure(self, thing: u32, stat: Stat) -> bool {
        let body = &self.bodies[thing as usize];
        let modifiers = || self.modifiers[rows_of(&self.modifiers, thing)].iter();
        self.engine.object(body).figure(stat).is_some()
            || body.is(Flags::MODIFIED) && modifiers().any(|it| it.stat == stat as u32)
    }

    /// A stat that says how many times.
    pub(crate) fn count(self, thing: u32, stat: Stat) -> u8 {
        self.stat(thing, stat).round().min(u8::MAX.into()) as u8
    }

    /// `instead` is a behaviour's own speed.
    pub(crate) fn speed(self, thing: u32, instead: Option<Expr>) -> Parts {
        let speed = match instead {
            Some(base) => self.modified(thing, Stat::Speed, self.figure(base, thing)),
            None => self.stat(thing, Stat::Speed),
        };
        units::velocity(speed).max(0)
    }

    pub(crate) fn jump_height(self, thing: u32) -> Parts {
        units::length(self.stat(thing, Stat::JumpHeight))
    }

    /// The speed that it gains each tick.
    pub(crate) fn gravity(self, thing: u32) -> Parts {
        let level = self.figure(self.engine.game.levels[self.header.level as usize].gravity, NONE);
        match self.stat(thing, Stat::Gravity) {
            Num::ZERO => 0,
            Num::ONE => units::acceleration(level),
            multiple => units::acceleration(multiple * level),
        }
    }

    pub(crate) fn max_health(self, thing: u32) -> Num {
        self.stat(thing, Stat::Health)
    }

    /// The object whose rules a thing follows.
    #[inline]
    pub(crate) fn rules_of(self, thing: u32) -> ObjectId {
        let body = &self.bodies[thing as usize];
        if body.is(Flags::BORROWS_RULES) {
            ObjectId(self.lives[thing as usize].rules)
        } else {
            self.engine.archetype(body).object
        }
    }
}

impl Tick<'_> {
    pub(crate) fn add_modifier(&mut self, new: Modifier, source: RuleId) {
        let own = rows_of(&self.state.modifiers, new.owner);
        let is_full = self.has_too_many_modifiers();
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
        self.mark_as_modified(new.owner);
        self.follow_stat(new.owner, new.stat);
    }

    pub(super) fn has_too_many_modifiers(&self) -> bool {
        self.state.modifiers.len() + self.state.grants.len() >= MAX_WAITING
    }

    pub(super) fn mark_as_modified(&mut self, thing: u32) {
        let flags = &mut self.body_mut(thing).flags;
        *flags = (*flags | Flags::MODIFIED) - Flags::INERT;
    }

    /// Modifiers run down at the end of their last tick, on the bench too.
    pub(crate) fn wear_off_modifiers(&mut self) {
        let base = self.scratch.rules.gathered.len();
        let gathered = &mut self.scratch.rules.gathered;
        self.state.modifiers.retain_mut(|modifier| {
            let ends = modifier.left == 1;
            modifier.left = modifier.left.saturating_sub(1);
            if ends {
                gathered.extend([modifier.owner, modifier.stat]);
            }
            !ends
        });
        for at in (base..self.scratch.rules.gathered.len()).step_by(2) {
            let (owner, stat) =
                (self.scratch.rules.gathered[at], self.scratch.rules.gathered[at + 1]);
            self.state.recheck_modified(owner);
            self.follow_stat(owner, stat);
        }
        self.scratch.rules.gathered.truncate(base);
    }

    /// Any other stat than these two is read afresh at each use.
    fn follow_stat(&mut self, thing: u32, stat: u32) {
        if stat == Stat::Size as u32 {
            self.resize(thing);
        } else if stat == Stat::Health as u32 {
            let most = self.read().max_health(thing);
            let life = self.life_mut(thing);
            life.health = life.health.min(most);
            if life.health == Num::ZERO {
                self.kill_by_nobody(thing);
            }
        }
    }

    /// A change as a factor, and what is then added.
    pub(super) fn terms_of(&mut self, change: Change, context: RuleContext) -> [Num; 2] {
        match change {
            Change::Times(times) => [self.amount(times, context), Num::ZERO],
            Change::Plus(plus) => [Num::ONE, self.amount(plus, context)],
            Change::To(value) => [Num::ZERO, self.amount(value, context)],
        }
    }

    pub(super) fn modify(
        &mut self,
        thing: u32,
        stat: Stat,
        [times, plus]: [Num; 2],
        seconds: Option<Num>,
        rule: RuleId,
    ) {
        let before = self.read().stat(thing, stat);
        let rises = before * times + plus >= before;
        let is_good = rises != stat.is_better_lower();
        self.emit(if is_good { Happening::PoweredUp } else { Happening::PoweredDown }, thing);
        let left = duration(seconds).into();
        self.add_modifier(Modifier { owner: thing, stat: stat as u32, left, times, plus }, rule);
    }
}

/// The ticks that a modifier or a grant lasts. Zero is for good.
pub(super) fn duration(seconds: Option<Num>) -> u32 {
    seconds.map_or(0, |seconds| physics::ticks(seconds) + MODIFIER_EXTRA_TICKS)
}

impl Snapshot {
    pub(super) fn recheck_modified(&mut self, thing: u32) {
        let has_none =
            rows_of(&self.modifiers, thing).is_empty() && rows_of(&self.grants, thing).is_empty();
        self.bodies[thing as usize].flags.set(Flags::MODIFIED, !has_none);
    }
}
