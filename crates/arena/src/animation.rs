//! The timing and the sounds of one line of the story.

use creature::rules::Special;
use creature::{Side, StoryEvent, StoryLine};

/// The shares of a throw at which the ball arrives, and has stopped rocking.
pub(crate) const BALL_ARRIVES: f32 = 0.22;
pub(crate) const BALL_SETTLES: f32 = 0.8;
/// The milliseconds from a line to the next one's animation, at the brisk pace.
const BRISK_PAUSE: i64 = 430;

/// How long a line is left on screen before the story goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Long enough to read it.
    Reading,
    /// For a moment, where the fight interrupts another game.
    Brisk,
}

/// In milliseconds from the start of the animation.
struct Timing {
    length: i64,
    /// When the blow lands, or the ball settles.
    impact: i64,
    opening_sound: Option<&'static str>,
    impact_sound: Option<&'static str>,
}

impl Timing {
    fn of(event: &StoryEvent) -> Self {
        let (length, impact, opening_sound, impact_sound) = match event {
            StoryEvent::Hit { element: None, .. } => (560, 200, None, Some("hit")),
            StoryEvent::Hit { .. } => (800, 400, Some("shoot"), Some("hurt")),
            StoryEvent::Throw { is_caught: true } => (2400, 1920, Some("throw"), Some("catch")),
            StoryEvent::Throw { .. } => (2000, 1600, Some("throw"), Some("powerdown")),
            StoryEvent::Evolve { .. } => (3400, 2200, Some("evolve"), Some("powerup")),
            StoryEvent::Special(Special::Poison) => (500, 0, Some("poison"), None),
            StoryEvent::Special(Special::Shield) => (500, 0, Some("shield"), None),
            StoryEvent::Special(Special::Stun) => (500, 0, Some("spring"), None),
            StoryEvent::Special(_) | StoryEvent::Mend => (700, 0, Some("heal"), None),
            StoryEvent::Faint => (600, 0, Some("defeat"), None),
            StoryEvent::Enter => (400, 0, Some("dash"), None),
            StoryEvent::Leave | StoryEvent::Fled => (500, 0, Some("dash"), None),
            StoryEvent::Speak => (400, 0, Some("jump"), None),
            StoryEvent::Join => (900, 0, Some("hatch"), None),
            StoryEvent::Gain => (500, 0, Some("checkpoint"), None),
            StoryEvent::Treasure => (500, 0, Some("coin"), None),
            StoryEvent::Fight { .. } => (450, 0, Some("teleport"), None),
            StoryEvent::Night => (1500, 0, Some("heal"), None),
            StoryEvent::Dawn => (350, 0, None, None),
            StoryEvent::Won => (900, 0, Some("level"), None),
            StoryEvent::Lost => (1200, 0, Some("lose"), None),
            StoryEvent::Badge => (2400, 0, Some("win"), None),
            StoryEvent::Champion => (7000, 0, None, None),
            StoryEvent::Refusal => (1, 0, Some("error"), None),
            StoryEvent::Plain | StoryEvent::DayEvent(_) => (1, 0, None, None),
        };
        Self { length, impact, opening_sound, impact_sound }
    }
}

/// The one sound for something that is told but not animated.
pub fn sound_of(event: &StoryEvent) -> Option<&'static str> {
    let timing = Timing::of(event);
    timing.opening_sound.or(timing.impact_sound)
}

/// The line that is being animated.
pub(crate) struct LineAnimation {
    pub(crate) line: StoryLine,
    timing: Timing,
    /// In milliseconds.
    pub(crate) elapsed: i64,
    /// Its line is told, and its subject changed, at the impact.
    pub(crate) is_told: bool,
}

impl LineAnimation {
    pub(crate) fn new(line: StoryLine) -> Self {
        Self { timing: Timing::of(&line.event), line, elapsed: 0, is_told: false }
    }

    pub(crate) fn opening_sound(&self) -> Option<&'static str> {
        self.timing.opening_sound
    }

    pub(crate) fn impact_sound(&self) -> Option<&'static str> {
        self.timing.impact_sound
    }

    /// The side of the creature that it happens to.
    pub(crate) fn side(&self) -> Option<Side> {
        self.line.subject.as_ref().map(|(side, _)| *side)
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        (self.elapsed as f32 / self.timing.length as f32).min(1.0)
    }

    /// The progress at the impact.
    pub(crate) fn impact(&self) -> f32 {
        self.timing.impact as f32 / self.timing.length as f32
    }

    /// The milliseconds until its impact, or after that until its end. The last line of a story
    /// stays on screen, so it needs no pause.
    pub(crate) fn time_left(&self, pace: Pace, is_last: bool) -> i64 {
        let Timing { length, impact, .. } = self.timing;
        let due = match (self.is_told, is_last) {
            (false, _) => impact,
            (true, true) => length,
            (true, false) => length.max(impact + self.pause(pace)),
        };
        (due - self.elapsed).max(0)
    }

    fn pause(&self, pace: Pace) -> i64 {
        let per_letter = if matches!(self.line.event, StoryEvent::Hit { .. } | StoryEvent::Enter) {
            6
        } else {
            16
        };
        match pace {
            Pace::Reading => 200 + per_letter * self.line.text.chars().count().min(120) as i64,
            Pace::Brisk => BRISK_PAUSE,
        }
    }
}
