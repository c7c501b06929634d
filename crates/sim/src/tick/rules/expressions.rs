//! Working out an expression.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::nearest::NearestIndex;
use crate::game::{Binary, Expr, FormulaId, Property, Target, Term};
use crate::physics::TICKS_PER_SECOND;
use crate::tables::{Flags, NONE, RuleContext};
use crate::tick::{Tick, WorldRef};
use crate::{Buttons, Num, units};

/// Works out expressions and conditions for those who take part in one rule.
pub(super) struct Evaluator<'a> {
    pub(super) world: WorldRef<'a>,
    pub(super) context: RuleContext,
    /// A copy of the generator, once anything has been rolled.
    rolled: Option<Pcg32>,
    nearest: &'a mut NearestIndex,
}

impl Tick<'_> {
    /// An amount of a rule.
    #[inline]
    pub(crate) fn amount(&mut self, expr: Expr, context: RuleContext) -> Num {
        match expr {
            Expr::Fixed(value) => value,
            Expr::Variable(_) | Expr::Formula(_) => self.evaluate(context, |it| it.value(expr)),
        }
    }

    /// The one thing that a `WHO` stands for, or `NONE`.
    pub(crate) fn who(&mut self, who: Target, context: RuleContext) -> u32 {
        self.evaluate(context, |it| it.who(who))
    }

    #[inline(always)]
    pub(super) fn evaluate<T>(
        &mut self,
        context: RuleContext,
        ask: impl FnOnce(&mut Evaluator) -> T,
    ) -> T {
        let world = WorldRef { engine: self.engine, state: self.state };
        let mut evaluator = Evaluator::new(world, context, &mut self.scratch.rules.nearest);
        let answer = ask(&mut evaluator);
        if let Some(chance) = evaluator.rolled {
            self.state.chance = chance;
        }
        answer
    }
}

impl WorldRef<'_> {
    /// A figure of a thing's own, or with `NONE` of the level's.
    #[inline]
    pub(crate) fn figure(self, expr: Expr, thing: u32) -> Num {
        match expr {
            Expr::Fixed(value) => value,
            Expr::Variable(id) => self.variables[id.index()],
            Expr::Formula(id) => self.formula(id, self.context(thing, NONE)),
        }
    }

    /// What is rolled here leaves the world's generator as it is.
    #[inline(never)]
    pub(crate) fn formula(self, id: FormulaId, context: RuleContext) -> Num {
        Evaluator::new(self, context, &mut NearestIndex::default()).value(Expr::Formula(id))
    }
}

impl<'a> Evaluator<'a> {
    #[inline(always)]
    pub(super) fn new(
        world: WorldRef<'a>,
        context: RuleContext,
        nearest: &'a mut NearestIndex,
    ) -> Self {
        Self { world, context, rolled: None, nearest }
    }

    #[inline]
    pub(super) fn value(&mut self, expr: Expr) -> Num {
        match expr {
            Expr::Fixed(value) => value,
            Expr::Variable(id) => self.world.variables[id.index()],
            Expr::Formula(id) => self.term(&self.world.engine.game[id].term),
        }
    }

    pub(super) fn chance(&mut self) -> &mut Pcg32 {
        self.rolled.get_or_insert_with(|| self.world.chance.clone())
    }

    /// Most terms are one of these few, and need no call.
    #[inline(always)]
    fn operand(&mut self, term: &Term) -> Num {
        if let Term::Number(value) = term {
            *value
        } else if let Term::Of(Target::Own, property) = term {
            self.world.property(self.context.own, *property)
        } else {
            self.term(term)
        }
    }

    pub(super) fn term(&mut self, term: &Term) -> Num {
        let Term::Binary(operator, operands) = term else { return self.other_term(term) };
        let left = self.operand(&operands[0]);
        if *operator == Binary::And && left == Num::ZERO {
            Num::ZERO
        } else if *operator == Binary::Or && left != Num::ZERO {
            Num::ONE
        } else {
            operator.apply(left, self.operand(&operands[1]))
        }
    }

    #[inline(never)]
    fn other_term(&mut self, term: &Term) -> Num {
        let world = self.world;
        let seconds = |ticks: u32| Num::ratio(ticks.into(), TICKS_PER_SECOND.into());
        match *term {
            Term::Number(value) => value,
            Term::Variable(id) => world.variables[id.index()],
            Term::Of(who, property) => world.property(self.who(who), property),
            Term::InState(who, state) => {
                let body = world.bodies.get(self.who(who) as usize);
                body.is_some_and(|body| world.engine.object(body).state == Some(state)).into()
            }
            Term::Held(button) => self.held().has(button).into(),
            Term::Input([less, more]) => Num::whole(self.held().axis(less, more).into()),
            Term::Time => seconds(world.header.level_ticks),
            Term::TotalTime => seconds(world.header.total_ticks),
            Term::Count(group) => Num::whole(world.group_counts[group.index()].alive.into()),
            Term::Can(ability) => {
                let character = self.who(Target::Player);
                (character != NONE && world.can(character, ability)).into()
            }
            // Nobody is near nobody.
            Term::Distance(ends) => self.way(ends).map_or(Num::MAX, |[dx, dy]| {
                Num::ratio(units::hypotenuse(dx, dy), units::PIXEL.into())
            }),
            Term::Angle(ends) => self.way(ends).map_or(Num::ZERO, Num::angle_of),
            Term::Random(ref ends) => {
                let [a, b] = [self.term(&ends[0]), self.term(&ends[1])].map(Num::round);
                let roll = u128::from(self.chance().next_u64()) * u128::from(a.abs_diff(b) + 1);
                Num::whole(a.min(b) + (roll >> 64) as i64)
            }
            Term::Unary(operator, ref operand) => operator.apply(self.operand(operand)),
            Term::Binary(..) => self.term(term),
        }
    }

    fn who(&mut self, who: Target) -> u32 {
        match who {
            Target::Own => self.context.own,
            Target::Other => self.context.other,
            Target::Player => {
                // In the tick of its death, a lone character is still the one that is meant.
                let in_play = self.world.players.iter().map(|player| player.thing);
                let player = self.world.player_for(self.context);
                player.map_or(in_play.fold(NONE, u32::min), |it| {
                    self.world.players[it as usize].thing
                })
            }
            Target::Group(group) => self.world.nearest(group, self.context.own, self.nearest),
        }
    }

    fn held(&self) -> Buttons {
        let player = self.world.player_for(self.context);
        player.map_or(Buttons::NONE, |player| self.world.players[player as usize].held)
    }

    /// From the first one's centre to the second's. With either missing, there is none.
    fn way(&mut self, [from, to]: [Target; 2]) -> Option<[i64; 2]> {
        let (from, to) = (self.who(from), self.who(to));
        (from != NONE && to != NONE).then(|| self.world.way_between(from, to))
    }
}

impl WorldRef<'_> {
    pub(crate) fn way_between(self, from: u32, to: u32) -> [i64; 2] {
        let [from, to] = [from, to].map(|thing| self.bodies[thing as usize].area.centre());
        [0, 1].map(|axis| i64::from(to[axis] - from[axis]))
    }

    #[inline(always)]
    pub(crate) fn property(self, thing: u32, property: Property) -> Num {
        let Some(body) = self.bodies.get(thing as usize) else { return Num::ZERO };
        match property {
            Property::X => units::pixels(body.area.left),
            Property::Y => units::pixels(body.area.top),
            Property::Vx => units::pixels(body.vx),
            Property::Vy => units::pixels(body.vy),
            Property::Width => units::pixels(body.area.width()),
            Property::Height => units::pixels(body.area.height()),
            Property::Health => self.lives[thing as usize].health,
            Property::MaxHealth => self.max_health(thing),
            Property::Grounded => body.is(Flags::GROUNDED).into(),
            Property::Swimming => self.is_swimming(thing).into(),
            Property::Climbing => body.is(Flags::CLIMBING).into(),
            Property::Dashing => self.is_dashing(thing).into(),
            Property::Dashes => Num::whole(self.dashes_left(thing).into()),
            Property::Facing => Num::whole(body.heading().into()),
            Property::Wall => Num::whole(self.pressed_wall(thing).into()),
            Property::State => {
                Num::whole(self.engine.object(body).state.map_or(0, |it| i64::from(it.0) + 1))
            }
            Property::Own(variable) => self.own_variable(thing, variable),
        }
    }
}
