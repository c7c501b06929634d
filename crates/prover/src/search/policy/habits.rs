//! What a try does with the moves that only some games have.
//!
//! No dice are thrown for a move that is lacking, so a game without any is searched no slower.

use sim::game::{Ability, Game, Stat, Term};
use sim::{Button, Buttons, Num, Thing};

use crate::dice::Dice;

/// More strides than any try has.
const FOR_GOOD: u32 = u32::MAX / 2;

/// Holds a button for some strides, lets go of it for some, and begins again.
#[derive(Clone, Copy)]
struct Rhythm {
    button: Button,
    hold: u32,
    rest: u32,
}

impl Rhythm {
    /// From a tap to three seconds, or for good.
    fn random(button: Button, dice: &mut Dice) -> Self {
        let hold = dice.pick(&[1, 1, 1, 3, 8, 18, 48, FOR_GOOD]);
        Self { button, hold, rest: dice.pick(&[1, 1, 3, 8]) }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    runs: bool,
    /// It keeps jump held as it falls.
    pub(super) glides: bool,
    dashes_any_way: bool,
    /// Held with shoot.
    aim: Option<Button>,
    rhythms: [Option<Rhythm>; 2],
    strides: u32,
}

impl Habits {
    pub(super) fn random(
        game: &Game,
        character: Thing<'_>,
        rule_buttons: &[Button],
        dice: &mut Dice,
    ) -> Self {
        let buttons: Vec<Button> = worth_a_rhythm(game, character, rule_buttons).iter().collect();
        let rhythms = [55, 20].map(|percent| {
            (!buttons.is_empty() && dice.percent(percent))
                .then(|| Rhythm::random(dice.pick(&buttons), dice))
        });
        let aims = game[character.object()].weapon.is_aimed && dice.percent(65);
        Self {
            runs: character.can(Ability::Run) && dice.percent(75),
            glides: character.can(Ability::Glide) && dice.percent(70),
            dashes_any_way: character.stat(Stat::DashDirections) > Num::whole(2),
            aim: aims.then(|| dice.pick(&[Button::Up, Button::Down])),
            rhythms,
            strides: 0,
        }
    }

    /// The buttons for the next stride, given those that steer.
    pub(super) fn apply(&mut self, steering: Buttons, dice: &mut Dice) -> Buttons {
        let mut held = if self.runs { steering.with(Button::Run) } else { steering };
        for Rhythm { button, hold, rest } in self.rhythms.into_iter().flatten() {
            let is_down = self.strides % (hold + rest) < hold;
            held = if is_down { held.with(button) } else { held.without(button) };
        }
        self.strides += 1;
        if self.dashes_any_way && held.has(Button::Dash) && dice.percent(65) {
            if dice.percent(35) {
                held = held.without(Button::Left).without(Button::Right);
            }
            return held.with(if dice.percent(80) { Button::Up } else { Button::Down });
        }
        self.aim.filter(|_| held.has(Button::Shoot)).map_or(held, |aim| held.with(aim))
    }

    /// Whether a first long hold has yet to end, and so to show what it does.
    pub(super) fn is_charging(&self) -> bool {
        let is_unfinished =
            |it: &Rhythm| (2..FOR_GOOD).contains(&it.hold) && self.strides <= it.hold;
        self.rhythms.iter().flatten().any(is_unfinished)
    }
}

fn worth_a_rhythm(game: &Game, character: Thing<'_>, rule_buttons: &[Button]) -> Buttons {
    let object = &game[character.object()];
    let read = game.terms().flat_map(Term::buttons).copied();
    let own = object.on_button.iter().filter_map(|rule| game[*rule].button);
    // A door that waits for a direction needs only a tap.
    let touching = rule_buttons.iter().copied().filter(|button| *button >= Button::Jump);
    let strikes = object.weapon.is_melee.then_some(Button::Shoot);
    let all: Buttons = read.chain(own).chain(touching).chain(strikes).collect();
    // Steering holds these already.
    all.without(Button::Left).without(Button::Right)
}
