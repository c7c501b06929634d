//! The flow from title to ending.

mod audio;
mod creatures;
mod devices;
mod editing;
mod entering;
mod hints;
mod keeping;
mod keys;
mod menus;
mod output;
mod overlay;
mod rebinding;
mod restart;
mod speech;
mod starting;
mod takes;

use std::sync::Arc;

use sim::game::MAX_PLAYERS;
use sim::{Buttons, Command, Game, Inputs, Outcome, Playback, Start, StepError, World};

use self::keeping::Keeping;
pub use self::output::ui_of;
pub use self::takes::{Ending, Take};
use crate::changes::{Changes, SaveUpdate};
use crate::cue::{Cue, MusicRef, SoundRef, Volumes};
use crate::input::{Bindings, ChosenKey, Control, Controllers, Scheme};
use crate::progress::Progress;
use crate::run::{PlayerQueries, Run};

const FADE_TICKS: u32 = 14;
const NOTICE_TICKS: u32 = 180;
/// How long a replay shows a dialog before answering it.
const READING_TICKS: u32 = 60;

/// How a stage opens.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub start: Start,
    pub skips_title: bool,
    /// Played in place of the keys. It skips the title too.
    pub replay: Option<Inputs>,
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
    overlay: Option<overlay::Overlay>,
    /// Ticks for which the open dialog has been typing itself out.
    typing_age: u32,
    selected: usize,
    /// Whether the title or the ending is asking before a new game replaces the progress.
    is_confirming_start: bool,
    /// Ticks since the panel on show opened.
    panel_age: u32,
    /// Ticks of play since the level began.
    level_age: u32,
    /// Ticks since the level began, or since a player last gained the use of a key.
    hint_age: u32,
    fade: u32,
    respawn_pause: u32,
    /// Ticks since the stage opened.
    clock: u64,
    bindings: Bindings,
    /// Those that the game's rules read.
    watched_buttons: Buttons,
    controllers: Controllers,
    has_modifiers: bool,
    /// Whether one has been used, and so whether its buttons are worth listing.
    has_gamepad: bool,
    has_own_keyboards: bool,
    guest_keys: Vec<ChosenKey>,
    /// What the last choice of a key did to other controls.
    key_news: Vec<String>,
    /// The first player's holds for all who share a keyboard.
    muted: [bool; MAX_PLAYERS],
    volumes: [Volumes; MAX_PLAYERS],
    /// By the clock, for each player who has gone from their device.
    away_since: [Option<u64>; MAX_PLAYERS],
    cues: Vec<Cue>,
    changes: Changes,
    keeping: Keeping,
    ended_take: Option<Take>,
    music: Option<MusicRef>,
    problem: Option<String>,
    warnings: Option<String>,
    /// With the ticks that it has left.
    notice: (String, u32),
}

impl Stage {
    pub fn new(game: Arc<Game>, options: Options) -> Self {
        let mut stage = Self {
            run: Run::new(&game, &restart::opening(&options, &game)),
            game,
            muted: [options.is_muted; MAX_PLAYERS],
            volumes: Default::default(),
            options,
            playback: None,
            fault: None,
            mode: Mode::Title,
            overlay: None,
            typing_age: 0,
            selected: 0,
            is_confirming_start: false,
            panel_age: 0,
            level_age: 0,
            hint_age: 0,
            fade: 0,
            respawn_pause: 0,
            clock: 0,
            bindings: Bindings::default(),
            watched_buttons: Buttons::NONE,
            controllers: Controllers::default(),
            has_modifiers: true,
            has_gamepad: false,
            has_own_keyboards: false,
            guest_keys: Vec::new(),
            key_news: Vec::new(),
            away_since: [None; MAX_PLAYERS],
            cues: Vec::new(),
            changes: Changes::default(),
            keeping: Keeping::default(),
            ended_take: None,
            music: None,
            problem: None,
            warnings: None,
            notice: (String::new(), 0),
        };
        stage.keeping.watch(&stage.game, &stage.run.start);
        stage.use_stored_sound();
        stage.bind_keys();
        if stage.options.skips_title || stage.options.replay.is_some() {
            stage.playback = stage.options.replay.clone().map(Playback::new);
            stage.open(Mode::Playing);
        } else {
            stage.open(Mode::Title);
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

    /// What there is to store since the last call.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// The save's part of those.
    pub fn take_save_update(&mut self) -> Option<SaveUpdate> {
        self.changes.save.take()
    }

    /// Ticks since the stage opened.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Shows what is wrong with the game's files, until the next reload.
    pub fn show_problem(&mut self, problem: &str) {
        self.problem = Some(text::printable_lines(problem));
    }

    /// Shows the warnings about a game that has just been reloaded, until the next reload.
    pub fn show_warnings(&mut self, warnings: &str) {
        self.warnings = Some(text::printable_lines(warnings));
        self.notify("Reloaded, with warnings: run broodling check");
    }

    /// Shows a few words in a corner for a moment.
    pub fn notify(&mut self, notice: &str) {
        self.notice = (text::printable(notice), NOTICE_TICKS);
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self) {
        self.clock += 1;
        self.panel_age = self.panel_age.saturating_add(1);
        self.notice.1 = self.notice.1.saturating_sub(1);
        let is_held = self.tick_scene();
        if self.tick_overlay() || self.mode != Mode::Playing || self.tick_arena() || is_held {
            return;
        }
        // A dialog hides the level's name and the hints, so their time waits for it.
        let has_dialog = self.world().prompt().is_some();
        self.typing_age = self.typing_age.saturating_add(1);
        self.level_age = self.level_age.saturating_add((!has_dialog).into());
        self.hint_age = self.hint_age.saturating_add((!has_dialog).into());
        if self.world().is_over() {
            self.open(Mode::Over);
        } else if self.respawn_pause > 0 {
            self.respawn_pause -= 1;
        } else if self.playback.is_some() {
            if !has_dialog || self.panel_age >= READING_TICKS {
                self.replay_tick();
            }
        } else if !has_dialog {
            let mut buttons = [Buttons::NONE; MAX_PLAYERS];
            for player in self.world().seats() {
                let (footing, can_aim_down) =
                    (self.run.footing(player), self.run.can_aim_down(player));
                buttons[usize::from(player)] =
                    self.controllers.tick(player.into(), footing, can_aim_down);
            }
            self.steer_absent_players(&mut buttons);
            self.command(Command::Tick(buttons));
        }
    }

    /// Returns whether the world must wait for what is being shown.
    fn tick_scene(&mut self) -> bool {
        let is_held = self.run.scene.holds_the_world();
        self.fade = self.fade.saturating_sub((!self.run.scene.lingers()).into());
        if matches!(self.mode, Mode::Playing | Mode::Over) && self.overlay.is_none() {
            self.run.scene.tick();
        }
        is_held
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
        let (level_before, abilities_before) = (self.world().level(), self.ability_bits());
        let (events, sounds) = match (self.run.step(command), &self.playback) {
            (Ok(stepped), _) => stepped,
            (Err(StepError::BadAnswer(cause)), Some(playback)) => {
                return self.stop(&format!("In the replay, {}", playback.refused(cause)));
            }
            (Err(fault), _) => return self.stop(&fault.to_string()),
        };
        if self.is_heard() {
            self.cues.extend(sounds.into_iter().map(Cue::Effect));
        }
        self.follow_creatures(command);
        if self.ability_bits() & !abilities_before != 0 {
            self.hint_age = 0;
        }
        let shows_map = self.asks_for_map(&events);
        let is_elsewhere = self.world().level() != level_before;
        self.follow_arrivals(&events, is_elsewhere);
        self.follow_variables();
        if is_elsewhere || self.world().outcome() != Outcome::Playing {
            self.keep_take_if_finished();
        }
        match self.world().outcome() {
            _ if matches!(command, Command::Set(..)) && !self.world().is_over() => {}
            _ if self.is_asking() => self.open(Mode::Playing),
            Outcome::Playing => {}
            outcome => {
                self.sound(if outcome == Outcome::Won { "win" } else { "lose" });
                self.open(Mode::Over);
            }
        }
        if !matches!(command, Command::Set(..)) {
            self.typing_age = 0;
        }
        if shows_map && self.mode == Mode::Playing {
            self.show_map();
        }
    }

    fn stop(&mut self, fault: &str) {
        self.fault = Some(text::printable_lines(fault));
        self.open(Mode::Over);
    }

    fn open(&mut self, mode: Mode) {
        if mode == Mode::Over {
            self.keep_take();
        }
        self.settle_progress();
        self.is_confirming_start = false;
        (self.mode, self.panel_age, self.overlay) = (mode, 0, None);
        self.key_news.clear();
        self.selected = self.first_choice();
        self.controllers.unstick(None);
    }

    fn sound(&mut self, name: &str) {
        if self.is_heard() {
            self.cues.push(Cue::Effect(SoundRef::BuiltIn(name.to_owned())));
        }
    }
}
