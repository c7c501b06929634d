//! What each panel offers, and what choosing it does.

use sim::game::VariableId;
use sim::{Command, Outcome};

use super::audio::SoundKind;
use super::restart::Restart;
use super::speech::dialog_panel;
use super::{Mode, Stage};
use crate::cue::Cue;
use crate::input::{Control, Device, is_pad, key_label};
use crate::ui::{Line, MenuItem, Panel, PanelKind, plain};
use crate::{settings, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum MenuChoice {
    /// It asks first, if there is progress to lose.
    Start,
    StartOver,
    KeepProgress,
    Continue,
    Restart(Restart),
    Players,
    Resume,
    Setting(VariableId),
    Sound,
    Volume(SoundKind),
    Keys,
    KeysOfPlayer(u8),
    Rebind(u8, Control),
    ResetKeys(u8),
    Pause,
    Title,
    Credits,
    Quit,
    Answer(Option<u32>),
    LeaveArena,
}

pub(super) type Entries = Vec<(MenuItem, MenuChoice)>;

impl Stage {
    pub(super) fn panel(&self) -> Option<Panel> {
        if let Some(panel) = self.arena_panel() {
            return Some(panel);
        }
        let world = self.world();
        let (kind, heading, body): (_, &str, Vec<Line>) = match self.mode {
            _ if self.is_confirming_start => {
                let (heading, body) = self.question();
                (PanelKind::Menu, heading, body)
            }
            Mode::Title => (PanelKind::Title, &self.game.title, self.level_gone_lines()),
            Mode::Playing => {
                return Some(Panel { selected: self.selected, ..dialog_panel(world)? });
            }
            Mode::Paused => (PanelKind::Menu, "Paused", Vec::new()),
            Mode::Keys { player, .. } => {
                let whose = self.has_own_keyboards.then(|| format!("Player {}", player + 1));
                let lines = whose.iter().chain(&self.key_news).map(|line| plain(line));
                (PanelKind::Menu, "Keys", lines.collect())
            }
            Mode::Over => match (&self.fault, world.outcome()) {
                (Some(fault), _) => {
                    (PanelKind::Menu, "Stopped", fault.lines().map(plain).collect())
                }
                (_, Outcome::Won) => {
                    let ending = self.game.ending.as_ref().map(|text| words::lines(text, world));
                    (PanelKind::Won, "You win!", ending.unwrap_or_default())
                }
                (_, Outcome::Lost) => (PanelKind::Lost, "Game over", Vec::new()),
                (_, Outcome::Playing) => (PanelKind::Menu, "End of the replay", Vec::new()),
            },
        };
        let heading = text::printable(heading);
        let items = self.entries().into_iter().map(|(item, _)| item).collect();
        Some(Panel { kind, heading, body, items, selected: self.selected })
    }

    pub(super) fn entries(&self) -> Entries {
        let quit = self.options.can_quit.then(|| (MenuItem::new("Quit"), MenuChoice::Quit));
        let mut entries = match self.mode {
            _ if self.is_confirming_start => return self.question_entries(),
            Mode::Playing if self.run.encounter.is_some() => return self.arena_entries(),
            Mode::Playing => return self.answers(),
            Mode::Keys { player, waiting_for } => return self.key_entries(player, waiting_for),
            Mode::Title => self.title_entries(),
            Mode::Paused => self.pause_entries(),
            Mode::Over => self.ending_entries(),
        };
        let has_won = self.mode == Mode::Over && self.world().outcome() == Outcome::Won;
        if self.game.interface.credits.is_some() && (self.mode == Mode::Title || has_won) {
            entries.push((MenuItem::new("Credits"), MenuChoice::Credits));
        }
        if self.mode != Mode::Title {
            entries.push((MenuItem::new("Title screen"), MenuChoice::Title));
        }
        entries.extend(quit);
        entries
    }

    fn title_entries(&self) -> Entries {
        let mut entries = self.start_entries();
        if self.most_players() > self.game.players {
            let count = self.wanted_players().to_string();
            entries.push((MenuItem::new("Players").adjusting(&count), MenuChoice::Players));
        }
        entries
    }

    /// The place of Sound in the panel on show. Its value is the first player's.
    pub fn sound_item(&self) -> Option<usize> {
        let entries = (self.mode == Mode::Paused).then(|| self.pause_entries())?;
        entries.iter().position(|(_, choice)| *choice == MenuChoice::Sound)
    }

    fn pause_entries(&self) -> Entries {
        let mut entries = vec![(MenuItem::new("Resume"), MenuChoice::Resume)];
        for (place, variable) in self.game.variables.iter().enumerate() {
            if let Some(setting) = variable.setting.as_ref().filter(|_| self.playback.is_none()) {
                let label = if setting.label.is_empty() { &variable.name } else { &setting.label };
                let value = settings::value_label(variable, self.world().variables()[place]);
                entries.push((
                    MenuItem::new(label).adjusting(&value),
                    MenuChoice::Setting(VariableId::new(place)),
                ));
            }
        }
        entries.extend(self.sound_entries(0));
        entries.extend([
            (MenuItem::new("Keys"), MenuChoice::Keys),
            (MenuItem::new("Restart level"), MenuChoice::Restart(Restart::Level)),
        ]);
        entries
    }

    fn ending_entries(&self) -> Entries {
        let mut entries = Vec::new();
        if self.playback.is_some() {
            entries.push((MenuItem::new("Watch again"), MenuChoice::Restart(Restart::Replay)));
        }
        entries.push(match self.world().outcome() {
            Outcome::Won => (MenuItem::new("Play again"), MenuChoice::Start),
            Outcome::Playing if self.fault.is_none() => {
                (MenuItem::new("Play on from here"), MenuChoice::Resume)
            }
            _ => (MenuItem::new("Try this level again"), MenuChoice::Restart(Restart::Retry)),
        });
        entries
    }

    fn answers(&self) -> Entries {
        let responses = self.world().prompt().map_or(0, |it| it.choosable.len() as u32);
        let items = dialog_panel(self.world()).into_iter().flat_map(|panel| panel.items);
        let choices = (0..).map(|place| MenuChoice::Answer((place < responses).then_some(place)));
        items.zip(choices).collect()
    }

    fn key_entries(&self, player: u8, waiting_for: Option<Control>) -> Entries {
        let mut entries = Vec::new();
        if self.world().player_count() > 1 && !self.has_own_keyboards {
            let item = MenuItem::new("Player").adjusting(&(player + 1).to_string());
            entries.push((item, MenuChoice::KeysOfPlayer(player)));
        }
        for control in self.bindings.controls.iter().copied().filter(|it| self.is_in_scheme(*it)) {
            let bound = |device| self.bindings.keys(device, player, control);
            let typed = bound(self.keyboard_of(player)).filter(|key| !is_pad(key));
            let buttons = bound(Device::Of(player)).filter(|key| self.has_gamepad && is_pad(key));
            let keys = typed.chain(buttons.take(1)).map(key_label);
            let keys = match keys.collect::<Vec<_>>().join(" or ") {
                _ if waiting_for == Some(control) => "press a key…".to_owned(),
                keys if keys.is_empty() => "none".to_owned(),
                keys => keys,
            };
            let item = MenuItem::new(&control.label(&self.game)).showing(&keys);
            entries.push((item, MenuChoice::Rebind(player, control)));
        }
        entries.push((MenuItem::new("Use the usual keys"), MenuChoice::ResetKeys(player)));
        entries.push((MenuItem::new("Back"), MenuChoice::Pause));
        entries
    }

    /// Chooses an item of the panel on show, as a click or a touch does.
    pub fn choose(&mut self, place: usize) {
        self.choose_for(0, place);
    }

    /// Chooses for a player who has a keyboard of their own.
    pub fn choose_for(&mut self, user: u8, place: usize) {
        if self.close_overlay() {
            return;
        }
        let Some((item, choice)) = self.entries().into_iter().nth(place) else { return };
        let is_anothers = self.shows_anothers_keys(user) && choice != MenuChoice::Pause;
        if !item.is_enabled
            || is_anothers
            || self.playback.is_some() && matches!(choice, MenuChoice::Answer(_))
        {
            return self.sound("error");
        }
        self.selected = place;
        if item.is_adjustable {
            return self.adjust_for(user, place, true);
        }
        self.sound("select");
        match choice {
            MenuChoice::Start => self.start(),
            MenuChoice::StartOver => self.start_over(),
            MenuChoice::KeepProgress => self.open(self.mode),
            MenuChoice::Continue => self.continue_saved(),
            MenuChoice::Restart(from) => self.play_from(from),
            MenuChoice::Resume => {
                if self.mode == Mode::Over {
                    self.playback = None;
                }
                self.open(Mode::Playing);
            }
            MenuChoice::Keys => self.open(Mode::Keys { player: user, waiting_for: None }),
            MenuChoice::Rebind(player, control) => {
                self.mode = Mode::Keys { player, waiting_for: Some(control) };
            }
            MenuChoice::ResetKeys(player) => self.reset_keys(player),
            MenuChoice::LeaveArena => self.leave_arena(),
            MenuChoice::Pause => self.open(Mode::Paused),
            MenuChoice::Title => self.open(Mode::Title),
            MenuChoice::Credits => self.show_credits(),
            MenuChoice::Quit => self.cues.push(Cue::Quit),
            MenuChoice::Answer(response) => {
                self.controllers.unstick(None);
                self.command(Command::Answer(response));
            }
            MenuChoice::Setting(_)
            | MenuChoice::Players
            | MenuChoice::Sound
            | MenuChoice::Volume(_)
            | MenuChoice::KeysOfPlayer(_) => {}
        }
    }

    /// Moves an adjustable item's value one step. `user` is as for [`Self::choose_for`].
    pub fn adjust_for(&mut self, user: u8, place: usize, is_upward: bool) {
        match self.entries().get(place).map(|(_, choice)| *choice) {
            Some(MenuChoice::Setting(id)) => {
                let present = self.world().variables()[id.index()];
                self.choose_setting(id, settings::adjusted(&self.game[id], present, is_upward));
            }
            Some(MenuChoice::Players) => {
                let (least, most) = (self.game.players, self.most_players());
                self.options.start.players = Some(match (self.wanted_players(), is_upward) {
                    (count, true) if count >= most => least,
                    (count, false) if count <= least => most,
                    (count, true) => count + 1,
                    (count, false) => count - 1,
                });
                self.restart(Restart::NewGame);
            }
            Some(MenuChoice::Sound) => self.muted[usize::from(user)] ^= true,
            Some(MenuChoice::Volume(kind)) => self.adjust_volume(user, kind, is_upward),
            Some(MenuChoice::KeysOfPlayer(player)) => {
                let count = self.world().player_count() as u8;
                let player = (player + if is_upward { 1 } else { count - 1 }) % count;
                self.mode = Mode::Keys { player, waiting_for: None };
            }
            _ => return,
        }
        self.remember_sound();
        if self.mode != Mode::Over {
            self.selected = place;
        }
        self.sound("blip");
    }
}
