//! Whether a condition holds.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Sight, Tick};
use crate::Num;
use crate::game::{Bounds, Condition, GroupId, Target};
use crate::tables::{Cast, Flags, NONE};
use crate::terrain::Terrain;
use crate::units;

const HUNDRED: Num = Num::whole(100);

impl Tick<'_> {
    pub(super) fn test(&mut self, condition: &Condition, cast: Cast) -> bool {
        let mut chance = self.state.chance.clone();
        let holds = self.sight().holds(condition, cast, &mut chance);
        self.state.chance = chance;
        holds
    }
}

impl<'a> Sight<'a> {
    pub(super) fn holds(self, condition: &Condition, cast: Cast, chance: &mut Pcg32) -> bool {
        let variables = &self.variables;
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, cast, chance)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, cast, chance)),
            Condition::Not(part) => !self.holds(part, cast, chance),
            Condition::Progress(percent) => {
                let width =
                    Terrain::new(&self.engine.game.levels[self.header.level as usize].ground).width;
                let line = percent.get(variables) * Num::whole(width.into());
                let centre =
                    |thing: u32| Num::whole(self.bodies[thing as usize].area.centre()[0].into());
                self.any(Target::Player, cast, |thing| centre(thing) * HUNDRED >= line)
            }
            Condition::Health { at_most, of } => self.any(*of, cast, |thing| {
                self.lives[thing as usize].health * HUNDRED
                    <= at_most.get(variables) * self.max_health(thing)
            }),
            Condition::Object { group, of } => {
                self.any(*of, cast, |thing| self.is_in(thing, *group))
            }
            Condition::Time(seconds) => {
                self.header.level_ticks >= units::ticks(seconds.get(variables))
            }
            Condition::Variable(id, bounds) => bounds.admit(variables[id.index()], variables),
            Condition::Count(group, bounds) => {
                bounds.admit(Num::whole(self.tallies[group.index()].alive.into()), variables)
            }
            Condition::Gone(group) => {
                let tally = self.tallies[group.index()];
                tally.was_seen != 0 && tally.alive == 0
            }
            Condition::Chance(percent) => {
                let roll = (i64::from(chance.next_u32()) * HUNDRED.millionths()) >> 32;
                Num::from_millionths(roll) < percent.get(variables)
            }
            Condition::Answered { dialog, response } => self.answers[dialog.index()] == *response,
        }
    }

    /// In a rule that involves no player, `player` is each of them.
    fn any(self, target: Target, cast: Cast, test: impl Fn(u32) -> bool) -> bool {
        let one = match target {
            Target::Own => cast.own,
            Target::Other => cast.other,
            Target::Player if cast.player == NONE => return self.characters().any(test),
            Target::Player => self.players[cast.player as usize].thing,
            Target::Group(group) => return self.members(group).any(test),
        };
        one != NONE && test(one)
    }

    fn is_in(self, thing: u32, group: GroupId) -> bool {
        self.engine.facts(&self.bodies[thing as usize]).groups.contains(&group)
    }

    /// Those of a group that are alive in the level, in order.
    pub(crate) fn members(self, group: GroupId) -> impl Iterator<Item = u32> + 'a {
        let is_member = move |&thing: &u32| {
            !self.bodies[thing as usize].is(Flags::ABSENT) && self.is_in(thing, group)
        };
        (0..self.bodies.len() as u32)
            .filter(is_member)
            .take(self.tallies[group.index()].alive as usize)
    }
}

impl Bounds {
    fn admit(&self, value: Num, variables: &[Num]) -> bool {
        if *self == Self::default() {
            return value != Num::ZERO;
        }
        self.at_least.is_none_or(|least| value >= least.get(variables))
            && self.at_most.is_none_or(|most| value <= most.get(variables))
            && self.is.is_none_or(|exact| value == exact.get(variables))
    }
}
