//! Which rules may fire, on whom, and how often.

use sim::World;
use sim::game::{
    Ability, Action, Collidable, ConductId, Filter, Game, Object, ObjectId, Rule, RuleId, Step,
    Target,
};
use sim::physics::ticks;

use super::ledger::{Actor, Ledger, Owner};
use super::powers::Powers;
use super::{GiveUp, WorkLimit};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Participant {
    Player,
    Actor(usize),
    /// Whatever a player has killed.
    Victim,
    Anyone,
    Nobody,
}

impl Participant {
    pub(super) fn actor(self) -> Option<usize> {
        match self {
            Self::Actor(place) => Some(place),
            Self::Player | Self::Victim | Self::Anyone | Self::Nobody => None,
        }
    }
}

/// One way in which a rule may be set off.
#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub(super) own: Participant,
    pub(super) other: Participant,
    /// The actor that the player is touching as the rule runs.
    pub(super) site: Option<usize>,
    pub(super) is_touch: bool,
    pub(super) is_delayed: bool,
    /// The least time before the rule fires again for its owner.
    pub(super) respite_ticks: u32,
}

impl Firing {
    pub(super) const NEVER_AGAIN: u32 = u32::MAX;

    fn apart(own: Participant, other: Participant) -> Self {
        Self { own, other, site: None, is_touch: false, is_delayed: false, respite_ticks: 0 }
    }

    fn touch(own: Participant, other: Participant, site: Option<usize>) -> Self {
        Self { site, is_touch: true, ..Self::apart(own, other) }
    }
}

pub(super) struct Effects<'a> {
    pub(super) world: &'a World,
    pub(super) game: &'a Game,
    pub(super) ledger: &'a mut Ledger,
    pub(super) powers: Powers,
    pub(super) work_limit: &'a WorkLimit,
}

impl Effects<'_> {
    pub(super) fn enter_all(&mut self) -> Result<(), GiveUp> {
        let game = self.game;
        for object in self.ledger.characters.clone() {
            if game[object].returns.is_some() {
                self.spawn(object);
            }
            if self.ledger.granted.contains(&Ability::Shoot)
                || game[object].abilities.contains(&Ability::Shoot)
            {
                self.spawn(game[object].weapon.object);
            }
        }
        for object in self.ledger.rulebooks.clone() {
            self.rules_of(Participant::Player, object)?;
        }
        self.arm_all()?;
        for (number, delayed) in self.ledger.delayed.clone().into_iter().enumerate() {
            let firing = Firing::apart(delayed.own, delayed.other);
            let firing = Firing { respite_ticks: Firing::NEVER_AGAIN, ..firing };
            self.perform(delayed.rule, firing, Owner::Delay(number))?;
        }
        for actor in 0..self.ledger.actors.len() {
            self.rules_of(Participant::Actor(actor), self.ledger.actors[actor].object)?;
        }
        let players_own = Firing::apart(Participant::Player, Participant::Player);
        for trigger in &game.triggers {
            let is_here = trigger.levels.is_empty() || trigger.levels.contains(&self.world.level());
            if is_here && self.ledger.may_be(&trigger.when, true, self.world) {
                let respite_ticks = if game[trigger.rule].once { Firing::NEVER_AGAIN } else { 0 };
                self.fire(trigger.rule, Firing { respite_ticks, ..players_own })?;
            }
        }
        for dialog in self.ledger.asked.clone() {
            game[dialog]
                .responses
                .iter()
                .filter_map(|it| it.rule)
                .try_for_each(|rule| self.fire(rule, players_own))?;
        }
        Ok(())
    }

    /// Whatever a behaviour shoots is taken to be shot, and so is whatever that shoots.
    fn arm_all(&mut self) -> Result<(), GiveUp> {
        self.ledger.party_conducts.clone().into_iter().try_for_each(|conduct| self.arm(conduct))?;
        let mut place = 0;
        while let Some(actor) = self.ledger.actors.get(place) {
            self.arm(actor.conduct)?;
            place += 1;
        }
        Ok(())
    }

    fn arm(&mut self, conduct: ConductId) -> Result<(), GiveUp> {
        for object in self.game[conduct].iter().flat_map(|behaviour| behaviour.access().makes) {
            self.work_limit.spend(self.ledger.actors.len() / 16)?;
            self.spawn(object);
        }
        Ok(())
    }

    /// The actor that stands for all of an object's spawned things.
    pub(super) fn spawned(&self, object: ObjectId) -> Option<usize> {
        self.ledger.actors.iter().rposition(|actor| actor.start.is_none() && actor.object == object)
    }

    pub(super) fn spawn(&mut self, object: ObjectId) {
        if self.spawned(object).is_none() {
            self.ledger.actors.push(Actor::spawned(self.game, object));
        }
    }

    pub(super) fn passes(&self, filter: &Filter, object: ObjectId) -> bool {
        filter.any
            || filter.solid && self.game[object].collidable != Collidable::No
            || filter.groups.iter().any(|group| self.game[*group].objects.contains(&object))
    }

    fn rules_of(&mut self, own: Participant, object: ObjectId) -> Result<(), GiveUp> {
        let Object { on_collide, on_hurt, on_death, on_kill, on_time, .. } = &self.game[object];
        for &rule in on_collide {
            let with = &self.game[rule].with;
            if with.any || with.solid {
                self.fire(rule, Firing::touch(own, Participant::Nobody, None))?;
            }
            let admits_player =
                with.player || self.ledger.characters.iter().any(|it| self.passes(with, *it));
            let site = own.actor();
            let meets_player =
                site.map_or(self.world.player_count() > 1, |it| self.ledger.actors[it].is_touched);
            if admits_player && meets_player {
                self.fire(rule, Firing::touch(own, Participant::Player, site))?;
            }
            if with.any || with.solid || !with.groups.is_empty() {
                self.touches_of_actors(rule, own)?;
            }
        }
        let actor = own.actor().map(|actor| &self.ledger.actors[actor]);
        let is_hurt = actor.map_or(self.ledger.least_damage.is_some(), |actor| actor.is_hurt);
        let is_mortal = actor.is_none_or(|actor| actor.is_mortal);
        let victim =
            if own == Participant::Player { Participant::Victim } else { Participant::Anyone };
        let lists = [
            (on_hurt, is_hurt, Participant::Anyone),
            (on_death, is_mortal, Participant::Anyone),
            (on_kill, self.ledger.is_anything_hurt, victim),
            (on_time, true, Participant::Nobody),
        ];
        for (rules, _, other) in lists.into_iter().filter(|(_, may_fire, _)| *may_fire) {
            rules.iter().try_for_each(|rule| self.fire(*rule, Firing::apart(own, other)))?;
        }
        Ok(())
    }

    fn touches_of_actors(&mut self, rule: RuleId, own: Participant) -> Result<(), GiveUp> {
        self.work_limit.spend(self.ledger.actors.len())?;
        for other in 0..self.ledger.actors.len() {
            let actors = &self.ledger.actors;
            if own == Participant::Actor(other) && actors[other].start.is_some()
                || !self.passes(&self.game[rule].with, actors[other].object)
            {
                continue;
            }
            let (meets, site) = match own.actor() {
                Some(actor) => (actors[actor].may_meet(&actors[other]), None),
                None => (actors[other].is_touched, Some(other)),
            };
            if meets {
                self.fire(rule, Firing::touch(own, Participant::Actor(other), site))?;
            }
        }
        Ok(())
    }

    fn fire(&mut self, id: RuleId, mut firing: Firing) -> Result<(), GiveUp> {
        let rule = &self.game[id];
        self.work_limit.spend(1 + self.ledger.additions.len() / 16)?;
        if rule.condition.as_ref().is_some_and(|it| !self.ledger.may_be(it, true, self.world)) {
            return Ok(());
        }
        let mut owner = Owner::Shared;
        if let Some(place) = firing.own.actor() {
            let actor = &mut self.ledger.actors[place];
            actor.is_used |= firing.is_touch && firing.other != Participant::Nobody;
            if actor.start.is_some() && (rule.once || firing.is_touch && uses_up_its_object(rule)) {
                owner = Owner::Actor(place);
                firing.respite_ticks =
                    self.game[actor.object].returns.map_or(Firing::NEVER_AGAIN, ticks);
            }
        }
        self.perform(id, firing, owner)
    }

    fn perform(&mut self, id: RuleId, mut firing: Firing, owner: Owner) -> Result<(), GiveUp> {
        let rule = &self.game[id];
        self.ledger.fired.insert(id);
        // After a delay, the player may be anywhere.
        firing.is_delayed = rule.delay.is_some();
        firing.site = firing.site.filter(|_| !firing.is_delayed);
        for (place, step) in rule.steps.iter().enumerate() {
            for action in self.ledger.options(&step.action, self.world) {
                self.act(action, firing, (id, place, owner))?;
            }
        }
        Ok(())
    }
}

fn uses_up_its_object(rule: &Rule) -> bool {
    let removes_own = |step: &Step| {
        step.target == Target::Own && step.action.options().all(|it| matches!(it, Action::Remove))
    };
    rule.delay.is_none() && rule.steps.iter().any(removes_own)
}
