//! What a key does, in play and in a panel.

use sim::Button;

use super::menus::MenuChoice;
use super::{Mode, Stage};
use crate::cue::Cue;
use crate::input::{Control, Device, Scheme, Stroke, is_pad};

/// A panel that the world opened ignores the game's own keys for this long, since the player was
/// likely pressing them for something else.
const SURPRISE_TICKS: u32 = 20;
/// How long a player may go on playing after the game has ended.
const LETTING_GO_TICKS: u32 = 60;

impl Stage {
    /// `key` is named as in a game's `controls`: `a`, `space`, `left`, `enter`, `escape`, `pad_a`.
    pub fn key(&mut self, device: Device, key: &str, stroke: Stroke) {
        if stroke == Stroke::Release {
            return self.controllers.release(device, Some(key));
        }
        self.has_gamepad |= is_pad(key);
        if self.steer_overlay(device, key, stroke) {
            return;
        }
        let meanings = self.bindings.meanings(device, key);
        let has_panel = self.mode != Mode::Playing || self.is_asking();
        let is_sticky = self.options.scheme == Scheme::Sticky && !is_pad(key);
        for &(player, control) in &meanings {
            // A direction that is held as a panel closes counts, but the jump that closed it doesn't.
            let is_direction = matches!(
                control,
                Control::Button(Button::Left | Button::Right | Button::Up | Button::Down)
            );
            match (is_sticky, has_panel) {
                (true, false) => self.controllers.stick(player, control),
                (false, _) if is_direction || !has_panel && stroke == Stroke::Press => {
                    self.controllers.press(player, control, device, key);
                }
                _ => {}
            }
        }
        let control = meanings.first().map(|(_, control)| *control);
        let is_free = |name| key == name && control.is_none();
        let pauses = ["escape", "pad_start", "p"].into_iter().any(is_free);
        let user = self.user_of(device);
        match self.mode {
            _ if self.shows_anothers_keys(user) && !pauses => {}
            Mode::Keys { waiting_for: Some(_), .. } if stroke == Stroke::Repeat => {}
            Mode::Keys { player, waiting_for: Some(control) }
                if !self.shows_anothers_keys(user) =>
            {
                self.rebind(player, control, key)
            }
            _ if stroke == Stroke::Repeat && pauses => {}
            _ if self.is_confirming_start && (pauses || key == "pad_b") => self.open(self.mode),
            Mode::Playing | Mode::Keys { .. } if pauses => self.open(Mode::Paused),
            Mode::Paused if pauses || key == "pad_b" => self.open(Mode::Playing),
            Mode::Playing if is_free("q") && self.options.can_quit => {
                self.open(Mode::Paused);
                self.selected = self.entries().len() - 1;
            }
            _ if is_free("q") && self.options.can_quit => self.cues.push(Cue::Quit),
            _ if has_panel && self.listens_to(device, control) => {
                self.steer_panel(user, key, control, stroke)
            }
            _ => {}
        }
    }

    /// Lets go of every key of a device that has lost the focus or gone away.
    pub fn release_all(&mut self, device: Device) {
        self.controllers.release(device, None);
        self.controllers.unstick(match device {
            Device::Keyboard => None,
            Device::Of(player) => Some(player),
        });
    }

    /// Opens the pause menu, unless a menu is open already.
    pub fn pause(&mut self) {
        if self.mode == Mode::Playing {
            self.open(Mode::Paused);
        }
    }

    /// The names of the keys that do something in play.
    pub fn bound_keys(&self, device: Device) -> Vec<String> {
        self.bindings.all_keys(device).map(String::from).collect()
    }

    /// Whether Ctrl is a button, and may be down in play. Then Ctrl and C must not quit.
    pub fn keeps_ctrl(&self, device: Device) -> bool {
        let is_in_play = match self.mode {
            Mode::Playing => self.playback.is_none(),
            Mode::Over => self.panel_age < LETTING_GO_TICKS,
            Mode::Title | Mode::Paused | Mode::Keys { .. } => false,
        };
        is_in_play && self.bindings.all_keys(device).any(|key| key == "ctrl")
    }

    /// Whether the keyboard reports Shift, Ctrl and Alt as keys.
    pub fn set_has_modifiers(&mut self, has_modifiers: bool) {
        if std::mem::replace(&mut self.has_modifiers, has_modifiers) != has_modifiers {
            self.bind_keys();
        }
    }

    pub fn set_scheme(&mut self, scheme: Scheme) {
        if self.options.scheme != scheme {
            self.options.scheme = scheme;
            self.release_all(Device::Keyboard);
            self.bind_keys();
            self.selected = self.selected.min(self.entries().len().saturating_sub(1));
        }
    }

    pub(super) fn is_in_scheme(&self, control: Control) -> bool {
        self.options.scheme == Scheme::Sticky || matches!(control, Control::Button(_))
    }

    fn listens_to(&self, device: Device, control: Option<Control>) -> bool {
        let is_surprise =
            matches!(self.mode, Mode::Playing | Mode::Over) && self.panel_age < SURPRISE_TICKS;
        let owner = self.asked_player();
        // The first player can always answer, so that one who has left holds nobody up.
        let is_anothers =
            matches!((device, owner), (Device::Of(player @ 1..), Some(owner)) if player != owner);
        !(is_anothers || is_surprise && control.is_some())
    }

    fn steer_panel(&mut self, user: u8, key: &str, control: Option<Control>, stroke: Stroke) {
        let button = match (key, control) {
            ("up" | "pad_up", _) => Button::Up,
            ("down" | "pad_down", _) => Button::Down,
            ("left" | "pad_left", _) => Button::Left,
            ("right" | "pad_right", _) => Button::Right,
            ("enter" | "space" | "pad_a" | "pad_start", _) | (_, Some(Control::Hop)) => {
                Button::Jump
            }
            (_, Some(Control::Button(button))) => button,
            _ => return self.answer_by_number(key),
        };
        let was_typing = stroke == Stroke::Press && self.finish_typing();
        match button {
            Button::Jump if was_typing => {}
            Button::Up | Button::Down => self.move_selection(button == Button::Down),
            Button::Left | Button::Right => {
                self.adjust_for(user, self.selected, button == Button::Right)
            }
            Button::Jump if stroke == Stroke::Press => self.choose_for(user, self.selected),
            _ => {}
        }
    }

    fn answer_by_number(&mut self, key: &str) {
        if let Ok(number @ 1..=9) = key.parse::<usize>()
            && matches!(self.entries().first(), Some((_, MenuChoice::Answer(_))))
        {
            self.choose(number - 1);
        }
    }

    /// What can't be chosen can still be selected, so that a long list can be read to its end.
    fn move_selection(&mut self, is_downward: bool) {
        let count = self.entries().len().max(1);
        self.selected = (self.selected + if is_downward { 1 } else { count - 1 }) % count;
        self.sound("blip");
    }
}
