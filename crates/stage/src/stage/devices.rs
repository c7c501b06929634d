//! Players on devices of their own: far-off keyboards and touch screens.

use sim::game::MAX_PLAYERS;
use sim::{Button, Buttons, Num};

use super::restart::Restart;
use super::{Mode, Stage};
use crate::input::{Control, Device};
use crate::run::PlayerQueries;
use crate::translation::Translator;
use crate::ui::TouchButton;

/// How long an absent player's character waits for them, which is time enough to reload a page.
const WAITING_TICKS: u64 = 5 * 60;
/// It hurries after the others once it is this fraction of the view behind.
const LEASH_DIVISOR: i64 = 4;

impl Stage {
    /// Whether each player has a keyboard of their own, and so which keys they are told to press.
    pub fn set_own_keyboards(&mut self, has_own_keyboards: bool) {
        self.has_own_keyboards = has_own_keyboards;
        self.bind_keys();
    }

    /// Makes room for a player who has come: at once on the title screen, or else from the next
    /// time that a level is started over.
    pub fn make_room_for(&mut self, player: u8) {
        if (self.wanted_players()..self.most_players()).contains(&player) && self.playback.is_none()
        {
            self.options.start.players = Some(player + 1);
            if self.mode == Mode::Title {
                self.restart(Restart::NewGame);
            }
        }
    }

    /// An author invites more players by giving them keys.
    pub fn most_players(&self) -> u8 {
        self.game.players.max(self.game.controls.len().min(MAX_PLAYERS) as u8)
    }

    pub(super) fn wanted_players(&self) -> u8 {
        self.options.start.players.unwrap_or(self.world().player_count() as u8)
    }

    /// Whether a player has turned the sound off at their own device.
    pub fn is_muted_for(&self, player: u8) -> bool {
        self.muted[if self.has_own_keyboards { player.into() } else { 0 }]
    }

    pub(super) fn is_heard(&self) -> bool {
        self.world().seats().any(|player| !self.is_muted_for(player))
    }

    /// Whose keys and sound a device's choices in a menu are about.
    pub(super) fn user_of(&self, device: Device) -> u8 {
        match device {
            Device::Of(player) if self.has_own_keyboards => player,
            _ => 0,
        }
    }

    /// Whether the panel on show has the keys of somebody who is at another keyboard.
    pub(super) fn shows_anothers_keys(&self, user: u8) -> bool {
        self.has_own_keyboards && matches!(self.mode, Mode::Keys { player, .. } if player != user)
    }

    /// Whether a player has gone from their own device.
    pub fn set_away(&mut self, player: u8, is_away: bool) {
        let since = &mut self.away_since[usize::from(player)];
        *since = is_away.then(|| since.unwrap_or(self.clock));
    }

    /// The view keeps every character in it, so one that stood still would hold the rest back.
    /// Once it has fallen behind, it goes towards a player who is present and copies their moves.
    pub(super) fn steer_absent_players(&self, buttons: &mut [Buttons; MAX_PLAYERS]) {
        let world = self.world();
        let characters = || {
            world.seats().filter_map(|seat| Some((usize::from(seat), world.played(seat)?.rect().x)))
        };
        let Some((guide, goal)) = characters().find(|(seat, _)| self.away_since[*seat].is_none())
        else {
            return;
        };
        let leash = self.game.view.width * Num::ratio(1, LEASH_DIVISOR);
        for (seat, x) in characters() {
            let is_given_up =
                self.away_since[seat].is_some_and(|since| self.clock >= since + WAITING_TICKS);
            if is_given_up && (x + leash < goal || goal + leash < x) {
                let is_copied = |button: &Button| {
                    !matches!(button, Button::Left | Button::Right) && buttons[guide].has(*button)
                };
                let towards = if x < goal { Button::Right } else { Button::Left };
                buttons[seat] =
                    Button::ALL.into_iter().filter(is_copied).chain([towards]).collect();
            }
        }
    }

    pub fn keyboard_of(&self, player: u8) -> Device {
        if self.has_own_keyboards { Device::Of(player) } else { Device::Keyboard }
    }

    /// Whose answer the dialog on show is waiting for.
    pub fn asked_player(&self) -> Option<u8> {
        self.world().prompt().filter(|_| self.mode == Mode::Playing).map(|prompt| prompt.player)
    }

    /// The buttons that a player has a use for now.
    pub fn touch_buttons(&self, player: u8) -> Vec<TouchButton> {
        if self.mode != Mode::Playing || self.playback.is_some() || self.world().prompt().is_some()
        {
            return Vec::new();
        }
        // The cross and Jump are always there.
        let is_shown =
            |button: &Button| *button <= Button::Jump || self.has_use_for(player, *button);
        let with_key = |button| {
            let control = Control::Button(button);
            let key = self.bindings.any_key(Device::Of(player), control)?.to_owned();
            let mut label = control.label(&self.game);
            Translator(&self.game.interface.words).label(&mut label, &self.game);
            Some(TouchButton { button, label, key })
        };
        self.game.all_buttons().filter(is_shown).filter_map(with_key).collect()
    }
}
