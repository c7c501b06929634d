//! Entering in the ledger what every rule that may fire would do.

use sim::World;
use sim::game::{
    Action, Amount, Behaviour, Collidable, Filter, Game, ObjectId, ObjectType, RuleId, Stat,
    Target, VariableId,
};

use super::ledger::{Actor, Ledger, Source};
use super::powers::{Powers, Range};
use super::reach::Effort;
use super::{Doubt, Sure};
use crate::geometry::{Area, real};

#[derive(Clone, Copy, PartialEq)]
enum Who {
    Player,
    Actor(usize),
    Anyone,
    Nobody,
}

#[derive(Clone, Copy)]
struct Cast {
    own: Who,
    other: Who,
    /// The actor that the player is touching as the rule runs.
    site: Option<usize>,
    is_touch: bool,
}

impl Cast {
    fn apart(own: Who, other: Who) -> Self {
        Self { own, other, site: None, is_touch: false }
    }
}

pub(super) struct Effects<'a> {
    pub(super) world: &'a World,
    pub(super) game: &'a Game,
    pub(super) ledger: &'a mut Ledger,
    pub(super) powers: Powers,
    pub(super) effort: &'a Effort,
}

fn raise(slot: &mut Option<f64>, value: f64) {
    *slot = Some(slot.unwrap_or(0.0).max(value));
}

impl Effects<'_> {
    pub(super) fn enter_all(&mut self) -> Sure<()> {
        let game = self.game;
        for object in self.ledger.characters.clone() {
            self.rules_of(Who::Player, object)?;
            if game[object].returns.is_some() {
                self.spawn(object);
            }
            if self.may_shoot(object) {
                self.spawn(game[object].weapon.object);
            }
        }
        for actor in 0..self.ledger.actors.len() {
            self.rules_of(Who::Actor(actor), self.ledger.actors[actor].object)?;
        }
        let players_own = Cast::apart(Who::Player, Who::Player);
        for trigger in &game.triggers {
            let is_here = trigger.levels.is_empty() || trigger.levels.contains(&self.world.level());
            if is_here && self.ledger.may_be(&trigger.when, true, self.world) {
                self.fire(trigger.rule, players_own)?;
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

    /// Whatever a behaviour shoots is taken to be shot.
    pub(super) fn arm(&mut self, conduct: &[Behaviour]) {
        for behaviour in conduct {
            if let Behaviour::Shooter { object, .. } = behaviour {
                object.options().for_each(|object| self.spawn(*object));
            }
        }
    }

    fn spawn(&mut self, object: ObjectId) {
        if !self.ledger.actors.iter().any(|actor| actor.start.is_none() && actor.object == object) {
            self.ledger.actors.push(Actor::spawned(object));
            self.arm(&self.game[self.game[object].conduct]);
        }
    }

    fn passes(&self, filter: &Filter, object: ObjectId) -> bool {
        filter.any
            || filter.solid && self.game[object].collidable != Collidable::No
            || filter.groups.iter().any(|group| self.game[*group].objects.contains(&object))
    }

    fn rules_of(&mut self, own: Who, object: ObjectId) -> Sure<()> {
        let definition = &self.game[object];
        for &rule in &definition.on_collide {
            let with = &self.game[rule].with;
            if with.any || with.solid {
                self.fire(rule, Cast { is_touch: true, ..Cast::apart(own, Who::Nobody) })?;
            }
            let admits_player =
                with.player || self.ledger.characters.iter().any(|it| self.passes(with, *it));
            let (meets_player, site) = match own {
                Who::Actor(actor) => (self.ledger.actors[actor].is_touched, Some(actor)),
                _ => (self.world.player_count() > 1, None),
            };
            if admits_player && meets_player {
                self.fire(rule, Cast { own, other: Who::Player, site, is_touch: true })?;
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
        let lists = [
            (&definition.on_hurt, is_hurt, Who::Anyone),
            (&definition.on_death, is_mortal, Who::Anyone),
            (&definition.on_kill, self.ledger.is_anything_hurt, Who::Anyone),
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
                self.fire(rule, Cast { own, other: Who::Actor(other), site, is_touch: true })?;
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
        let removes_own = |step: &sim::game::Step| {
            step.target == Target::Own
                && step.action.options().all(|it| matches!(it, Action::Remove))
        };
        let once = match cast.own {
            Who::Actor(actor) if self.ledger.actors[actor].start.is_some() => {
                let is_used_up =
                    cast.is_touch && rule.delay.is_none() && rule.steps.iter().any(removes_own);
                let lasts = self.game[self.ledger.actors[actor].object].returns.is_none();
                (lasts && is_used_up).then_some(actor)
            }
            _ => None,
        };
        // After a delay, the player may be anywhere.
        cast.site = cast.site.filter(|_| rule.delay.is_none());
        for (place, step) in rule.steps.iter().enumerate() {
            for action in self.ledger.options(&step.action, self.world) {
                self.act(action, step.target, cast, (id, place, once))?;
            }
        }
        Ok(())
    }

    fn act(&mut self, action: &Action, target: Target, cast: Cast, source: Source) -> Sure<()> {
        match *action {
            Action::Add(variable, amount) => self.add(variable, amount, source),
            Action::Set(variable, value) => self.set(variable, self.ledger.range(value), value),
            Action::Dialogs(ref dialogs) => self.ledger.asked.extend(dialogs),
            Action::Camera(_) => self.ledger.moves_camera = true,
            Action::Shoot(object) | Action::Spawn { object, .. } => self.spawn(object),
            Action::NextLevel | Action::Win => self.ledger.can_win = true,
            Action::GotoLevel { level, .. } if level > self.world.level() => {
                self.ledger.can_win = true
            }
            Action::Sound(_)
            | Action::SetImage(_)
            | Action::Lose
            | Action::RestartLevel
            | Action::FindEgg => {}
            Action::GotoLevel { .. }
            | Action::Control
            | Action::Encounter(_)
            | Action::Become { object: None, .. } => {
                return Err(Doubt);
            }
            _ => {
                let (player, actors) = self.targets(target, cast);
                self.effort.spend(actors.len())?;
                if player {
                    self.act_on_player(action, cast, source)?;
                }
                actors.into_iter().try_for_each(|actor| self.act_on_actor(action, actor))?;
            }
        }
        Ok(())
    }

    fn targets(&self, target: Target, cast: Cast) -> (bool, Vec<usize>) {
        let who = match target {
            Target::Own => cast.own,
            Target::Other => cast.other,
            Target::Player => Who::Player,
            Target::Group(group) => {
                return (
                    self.ledger.has_character_in(self.game, group),
                    self.ledger.members(self.game, group).collect(),
                );
            }
        };
        match who {
            Who::Player => (true, Vec::new()),
            Who::Actor(actor) => (false, vec![actor]),
            Who::Anyone => (true, (0..self.ledger.actors.len()).collect()),
            Who::Nobody => (false, Vec::new()),
        }
    }

    fn add(&mut self, variable: VariableId, amount: Amount, source: Source) {
        let [least, most] = self.ledger.range(amount);
        let is_counted = source.2.is_some() && matches!(amount, Amount::Fixed(_));
        let grow = |part: f64| if is_counted || part == 0.0 { part } else { part * f64::INFINITY };
        let definition = &self.game[variable];
        if definition.is_boolean || definition.setting.is_some() {
            self.set(variable, [f64::NEG_INFINITY, f64::INFINITY], amount);
        } else {
            let (_, old) = self.ledger.additions.entry(source).or_insert((variable, [0.0; 2]));
            *old = [old[0].min(grow(least.min(0.0))), old[1].max(grow(most.max(0.0)))];
            // Two options of one step may add to different variables.
            if self.ledger.additions[&source].0 != variable {
                self.set(variable, [f64::NEG_INFINITY, f64::INFINITY], amount);
            }
        }
    }

    fn set(&mut self, variable: VariableId, range: Range, from: Amount) {
        let definition = &self.game[variable];
        let [least, most] = match from {
            Amount::Fixed(value) if range[0] == range[1] => {
                [real(definition.limit(value, definition.start)); 2]
            }
            _ if definition.is_boolean => [0.0, 1.0],
            // Copying between variables that are added to could go on widening for ever.
            _ => [f64::NEG_INFINITY, f64::INFINITY],
        };
        let old = &mut self.ledger.values[variable.index()];
        *old = [old[0].min(least), old[1].max(most)];
    }

    fn throw(&mut self, cast: Cast, height: f64) {
        match cast.site {
            Some(actor) => raise(&mut self.ledger.actors[actor].throw, height),
            None => raise(&mut self.ledger.throw_anywhere, height),
        }
    }

    fn act_on_player(&mut self, action: &Action, mut cast: Cast, source: Source) -> Sure<()> {
        let target = self.game[source.0].steps[source.1].target;
        let is_toucher = target == Target::Own && cast.own == Who::Player
            || target == Target::Other && cast.other == Who::Player;
        // One player's touch may throw another.
        if self.world.player_count() > 1 && !is_toucher {
            cast.site = None;
        }
        let ledger = &mut *self.ledger;
        match *action {
            Action::Damage(amount) => {
                let least = ledger.range(amount)[0].max(0.0);
                ledger.least_damage = Some(ledger.least_damage.map_or(least, |old| old.min(least)));
                ledger.is_anything_hurt = true;
            }
            Action::Kill => ledger.is_anything_hurt = true,
            Action::Heal(_) => ledger.heals = true,
            Action::Jump(height) => {
                let height = height.map_or(ledger.jump_height(self.game), |it| ledger.range(it)[1]);
                self.throw(cast, height);
            }
            Action::Stop => self.throw(cast, 0.0),
            Action::Push { x, y } => {
                let [left, right] = ledger.range(x);
                ledger.shove = ledger.shove.max(-left).max(right);
                let upwards = (-ledger.range(y)[0]).max(0.0);
                self.throw(cast, upwards * upwards / (2.0 * self.powers.gravity[0].max(1.0)));
            }
            Action::Teleport { x: Some(Amount::Fixed(x)), y: Some(Amount::Fixed(y)) } => {
                let corner = Area { left: real(x), top: real(y), right: real(x), bottom: real(y) };
                if !ledger.arrivals.contains(&corner) {
                    ledger.arrivals.push(corner);
                }
            }
            Action::Modify { stat, change, .. } => {
                // One that is used up by its rule still reaches every player, but each only once.
                let old = ledger.modifiers.insert(source, (stat, change));
                old.is_none_or(|old| old == (stat, change)).then_some(()).ok_or(Doubt)?;
            }
            Action::Allow { ability, allowed: true, .. } if !ledger.granted.contains(&ability) => {
                ledger.granted.push(ability)
            }
            Action::Collect(Some(object)) => self.recruit(object),
            Action::Become { object: Some(object), .. } => {
                ledger.becomes = true;
                self.recruit(object);
            }
            Action::Teleport { .. } | Action::Checkpoint => return Err(Doubt),
            _ => {}
        }
        Ok(())
    }

    fn recruit(&mut self, object: ObjectId) {
        let size = self.game[object].size;
        self.ledger.recruits = true;
        self.ledger.add_character(
            object,
            Area { left: 0.0, top: 0.0, right: real(size.width), bottom: real(size.height) },
        );
    }

    fn act_on_actor(&mut self, action: &Action, place: usize) -> Sure<()> {
        let actor = &mut self.ledger.actors[place];
        match *action {
            Action::Damage(_) | Action::Kill => {
                (actor.is_hurt, actor.is_mortal, self.ledger.is_anything_hurt) = (true, true, true);
            }
            Action::Remove | Action::Modify { stat: Stat::Health, .. } => actor.is_mortal = true,
            Action::Modify { stat: Stat::DamageDealt | Stat::DamageTaken, .. } => {
                self.ledger.heals = true
            }
            Action::Stop if !actor.is_on_path => {}
            Action::Stop
            | Action::Jump(_)
            | Action::Fall
            | Action::Push { .. }
            | Action::Teleport { .. }
            | Action::Modify { .. } => {
                actor.set_loose();
            }
            Action::Checkpoint => {
                let spot = actor.fixed_area().ok_or(Doubt)?.spot();
                if !self.ledger.checkpoints.contains(&spot) {
                    self.ledger.checkpoints.push(spot);
                }
            }
            Action::Collect(Some(object)) => {
                actor.is_mortal = true;
                self.recruit(object);
            }
            Action::Collect(None) => {
                // It brings along whatever was done to it, of which only its being left alone is known.
                let body = actor
                    .start
                    .filter(|_| actor.range != [super::ledger::EVERYWHERE])
                    .ok_or(Doubt)?;
                let object = actor.object;
                actor.is_mortal = true;
                self.ledger.recruits = true;
                self.ledger.add_character(object, body);
            }
            Action::Allow { ability, allowed: true, .. }
                if !self.ledger.granted.contains(&ability) =>
            {
                self.ledger.granted.push(ability)
            }
            Action::Become { object: Some(object), .. } => {
                actor.is_mortal = true;
                self.spawn(object);
            }
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn touches_anything(game: &Game, object: ObjectId) -> bool {
    game[object].r#type != ObjectType::Decoration
}
