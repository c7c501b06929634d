//! What each panel offers, and what choosing it does.

use sim::game::{LevelId, MAX_PLAYERS, VariableId};
use sim::{Command, Outcome, Prompt};

use super::{Mode, Stage};
use crate::cue::Cue;
use crate::input::{Control, key_label};
use crate::ui::{Item, Line, Panel, PanelKind, plain};
use crate::{settings, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    /// From this level, or as the stage opened.
    Start(Option<LevelId>),
    Players,
    Replay,
    Resume,
    Setting(VariableId),
    Sound,
    Keys,
    KeysOfPlayer(u8),
    Rebind(u8, Control),
    ResetKeys(u8),
    Pause,
    Title,
    Quit,
    Answer(Option<u32>),
    LeaveArena,
}

type Entries = Vec<(Item, Choice)>;

impl Stage {
    pub(super) fn panel(&self) -> Option<Panel> {
        if let Some(panel) = self.arena_panel() {
            return Some(panel);
        }
        let world = self.world();
        let (kind, heading, body): (_, &str, Vec<Line>) = match self.mode {
            Mode::Title => (PanelKind::Title, &self.game.title, Vec::new()),
            Mode::Playing => {
                let body = words::lines(&self.game[world.prompt()?.dialog].text, world);
                (PanelKind::Dialog, "", body)
            }
            Mode::Paused => (PanelKind::Menu, "Paused", Vec::new()),
            Mode::Keys { .. } => (PanelKind::Menu, "Keys", Vec::new()),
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
        let heading = match world.prompt() {
            Some(prompt) if kind == PanelKind::Dialog && world.player_count() > 1 => {
                format!("Player {}", prompt.player + 1)
            }
            _ => text::printable(heading),
        };
        let items = self.entries().into_iter().map(|(item, _)| item).collect();
        Some(Panel { kind, heading, body, items, selected: self.selected })
    }

    pub(super) fn entries(&self) -> Entries {
        let quit = self.options.can_quit.then(|| (Item::new("Quit"), Choice::Quit));
        let mut entries = match self.mode {
            Mode::Playing if self.run.show.is_some() => return self.arena_entries(),
            Mode::Playing => {
                return self.world().prompt().map_or_else(Vec::new, |it| self.answers(&it));
            }
            Mode::Keys { player, waiting_for } => return self.key_entries(player, waiting_for),
            Mode::Title => self.title_entries(),
            Mode::Paused => self.pause_entries(),
            Mode::Over => self.ending_entries(),
        };
        if self.mode != Mode::Title {
            entries.push((Item::new("Title screen"), Choice::Title));
        }
        entries.extend(quit);
        entries
    }

    fn title_entries(&self) -> Entries {
        let reached = self.options.progress.level.as_ref().and_then(|id| self.game.level_named(id));
        let resume = match reached.map(|level| &self.game[level]) {
            Some(level) => {
                let name = level.name.clone().unwrap_or_else(|| format!("Level {}", level.id));
                Item::new("Continue").showing(&name)
            }
            None => Item { is_enabled: false, ..Item::new("Continue") },
        };
        let mut entries =
            vec![(Item::new("Start"), Choice::Start(None)), (resume, Choice::Start(reached))];
        if self.most_players() > self.game.players {
            let count = self.world().player_count().to_string();
            entries.push((Item::new("Players").adjusting(&count), Choice::Players));
        }
        entries
    }

    /// An author invites more players by giving them keys.
    fn most_players(&self) -> u8 {
        self.game.players.max(self.game.controls.len().min(MAX_PLAYERS) as u8)
    }

    fn pause_entries(&self) -> Entries {
        let mut entries = vec![(Item::new("Resume"), Choice::Resume)];
        for (place, variable) in self.game.variables.iter().enumerate() {
            if let Some(setting) = variable.setting.as_ref().filter(|_| self.playback.is_none()) {
                let label = if setting.label.is_empty() { &variable.name } else { &setting.label };
                let value = settings::shown(variable, self.world().variables()[place]);
                entries.push((
                    Item::new(label).adjusting(&value),
                    Choice::Setting(VariableId::new(place)),
                ));
            }
        }
        let sound = if self.options.is_muted { "off" } else { "on" };
        entries.extend([
            (Item::new("Sound").adjusting(sound), Choice::Sound),
            (Item::new("Keys"), Choice::Keys),
            (Item::new("Restart level"), Choice::Start(Some(self.world().level()))),
        ]);
        entries
    }

    fn ending_entries(&self) -> Entries {
        let mut entries = Vec::new();
        if self.playback.is_some() {
            entries.push((Item::new("Watch again"), Choice::Replay));
        }
        entries.push(match self.world().outcome() {
            Outcome::Won => (Item::new("Play again"), Choice::Start(None)),
            Outcome::Playing if self.fault.is_none() => {
                (Item::new("Play on from here"), Choice::Resume)
            }
            _ => (Item::new("Try this level again"), Choice::Start(Some(self.world().level()))),
        });
        entries
    }

    fn answers(&self, prompt: &Prompt) -> Entries {
        let responses = self.game[prompt.dialog].responses.iter().zip(&prompt.choosable).zip(0..);
        let answers = responses.map(|((response, &is_enabled), place)| {
            let label = words::one_line(&response.text, self.world());
            (Item { label, is_enabled, ..Item::new("") }, Choice::Answer(Some(place)))
        });
        let has_no_choice = !prompt.choosable.contains(&true);
        answers.chain(has_no_choice.then(|| (Item::new("Close"), Choice::Answer(None)))).collect()
    }

    fn key_entries(&self, player: u8, waiting_for: Option<Control>) -> Entries {
        let mut entries = Vec::new();
        if self.world().player_count() > 1 {
            let item = Item::new("Player").adjusting(&(player + 1).to_string());
            entries.push((item, Choice::KeysOfPlayer(player)));
        }
        for control in Control::all().filter(|control| self.is_in_scheme(*control)) {
            let keys = self
                .bindings
                .keys(self.keyboard_of(player), player, control)
                .into_iter()
                .map(key_label);
            let keys = match keys.collect::<Vec<_>>().join(" or ") {
                _ if waiting_for == Some(control) => "press a key…".to_owned(),
                keys if keys.is_empty() => "none".to_owned(),
                keys => keys,
            };
            let name = control.name();
            let label = name[..1].to_uppercase() + &name[1..];
            entries.push((Item::new(&label).showing(&keys), Choice::Rebind(player, control)));
        }
        entries.push((Item::new("Use the usual keys"), Choice::ResetKeys(player)));
        entries.push((Item::new("Back"), Choice::Pause));
        entries
    }

    /// Chooses an item of the panel on show, as a click or a touch does.
    pub fn choose(&mut self, place: usize) {
        let Some((item, choice)) = self.entries().into_iter().nth(place) else { return };
        if !item.is_enabled || self.playback.is_some() && matches!(choice, Choice::Answer(_)) {
            return self.sound("error");
        }
        self.selected = place;
        if item.is_adjustable {
            return self.adjust(place, true);
        }
        self.sound("select");
        match choice {
            Choice::Start(level) => {
                self.restart(self.start_at(level.or(self.options.start.level)), false);
                self.open(Mode::Playing);
            }
            Choice::Replay => {
                self.restart(self.options.start.clone(), true);
                self.open(Mode::Playing);
            }
            Choice::Resume => {
                if self.mode == Mode::Over {
                    self.playback = None;
                }
                self.open(Mode::Playing);
            }
            Choice::Keys => self.open(Mode::Keys { player: 0, waiting_for: None }),
            Choice::Rebind(player, control) => {
                self.mode = Mode::Keys { player, waiting_for: Some(control) };
            }
            Choice::ResetKeys(player) => {
                self.options.progress.keys.retain(|chosen| chosen.player != player + 1);
                self.bind_keys();
                self.remember();
            }
            Choice::LeaveArena => self.leave_arena(),
            Choice::Pause => self.open(Mode::Paused),
            Choice::Title => self.open(Mode::Title),
            Choice::Quit => self.cues.push(Cue::Quit),
            Choice::Answer(response) => {
                self.hands.unstick(None);
                self.command(Command::Answer(response));
            }
            Choice::Setting(_) | Choice::Players | Choice::Sound | Choice::KeysOfPlayer(_) => {}
        }
    }

    /// Moves an adjustable item's value one step.
    pub fn adjust(&mut self, place: usize, is_upward: bool) {
        match self.entries().get(place).map(|(_, choice)| *choice) {
            Some(Choice::Setting(id)) => {
                let present = self.world().variables()[id.index()];
                self.set(id, settings::adjusted(&self.game[id], present, is_upward));
            }
            Some(Choice::Players) => {
                let (least, most) = (self.game.players, self.most_players());
                self.options.start.players =
                    Some(match (self.world().player_count() as u8, is_upward) {
                        (count, true) if count >= most => least,
                        (count, false) if count <= least => most,
                        (count, true) => count + 1,
                        (count, false) => count - 1,
                    });
                self.restart(self.options.start.clone(), false);
            }
            Some(Choice::Sound) => self.options.is_muted ^= true,
            Some(Choice::KeysOfPlayer(player)) => {
                let count = self.world().player_count() as u8;
                let player = (player + if is_upward { 1 } else { count - 1 }) % count;
                self.mode = Mode::Keys { player, waiting_for: None };
            }
            _ => return,
        }
        if self.mode != Mode::Over {
            self.selected = place;
        }
        self.sound("blip");
    }
}
