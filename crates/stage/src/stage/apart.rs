//! Players on devices of their own: far-off keyboards and touch screens.

use sim::Button;
use sim::game::Ability;

use super::{Mode, Stage};
use crate::input::{Control, Device};
use crate::run::Players;

impl Stage {
    /// Whether each player has a keyboard of their own, and so which keys they are told to press.
    pub fn set_apart(&mut self, is_apart: bool) {
        self.is_apart = is_apart;
    }

    pub(super) fn keyboard_of(&self, player: u8) -> Device {
        if self.is_apart { Device::Of(player) } else { Device::Keyboard }
    }

    /// Whose answer the dialog on show is waiting for.
    pub fn asked_player(&self) -> Option<u8> {
        self.world().prompt().filter(|_| self.mode == Mode::Playing).map(|prompt| prompt.player)
    }

    /// The buttons that a player has a use for now, each with a key of their own device.
    pub fn touch_keys(&self, player: u8) -> Vec<(Button, String)> {
        let world = self.world();
        if self.mode != Mode::Playing || self.playback.is_some() || world.prompt().is_some() {
            return Vec::new();
        }
        let can = |ability| world.played(player).is_some_and(|thing| thing.can(ability));
        let is_useful = |button: &Button| match button {
            _ if self.game.rules.iter().any(|rule| rule.button == Some(*button)) => true,
            Button::Shoot => can(Ability::Shoot),
            Button::Dash => can(Ability::Dash),
            Button::Switch => self.game.switching && world.party(player.into()).count() > 1,
            _ => true,
        };
        let with_key = |button| {
            let key = self.bindings.any_key(Device::Of(player), Control::Button(button))?;
            Some((button, key.to_owned()))
        };
        Button::ALL.into_iter().filter(is_useful).filter_map(with_key).collect()
    }
}
