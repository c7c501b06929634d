//! Which buttons a game has, what it calls them, and which of them it uses.

use serde::{Deserialize, Serialize};

use super::{Ability, Action, Game, Stat, Term};
use crate::{Button, Buttons};

/// A button that a game adds to the built-in ones.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnButton {
    /// What rules, inputs files and stored keys call it.
    pub name: String,
    /// What players are shown.
    pub label: String,
    /// Empty leaves the choice to the screen.
    pub keys: Vec<String>,
}

impl Game {
    /// The built-in buttons, and then the game's own.
    pub fn all_buttons(&self) -> impl Iterator<Item = Button> + Clone + use<> {
        let count = Button::ALL.len() - Button::OWN.len() + self.buttons.len();
        Button::ALL.into_iter().take(count)
    }

    pub fn own_button(&self, button: Button) -> Option<&OwnButton> {
        self.buttons.get(Button::OWN.iter().position(|own| *own == button)?)
    }

    /// Empty for a button that this game doesn't have.
    pub fn button_name(&self, button: Button) -> &str {
        let own = || self.own_button(button).map_or("", |own| own.name.as_str());
        button.built_in_name().unwrap_or_else(own)
    }

    pub fn button_named(&self, name: &str) -> Option<Button> {
        self.all_buttons().find(|button| self.button_name(*button) == name)
    }

    /// The buttons that any rule watches.
    pub fn buttons_read_by_rules(&self) -> Buttons {
        let read = self.terms().flat_map(Term::buttons).copied();
        self.rules.iter().filter_map(|rule| rule.button).chain(read).collect()
    }

    /// The buttons that matter to a rule, or to an ability that anything has or can be granted.
    pub fn buttons_in_use(&self) -> Buttons {
        let granted = self.actions().filter_map(|action| action.access().grants);
        let had = self.objects.iter().flat_map(|object| object.abilities.iter().copied());
        let abilities = had.chain(granted).map(Ability::access);
        let steering = abilities.flat_map(|access| access.held.iter().chain(access.pressed));
        let aims = self.objects.iter().any(|object| object.weapon.is_aimed);
        let by_figures = [
            (Button::Up, aims || self.has_figure(Stat::DashDirections)),
            (Button::Jump, self.has_figure(Stat::AirJumps)),
        ];
        let by_figures = by_figures.into_iter().filter_map(|(button, is)| is.then_some(button));
        self.buttons_read_by_rules() | steering.copied().chain(by_figures).collect()
    }

    /// Whether any object gives a figure, or any rule modifies it.
    pub fn has_figure(&self, wanted: Stat) -> bool {
        self.objects.iter().any(|object| object.figure(wanted).is_some())
            || self.actions().any(|it| matches!(*it, Action::Modify { stat, .. } if stat == wanted))
    }
}
