//! Whether a condition holds.

use rand_core::Rng;

use super::expressions::Evaluator;
use crate::game::{Bounds, Condition, Expr, GroupId, Target};
use crate::tables::{Flags, NONE, RuleContext};
use crate::tick::{Tick, WorldRef};
use crate::{Num, physics};

const HUNDRED: Num = Num::whole(100);

impl Tick<'_> {
    #[inline]
    pub(super) fn test(&mut self, condition: &Condition, context: RuleContext) -> bool {
        self.evaluate(context, |evaluator| evaluator.holds(condition))
    }
}

impl Evaluator<'_> {
    pub(super) fn holds(&mut self, condition: &Condition) -> bool {
        let (world, context) = (self.world, self.context);
        match *condition {
            Condition::All(ref parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(ref parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Not(ref part) => !self.holds(part),
            Condition::Progress(percent) => {
                let width = world.engine.terrain(world.header.level).width;
                let line = self.value(percent) * Num::whole(width.into());
                let centre =
                    |thing: u32| Num::whole(world.bodies[thing as usize].area.centre()[0].into());
                world.any(Target::Player, context, |thing| centre(thing) * HUNDRED >= line)
            }
            Condition::Health { at_most, of } => {
                let at_most = self.value(at_most);
                world.any(of, context, |thing| {
                    world.lives[thing as usize].health * HUNDRED
                        <= at_most * world.max_health(thing)
                })
            }
            Condition::Object { group, of } => {
                world.any(of, context, |thing| world.is_in(thing, group))
            }
            Condition::Time(seconds) => {
                world.header.level_ticks >= physics::ticks(self.value(seconds))
            }
            Condition::Variable(id, ref bounds) => {
                self.is_within(world.variables[id.index()], bounds)
            }
            Condition::Formula(id, ref bounds) => {
                let value = self.value(Expr::Formula(id));
                self.is_within(value, bounds)
            }
            Condition::Count(group, ref bounds) => {
                self.is_within(Num::whole(world.group_counts[group.index()].alive.into()), bounds)
            }
            Condition::Gone(group) => {
                let tally = world.group_counts[group.index()];
                tally.was_seen != 0 && tally.alive == 0
            }
            Condition::Chance(percent) => {
                let roll = (i64::from(self.chance().next_u32()) * HUNDRED.millionths()) >> 32;
                Num::from_millionths(roll) < self.value(percent)
            }
            Condition::Answered { dialog, response } => world.answers[dialog.index()] == response,
        }
    }

    fn is_within(&mut self, value: Num, bounds: &Bounds) -> bool {
        if *bounds == Bounds::default() {
            return value != Num::ZERO;
        }
        bounds.at_least.is_none_or(|least| value >= self.value(least))
            && bounds.at_most.is_none_or(|most| value <= self.value(most))
            && bounds.is.is_none_or(|exact| value == self.value(exact))
    }
}

impl<'a> WorldRef<'a> {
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

    pub(super) fn is_in(self, thing: u32, group: GroupId) -> bool {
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
}
