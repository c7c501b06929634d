//! Entering in the ledger what an action would do.

use std::collections::BTreeSet;

use sim::game::{Action, Aspects, Expr, ObjectId, ObjectType, Stat, Target, VariableId};
use sim::physics::{MODIFIER_EXTRA_TICKS, ticks};

use super::faults::Fault;
use super::firing::{Effects, Firing, Participant};
use super::initial_state::choices;
use super::ledger::{Modifier, StepKey};
use super::powers::{LIMITLESS, Range};
use super::{GiveUp, require};
use crate::geometry::real;

/// A power-up that can be had more times over than this is taken to have no limit.
const MOST_STACKS: u32 = 64;

/// Whom an action may happen to.
struct Targets {
    player: bool,
    actors: BTreeSet<usize>,
}

/// How many of one modifier a character can have at once, if that is few.
fn stacks(seconds: Option<Expr>, respite_ticks: u32) -> Option<u32> {
    let count = match (seconds, respite_ticks) {
        (_, Firing::NEVER_AGAIN) => 1,
        (Some(Expr::Fixed(seconds)), 1..) => {
            (ticks(seconds) + MODIFIER_EXTRA_TICKS) / respite_ticks + 1
        }
        _ => return None,
    };
    (count <= MOST_STACKS).then_some(count)
}

fn largest([least, most]: Range) -> f64 {
    least.abs().max(most.abs())
}

impl Effects<'_> {
    /// Every action is modelled here, or given up on.
    pub(super) fn act(
        &mut self,
        action: &Action,
        firing: Firing,
        key: StepKey,
    ) -> Result<(), GiveUp> {
        let target = self.game[key.0].steps[key.1].target;
        let follows_changes = !action.access().writes.contains(Aspects::CHECKPOINT);
        let Targets { player, actors } = self.targets(target, firing, follows_changes)?;
        // One player's touch may throw another.
        let toucher = if target == Target::Own { firing.own } else { firing.other };
        let is_toucher =
            [Target::Own, Target::Other].contains(&target) && toucher == Participant::Player;
        let site = firing.site.filter(|_| is_toucher || self.world.player_count() == 1);
        let ledger = &mut *self.ledger;
        match *action {
            Action::Add(variable, amount) => self.add(variable, amount, firing, key),
            Action::Set(variable, value) => self.set(variable, value),
            Action::Dialogs(ref dialogs) => ledger.asked.extend(dialogs),
            Action::Camera(_) => ledger.moves_camera = true,
            Action::NextLevel | Action::Win => ledger.can_win = true,
            Action::GotoLevel { level, .. } => {
                require(level > self.world.level())?;
                ledger.can_win = true;
            }
            Action::RestartLevel => ledger.restarts = true,
            Action::Encounter(_) => self.encounter(),
            // None of these can open a way. The bound takes everything to face both ways.
            Action::Sound(_)
            | Action::SetImage(_)
            | Action::Lose
            | Action::FindEgg
            | Action::Turn => {}

            Action::Shoot(object) | Action::Spawn { object, .. } => self.spawn(object),
            Action::Damage(amount) => {
                if player {
                    let least = ledger.range(amount)[0].max(0.0);
                    ledger.least_damage =
                        Some(ledger.least_damage.map_or(least, |old| old.min(least)));
                }
                self.hurt(player, &actors);
            }
            Action::Kill => self.hurt(player, &actors),
            Action::Remove => actors.into_iter().for_each(|actor| self.take_away(actor)),
            Action::Heal(_) => ledger.heals |= player,
            Action::Jump(height) => {
                let height = height.map_or(ledger.jump_height(self.game), |it| ledger.range(it)[1]);
                actors.into_iter().for_each(|it| ledger.actors[it].fling([0.0, LIMITLESS]));
                self.throw(player, site, height);
            }
            Action::Stop => {
                // A touch that stops a wanderer's fall can bear it across any gap.
                for place in actors {
                    let actor = &mut ledger.actors[place];
                    if actor.is_on_path || actor.range.len() > 1 {
                        actor.set_loose();
                    }
                }
                self.throw(player, site, 0.0);
            }
            // It only gives weight, which every character is taken to be able to have.
            Action::Fall => actors.into_iter().for_each(|it| ledger.actors[it].set_loose()),
            Action::Push { x, y } => {
                let [x, y] = [x, y].map(|speed| ledger.range(speed));
                actors.into_iter().for_each(|it| ledger.actors[it].fling([x, y].map(largest)));
                if player {
                    ledger.shove = ledger.shove.max(largest(x));
                    ledger.note_upright_speed(y);
                }
                self.throw(player, site, self.powers.height_of_throw(-y[0]));
            }
            Action::Teleport { x, y } => {
                actors.into_iter().for_each(|it| ledger.actors[it].set_loose());
                if player {
                    let (Some(Expr::Fixed(x)), Some(Expr::Fixed(y))) = (x, y) else {
                        return Err(GiveUp);
                    };
                    let corner = [x, y].map(real);
                    if !ledger.teleports.contains(&corner) {
                        ledger.teleports.push(corner);
                    }
                }
            }
            Action::Modify { stat, change, seconds } => {
                if player {
                    let stacks = stacks(seconds, firing.respite_ticks);
                    let modifier = Modifier { stat, change, stacks };
                    require(
                        ledger.modifiers.insert(key, modifier).is_none_or(|old| old == modifier),
                    )?;
                }
                actors.into_iter().for_each(|actor| self.modify_actor(actor, stat));
            }
            // An actor may bring it along when it is taken. To lose one opens no way.
            Action::Allow { ability, allowed, .. } => {
                if allowed && (player || !actors.is_empty()) {
                    ledger.grant(ability);
                }
            }
            Action::Checkpoint => {
                require(!player)?;
                actors.into_iter().try_for_each(|actor| self.checkpoint(actor, firing))?;
            }
            Action::Collect(Some(object)) => {
                if player || !actors.is_empty() {
                    self.recruit(object);
                }
                actors.into_iter().for_each(|actor| self.take_away(actor));
            }
            Action::Collect(None) | Action::Control => {
                // By the time that the rule acts, a character may be one that was left behind.
                let is_a_character =
                    self.targets(target, Firing { is_delayed: false, ..firing }, true)?.player;
                require(!is_a_character || self.ledger.controlled.is_none())?;
                let take = if *action == Action::Control { Self::control } else { Self::enlist };
                actors.into_iter().try_for_each(|actor| take(self, actor))?;
            }
            Action::Become { object: Some(object), .. } => {
                if player {
                    self.turn_into(object, firing);
                }
                actors.into_iter().for_each(|actor| self.shift(actor, object));
            }
            Action::Become { object: None, .. } => self.mimic(key.0, firing)?,
        }
        Ok(())
    }

    /// With `follows_changes`, the actors include all that they may have become by then.
    fn targets(
        &self,
        target: Target,
        firing: Firing,
        follows_changes: bool,
    ) -> Result<Targets, GiveUp> {
        let (game, ledger) = (self.game, &*self.ledger);
        let one = |participant| match participant {
            Participant::Player => (true, BTreeSet::new()),
            // In the meantime, it may have joined a party.
            Participant::Actor(actor) => {
                (firing.is_delayed && ledger.actors[actor].may_be_taken, BTreeSet::from([actor]))
            }
            Participant::Victim | Participant::Anyone => (true, (0..ledger.actors.len()).collect()),
            Participant::Nobody => (false, BTreeSet::new()),
        };
        let (player, actors) = match target {
            Target::Own => one(firing.own),
            Target::Other => one(firing.other),
            Target::Player => one(Participant::Player),
            Target::Group(group) => {
                (ledger.has_character_in(game, group), ledger.members(game, group).collect())
            }
        };
        self.work_limit.spend(actors.len())?;
        Ok(Targets {
            player,
            actors: if follows_changes { self.with_shifted(actors) } else { actors },
        })
    }

    fn with_shifted(&self, mut places: BTreeSet<usize>) -> BTreeSet<usize> {
        let actors = &self.ledger.actors;
        let mut objects: Vec<_> = places.iter().flat_map(|it| &actors[*it].becomes).collect();
        while let Some(object) = objects.pop() {
            if let Some(place) = self.spawned(*object).filter(|place| places.insert(*place)) {
                objects.extend(&actors[place].becomes);
            }
        }
        places
    }

    fn add(&mut self, variable: VariableId, amount: Expr, firing: Firing, key: StepKey) {
        let definition = &self.game[variable];
        if definition.is_boolean || definition.setting.is_some() {
            return self.ledger.widen(variable, choices(definition));
        }
        let [least, most] = self.ledger.range(amount);
        let is_once =
            firing.respite_ticks == Firing::NEVER_AGAIN || Fault::EveryAddCountsOnce.is_planted();
        // Adding a variable to itself could go on widening for ever.
        let is_counted = is_once && matches!(amount, Expr::Fixed(_));
        let grow = |part: f64| if is_counted || part == 0.0 { part } else { part * f64::INFINITY };
        let old = self.ledger.additions.entry((key, variable)).or_default();
        *old = [old[0].min(grow(least.min(0.0))), old[1].max(grow(most.max(0.0)))];
    }

    fn set(&mut self, variable: VariableId, value: Expr) {
        let definition = &self.game[variable];
        let present = self.world.variables()[variable.index()];
        let range = match value {
            Expr::Fixed(value) => [real(definition.limit(value, present)); 2],
            // Copying between variables that are added to could go on widening for ever.
            Expr::Variable(_) => choices(definition),
        };
        self.ledger.widen(variable, range);
    }

    fn hurt(&mut self, player: bool, actors: &BTreeSet<usize>) {
        self.ledger.is_anything_hurt |= player || !actors.is_empty();
        for &actor in actors {
            self.ledger.actors[actor].is_hurt = true;
            self.take_away(actor);
        }
    }

    fn take_away(&mut self, place: usize) {
        let actor = &mut self.ledger.actors[place];
        (actor.is_mortal, actor.is_used) = (true, true);
    }

    /// `site` is the actor that the player is touching, if that is known.
    fn throw(&mut self, player: bool, site: Option<usize>, height: f64) {
        let slot = match site {
            _ if !player => return,
            Some(actor) => &mut self.ledger.actors[actor].throw,
            None => &mut self.ledger.throw_anywhere,
        };
        *slot = Some(slot.unwrap_or(0.0).max(height.min(LIMITLESS)));
    }

    pub(super) fn modify_actor(&mut self, place: usize, stat: Stat) {
        let actor = &mut self.ledger.actors[place];
        match stat {
            Stat::Speed => actor.fling([LIMITLESS; 2]),
            Stat::JumpHeight | Stat::Gravity | Stat::Size => actor.fling([0.0, LIMITLESS]),
            Stat::Health => actor.is_mortal = true,
            Stat::DamageDealt | Stat::DamageTaken => self.ledger.heals = true,
        }
    }

    /// The actor may `become` another object.
    pub(super) fn shift(&mut self, place: usize, object: ObjectId) {
        self.ledger.actors[place].becomes.insert(object);
        self.take_away(place);
        self.spawn(object);
        // It keeps its velocity.
        let (old, flung) = (&self.ledger.actors[place], self.ledger.actors[place].flung);
        let flung = if old.fixed_area().is_some() { flung } else { [flung[0], LIMITLESS] };
        if let Some(new) = self.spawned(object) {
            self.ledger.actors[new].fling(flung);
        }
    }

    fn checkpoint(&mut self, place: usize, firing: Firing) -> Result<(), GiveUp> {
        let actor = &self.ledger.actors[place];
        // What it has become by then may have walked off, or been nudged out of a wall.
        let stays_put = |object: &ObjectId| {
            let object = &self.game[*object];
            let is_being = [ObjectType::Character, ObjectType::Enemy].contains(&object.r#type);
            let is_no_wider = real(object.size.width) <= actor.size[0];
            !firing.is_delayed
                && !is_being
                && is_no_wider
                && object.gravity == sim::Num::ZERO.into()
        };
        require(
            self.with_shifted([place].into())
                .iter()
                .flat_map(|it| &self.ledger.actors[*it].becomes)
                .all(stays_put),
        )?;
        let spot = actor.fixed_area().ok_or(GiveUp)?.spot();
        if !self.ledger.checkpoints.contains(&spot) {
            self.ledger.checkpoints.push(spot);
        }
        Ok(())
    }
}
