//! The flow from title to ending.

mod apart;
mod creatures;
mod hints;
mod keys;
mod menus;
mod shown;

use std::sync::Arc;

use sim::game::{LevelId, MAX_PLAYERS, VariableId};
use sim::{
    Buttons, Command, Game, Happening, Inputs, Num, Outcome, Playback, Start, StepError, World,
};

pub use self::creatures::Haul;
use crate::cue::{Cue, Progress, Tone};
use crate::input::{Bindings, Control, Hands, Scheme};
use crate::run::{Players, Run};

const FADE_TICKS: u32 = 14;
const NOTICE_TICKS: u32 = 180;
/// After a lone player's death, the world waits this long, so they can see where they are.
const BREATH_TICKS: u32 = 24;
/// How long a replay shows a dialog before answering it.
const READING_TICKS: u32 = 60;

/// How a stage opens.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub start: Start,
    pub skips_title: bool,
    /// Played in place of the keys. It skips the title too.
    pub replay: Option<Inputs>,
    /// From the last [`Cue::Remember`].
    pub progress: Progress,
    pub scheme: Scheme,
    pub is_muted: bool,
    /// Whether the menus offer to quit, which a web page can't.
    pub can_quit: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    Title,
    /// This includes a dialog.
    Playing,
    Paused,
    Keys {
        player: u8,
        waiting_for: Option<Control>,
    },
    /// Won, lost, stopped by a fault, or at the end of a replay.
    Over,
}

/// A game being shown to its players.
pub struct Stage {
    game: Arc<Game>,
    options: Options,
    run: Run,
    playback: Option<Playback>,
    /// Why the run stopped short.
    fault: Option<String>,
    mode: Mode,
    selected: usize,
    /// Ticks since the panel on show opened.
    panel_age: u32,
    /// Ticks since the level began.
    level_age: u32,
    /// Ticks since the level began, or since a player last gained the use of a key.
    hint_age: u32,
    fade: u32,
    breath: u32,
    /// Ticks since the stage opened.
    clock: u64,
    bindings: Bindings,
    hands: Hands,
    is_apart: bool,
    /// By the clock, for each player who has gone from their device.
    away_since: [Option<u64>; MAX_PLAYERS],
    cues: Vec<Cue>,
    haul: Option<Haul>,
    music: Option<Tone>,
    problem: Option<String>,
    /// With the ticks that it has left.
    notice: (String, u32),
}

impl Stage {
    pub fn new(game: Arc<Game>, options: Options) -> Self {
        let mut stage = Self {
            run: Run::new(&game, &options.start),
            game,
            options,
            playback: None,
            fault: None,
            mode: Mode::Title,
            selected: 0,
            panel_age: 0,
            level_age: 0,
            hint_age: 0,
            fade: 0,
            breath: 0,
            clock: 0,
            bindings: Bindings::default(),
            hands: Hands::default(),
            is_apart: false,
            away_since: [None; MAX_PLAYERS],
            cues: Vec::new(),
            haul: None,
            music: None,
            problem: None,
            notice: (String::new(), 0),
        };
        stage.bind_keys();
        if stage.options.skips_title || stage.options.replay.is_some() {
            stage.playback = stage.options.replay.clone().map(Playback::new);
            stage.open(Mode::Playing);
        }
        stage
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// The inputs file of the play so far. A start, a retry and a reload each begin a new one.
    pub fn recording(&self) -> String {
        self.run.recorder.text()
    }

    /// What has been asked for since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let music = match self.mode {
            _ if self.options.is_muted => None,
            Mode::Title => Some(Tone::BuiltIn("title".to_owned())),
            Mode::Over => None,
            _ if self.run.show.is_some() => Some(Tone::BuiltIn("battle".to_owned())),
            _ => self.game[self.world().level()].music.map(Tone::Game),
        };
        if music != self.music {
            self.music.clone_from(&music);
            self.cues.push(Cue::Music(music));
        }
        std::mem::take(&mut self.cues)
    }

    /// Goes on with a changed game, from the start of the same level and with the same settings.
    pub fn reload(&mut self, game: Arc<Game>) {
        let (old, start) = (&self.game, self.start_at(Some(self.world().level())));
        let level_in_new = |level: LevelId| game.level_named(&old[level].id);
        let settings = start.settings.iter().filter_map(|&(id, value)| {
            let new = game.setting_named(&old[id].name)?;
            Some((new, game[new].parse(&old[id].show(value)).ok()?))
        });
        let level = start.level.and_then(level_in_new);
        self.options.start.settings = settings.collect();
        self.options.start.level = self.options.start.level.and_then(level_in_new);
        self.game = game;
        self.problem = None;
        // The same id may now be another sound.
        if matches!(self.music, Some(Tone::Game(_))) {
            self.music = None;
            self.cues.push(Cue::Music(None));
        }
        let mode = if self.mode == Mode::Title { Mode::Title } else { Mode::Playing };
        let level = if self.playback.is_some() { self.options.start.level } else { level };
        self.restart(Start { level, ..self.options.start.clone() }, self.playback.is_some());
        self.open(mode);
        self.notify("Reloaded");
    }

    /// Shows what is wrong with the game's files, until the next reload.
    pub fn show_problem(&mut self, problem: &str) {
        self.problem = Some(text::printable_lines(problem));
    }

    /// Shows a few words in a corner for a moment.
    pub fn notify(&mut self, notice: &str) {
        self.notice = (text::printable(notice), NOTICE_TICKS);
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self) {
        self.clock += 1;
        self.panel_age = self.panel_age.saturating_add(1);
        self.fade = self.fade.saturating_sub(1);
        self.notice.1 = self.notice.1.saturating_sub(1);
        self.run.scene.sparks.tick();
        if self.mode != Mode::Playing || self.tick_arena() {
            return;
        }
        self.level_age = self.level_age.saturating_add(1);
        let has_dialog = self.world().prompt().is_some();
        self.hint_age = self.hint_age.saturating_add((!has_dialog).into());
        if self.world().outcome() != Outcome::Playing {
            self.open(Mode::Over);
        } else if self.breath > 0 {
            self.breath -= 1;
        } else if self.playback.is_some() {
            if !has_dialog || self.panel_age >= READING_TICKS {
                self.replay_tick();
            }
        } else if !has_dialog {
            let mut buttons = [Buttons::NONE; MAX_PLAYERS];
            for player in self.world().seats() {
                buttons[usize::from(player)] =
                    self.hands.tick(player.into(), self.run.footing(player));
            }
            self.tow_the_absent(&mut buttons);
            self.command(Command::Tick(buttons));
        }
    }

    fn replay_tick(&mut self) {
        while let Some(playback) = self.playback.as_mut().filter(|_| self.mode == Mode::Playing) {
            match playback.next(&self.run.world) {
                // A setting takes no time.
                Ok(Some(command @ Command::Set(..))) => self.command(command),
                Ok(Some(command)) => return self.command(command),
                Ok(None) => self.open(Mode::Over),
                Err(error) => self.stop(&format!("In the replay, {error}")),
            }
        }
    }

    fn command(&mut self, command: Command) {
        let (level_before, powers_before) = (self.world().level(), self.powers());
        let (events, tones) = match (self.run.step(command), &self.playback) {
            (Ok(stepped), _) => stepped,
            (Err(StepError::BadAnswer(cause)), Some(playback)) => {
                return self.stop(&format!("In the replay, {}", playback.refused(cause)));
            }
            (Err(fault), _) => return self.stop(&fault.to_string()),
        };
        if !self.options.is_muted {
            self.cues.extend(tones.into_iter().map(Cue::Effect));
        }
        self.follow_creatures(command);
        if self.powers() & !powers_before != 0 {
            self.hint_age = 0;
        }
        for event in events {
            match event.what {
                Happening::LevelEntered => self.enter_level(),
                Happening::Respawned if event.player.is_some() => {
                    self.hands.unstick(event.player);
                    if self.world().player_count() == 1 {
                        (self.breath, self.fade) = (BREATH_TICKS, FADE_TICKS);
                    }
                }
                _ => {}
            }
        }
        if self.world().level() != level_before {
            self.sound("level");
            if self.playback.is_none() {
                self.options.progress.level = Some(self.game[self.world().level()].id.clone());
                self.remember();
            }
        }
        match self.world().outcome() {
            Outcome::Playing if matches!(command, Command::Set(..)) => {}
            _ if self.is_asking() => self.open(Mode::Playing),
            Outcome::Playing => {}
            outcome => {
                self.sound(if outcome == Outcome::Won { "win" } else { "lose" });
                self.open(Mode::Over);
            }
        }
    }

    fn enter_level(&mut self) {
        (self.level_age, self.hint_age, self.fade, self.breath) = (0, 0, FADE_TICKS, 0);
        self.hands.unstick(None);
    }

    fn stop(&mut self, fault: &str) {
        self.fault = Some(text::printable_lines(fault));
        self.open(Mode::Over);
    }

    /// A start that keeps what the players have set.
    fn start_at(&self, level: Option<LevelId>) -> Start {
        let mut start = Start { level, ..self.options.start.clone() };
        start.settings.retain(|(id, value)| self.game[*id].start != *value);
        start
    }

    fn set(&mut self, id: VariableId, value: Num) {
        self.options.start.settings.retain(|(old, _)| *old != id);
        self.options.start.settings.push((id, value));
        self.command(Command::Set(id, value));
    }

    fn restart(&mut self, start: Start, replays: bool) {
        self.run = Run::new(&self.game, &self.with_collection(start));
        self.playback = self.options.replay.clone().filter(|_| replays).map(Playback::new);
        self.fault = None;
        self.bind_keys();
        self.enter_level();
    }

    fn open(&mut self, mode: Mode) {
        (self.mode, self.panel_age) = (mode, 0);
        self.selected = self.entries().iter().position(|(item, _)| item.is_enabled).unwrap_or(0);
        self.hands.unstick(None);
    }

    fn bind_keys(&mut self) {
        let players = self.world().player_count() as u8;
        let Options { progress, scheme, .. } = &self.options;
        self.bindings = Bindings::new(&self.game, players, &progress.keys, *scheme);
    }

    fn remember(&mut self) {
        self.cues.push(Cue::Remember(self.options.progress.clone()));
    }

    fn sound(&mut self, name: &str) {
        if !self.options.is_muted {
            self.cues.push(Cue::Effect(Tone::BuiltIn(name.to_owned())));
        }
    }
}
