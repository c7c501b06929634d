//! Whether a condition holds.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::game::{Bounds, Condition, GroupId, Target};
use crate::tables::{Flags, NONE, RuleContext};
use crate::tick::{Tick, WorldRef};
use crate::{Num, physics};

const HUNDRED: Num = Num::whole(100);

impl Tick<'_> {
    pub(super) fn test(&mut self, condition: &Condition, context: RuleContext) -> bool {
        let mut chance = self.state.chance.clone();
        let holds = self.read().holds(condition, context, &mut chance);
        self.state.chance = chance;
        holds
    }
}

impl<'a> WorldRef<'a> {
    pub(super) fn holds(
        self,
        condition: &Condition,
        context: RuleContext,
        chance: &mut Pcg32,
    ) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, context, chance)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, context, chance)),
            Condition::Not(part) => !self.holds(part, context, chance),
            Condition::Progress(percent) => {
                let width = self.engine.terrain(self.header.level).width;
                let line = self.value(*percent) * Num::whole(width.into());
                let centre =
                    |thing: u32| Num::whole(self.bodies[thing as usize].area.centre()[0].into());
                self.any(Target::Player, context, |thing| centre(thing) * HUNDRED >= line)
            }
            Condition::Health { at_most, of } => self.any(*of, context, |thing| {
                self.lives[thing as usize].health * HUNDRED
                    <= self.value(*at_most) * self.max_health(thing)
            }),
            Condition::Object { group, of } => {
                self.any(*of, context, |thing| self.is_in(thing, *group))
            }
            Condition::Time(seconds) => {
                self.header.level_ticks >= physics::ticks(self.value(*seconds))
            }
            Condition::Variable(id, bounds) => self.is_within(self.variables[id.index()], bounds),
            Condition::Count(group, bounds) => {
                self.is_within(Num::whole(self.group_counts[group.index()].alive.into()), bounds)
            }
            Condition::Gone(group) => {
                let tally = self.group_counts[group.index()];
                tally.was_seen != 0 && tally.alive == 0
            }
            Condition::Chance(percent) => {
                let roll = (i64::from(chance.next_u32()) * HUNDRED.millionths()) >> 32;
                Num::from_millionths(roll) < self.value(*percent)
            }
            Condition::Answered { dialog, response } => self.answers[dialog.index()] == *response,
        }
    }

    /// In a rule that involves no player, `player` is each of them.
    fn any(self, target: Target, context: RuleContext, test: impl Fn(u32) -> bool) -> bool {
        let one = match target {
            Target::Own => context.own,
            Target::Other => context.other,
            Target::Player if context.player == NONE => return self.characters().any(test),
            Target::Player => self.players[context.player as usize].thing,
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
            .take(self.group_counts[group.index()].alive as usize)
    }

    fn is_within(self, value: Num, bounds: &Bounds) -> bool {
        if *bounds == Bounds::default() {
            return value != Num::ZERO;
        }
        bounds.at_least.is_none_or(|least| value >= self.value(least))
            && bounds.at_most.is_none_or(|most| value <= self.value(most))
            && bounds.is.is_none_or(|exact| value == self.value(exact))
    }
}
