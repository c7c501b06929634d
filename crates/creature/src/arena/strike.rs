//! Attacks, moves and their specials.

use super::{Arena, FightType};
use crate::arithmetic::{product, share, sum};
use crate::rules::{Move, Special};
use crate::{Creature, Dice, Master, Rules, Side, StepContext, StoryEvent};

/// What is left of a blow after the defense. It is never nothing, so every fight ends.
#[inline]
pub(super) fn damage(force: i64, defense: i64, rules: &Rules) -> i64 {
    (force - defense).max(rules.fight.least_damage)
}

/// How hard a move of `element` hits `target`, in percent.
pub(super) fn match_up(element: &str, target: &Creature, rules: &Rules) -> i64 {
    let beats = |winner: &str, loser: &str| {
        rules.elements.get(winner).is_some_and(|entry| entry.beats.iter().any(|id| id == loser))
    };
    if beats(element, &target.element) {
        rules.fight.strong_percent
    } else if beats(&target.element, element) {
        rules.fight.weak_percent
    } else {
        100
    }
}

impl Arena {
    /// The damage of an attack roll, made with a move or plainly, by the side whose turn it is.
    pub(super) fn harm(&self, roll: i64, with: Option<&Move>, home: &Master, rules: &Rules) -> i64 {
        let sides = [self.turn, self.turn.other()];
        let [Some(attacker), Some(target)] = sides.map(|side| self.fighter(side, home)) else {
            return 0;
        };
        let mut force = roll;
        if let Some(with) = with {
            force = sum(force, product(with.power, attacker.level));
            force = share(force, match_up(&with.element, target, rules));
            if self.favoured.as_ref() == Some(&with.element) {
                force = share(force, rules.fight.weather_percent);
            }
        }
        let mut harm = damage(force, target.defense_range, rules);
        if self.fighter_states[self.turn.other() as usize].shield_hits > 0 {
            harm = damage(share(harm, 100 - rules.fight.shield_percent), 0, rules);
        }
        let spares = with.is_some_and(|with| with.special == Some(Special::Spare));
        if spares { harm.min(target.health - 1) } else { harm }
    }

    /// The side whose turn it is attacks, with the move of that id or plainly.
    pub(super) fn strike(
        &mut self,
        move_id: Option<&str>,
        home: &mut Master,
        context: &mut StepContext,
    ) {
        let (rules, side) = (context.rules, self.turn);
        let with = move_id.and_then(|id| rules.moves.get(id));
        let roll = context.roll(1, self.fighter(side, home).map_or(1, Creature::reach));
        let damage = self.harm(roll, with, home, rules);
        let shield_hits = &mut self.fighter_states[side.other() as usize].shield_hits;
        let shielded = if *shield_hits > 0 { " through its shield" } else { "" };
        *shield_hits = shield_hits.saturating_sub(1).max(0);

        let Some((attacker, target)) = self.pair(side, home) else { return };
        if let Some(known) = attacker.moves.iter_mut().find(|known| Some(&*known.id) == move_id) {
            known.uses -= 1;
        }
        let taken = damage.min(target.health);
        target.hurt(damage);
        let deed = with.map_or("attacks".into(), |with| format!("uses {}", with.name));
        let remark = match with.map_or(100, |with| match_up(&with.element, target, rules)) {
            ..100 => " It's a poor match.",
            100 => "",
            _ => " A weak spot!",
        };
        let line = format!(
            "{} {deed}!{remark} {} takes {damage} damage{shielded} ({}/{}).",
            attacker.name, target.name, target.health, target.health_pool
        );
        let element = with.map(|with| with.element.clone());
        context.show(StoryEvent::Hit { element, damage }, side.other(), target, line);
        if let Some(Move { special: Some(special), chance, .. }) = with
            && (*chance >= 100 || context.percent(*chance))
        {
            self.work(*special, taken, home, context);
        }
    }

    fn work(&mut self, special: Special, taken: i64, home: &mut Master, context: &mut StepContext) {
        let (fight, side) = (&context.rules.fight, self.turn);
        let mut fighter_states = self.fighter_states;
        let Some((attacker, target)) = self.pair(side, home) else { return };
        let (side, subject, news) = match special {
            Special::Poison if target.can_fight() => {
                fighter_states[side.other() as usize].poison_rounds = fight.poison_rounds;
                (side.other(), target, "is poisoned".into())
            }
            Special::Stun if target.can_fight() => {
                fighter_states[side.other() as usize].is_stunned = true;
                (side.other(), target, "is stunned".into())
            }
            Special::Shield => {
                fighter_states[side as usize].shield_hits = fight.shield_hits;
                (side, attacker, "raises a shield".into())
            }
            Special::Drain if attacker.health < attacker.health_pool => {
                let drained =
                    share(taken, fight.drain_percent).min(attacker.health_pool - attacker.health);
                attacker.health += drained;
                (side, attacker, format!("drains {drained} health"))
            }
            _ => return,
        };
        context.show(
            StoryEvent::Special(special),
            side,
            subject,
            format!("{} {news}.", subject.name),
        );
        self.fighter_states = fighter_states;
    }

    /// Poison bites at the end of its victim's turn.
    pub(super) fn suffer_poison(&mut self, home: &mut Master, context: &mut StepContext) {
        let side = self.turn;
        if self.fighter_states[side as usize].poison_rounds <= 0 {
            return;
        }
        self.fighter_states[side as usize].poison_rounds -= 1;
        let Some((victim, _)) = self.pair(side, home).filter(|(_, foe)| foe.can_fight()) else {
            return;
        };
        let damage = share(victim.health_pool, context.rules.fight.poison_percent);
        victim.hurt(damage);
        let Creature { name, health, health_pool, .. } = &*victim;
        let line = format!("Poison costs {name} {damage} health ({health}/{health_pool}).");
        context.show(StoryEvent::Special(Special::Poison), side, victim, line);
    }

    pub(super) fn loses_turn(&mut self, home: &Master, context: &mut StepContext) -> bool {
        let is_stunned = std::mem::take(&mut self.fighter_states[self.turn as usize].is_stunned);
        if is_stunned && let Some(stunned) = self.fighter(self.turn, home) {
            let line = format!("{} is seeing stars, and misses its turn.", stunned.name);
            context.show(StoryEvent::Special(Special::Stun), self.turn, stunned, line);
        }
        is_stunned
    }

    /// A wild creature uses any move now and then. A rival leans to the ones that hit hardest.
    pub(super) fn opponents_move(
        &self,
        home: &Master,
        context: &mut StepContext,
    ) -> Option<String> {
        let rules = context.rules;
        let fighter = self.fighter(Side::Away, home)?;
        let is_wild = self.kind == FightType::Wild;
        let weight =
            |with| if is_wild { 1 } else { self.harm(fighter.reach(), Some(with), home, rules) };
        let usable = fighter.known_moves(rules).filter(|(known, _)| known.uses > 0);
        let usable: Vec<_> = usable.map(|(known, with)| (&known.id, weight(with))).collect();
        let percent =
            if is_wild { rules.fight.wild_move_percent } else { rules.fight.rival_move_percent };
        if usable.is_empty() || !context.percent(percent) {
            return None;
        }
        context.weighted(usable.into_iter()).cloned()
    }
}
