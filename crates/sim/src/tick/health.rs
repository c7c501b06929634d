//! Damage, healing and death, and the rules that answer them.

use super::Tick;
use crate::game::{ObjectId, RuleId, Stat};
use crate::tables::{Cast, Flags, NONE};
use crate::{Happening, Num, StepError, units};

/// Rules that answer a hurt or a death may fire this often in a tick, beyond a few for each touch and thing.
const MOST_REACTIONS: usize = 200_000;
/// The rules among this many last reactions are named when there is no end to them.
const SUSPECTED_REACTIONS: usize = 1_000;
/// How long a screen shows the `hurt` pose.
const HURT_TICKS: u32 = 18;

#[derive(Clone, Copy)]
pub(super) struct Blow {
    victim: u32,
    /// Whoever was on the far side of the touch that did it.
    dealer: u32,
}

impl Blow {
    fn new(victim: u32, cast: Cast) -> Self {
        let dealer = if victim == cast.own { cast.other } else { cast.own };
        // In `onTime` there is no touch, and in a trigger or a response no far side.
        let has_far_side = cast.other != NONE && cast.other != cast.own;
        Self { victim, dealer: if has_far_side { dealer } else { NONE } }
    }
}

impl Tick<'_> {
    pub(super) fn damage(&mut self, victim: u32, amount: Num, cast: Cast) {
        let blow = Blow::new(victim, cast);
        let (sight, shooter) = (self.sight(), self.behind(blow.dealer));
        let dealers = [blow.dealer, if shooter == blow.dealer { NONE } else { shooter }];
        let dealt = dealers
            .iter()
            .filter(|dealer| **dealer != NONE)
            .fold(amount, |amount, dealer| amount * sight.stat(*dealer, Stat::DamageDealt));
        let amount = dealt * sight.stat(victim, Stat::DamageTaken);
        let life = &mut self.state.lives[victim as usize];
        if amount <= Num::ZERO || life.mercy > 0 || life.health == Num::ZERO {
            return;
        }
        life.health = (life.health - amount).max(Num::ZERO);
        if life.health == Num::ZERO {
            self.await_death(blow);
        }
        self.give_mercy(victim, units::ticks(self.engine.object(self.body(victim)).mercy));
        let hurt_until = (self.state.tick as u32).wrapping_add(HURT_TICKS);
        if std::mem::replace(&mut self.state.marks[victim as usize].hurt_until, hurt_until)
            != hurt_until
        {
            self.emit(Happening::Hurt, victim);
        }
        if !self.game[self.sight().rules_of(victim)].on_hurt.is_empty() {
            self.work.hurts.push_back(blow);
        }
    }

    pub(super) fn give_mercy(&mut self, thing: u32, ticks: u32) {
        let mercy = &mut self.state.lives[thing as usize].mercy;
        *mercy = ticks.max(*mercy);
        self.state.bodies[thing as usize].flags.set(Flags::HAS_MERCY, *mercy > 0);
    }

    /// `None` is to the full.
    pub(super) fn heal(&mut self, thing: u32, amount: Option<Num>) {
        let (before, most) =
            (self.state.lives[thing as usize].health, self.sight().max_health(thing));
        let after = amount.map_or(most, |amount| (before + amount).min(most));
        if after > before && !self.body(thing).is(Flags::DOOMED) {
            self.state.lives[thing as usize].health = after;
            if self
                .work
                .events
                .last()
                .is_none_or(|last| last.serial != self.state.marks[thing as usize].serial)
            {
                self.emit(Happening::Healed, thing);
            }
        }
    }

    pub(super) fn kill(&mut self, victim: u32, cast: Cast) {
        self.state.lives[victim as usize].health = Num::ZERO;
        self.body_mut(victim).flags |= Flags::DOOMED;
        self.await_death(Blow::new(victim, cast));
    }

    pub(super) fn kill_by_nobody(&mut self, victim: u32) {
        self.kill(victim, Cast::between(victim, NONE));
    }

    fn await_death(&mut self, blow: Blow) {
        let body = &mut self.state.bodies[blow.victim as usize];
        if !body.is(Flags::DYING) {
            body.flags |= Flags::DYING;
            let queue = if body.is(Flags::PLAYED) {
                &mut self.work.players_deaths
            } else {
                &mut self.work.deaths
            };
            queue.push_back(blow);
        }
    }

    /// A projectile's shooter, or else the thing itself.
    pub(super) fn behind(&self, thing: u32) -> u32 {
        let shooter = self.state.lives.get(thing as usize).map_or(NONE, |life| life.shooter);
        if shooter == NONE || self.body(thing).is(Flags::PLAYED) { thing } else { shooter }
    }

    pub(super) fn run_hurt_rules(&mut self) {
        while let Some(Blow { victim, dealer }) = self.work.hurts.pop_front() {
            self.react(&self.game[self.sight().rules_of(victim)].on_hurt, victim, [dealer; 2]);
        }
    }

    /// Players die last, so that a way out opened by another's death can still save them.
    pub(super) fn run_deaths(&mut self) {
        while let Some(blow) =
            self.work.deaths.pop_front().or_else(|| self.work.players_deaths.pop_front())
        {
            let body = *self.body(blow.victim);
            let is_saved = body.is(Flags::PLAYED) && self.is_leaving();
            if !body.is(Flags::DYING) || body.is(Flags::GONE | Flags::DEAD) {
                continue;
            }
            let life = &mut self.state.lives[blow.victim as usize];
            if life.health > Num::ZERO || is_saved || body.is(Flags::BENCHED) {
                self.revive(blow.victim);
            } else {
                self.die(blow);
            }
        }
    }

    /// Undoes a death, leaving at least 1 health.
    pub(super) fn revive(&mut self, thing: u32) {
        let life = &mut self.state.lives[thing as usize];
        if life.health == Num::ZERO {
            life.health = Num::ONE;
        }
        self.restate(thing, |body| body.flags -= Flags::DYING | Flags::DOOMED | Flags::DEAD);
    }

    fn die(&mut self, Blow { victim, dealer }: Blow) {
        let killer = self.behind(dealer);
        self.restate(victim, |body| body.flags |= Flags::DEAD);
        self.emit(Happening::Died, victim);
        self.reward(killer, victim);
        let killers_rules =
            self.state.bodies.get(killer as usize).map(|_| self.sight().rules_of(killer));
        self.react(&self.game[self.sight().rules_of(victim)].on_death, victim, [killer, dealer]);
        if let Some(rules) = killers_rules.map(|object: ObjectId| &self.game[object].on_kill) {
            self.react(rules, killer, [victim; 2]);
        }
        self.run_hurt_rules();
        // A `become` has made it something fresh. A player's character waits for the end of the tick.
        if self.body(victim).flags & (Flags::DEAD | Flags::PLAYED | Flags::GONE) == Flags::DEAD {
            self.remove(victim);
        }
    }

    /// Fires the rules whose `with` lets either `other` or its weapon pass.
    fn react(&mut self, rules: &[RuleId], own: u32, [other, weapon]: [u32; 2]) {
        for &rule in rules {
            let with = &self.game[rule].with;
            let passes = |thing: u32| {
                thing != NONE
                    && self.judge().passes(
                        &self.engine.rules[rule.index()],
                        self.body(thing),
                        self.body(thing).is(Flags::PLAYED),
                        Flags::COLLIDABLE,
                    )
            };
            if (with.any || passes(other) || passes(weapon))
                && !self.body(own).is(Flags::GONE | Flags::BENCHED)
                && self.count_reaction(rule)
            {
                self.fire(rule, self.cast(own, other), own);
            }
        }
    }

    /// Says whether the rule may still fire.
    fn count_reaction(&mut self, rule: RuleId) -> bool {
        let work = &mut *self.work;
        let most = MOST_REACTIONS + 4 * (work.touches.len() + self.state.bodies.len());
        work.reactions += 1;
        if work.reactions + SUSPECTED_REACTIONS > most && !work.suspects.contains(&rule) {
            work.suspects.push(rule);
        }
        if work.reactions > most && work.error.is_none() {
            work.suspects.sort_unstable();
            let names = work.suspects.iter().map(|rule| self.game[*rule].label.clone()).collect();
            work.error = Some(StepError::EndlessRules(names));
        }
        work.error.is_none()
    }
}
