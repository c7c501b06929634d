//! Tells the players which keys to press.

use sim::Button;
use sim::game::Ability;

use super::{Mode, Stage};
use crate::input::{Control, Scheme, is_pad, key_label};
use crate::run::PlayerQueries;

/// How long the keys show as a level begins, and when a character gains the use of one.
const HINT_TICKS: u32 = 8 * 60;

type Hints = Vec<(String, String)>;

impl Stage {
    pub(super) fn status(&self) -> String {
        let status = match (self.mode, self.options.scheme) {
            _ if self.notice.1 > 0 => &self.notice.0,
            _ if self.playback.is_some() => "Replay",
            // A web page has one scheme, and a button for the menu.
            (_, Scheme::Held) if !self.options.can_quit => "",
            (Mode::Playing, Scheme::Sticky) => "Sticky keys · Esc menu",
            (Mode::Playing, Scheme::Held) => "Held keys · Esc menu",
            (_, Scheme::Sticky) => "Sticky keys",
            (_, Scheme::Held) => "Held keys",
        };
        status.to_owned()
    }

    pub(super) fn hints(&self) -> Vec<Hints> {
        let fixed = |hints: &[(&str, &str)]| {
            vec![hints.iter().map(|&(keys, what)| (keys.to_owned(), what.to_owned())).collect()]
        };
        let players = || self.world().seats().map(|player| self.keys_of(player));
        match self.mode {
            Mode::Keys { waiting_for: Some(_), .. } => fixed(&[("Esc", "keep the old key")]),
            Mode::Keys { .. } => fixed(&[("↑↓", "choose"), ("Enter", "change"), ("Esc", "back")]),
            Mode::Playing if self.playback.is_some() => Vec::new(),
            Mode::Playing if !self.is_asking() && self.hint_age >= HINT_TICKS => Vec::new(),
            Mode::Playing if !self.is_asking() => players().collect(),
            Mode::Paused => players().collect(),
            _ => fixed(&[("↑↓", "choose"), ("Enter", "confirm")]),
        }
    }

    /// A bit for each player and each ability that the hints tell of.
    pub(super) fn ability_bits(&self) -> u32 {
        let world = self.world();
        let ability_bits = world.seats().flat_map(|player| {
            [Ability::Shoot, Ability::Dash, Ability::DoubleJump, Ability::WallJump]
                .map(|ability| world.can(player, ability))
        });
        ability_bits.fold(0, |bits, has| bits << 1 | u32::from(has))
    }

    /// The keys that a player's character has a use for, the most needed first.
    fn keys_of(&self, player: u8) -> Hints {
        let world = self.world();
        let can = |ability| world.can(player, ability);
        let is_sticky = self.options.scheme == Scheme::Sticky;
        let button = Control::Button;
        let jump = match (can(Ability::DoubleJump), can(Ability::WallJump)) {
            (false, false) => "jump",
            (true, false) => "double jump",
            (false, true) => "wall jump",
            (true, true) => "double and wall jump",
        };
        let wanted: [(&[Control], &str, bool); 8] = [
            (&[button(Button::Left), button(Button::Right)], "run", true),
            (&[button(Button::Down)], "stop", is_sticky),
            (&[button(Button::Jump)], jump, can(Ability::Jump)),
            (&[Control::Hop], "hop", is_sticky && can(Ability::Jump)),
            (&[button(Button::Shoot)], "shoot", can(Ability::Shoot)),
            (&[button(Button::Dash)], "dash", can(Ability::Dash)),
            (&[button(Button::Switch)], "switch", world.can_switch(player)),
            (&[button(Button::Up)], "climb", can(Ability::Climb)),
        ];
        let mut hints = Hints::new();
        if world.player_count() > 1 {
            hints.push((format!("P{}", player + 1), String::new()));
        }
        for (controls, what, _) in wanted.into_iter().filter(|(.., is_wanted)| *is_wanted) {
            let first_key = |control: &Control| {
                self.bindings
                    .keys(self.keyboard_of(player), player, *control)
                    .find(|key| !is_pad(key))
                    .map(key_label)
            };
            if let Some(keys) = controls.iter().map(first_key).collect::<Option<Vec<_>>>() {
                hints.push((keys.join(" "), what.to_owned()));
            }
        }
        hints
    }
}
