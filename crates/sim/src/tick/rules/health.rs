//! Damage, healing and death, and the rules that answer them.

use crate::game::{ObjectId, RuleId, Stat};
use crate::tables::{Flags, LifeFlags, NONE, RuleContext};
use crate::tick::Tick;
use crate::{Happening, Num, StepError, physics};

/// Rules and scripts that others set off may run this often in a tick, beyond a few for each touch and thing.
const MOST_REACTIONS: usize = 200_000;
const REACTIONS_FOR_EACH: usize = 16;
/// The rules among this many last reactions are named when there is no end to them.
const SUSPECTED_REACTIONS: usize = 1_000;
/// How long a screen shows the `hurt` pose.
const HURT_TICKS: u32 = 18;

#[derive(Clone, Copy)]
pub(super) struct Hit {
    victim: u32,
    /// Whoever was on the far side of the touch that did it.
    dealer: u32,
}

impl Hit {
    fn new(victim: u32, context: RuleContext) -> Self {
        let dealer = if victim == context.own { context.other } else { context.own };
        // In `onTime` there is no touch, and in a trigger or a response no far side.
        let has_far_side = context.other != NONE && context.other != context.own;
        Self { victim, dealer: if has_far_side { dealer } else { NONE } }
    }
}

impl Tick<'_> {
    pub(super) fn damage(&mut self, victim: u32, amount: Num, context: RuleContext) {
        let hit = Hit::new(victim, context);
        let (world, shooter) = (self.read(), self.behind(hit.dealer));
        let dealers = [hit.dealer, if shooter == hit.dealer { NONE } else { shooter }];
        let dealt = dealers
            .iter()
            .filter(|dealer| **dealer != NONE)
            .fold(amount, |amount, dealer| amount * world.stat(*dealer, Stat::DamageDealt));
        let amount = dealt * world.stat(victim, Stat::DamageTaken);
        let life = &mut self.state.lives[victim as usize];
        if amount <= Num::ZERO || life.mercy > 0 || life.health == Num::ZERO {
            return;
        }
        life.health = (life.health - amount).max(Num::ZERO);
        if life.health == Num::ZERO {
            self.await_death(hit);
        }
        self.give_mercy(victim, physics::ticks(self.engine.object(self.body(victim)).mercy));
        let hurt_until = (self.state.tick as u32).wrapping_add(HURT_TICKS);
        if std::mem::replace(&mut self.state.metadata[victim as usize].hurt_until, hurt_until)
            != hurt_until
        {
            self.emit(Happening::Hurt, victim);
        }
        if !self.game[self.read().rules_of(victim)].on_hurt.is_empty() {
            self.scratch.rules.hurts.push_back(hit);
        }
    }

    pub(crate) fn give_mercy(&mut self, thing: u32, ticks: u32) {
        let mercy = &mut self.state.lives[thing as usize].mercy;
        *mercy = ticks.max(*mercy);
        self.state.bodies[thing as usize].flags.set(Flags::HAS_MERCY, *mercy > 0);
    }

    pub(crate) fn count_down_mercy(&mut self) {
        if !self.tick_start().flags.contains(Flags::HAS_MERCY) {
            return;
        }
        for (body, life) in self.state.bodies.iter_mut().zip(&mut self.state.lives) {
            if body.is(Flags::HAS_MERCY) {
                life.mercy -= 1;
                body.flags.set(Flags::HAS_MERCY, life.mercy > 0);
            }
        }
    }

    /// `None` is to the full.
    pub(super) fn heal(&mut self, thing: u32, amount: Option<Num>) {
        let (before, most) = (self.life(thing).health, self.read().max_health(thing));
        let after = amount.map_or(most, |amount| (before + amount).min(most));
        if after > before && !self.life(thing).is(LifeFlags::DOOMED) {
            self.life_mut(thing).health = after;
            if self
                .scratch
                .events
                .last()
                .is_none_or(|last| last.serial != self.state.metadata[thing as usize].serial)
            {
                self.emit(Happening::Healed, thing);
            }
        }
    }

    pub(super) fn kill(&mut self, victim: u32, context: RuleContext) {
        self.life_mut(victim).health = Num::ZERO;
        self.life_mut(victim).flags |= LifeFlags::DOOMED;
        self.await_death(Hit::new(victim, context));
    }

    pub(crate) fn kill_by_nobody(&mut self, victim: u32) {
        self.kill(victim, RuleContext::between(victim, NONE));
    }

    fn await_death(&mut self, hit: Hit) {
        if !self.life(hit.victim).is(LifeFlags::DYING) {
            self.life_mut(hit.victim).flags |= LifeFlags::DYING;
            let queue = if self.body(hit.victim).is(Flags::PLAYED) {
                &mut self.scratch.rules.players_deaths
            } else {
                &mut self.scratch.rules.deaths
            };
            queue.push_back(hit);
        }
    }

    /// A projectile's shooter, or else the thing itself.
    pub(super) fn behind(&self, thing: u32) -> u32 {
        let shooter = self.state.lives.get(thing as usize).map_or(NONE, |life| life.shooter);
        if shooter == NONE || self.body(thing).is(Flags::PLAYED) { thing } else { shooter }
    }

    pub(super) fn run_hurt_rules(&mut self) {
        while let Some(Hit { victim, dealer }) = self.scratch.rules.hurts.pop_front() {
            self.react(&self.game[self.read().rules_of(victim)].on_hurt, victim, [dealer; 2]);
        }
    }

    /// Players die last, so that a way out opened by another's death can still save them.
    pub(crate) fn run_deaths(&mut self) {
        while let Some(hit) = self
            .scratch
            .rules
            .deaths
            .pop_front()
            .or_else(|| self.scratch.rules.players_deaths.pop_front())
        {
            let body = *self.body(hit.victim);
            let is_saved = body.is(Flags::PLAYED) && self.is_leaving();
            if !self.life(hit.victim).is(LifeFlags::DYING) || body.is(Flags::GONE | Flags::DEAD) {
                continue;
            }
            let life = self.life_mut(hit.victim);
            if life.health > Num::ZERO || is_saved || body.is(Flags::BENCHED) {
                self.revive(hit.victim);
            } else {
                self.die(hit);
            }
        }
    }

    /// Undoes a death, leaving at least 1 health.
    pub(crate) fn revive(&mut self, thing: u32) {
        let life = self.life_mut(thing);
        if life.health == Num::ZERO {
            life.health = Num::ONE;
        }
        life.flags -= LifeFlags::DYING | LifeFlags::DOOMED;
        self.restate(thing, |body| body.flags -= Flags::DEAD);
    }

    fn die(&mut self, Hit { victim, dealer }: Hit) {
        let killer = self.behind(dealer);
        self.restate(victim, |body| body.flags |= Flags::DEAD);
        self.emit(Happening::Died, victim);
        self.reward(killer, victim);
        let killers_rules =
            self.state.bodies.get(killer as usize).map(|_| self.read().rules_of(killer));
        self.react(&self.game[self.read().rules_of(victim)].on_death, victim, [killer, dealer]);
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
                    && self.matcher().passes(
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
                self.fire(rule, self.context(own, other), own);
            }
        }
    }

    /// Says whether the rule may still fire.
    pub(super) fn count_reaction(&mut self, rule: RuleId) -> bool {
        let (touches, scratch) = (self.scratch.contact.touches().len(), &mut self.scratch.rules);
        // A chain that earned more with each thing that it made would never be stopped.
        let things = self.state.bodies.len().saturating_sub(scratch.offspring);
        let most = MOST_REACTIONS + REACTIONS_FOR_EACH * (touches + things);
        scratch.reactions += 1;
        if scratch.reactions + SUSPECTED_REACTIONS > most && !scratch.suspects.contains(&rule) {
            scratch.suspects.push(rule);
        }
        if scratch.reactions > most && self.scratch.error.is_none() {
            self.fail_as_endless(self.scratch.rules.suspects.clone());
        }
        self.scratch.error.is_none()
    }

    pub(super) fn fail_as_endless(&mut self, mut rules: Vec<RuleId>) {
        rules.sort_unstable();
        rules.dedup();
        let names = rules.iter().map(|rule| self.game[*rule].label.clone()).collect();
        self.fail(StepError::EndlessRules(names));
    }
}
