//! The state of the screen: the story being acted out, and the question that follows it.

use std::collections::VecDeque;

use creature::{Beat, Cue, Menu, Request, World};

use super::book::Book;
use super::cast::Cast;
use super::motion::{self, Timing};
use super::pixels::Sprites;
use crate::{Game, Step};

/// How many lines of story stay at hand. The log has the rest.
const REMEMBERED_LINES: usize = 60;
const REGION_TUNES: [&str; 8] =
    ["meadow", "town", "cave", "meadow", "sky", "castle", "cave", "sky"];

pub(super) struct Show<'a> {
    pub(super) game: &'a mut dyn Game,
    /// Milliseconds since the start.
    pub(super) now: i64,
    pub(super) cast: Cast,
    pub(super) sprites: Sprites,
    waiting: VecDeque<Beat>,
    pub(super) acting: Option<Acting>,
    /// The lines told, the latest last.
    pub(super) lines: VecDeque<(Cue, String)>,
    /// How many of those came of the last answer.
    pub(super) fresh_lines: usize,
    pub(super) asking: Asking,
    /// Where the cursor last was in each menu that comes up again and again.
    pub(super) habits: Vec<(String, String)>,
    pub(super) book: Option<Book>,
    /// Sounds to play now.
    pub(super) effects: Vec<&'static str>,
    pub(super) has_colour: bool,
    pub(super) is_muted: bool,
    /// The game is over, and the next key leaves.
    pub(super) is_leaving: bool,
    pub(super) has_ended: bool,
}

/// The beat on stage.
pub(super) struct Acting {
    pub(super) beat: Beat,
    pub(super) timing: Timing,
    since: i64,
    /// Its line is told, and its subject changed, when the blow lands.
    pub(super) has_landed: bool,
}

impl Acting {
    /// From 0 to 1.
    pub(super) fn progress(&self, now: i64) -> f32 {
        ((now - self.since) as f32 / self.timing.length as f32).min(1.0)
    }
}

pub(super) struct Asking {
    pub(super) menu: Menu,
    pub(super) cursor: usize,
    pub(super) typed: String,
    /// A choice that can't be undone has been picked once.
    pub(super) is_confirming: bool,
    /// As last drawn, for the arrow keys.
    pub(super) columns: usize,
}

impl Asking {
    fn new(menu: Menu, habits: &[(String, String)]) -> Self {
        let habit = habits.iter().find(|(text, _)| *text == menu.text).map(|(_, id)| id);
        let mut open = menu.choices.iter().enumerate().filter(|(_, choice)| choice.is_open);
        let usual = open.clone().find(|(_, choice)| choice.id == habit.map_or("explore", |id| id));
        let cursor = usual.or_else(|| open.next()).map_or(0, |(place, _)| place);
        Self { menu, cursor, typed: String::new(), is_confirming: false, columns: 1 }
    }
}

impl<'a> Show<'a> {
    pub(super) fn new(game: &'a mut dyn Game, has_colour: bool, is_muted: bool) -> Self {
        let opening = game.opening();
        let mut show = Self {
            now: 0,
            cast: Cast::of(game),
            sprites: Sprites::default(),
            waiting: VecDeque::new(),
            acting: None,
            lines: VecDeque::new(),
            fresh_lines: 0,
            asking: Asking::new(game.menu(), &[]),
            habits: Vec::new(),
            book: None,
            effects: Vec::new(),
            has_colour,
            is_muted,
            is_leaving: false,
            has_ended: false,
            game,
        };
        show.take(opening);
        show
    }

    pub(super) fn is_telling(&self) -> bool {
        self.acting.is_some()
    }

    pub(super) fn music(&self) -> Option<&'static str> {
        match self.acting.as_ref().map(|acting| &acting.beat.cue) {
            Some(Cue::Evolve { .. }) => None,
            Some(Cue::Champion) => Some("title"),
            _ if self.cast.is_title => Some("title"),
            _ if self.game.world().is_some_and(World::is_shopping) => Some("town"),
            _ => self.cast.fight_tune.or(Some(REGION_TUNES[self.cast.rung % REGION_TUNES.len()])),
        }
    }

    pub(super) fn answer(&mut self, answer: &str) {
        let step = self.game.answer(answer);
        self.take(step);
    }

    fn take(&mut self, step: Step) {
        self.asking = Asking::new(self.game.menu(), &self.habits);
        match step.request {
            Some(Request::Collection) => self.book = Some(Book::Collection { cursor: 0 }),
            Some(Request::Quit) if step.story.is_empty() => self.has_ended = true,
            Some(Request::Quit) => self.is_leaving = true,
            Some(Request::Trail) => self.has_ended = true,
            Some(Request::Pound) | None => {}
        }
        let notices =
            step.notices.into_iter().map(|line| Beat { line, cue: Cue::Plain, subject: None });
        self.waiting.extend(step.story.into_iter().chain(notices));
        if !self.waiting.is_empty() {
            self.fresh_lines = 0;
        }
        self.next_beat();
    }

    pub(super) fn pass_time_to(&mut self, now: i64) {
        self.cast.ease_bars(now - self.now);
        self.now = now;
        let Some(acting) = &self.acting else { return };
        let Timing { length, lands_at, reading, .. } = acting.timing;
        let elapsed = now - acting.since;
        if elapsed >= lands_at {
            self.land();
        }
        // The last line stays up beside the menu, so it needs no time for reading.
        if elapsed >= if self.waiting.is_empty() { length } else { length.max(lands_at + reading) }
        {
            self.next_beat();
        }
    }

    fn land(&mut self) {
        let Some(acting) = self.acting.as_mut().filter(|acting| !acting.has_landed) else { return };
        acting.has_landed = true;
        self.cast.land(&acting.beat);
        if acting.beat.cue == Cue::Treasure {
            self.cast.coins = self.game.master().coins;
        }
        self.effects.extend(acting.timing.landing_sound);
        self.lines.push_back((acting.beat.cue.clone(), acting.beat.line.clone()));
        self.fresh_lines += 1;
        if self.lines.len() > REMEMBERED_LINES {
            self.lines.pop_front();
        }
    }

    /// Ends the beat on stage, and starts the next or gives way to the question.
    pub(super) fn next_beat(&mut self) {
        self.land();
        if let Some(done) = self.acting.take() {
            self.cast.finish(&done.beat);
        }
        let Some(beat) = self.waiting.pop_front() else {
            if !self.is_leaving {
                self.cast.catch_up(self.game);
            }
            return;
        };
        let timing = motion::timing(&beat);
        self.cast.begin(&beat);
        self.effects.extend(timing.opening_sound);
        self.acting = Some(Acting { beat, timing, since: self.now, has_landed: false });
    }
}
