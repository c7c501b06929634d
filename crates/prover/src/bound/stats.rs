//! The one character that stands for all, from what the ledger holds.

use sim::game::{Ability, Change, Collidable, Game, Level, Stat};

use super::ledger::{Actor, Ledger, Modifier};
use super::powers::{ENDLESS, LIMITLESS, Powers, Range};
use super::reach::Land;
use super::{Doubt, Sure};
use crate::geometry::real;

impl Ledger {
    /// The range of a player's stat under every modifier, in any order.
    fn stat(&self, stat: Stat, bases: impl Iterator<Item = Range>) -> Range {
        let widen = |a: Range, b: Range| [a[0].min(b[0]), a[1].max(b[1])];
        let mut base = bases.fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        base[1] *= match stat {
            Stat::Speed => 1.0 + self.creature_gain[0],
            Stat::JumpHeight => 1.0 + self.creature_gain[1],
            _ => 1.0,
        };
        let (mut plus, mut times) = ([0.0; 2], [1.0; 2]);
        for &Modifier { change, stacks, .. } in self.modifiers.values().filter(|it| it.stat == stat)
        {
            match change {
                Change::To(value) => base = widen(base, self.range(value)),
                Change::Plus(more) => {
                    let [least, most] = widen([0.0; 2], self.range(more));
                    let stacks = stacks.map_or(LIMITLESS, f64::from);
                    plus = [plus[0] + least * stacks, plus[1] + most * stacks];
                }
                Change::Times(factor) => {
                    let [least, most] = widen([1.0; 2], self.range(factor));
                    if least < 0.0 {
                        return [-LIMITLESS, LIMITLESS];
                    }
                    let stacked = |factor: f64, limit: f64| match stacks {
                        Some(stacks) => (0..stacks).map(|_| factor).product(),
                        None if factor == 1.0 => 1.0,
                        None => limit,
                    };
                    times[0] *= stacked(least, 0.0);
                    times[1] = (times[1] * stacked(most, LIMITLESS)).min(LIMITLESS);
                }
            }
        }
        // What is added may come before the factors or after them, so each term has its own worst.
        let least = base[0] * times[usize::from(base[0] < 0.0)] + plus[0] * times[1];
        let most = (base[1].max(0.0) + plus[1]) * times[1];
        [least, most.min(LIMITLESS)]
    }

    pub(super) fn jump_height(&self, game: &Game) -> f64 {
        self.stat(
            Stat::JumpHeight,
            self.characters.iter().map(|it| self.range(game[*it].jump_height)),
        )[1]
    }

    pub(super) fn powers(&self, game: &Game, level: &Level, land: &Land) -> Sure<Powers> {
        let characters = || self.characters.iter().map(|object| &game[*object]);
        // Players who are solid can stand on each other and carry things about.
        if self.characters.is_empty() || characters().any(|it| it.collidable != Collidable::No) {
            return Err(Doubt);
        }
        let can = |ability| {
            self.granted.contains(&ability)
                || characters().any(|it| it.abilities.contains(&ability))
        };
        let scale = self.stat(Stat::Size, [[1.0; 2]].into_iter());
        let side = |axis: usize| {
            let sides = || self.sizes.iter().map(|size| size[axis]);
            [sides().fold(ENDLESS, f64::min) * scale[0], sides().fold(0.0, f64::max) * scale[1]]
        };
        let weight = self.stat(Stat::Gravity, characters().map(|it| self.range(it.gravity)));
        let (pull, max_fall) = (self.range(level.gravity), self.range(level.max_fall));
        let lightest =
            if weight[0] > 0.0 && pull[0] > 0.0 { weight[0] * pull[0] - 0.25 } else { 0.0 };
        let largest = |range: Range| range[0].abs().max(range[1].abs());
        let jumps = [Ability::Jump, Ability::DoubleJump, Ability::WallJump].into_iter().any(can);
        let jump = if jumps { self.jump_height(game) } else { 0.0 };
        let is_off_grid = |actor: &&Actor| {
            let is_ceiling = game[actor.object].collidable == Collidable::Yes;
            is_ceiling && actor.fixed_area().is_some_and(|area| area.bottom % land.cell != 0.0)
        };
        let throws = self.actors.iter().filter_map(|actor| actor.throw).chain(self.throw_anywhere);
        // What is taken control of may be in the middle of a hop.
        let throws = throws.chain(self.controlled.map(|_| self.jump_height(game)));
        let powers = Powers {
            width: side(0),
            height: side(1),
            speed: self.stat(Stat::Speed, characters().map(|it| self.range(it.speed)))[1],
            jump,
            gravity: [lightest, largest(weight) * largest(pull) + 0.25],
            least_max_fall: max_fall[0],
            most_max_fall: max_fall[1].max(0.0),
            coyote: characters().map(|it| real(it.feel.coyote_time)).fold(0.0, f64::max),
            corner: characters().map(|it| real(it.feel.corner_correction)).fold(0.0, f64::max),
            corners: [1.0 / land.cell, self.actors.iter().filter(is_off_grid).count() as f64],
            shove: self.shove.min(LIMITLESS),
            strongest: throws.fold(jump, f64::max),
            climbs: can(Ability::Climb) && !land.ladders.is_empty(),
            double_jumps: can(Ability::DoubleJump),
            wall_jumps: can(Ability::WallJump),
            dashes: can(Ability::Dash),
            outlives_pits: self.becomes,
        };
        powers.checked()
    }
}
