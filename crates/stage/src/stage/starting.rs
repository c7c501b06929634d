//! Start and Continue, and the question that stands between Start and a player's progress.

use super::menus::{Entries, MenuChoice};
use super::restart::Restart;
use super::{Mode, Stage};
use crate::ui::{Line, MenuItem, plain};

impl Stage {
    pub(super) fn start_entries(&self) -> Entries {
        let resume = match self.saved_level_name() {
            Some(name) => MenuItem::new("Continue").showing(&name),
            None => MenuItem { is_enabled: self.can_continue(), ..MenuItem::new("Continue") },
        };
        vec![(MenuItem::new("Start"), MenuChoice::Start), (resume, MenuChoice::Continue)]
    }

    /// The place of the item that is chosen as a panel opens: Continue, or else the first open one.
    pub(super) fn first_choice(&self) -> usize {
        let entries = self.entries();
        let open = || entries.iter().zip(0..).filter(|((item, _), _)| item.is_enabled);
        let resume = open().find(|((_, choice), _)| *choice == MenuChoice::Continue);
        resume.or_else(|| open().next()).map_or(0, |(_, place)| place)
    }

    /// What the title has to say of progress in a level that the author has taken away.
    pub(super) fn level_gone_lines(&self) -> Vec<Line> {
        if self.progress().level.is_none() || self.saved_level_name().is_some() {
            return Vec::new();
        }
        let gone = plain("The level that you had reached is gone from this game.");
        let kept = plain("Continue begins somewhere else, with all that you had.");
        [gone].into_iter().chain(self.can_continue().then_some(kept)).collect()
    }

    pub(super) fn question_entries(&self) -> Entries {
        vec![
            (MenuItem::new("No, keep it"), MenuChoice::KeepProgress),
            (MenuItem::new("Yes, start over"), MenuChoice::StartOver),
        ]
    }

    pub(super) fn question(&self) -> (&'static str, Vec<Line>) {
        ("Start a new game?", vec![plain("Your saved progress will be replaced.")])
    }

    /// Start, or Play again.
    pub(super) fn start(&mut self) {
        if !self.can_continue() {
            self.start_over();
        } else if self.mode == Mode::Over && !self.owns_continue() {
            // Another take like the last, which leaves Continue alone too.
            self.play_from(Restart::NewGame);
        } else {
            (self.is_confirming_start, self.selected, self.panel_age) = (true, 0, 0);
        }
    }

    pub(super) fn start_over(&mut self) {
        self.restart(Restart::NewGame);
        self.forget_place();
        self.open(Mode::Playing);
    }

    pub(super) fn continue_saved(&mut self) {
        let is_gone = self.saved_level_name().is_none();
        self.play_from(Restart::Continue);
        self.take_over_continue();
        if is_gone {
            self.notify("The level that you were in is gone");
        }
    }

    pub(super) fn play_from(&mut self, from: Restart) {
        self.restart(from);
        self.open(Mode::Playing);
    }

    fn saved_level_name(&self) -> Option<String> {
        let level = &self.game[match &self.progress().saved {
            Some(saved) => saved.level_in(&self.game)?,
            None => self.game.level_named(self.progress().level.as_ref()?)?,
        }];
        Some(level.name.clone().unwrap_or_else(|| format!("Level {}", level.id)))
    }
}
