//! All that happens after a time: `onTime`, timed behaviours, delays, lifetimes and returns.

use crate::game::{Behaviour, RuleId};
use crate::tables::{Clock, Flags, NONE, Return, RuleContext};
use crate::tick::Tick;
use crate::{Happening, physics};

impl Tick<'_> {
    pub(crate) fn start_clocks(&mut self, owner: u32) {
        let archetype = self.engine.archetype(self.body(owner));
        for (place, behaviour) in (0..).zip(&self.game[archetype.conduct]) {
            if let Some(every) = behaviour.interval() {
                let left = self.ticks(every).max(1);
                self.state.clocks.push(Clock { owner, purpose: Clock::BEHAVIOUR | place, left });
            }
        }
        for rule in &self.game[self.read().rules_of(owner)].on_time {
            let facts = &self.engine.rules[rule.index()];
            let first = if self.game[*rule].delay.is_some() { facts.delay } else { facts.every };
            self.state.clocks.push(Clock { owner, purpose: rule.0, left: first.max(1) });
        }
        if let Some(seconds) = self.game[archetype.object].lifetime {
            self.state.clocks.push(Clock {
                owner,
                purpose: Clock::LIFETIME,
                left: physics::ticks(seconds).max(1),
            });
        }
        self.start_path(owner);
    }

    pub(crate) fn count_down_cooldowns(&mut self) {
        self.state.cooldowns.retain_mut(|cooldown| {
            cooldown.left -= 1;
            cooldown.left > 0
        });
    }

    pub(crate) fn run_clocks(&mut self) {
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
            let context = self.context(owner, NONE);
            if self.admits(RuleId(purpose), context, owner) {
                self.perform(RuleId(purpose), context);
                self.run_hurt_rules();
            }
            return self.engine.rules[purpose as usize].every;
        }
        let body = self.body(owner);
        let is_free = !body.is(Flags::PLAYED | Flags::HALTED);
        match &self.game[self.engine.archetype(body).conduct]
            [(purpose & !Clock::BEHAVIOUR) as usize]
        {
            Behaviour::Hop { every } if is_free && body.is(Flags::GROUNDED) => {
                self.launch(owner, self.read().jump_height(owner));
                self.ticks(*every).max(1)
            }
            Behaviour::Shooter { object, every } if is_free => {
                self.shoot(owner, *object.get(&self.state.variables));
                self.ticks(*every).max(1)
            }
            // It waits until it can.
            Behaviour::Hop { .. } | Behaviour::Shooter { .. } => 1,
            // These have no clock.
            Behaviour::Patrol { .. }
            | Behaviour::Chase { .. }
            | Behaviour::Flee { .. }
            | Behaviour::Path { .. }
            | Behaviour::Drop => 0,
        }
    }

    fn run_delayed(&mut self) {
        let due = &mut self.scratch.rules.due;
        due.clear();
        self.state.delayed.retain_mut(|delayed| {
            delayed.left -= 1;
            if delayed.left == 0 {
                due.push((RuleId(delayed.rule), delayed.context));
            }
            delayed.left > 0
        });
        for place in 0..self.scratch.rules.due.len() {
            let (rule, context): (RuleId, RuleContext) = self.scratch.rules.due[place];
            self.perform(rule, context);
            self.run_hurt_rules();
            self.request_tidying();
        }
    }

    fn bring_back(&mut self) {
        let mut kept = 0;
        for place in 0..self.state.returns.len() {
            let mut planned = self.state.returns[place];
            let placement = self.state.returning_placements[place];
            if planned.left > 1 {
                planned.left -= 1;
            } else if self.try_return(planned, placement) {
                continue;
            }
            self.state.returns[kept] = planned;
            self.state.returning_placements[kept] = placement;
            kept += 1;
        }
        self.state.returns.truncate(kept);
        self.state.returning_placements.truncate(kept);
    }

    /// A solid waits until no character is in its way.
    fn try_return(&mut self, planned: Return, placement: u32) -> bool {
        let heading = if planned.faced_left == 0 { 1 } else { -1 };
        let (body, life) = self.engine.new_thing(planned.archetype, planned.home, heading);
        let is_in_the_way = |character| self.body(character).area.overlaps(body.area);
        if body.is(Flags::SOLID) && self.state.characters().any(is_in_the_way) {
            return false;
        }
        if let Some(thing) = self.add((body, life)) {
            self.state.metadata[thing as usize].placement = placement;
            self.settle(thing);
            self.emit(Happening::Spawned, thing);
        }
        true
    }
}
