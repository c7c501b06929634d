//! All that happens after a time: `onTime`, timed behaviours, delays, lifetimes and returns.

use super::Tick;
use crate::Happening;
use crate::game::{Behaviour, RuleId};
use crate::tables::{Cast, Clock, Flags, Journey, NONE};
use crate::units;

impl Tick<'_> {
    pub(super) fn start_clocks(&mut self, owner: u32) {
        let kind = self.engine.kind(self.body(owner));
        for (place, behaviour) in (0..).zip(&self.game[kind.conduct]) {
            if let Behaviour::Hop { every } | Behaviour::Shooter { every, .. } = behaviour {
                let left = self.ticks(*every).max(1);
                self.state.clocks.push(Clock { owner, purpose: Clock::BEHAVIOUR | place, left });
            }
        }
        for rule in &self.game[self.sight().rules_of(owner)].on_time {
            let facts = &self.engine.rules[rule.index()];
            let first = if self.game[*rule].delay.is_some() { facts.delay } else { facts.every };
            self.state.clocks.push(Clock { owner, purpose: rule.0, left: first.max(1) });
        }
        if let Some(seconds) = self.game[kind.object].lifetime {
            self.state.clocks.push(Clock {
                owner,
                purpose: Clock::LIFETIME,
                left: units::ticks(seconds).max(1),
            });
        }
        self.start_journey(owner);
    }

    pub(super) fn start_journey(&mut self, owner: u32) {
        if self.body(owner).is(Flags::ON_PATH) {
            self.state.journeys.push(Journey { owner, ..Journey::default() });
        }
    }

    pub(super) fn count_down(&mut self) {
        self.state.cooldowns.retain_mut(|cooldown| {
            cooldown.left -= 1;
            cooldown.left > 0
        });
    }

    pub(super) fn run_clocks(&mut self) {
        self.run_delayed();
        self.bring_back();
        let mut any_stopped = false;
        for place in 0..self.state.clocks.len() {
            let clock = &mut self.state.clocks[place];
            if self.state.bodies[clock.owner as usize]
                .is(Flags::ABSENT | Flags::ASLEEP | Flags::NEWBORN)
            {
                continue;
            }
            clock.left -= 1;
            if clock.left == 0 {
                let clock = *clock;
                self.state.clocks[place].left = self.ring(clock);
                any_stopped |= self.state.clocks[place].left == 0;
            }
        }
        if any_stopped {
            self.state.clocks.retain(|clock| clock.left > 0);
        }
    }

    /// Gives the ticks until it next rings, or 0 for never.
    fn ring(&mut self, Clock { owner, purpose, .. }: Clock) -> u32 {
        if purpose == Clock::LIFETIME {
            self.emit(Happening::Removed, owner);
            self.remove(owner);
            return 0;
        }
        if purpose & Clock::BEHAVIOUR == 0 {
            let cast = self.cast(owner, NONE);
            if self.admits(RuleId(purpose), cast, owner) {
                self.perform(RuleId(purpose), cast);
                self.run_hurt_rules();
            }
            return self.engine.rules[purpose as usize].every;
        }
        let body = self.body(owner);
        let is_free = !body.is(Flags::PLAYED | Flags::HALTED);
        match &self.game[self.engine.kind(body).conduct][(purpose & !Clock::BEHAVIOUR) as usize] {
            Behaviour::Hop { every } if is_free && body.is(Flags::GROUNDED) => {
                self.launch(owner, self.sight().jump_height(owner));
                self.ticks(*every).max(1)
            }
            Behaviour::Shooter { object, every } if is_free => {
                self.shoot(owner, *object.get(&self.state.variables));
                self.ticks(*every).max(1)
            }
            _ => 1,
        }
    }

    fn run_delayed(&mut self) {
        let due = &mut self.work.due;
        due.clear();
        self.state.delayed.retain_mut(|delayed| {
            delayed.left -= 1;
            if delayed.left == 0 {
                due.push((RuleId(delayed.rule), delayed.cast));
            }
            delayed.left > 0
        });
        for place in 0..self.work.due.len() {
            let (rule, cast): (RuleId, Cast) = self.work.due[place];
            self.perform(rule, cast);
            self.run_hurt_rules();
            self.work.needs_tidying = true;
        }
    }

    fn bring_back(&mut self) {
        let mut returns = std::mem::take(&mut self.state.returns);
        returns.retain_mut(|planned| {
            if planned.left > 1 {
                planned.left -= 1;
                return true;
            }
            let heading = if planned.faced_left == 0 { 1 } else { -1 };
            let (body, life) = self.engine.newborn(planned.kind, planned.home, heading);
            let is_in_the_way = |character| self.body(character).area.overlaps(body.area);
            if body.is(Flags::SOLID) && self.state.characters().any(is_in_the_way) {
                return true;
            }
            if let Some(thing) = self.add((body, life)) {
                self.settle(thing);
                self.emit(Happening::Spawned, thing);
            }
            false
        });
        self.state.returns = returns;
    }
}
