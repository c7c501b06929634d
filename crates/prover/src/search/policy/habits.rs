//! What a try does with the moves that only some games have.
//!
//! No dice are thrown for a move that is lacking, so a game without any is searched no slower.

use sim::game::{Ability, Access};
use sim::{Button, Buttons, Thing, World};

use crate::dice::Dice;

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
        let hold = dice.pick(&[1, 1, 1, 3, 8, 18, 48, u32::MAX / 2]);
        Self { button, hold, rest: dice.pick(&[1, 1, 3, 8]) }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    runs: bool,
    /// It keeps jump held as it falls.
    pub(super) glides: bool,
    rhythms: [Option<Rhythm>; 2],
    strides: u32,
}

impl Habits {
    pub(super) fn random(
        world: &World,
        character: Thing<'_>,
        watched: &[Button],
        dice: &mut Dice,
    ) -> Self {
        let has = |is_it: fn(Access) -> bool| {
            Ability::ALL.into_iter().any(|it| character.can(it) && is_it(it.access()))
        };
        let mut rhythm = |percent| {
            let button = (!watched.is_empty()).then(|| worth_holding(world, watched))?;
            let buttons: Vec<Button> = button.iter().collect();
            (!buttons.is_empty() && dice.percent(percent))
                .then(|| Rhythm::random(dice.pick(&buttons), dice))
        };
        Self {
            rhythms: [rhythm(55), rhythm(20)],
            runs: has(|it| it.held.contains(&Button::Run)) && dice.percent(75),
            glides: has(|it| it.held == [Button::Jump] && it.pressed.is_empty())
                && dice.percent(70),
            strides: 0,
        }
    }

    /// The buttons for the next stride, given those that steer.
    pub(super) fn apply(&mut self, steering: Buttons) -> Buttons {
        let mut held = if self.runs { steering.with(Button::Run) } else { steering };
        for Rhythm { button, hold, rest } in self.rhythms.into_iter().flatten() {
            let is_down = self.strides % (hold + rest) < hold;
            held = if is_down { held.with(button) } else { held.without(button) };
        }
        self.strides += 1;
        held
    }
}

/// Steering holds left and right already, and a door that waits for up or down needs only a tap.
fn worth_holding(world: &World, watched: &[Button]) -> Buttons {
    let is_for_a_door = |button| world.game().rules.iter().any(|it| it.button == Some(button));
    let is_worth_it = |button: &Button| match button {
        Button::Left | Button::Right => false,
        Button::Up | Button::Down => !is_for_a_door(*button),
        _ => true,
    };
    Buttons::from_iter(watched.iter().copied()).iter().filter(is_worth_it).collect()
}
