//! Duels that play themselves, for testing balance.

use serde::Serialize;

use super::strike::damage;
use crate::{Creature, Dice, Rules};

const MOST_ATTACKS: u64 = 10_000_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct DuelTotals {
    pub duels: u64,
    pub wins: [u64; 2],
    pub attacks: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "one duel passed {MOST_ATTACKS} attacks; these teams have too much health for their attack"
)]
pub struct EndlessDuel;

/// Fights `count` duels with plain attacks, each team in its order and at full health.
///
/// The first team strikes first in the first duel, the second in the next, and so on. Within a
/// duel the sides take turns, so a creature that replaces a fainted one strikes next.
pub fn auto_duels(
    teams: [&[Creature]; 2],
    count: u64,
    rules: &Rules,
    dice: &mut impl Dice,
) -> Result<DuelTotals, EndlessDuel> {
    let teams =
        teams.map(|team| team.iter().filter(|one| one.health_pool > 0).map(Stats::of).collect());
    let mut tally = DuelTotals { duels: count, ..DuelTotals::default() };
    for duel in 0..count {
        let (winner, attacks) = fight(&teams, (duel % 2) as usize, rules, dice)?;
        tally.wins[winner] += 1;
        tally.attacks += attacks;
    }
    Ok(tally)
}

/// Not generic, so that it is compiled here, optimised, whichever crate calls it.
pub fn seeded_duels(
    teams: [&[Creature]; 2],
    count: u64,
    rules: &Rules,
    seed: u64,
) -> Result<DuelTotals, EndlessDuel> {
    auto_duels(teams, count, rules, &mut crate::Chance::new(seed))
}

#[derive(Clone, Copy)]
struct Stats {
    reach: i64,
    defense: i64,
    health: i64,
}

impl Stats {
    fn of(creature: &Creature) -> Self {
        Self {
            reach: creature.reach(),
            defense: creature.defense_range,
            health: creature.health_pool,
        }
    }
}

/// The winning side and the number of attacks.
fn fight(
    teams: &[Vec<Stats>; 2],
    mut turn: usize,
    rules: &Rules,
    dice: &mut impl Dice,
) -> Result<(usize, u64), EndlessDuel> {
    let mut waiting = [teams[0].iter().copied(), teams[1].iter().copied()];
    let mut fighting = match [waiting[0].next(), waiting[1].next()] {
        [Some(first), Some(second)] => [first, second],
        [first, _] => return Ok((usize::from(first.is_none()), 0)),
    };
    for attacks in 1..=MOST_ATTACKS {
        let target = 1 - turn;
        let roll = dice.roll(1, fighting[turn].reach);
        fighting[target].health -= damage(roll, fighting[target].defense, rules);
        if fighting[target].health <= 0 {
            let Some(next) = waiting[target].next() else { return Ok((turn, attacks)) };
            fighting[target] = next;
        }
        turn = target;
    }
    Err(EndlessDuel)
}
