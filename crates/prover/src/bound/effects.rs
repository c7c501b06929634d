//! Entering in the ledger what an action would do.

use sim::game::{Action, Amount, Stat, Target, VariableId};

use super::firing::{Cast, Effects, Who};
use super::ledger::{Modifier, Source};
use super::powers::{LIMITLESS, Range};
use super::{Doubt, Sure};
use crate::geometry::{Area, real};

/// A power-up that can be had more times over than this is taken to have no limit.
const MOST_STACKS: f64 = 64.0;

fn raise(slot: &mut Option<f64>, value: f64) {
    *slot = Some(slot.unwrap_or(0.0).max(value.min(LIMITLESS)));
}

/// How many of one modifier a character can have at once, if that is few.
fn stacks(seconds: Option<Amount>, respite: f64) -> Option<u32> {
    let count = match seconds {
        _ if respite.is_infinite() => 1.0,
        // Both are rounded to ticks, and a modifier lasts one tick more.
        Some(Amount::Fixed(seconds)) if respite > 0.0 => {
            (real(seconds) * 60.0 + 2.0) / (respite * 60.0 - 1.0).max(1.0) + 1.0
        }
        _ => return None,
    };
    (count <= MOST_STACKS).then_some(count as u32)
}

impl Effects<'_> {
    pub(super) fn act(
        &mut self,
        action: &Action,
        target: Target,
        cast: Cast,
        source: Source,
    ) -> Sure<()> {
        match *action {
            Action::Add(variable, amount) => self.add(variable, amount, cast, source),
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
            Action::GotoLevel { .. } => return Err(Doubt),
            Action::Encounter(_) => self.encounter(),
            Action::Become { object: None, .. } => self.mimic(source.0, cast)?,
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
            Who::Victim | Who::Anyone => (true, (0..self.ledger.actors.len()).collect()),
            Who::Nobody => (false, Vec::new()),
        }
    }

    fn add(&mut self, variable: VariableId, amount: Amount, cast: Cast, source: Source) {
        let [least, most] = self.ledger.range(amount);
        let is_counted = cast.respite.is_infinite() && matches!(amount, Amount::Fixed(_));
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
            Action::Modify { stat, change, seconds } => {
                let modifier = Modifier { stat, change, stacks: stacks(seconds, cast.respite) };
                let old = ledger.modifiers.insert(source, modifier);
                old.is_none_or(|old| old == modifier).then_some(()).ok_or(Doubt)?;
            }
            Action::Allow { ability, allowed: true, .. } => ledger.grant(ability),
            Action::Collect(Some(object)) => self.recruit(object),
            Action::Become { object: Some(object), .. } => self.turn_into(object, cast),
            Action::Teleport { .. } | Action::Checkpoint => return Err(Doubt),
            // By the time that the rule acts, this character may be one that was left behind.
            Action::Control | Action::Collect(None) if ledger.controlled.is_some() => {
                return Err(Doubt);
            }
            _ => {}
        }
        Ok(())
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
            // A touch that stops a wanderer's fall can bear it across any gap.
            Action::Stop if !actor.is_on_path && actor.range.len() == 1 => {}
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
            Action::Collect(None) => self.enlist(place)?,
            Action::Control => self.control(place)?,
            Action::Allow { ability, allowed: true, .. } => self.ledger.grant(ability),
            Action::Become { object: Some(object), .. } => {
                (actor.is_mortal, actor.may_shift) = (true, true);
                self.spawn(object);
            }
            _ => {}
        }
        Ok(())
    }
}
