//! Which rules may fire, on whom, and how often.

use sim::World;
use sim::game::{
    Action, Behaviour, Collidable, Filter, Game, ObjectId, ObjectType, Rule, RuleId, Step, Target,
};

use super::Sure;
use super::ledger::{Actor, Ledger};
use super::powers::Powers;
use super::reach::Effort;
use crate::geometry::real;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Who {
    Player,
    Actor(usize),
    /// Whatever a player has killed.
    Victim,
    Anyone,
    Nobody,
}

#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub(super) own: Who,
    pub(super) other: Who,
    /// The actor that the player is touching as the rule runs.
    pub(super) site: Option<usize>,
    pub(super) is_touch: bool,
    /// The least seconds before the rule fires again for its owner. Infinite for never.
    pub(super) respite: f64,
}

impl Cast {
    fn apart(own: Who, other: Who) -> Self {
        Self { own, other, site: None, is_touch: false, respite: 0.0 }
    }

    fn touch(own: Who, other: Who, site: Option<usize>) -> Self {
        Self { site, is_touch: true, ..Self::apart(own, other) }
    }
}

pub(super) struct Effects<'a> {
    pub(super) world: &'a World,
    pub(super) game: &'a Game,
    pub(super) ledger: &'a mut Ledger,
    pub(super) powers: Powers,
    pub(super) effort: &'a Effort,
}

impl Effects<'_> {
    pub(super) fn enter_all(&mut self) -> Sure<()> {
        let game = self.game;
        for object in self.ledger.characters.clone() {
            if self.ledger.rulebooks.contains(&object) {
                self.rules_of(Who::Player, object)?;
            }
            if game[object].returns.is_some() {
                self.spawn(object);
            }
            if self.may_shoot(object) {
                self.spawn(game[object].weapon.object);
            }
        }
        self.arm_all()?;
        for actor in 0..self.ledger.actors.len() {
            self.rules_of(Who::Actor(actor), self.ledger.actors[actor].object)?;
        }
        let players_own = Cast::apart(Who::Player, Who::Player);
        for trigger in &game.triggers {
            let is_here = trigger.levels.is_empty() || trigger.levels.contains(&self.world.level());
            if is_here && self.ledger.may_be(&trigger.when, true, self.world) {
                let respite = if game[trigger.rule].once { f64::INFINITY } else { 0.0 };
                self.fire(trigger.rule, Cast { respite, ..players_own })?;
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

    fn may_shoot(&self, object: ObjectId) -> bool {
        let mut abilities = self.game[object].abilities.iter().chain(&self.ledger.granted);
        abilities.any(|ability| *ability == sim::game::Ability::Shoot)
    }

    /// Whatever a behaviour shoots is taken to be shot, and so is whatever that shoots.
    fn arm_all(&mut self) -> Sure<()> {
        let game = self.game;
        game[self.world.level()]
            .placements
            .iter()
            .try_for_each(|it| self.arm(&game[it.conduct]))?;
        let mut place = 0;
        while let Some(actor) = self.ledger.actors.get(place) {
            if actor.start.is_none() {
                self.arm(&game[game[actor.object].conduct])?;
            }
            place += 1;
        }
        Ok(())
    }

    fn arm(&mut self, conduct: &[Behaviour]) -> Sure<()> {
        for behaviour in conduct {
            if let Behaviour::Shooter { object, .. } = behaviour {
                self.effort.spend(self.ledger.actors.len() / 16)?;
                object.options().for_each(|object| self.spawn(*object));
            }
        }
        Ok(())
    }

    pub(super) fn spawn(&mut self, object: ObjectId) {
        if !self.ledger.actors.iter().any(|actor| actor.start.is_none() && actor.object == object) {
            self.ledger.actors.push(Actor::spawned(object));
        }
    }

    pub(super) fn passes(&self, filter: &Filter, object: ObjectId) -> bool {
        filter.any
            || filter.solid && self.game[object].collidable != Collidable::No
            || filter.groups.iter().any(|group| self.game[*group].objects.contains(&object))
    }

    fn rules_of(&mut self, own: Who, object: ObjectId) -> Sure<()> {
        let definition = &self.game[object];
        for &rule in &definition.on_collide {
            let with = &self.game[rule].with;
            if with.any || with.solid {
                self.fire(rule, Cast::touch(own, Who::Nobody, None))?;
            }
            let admits_player =
                with.player || self.ledger.characters.iter().any(|it| self.passes(with, *it));
            let (meets_player, site) = match own {
                Who::Actor(actor) => (self.ledger.actors[actor].is_touched, Some(actor)),
                _ => (self.world.player_count() > 1, None),
            };
            if admits_player && meets_player {
                self.fire(rule, Cast::touch(own, Who::Player, site))?;
            }
            if with.any || with.solid || !with.groups.is_empty() {
                self.touches_of_actors(rule, own)?;
            }
        }
        let (is_hurt, is_mortal) = match own {
            Who::Actor(actor) => {
                (self.ledger.actors[actor].is_hurt, self.ledger.actors[actor].is_mortal)
            }
            _ => (self.ledger.least_damage.is_some(), true),
        };
        let victim = if own == Who::Player { Who::Victim } else { Who::Anyone };
        let lists = [
            (&definition.on_hurt, is_hurt, Who::Anyone),
            (&definition.on_death, is_mortal, Who::Anyone),
            (&definition.on_kill, self.ledger.is_anything_hurt, victim),
            (&definition.on_time, true, Who::Nobody),
        ];
        for (rules, _, other) in lists.into_iter().filter(|(_, may_fire, _)| *may_fire) {
            rules.iter().try_for_each(|rule| self.fire(*rule, Cast::apart(own, other)))?;
        }
        Ok(())
    }

    fn touches_of_actors(&mut self, rule: RuleId, own: Who) -> Sure<()> {
        self.effort.spend(self.ledger.actors.len())?;
        // A range is of whole boxes, and two that pass in a tick may cut a corner of it.
        let slack = f64::from(self.game.tile_size) / 8.0 + self.powers.most_max_fall / 60.0;
        for other in 0..self.ledger.actors.len() {
            let actors = &self.ledger.actors;
            if own == Who::Actor(other) && actors[other].start.is_some()
                || !self.passes(&self.game[rule].with, actors[other].object)
            {
                continue;
            }
            let (meets, site) = match own {
                Who::Actor(actor) => (actors[actor].may_meet(&actors[other], slack), None),
                _ => (actors[other].is_touched, Some(other)),
            };
            if meets {
                self.fire(rule, Cast::touch(own, Who::Actor(other), site))?;
            }
        }
        Ok(())
    }

    fn fire(&mut self, id: RuleId, mut cast: Cast) -> Sure<()> {
        let rule = &self.game[id];
        self.effort.spend(1 + self.ledger.additions.len() / 16)?;
        if rule.condition.as_ref().is_some_and(|it| !self.ledger.may_be(it, true, self.world)) {
            return Ok(());
        }
        let mut owner = None;
        if let Who::Actor(place) = cast.own
            && self.ledger.actors[place].start.is_some()
            && (rule.once || cast.is_touch && uses_up_its_object(rule))
        {
            let returns = self.game[self.ledger.actors[place].object].returns;
            (owner, cast.respite) = (Some(place), returns.map_or(f64::INFINITY, real));
        }
        // After a delay, the player may be anywhere.
        cast.site = cast.site.filter(|_| rule.delay.is_none());
        for (place, step) in rule.steps.iter().enumerate() {
            for action in self.ledger.options(&step.action, self.world) {
                self.act(action, step.target, cast, (id, place, owner))?;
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

pub(super) fn touches_anything(game: &Game, object: ObjectId) -> bool {
    game[object].r#type != ObjectType::Decoration
}
