//! The players' own choices of keys.

use sim::Button;

use super::{Mode, Stage};
use crate::input::{Bindings, ChosenKey, Control, Device, Scheme, is_pad, key_label};

impl Stage {
    pub(super) fn bind_keys(&mut self) {
        let players = self.world().player_count() as u8;
        // What the host chose for a friend at the same keyboard is no guest's choice.
        let hosts = self.options.progress.keys.iter().filter(|it| !self.is_guest(it.player));
        let guests = self.guest_keys.iter().filter(|it| self.is_guest(it.player));
        let chosen: Vec<_> = hosts.chain(guests).cloned().collect();
        let (scheme, has_modifiers) = (self.options.scheme, self.has_modifiers);
        self.bindings = Bindings::new(&self.game, players, &chosen, scheme, has_modifiers);
        self.watched_buttons = self.game.buttons_read_by_rules();
        if scheme == Scheme::Held || !self.bindings.controls.contains(&Control::Button(Button::Run))
        {
            self.controllers.turn_run_off();
        }
    }

    /// `number` is from 1.
    fn is_guest(&self, number: u8) -> bool {
        self.has_own_keyboards && number > 1
    }

    /// A guest's choices last as long as the stage, and never reach the host's progress.
    fn change_keys(&mut self, player: u8, change: impl FnOnce(&mut Vec<ChosenKey>)) {
        if self.is_guest(player + 1) {
            change(&mut self.guest_keys);
        } else {
            change(&mut self.options.progress.keys);
            self.remember();
        }
        self.bind_keys();
    }

    pub(super) fn reset_keys(&mut self, player: u8) {
        self.key_news.clear();
        self.change_keys(player, |keys| keys.retain(|chosen| chosen.player != player + 1));
    }

    /// A control that this leaves without a key gets the old one in exchange.
    pub(super) fn rebind(&mut self, player: u8, control: Control, key: &str) {
        self.mode = Mode::Keys { player, waiting_for: None };
        self.key_news.clear();
        if matches!(key, "escape" | "pad_start") {
            return;
        }
        let device = if is_pad(key) { Device::Of(player) } else { self.keyboard_of(player) };
        let first_key = |stage: &Self, player, control| {
            let mut keys = stage.bindings.keys(device, player, control);
            keys.find(|other| is_pad(other) == is_pad(key)).map(String::from)
        };
        let mut spare = first_key(self, player, control).filter(|old| old != key);
        let losers = self.bindings.meanings(device, key);
        self.choose_key(device, player, control, key);
        for (loser, lost) in losers {
            // With held keys, hop is only one more key for jumping.
            let is_jump = lost == Control::Hop && !self.is_in_scheme(lost);
            let lost = if is_jump { Control::Button(Button::Jump) } else { lost };
            if (loser, lost) == (player, control) || !self.is_in_scheme(lost) {
                continue;
            }
            if first_key(self, loser, lost).is_none()
                && let Some(spare) = spare.take()
            {
                self.choose_key(device, loser, lost, &spare);
            }
            let whose =
                if loser == player { String::new() } else { format!("player {}'s ", loser + 1) };
            let now = first_key(self, loser, lost).map_or("no key".into(), |key| key_label(&key));
            let (key, lost) = (key_label(key), lost.label(&self.game));
            self.key_news.push(format!("{key} is taken from {whose}{lost}, which now has {now}."));
        }
    }

    fn choose_key(&mut self, device: Device, player: u8, control: Control, key: &str) {
        let control = control.name(&self.game).into();
        let new = ChosenKey { player: player + 1, control, key: key.into() };
        self.change_keys(player, |keys| {
            keys.retain(|old| {
                let is_own = old.player == new.player;
                let is_replaced =
                    is_own && old.control == new.control && is_pad(&old.key) == is_pad(key);
                !(is_replaced || old.key == key && (is_own || device == Device::Keyboard))
            });
            keys.push(new);
        });
    }
}
