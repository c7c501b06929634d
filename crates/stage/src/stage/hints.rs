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
            _ if self.overlay.is_some() => "",
            _ if !self.game.interface.shows_hints && self.mode != Mode::Paused => {
                &self.runners().trim_end_matches(" · ").to_owned()
            }
            (Mode::Playing, Scheme::Sticky) => &format!("{}Sticky keys · Esc menu", self.runners()),
            (Mode::Playing, Scheme::Held) => "Held keys · Esc menu",
            (_, Scheme::Sticky) => "Sticky keys",
            (_, Scheme::Held) => "Held keys",
        };
        status.to_owned()
    }

    /// Who has turned run on, since no key is down to tell them so.
    fn runners(&self) -> String {
        let runners = self.world().seats().filter(|player| self.controllers.is_run_on(*player));
        let names: Vec<String> = runners.map(|player| format!("P{}", player + 1)).collect();
        match (names.is_empty(), self.world().player_count()) {
            (true, _) => String::new(),
            (false, 1) => "Run is on · ".to_owned(),
            (false, _) => format!("Run is on for {} · ", names.join(" ")),
        }
    }

    /// Whether a rule reads a button, or the player's character can do something with it.
    pub(super) fn has_use_for(&self, player: u8, button: Button) -> bool {
        let world = self.world();
        let steers = |ability: Ability| {
            let access = || ability.access();
            world.can(player, ability)
                && (access().held.contains(&button) || access().pressed.contains(&button))
        };
        self.watched_buttons.has(button)
            || button == Button::Switch && world.can_switch(player)
            || Ability::ALL.into_iter().any(steers)
    }

    pub(super) fn hints(&self) -> Vec<Hints> {
        let fixed = |hints: &[(&str, &str)]| {
            vec![hints.iter().map(|&(keys, what)| (keys.to_owned(), what.to_owned())).collect()]
        };
        let players = || self.world().seats().map(|player| self.keys_of(player));
        match self.mode {
            Mode::Title | Mode::Playing | Mode::Over if !self.game.interface.shows_hints => {
                Vec::new()
            }
            _ if self.overlay.is_some() => Vec::new(),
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
    pub(super) fn ability_bits(&self) -> u64 {
        let world = self.world();
        let ability_bits = world.seats().flat_map(|player| {
            let told = [
                Ability::Shoot,
                Ability::Dash,
                Ability::DoubleJump,
                Ability::WallJump,
                Ability::Glide,
            ];
            let can_run = self.has_use_for(player, Button::Run);
            told.map(|ability| world.can(player, ability)).into_iter().chain([can_run])
        });
        ability_bits.fold(0, |bits, has| bits << 1 | u64::from(has))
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
        let uses = |button| self.has_use_for(player, button);
        let pace = if uses(Button::Run) { "walk" } else { "run" };
        let run = if is_sticky { "run on/off" } else { "run" };
        let jumps = can(Ability::Jump) || self.watched_buttons.has(Button::Jump);
        let jump = if can(Ability::Glide) { &format!("{jump} and glide") } else { jump };
        let mut wanted = vec![
            (vec![button(Button::Left), button(Button::Right)], pace, true),
            (vec![button(Button::Down)], "stop", is_sticky),
            (vec![button(Button::Jump)], jump, jumps),
            (vec![Control::Hop], "hop", is_sticky && can(Ability::Jump)),
            (vec![button(Button::Shoot)], "shoot", uses(Button::Shoot)),
            (vec![button(Button::Dash)], "dash", uses(Button::Dash)),
            (vec![button(Button::Run)], run, uses(Button::Run)),
        ];
        let own = Button::OWN.into_iter().zip(&self.game.buttons);
        wanted.extend(own.map(|(it, own)| (vec![button(it)], own.label.as_str(), uses(it))));
        wanted.extend([
            (vec![button(Button::Switch)], "switch", uses(Button::Switch)),
            (vec![button(Button::Up)], "climb", can(Ability::Climb)),
        ]);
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
