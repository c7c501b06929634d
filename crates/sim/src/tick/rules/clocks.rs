//! All that happens after a time: `onTime`, timed behaviours, delays, lifetimes and returns.

use crate::game::{Behaviour, Expr, RuleId};
use crate::tables::{Clock, Flags, LifeFlags, NONE, Return, RuleContext};
use crate::tick::Tick;
use crate::{Happening, physics};

impl Tick<'_> {
    pub(crate) fn start_clocks(&mut self, owner: u32) {
        self.start_behaviour_clocks(owner);
        for rule in &self.game[self.read().rules_of(owner)].on_time {
            self.start_rule_clock(owner, *rule);
        }
        self.start_lifetime(owner);
        self.start_path(owner, true);
    }

    fn interval(&self, every: Expr, owner: u32) -> u32 {
        physics::ticks(self.read().figure(every, owner)).max(1)
    }

    fn start_behaviour_clocks(&mut self, owner: u32) {
        let conduct = self.engine.archetype(self.body(owner)).conduct;
        for (place, behaviour) in (0..).zip(&self.game[conduct]) {
            if let Some(every) = behaviour.interval() {
                let left = self.interval(every, owner);
                self.state.clocks.push(Clock { owner, purpose: Clock::BEHAVIOUR | place, left });
            }
        }
    }

    fn start_rule_clock(&mut self, owner: u32, rule: RuleId) {
        let left = self.engine.ticks_until_first(rule);
        self.state.clocks.push(Clock { owner, purpose: rule.0, left });
    }

    fn start_lifetime(&mut self, owner: u32) {
        let of_a_strike = self.life(owner).is(LifeFlags::MELEE).then_some(physics::MELEE_TICKS);
        let own = self.engine.object(self.body(owner)).lifetime.map(physics::ticks);
        if let Some(ticks) = own.or(of_a_strike) {
            self.state.clocks.push(Clock { owner, purpose: Clock::LIFETIME, left: ticks.max(1) });
        }
    }

    pub(super) fn note_change_of_state(&mut self, thing: u32, from: u32) {
        self.scratch.rules.changed_state.push((thing, from));
    }

    /// Whether a clock is one that its owner has now, and had in each state that it has just left.
    fn is_unbroken(&self, owner: u32, purpose: u32, left: &[(u32, u32)]) -> bool {
        let now = self.engine.archetype(self.body(owner));
        let lifetime = self.game[now.object].lifetime;
        let mut archetypes =
            left.iter().map(|(_, it)| &self.engine.archetypes[*it as usize]).chain([now]);
        match purpose {
            Clock::LIFETIME => archetypes.all(|it| self.game[it.object].lifetime == lifetime),
            _ if purpose & Clock::BEHAVIOUR != 0 => !self.life(owner).is(LifeFlags::NEW_CONDUCT),
            _ if self.body(owner).is(Flags::BORROWS_RULES) => true,
            _ => archetypes.all(|it| self.game[it.object].on_time.contains(&RuleId(purpose))),
        }
    }

    /// After changes of state, the clocks that the states share run on, and the rest start afresh.
    pub(crate) fn restart_changed_clocks(&mut self) {
        if self.scratch.rules.changed_state.is_empty() {
            return;
        }
        let mut changed = std::mem::take(&mut self.scratch.rules.changed_state);
        changed.sort_unstable();
        let left_by = |owner: u32| {
            &changed[changed.partition_point(|it| it.0 < owner)
                ..changed.partition_point(|it| it.0 <= owner)]
        };
        let mut clocks = std::mem::take(&mut self.state.clocks);
        clocks.retain(|&Clock { owner, purpose, .. }| {
            !self.body(owner).is(Flags::ENTERING)
                || self.is_unbroken(owner, purpose, left_by(owner))
        });
        self.state.clocks = clocks;
        let lives = &self.state.lives;
        self.state.paths.retain(|it| !lives[it.owner as usize].is(LifeFlags::NEW_CONDUCT));
        for left in changed.chunk_by(|a, b| a.0 == b.0) {
            let owner = left[0].0;
            if !self.body(owner).is(Flags::GONE | Flags::NEWBORN) {
                self.start_new_clocks(owner, left);
            }
            self.body_mut(owner).flags -= Flags::ENTERING;
            self.life_mut(owner).flags -= LifeFlags::NEW_CONDUCT;
        }
        changed.clear();
        self.scratch.rules.changed_state = changed;
    }

    fn start_new_clocks(&mut self, owner: u32, left: &[(u32, u32)]) {
        if !self.is_unbroken(owner, Clock::BEHAVIOUR, left) {
            self.start_behaviour_clocks(owner);
            self.start_path(owner, false);
        }
        for rule in &self.game[self.read().rules_of(owner)].on_time {
            if !self.is_unbroken(owner, rule.0, left) {
                self.start_rule_clock(owner, *rule);
            }
        }
        if !self.is_unbroken(owner, Clock::LIFETIME, left) {
            self.start_lifetime(owner);
        }
    }

    pub(crate) fn count_down_cooldowns(&mut self) {
        self.state.cooldowns.retain_mut(|cooldown| {
            cooldown.left -= 1;
            cooldown.left > 0
        });
    }

    pub(crate) fn run_clocks(&mut self) {
        self.run_delayed();
        self.resume_waits();
        self.bring_back();
        let (mut any_stopped, mut next, count) = (false, 0, self.state.clocks.len());
        while next < count {
            let place = self.skip_quiet_clocks(next);
            let Some(&clock) = self.state.clocks[..count].get(place) else { break };
            next = place + 1;
            if self.is_stopped(clock) {
                continue;
            }
            self.state.clocks[place].left -= 1;
            if clock.left == 1 {
                self.state.clocks[place].left = self.ring(clock);
                any_stopped |= self.state.clocks[place].left == 0;
            }
        }
        if any_stopped {
            self.state.clocks.retain(|clock| clock.left > 0);
        }
    }

    fn is_stopped(&self, Clock { owner, purpose, .. }: Clock) -> bool {
        let body = self.body(owner);
        let is_of_the_old_state = || match purpose {
            Clock::LIFETIME => {
                self.engine.object(body).lifetime.is_none() && !body.is(Flags::ATTACHED)
            }
            _ => !self.is_unbroken(owner, purpose, &[]),
        };
        body.is(Flags::ABSENT | Flags::ASLEEP | Flags::NEWBORN)
            || body.is(Flags::ENTERING) && is_of_the_old_state()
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
            if let Some(branch) = self.admits(RuleId(purpose), context, owner) {
                self.perform(branch, context);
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
                self.interval(*every, owner)
            }
            Behaviour::Shooter { object, every, aim } if is_free => {
                let object = *object.get(&self.state.variables);
                self.shoot(owner, object, *aim, None, self.context(owner, NONE));
                self.interval(*every, owner)
            }
            // It waits until it can.
            Behaviour::Hop { .. } | Behaviour::Shooter { .. } => 1,
            // These have no clock.
            Behaviour::Patrol { .. }
            | Behaviour::Chase { .. }
            | Behaviour::Flee { .. }
            | Behaviour::Path { .. }
            | Behaviour::Drop
            | Behaviour::Orbit { .. }
            | Behaviour::Bounce { .. }
            | Behaviour::Crawl { .. } => 0,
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
