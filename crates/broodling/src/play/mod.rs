//! The side-scroller in a terminal.

mod arena;
mod chooser;
mod fit;
mod logo;
mod look;
mod panel;
mod sounds;
mod view;

use std::time::{Duration, Instant};

use sim::Outcome;
use stage::{Cue, Device, Scheme, Stage, Stroke};
use terminal::{Gamepads, Input, Key, KeyAction, KeyCode, Screen};

pub(crate) use self::chooser::{Chooser, Entry, Opens};
use self::sounds::Sounds;
use self::view::View;
use crate::progress::ProgressFile;
use crate::reload::Reloader;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / sim::TICKS_PER_SECOND as u64);
/// After a longer stall the game slows down, rather than run on unseen.
const MOST_CATCHING_UP: Duration = Duration::from_millis(200);

/// A stage, and all that connects it to this machine.
pub(crate) struct Player<'a> {
    pub(crate) stage: &'a mut Stage,
    pub(crate) progress: Option<ProgressFile>,
    pub(crate) reloader: Option<Reloader>,
    /// Is given the recording each time that the game is won or lost.
    pub(crate) on_ending: &'a dyn Fn(&str),
    /// Is written whenever the collection changes.
    pub(crate) save: Option<&'a mut tame::Session>,
    /// Returns as soon as the next level is reached.
    pub(crate) stops_after_a_level: bool,
}

impl Player<'_> {
    /// Returns when the player quits, with the terminal as it was.
    pub(crate) fn play(mut self) -> anyhow::Result<()> {
        let played = self.play_on_screen();
        self.keep_haul().and(played)
    }

    fn keep_haul(&mut self) -> anyhow::Result<()> {
        let Some(save) = &mut self.save else { return Ok(()) };
        crate::outing::keep_haul(self.stage, save).map(drop)
    }

    fn play_on_screen(&mut self) -> anyhow::Result<()> {
        let mut screen = Screen::open()?;
        screen.probe()?;
        let mut view = View::new(&screen);
        let (mut sounds, mut gamepads) = (Sounds::default(), Gamepads::default());
        let (mut next_tick, mut next_frame) = (Instant::now() + TICK, Instant::now());
        loop {
            self.stage.set_scheme(if screen.reports_releases() {
                Scheme::Held
            } else {
                Scheme::Sticky
            });
            let start = Instant::now();
            if start >= next_frame {
                view.draw(self.stage.game(), self.stage.draw_list(), self.stage.ui(), &mut screen)?;
                // A slow terminal gets fewer frames, and the game keeps its speed.
                next_frame = start + start.elapsed() * 3 / 2;
            }
            while let Some(input) =
                screen.next(next_tick.saturating_duration_since(Instant::now()))?
            {
                match input {
                    Input::Quit => return Ok(()),
                    Input::Key(key) => self.key(key, &mut view),
                    Input::FocusLost => self.stage.release_all(Device::Keyboard),
                    Input::Redraw => break,
                }
            }
            self.read_gamepads(&mut gamepads);
            next_tick = self.catch_up(next_tick);
            self.keep_haul()?;
            let world = self.stage.world();
            let is_further = world.outcome() == Outcome::Playing && world.completed().count() > 0;
            if self.stops_after_a_level && is_further {
                return Ok(());
            }
            match self.reloader.as_ref().and_then(Reloader::poll) {
                Some(Ok(game)) => {
                    self.stage.reload(game);
                    view = View::new(&screen);
                    sounds.forget();
                }
                Some(Err(problems)) => self.stage.show_problem(&problems),
                None => {}
            }
            for cue in self.stage.take_cues() {
                match cue {
                    Cue::Effect(tone) => sounds.effect(tone, self.stage.game()),
                    Cue::Music(tone) => sounds.music(tone, self.stage.game()),
                    Cue::Remember(progress) => self.remember(progress),
                    Cue::Quit => return Ok(()),
                }
            }
        }
    }

    fn key(&mut self, key: Key, view: &mut View) {
        let stroke = match key.action {
            KeyAction::Press => Stroke::Press,
            KeyAction::Repeat => Stroke::Repeat,
            KeyAction::Release => Stroke::Release,
        };
        match (key.code, stroke) {
            (_, Stroke::Release) => {}
            (KeyCode::PageDown, _) => view.page += 1,
            (KeyCode::PageUp, _) => view.page = view.page.saturating_sub(1),
            _ => {}
        }
        if let Some(name) = key.name() {
            self.stage.key(Device::Keyboard, &name, stroke);
        }
    }

    fn read_gamepads(&mut self, gamepads: &mut Gamepads) {
        for input in gamepads.poll() {
            let player = input.pad % self.stage.world().player_count() as u8;
            let stroke = if input.is_down { Stroke::Press } else { Stroke::Release };
            self.stage.key(Device::Of(player), input.button, stroke);
        }
    }

    /// Runs the ticks that are due, and returns when the next one is.
    fn catch_up(&mut self, mut due: Instant) -> Instant {
        let now = Instant::now();
        due = due.max(now.checked_sub(MOST_CATCHING_UP).unwrap_or(due));
        // A game too heavy for this machine must still be drawn, and still quit.
        while due <= now && now.elapsed() < 3 * TICK {
            let was_playing = self.stage.world().outcome() == Outcome::Playing;
            self.stage.tick();
            if was_playing && self.stage.world().outcome() != Outcome::Playing {
                (self.on_ending)(&self.stage.recording());
            }
            due += TICK;
        }
        due
    }

    fn remember(&mut self, progress: stage::Progress) {
        if let Some(Err(error)) = self.progress.as_ref().map(|file| file.save(progress)) {
            self.stage.notify(&format!("Progress isn't kept: {}", error.root_cause()));
        }
    }
}
