//! How each beat is acted: its timing, its sounds and the way the creatures move.

use std::f32::consts::PI;

use creature::rules::Special;
use creature::{Beat, Cue, Side};

use super::pixels::{Look, Point};
use super::show::Acting;
use super::style::{GOLD, GREEN, VIOLET, WHITE};

/// In milliseconds from the start of the beat.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) length: i64,
    pub(super) lands_at: i64,
    /// How long its line is left to be read before the next.
    pub(super) reading: i64,
    pub(super) opening_sound: Option<&'static str>,
    pub(super) landing_sound: Option<&'static str>,
}

/// The shares of a throw at which the ball arrives, and has stopped rocking.
pub(super) const BALL_ARRIVES: f32 = 0.22;
pub(super) const BALL_SETTLES: f32 = 0.8;

pub(super) fn timing(beat: &Beat) -> Timing {
    let (length, lands_at, opening_sound, landing_sound) = match &beat.cue {
        Cue::Hit { element: None, .. } => (560, 200, None, Some("hit")),
        Cue::Hit { .. } => (800, 400, Some("shoot"), Some("hurt")),
        Cue::Throw { is_caught: true } => (2400, 1920, Some("throw"), Some("catch")),
        Cue::Throw { .. } => (2000, 1600, Some("throw"), Some("powerdown")),
        Cue::Evolve { .. } => (3400, 2200, Some("evolve"), Some("powerup")),
        Cue::Special(Special::Poison) => (500, 0, Some("poison"), None),
        Cue::Special(Special::Shield) => (500, 0, Some("shield"), None),
        Cue::Special(Special::Stun) => (500, 0, Some("spring"), None),
        Cue::Special(_) | Cue::Mend => (700, 0, Some("heal"), None),
        Cue::Faint => (600, 0, Some("defeat"), None),
        Cue::Enter => (400, 0, Some("dash"), None),
        Cue::Leave | Cue::Fled => (500, 0, Some("dash"), None),
        Cue::Speak => (400, 0, Some("jump"), None),
        Cue::Join => (900, 0, Some("hatch"), None),
        Cue::Gain => (500, 0, Some("checkpoint"), None),
        Cue::Treasure => (500, 0, Some("coin"), None),
        Cue::Fight { .. } => (450, 0, Some("teleport"), None),
        Cue::Night => (1500, 0, Some("heal"), None),
        Cue::Dawn => (350, 0, None, None),
        Cue::Won => (900, 0, Some("level"), None),
        Cue::Lost => (1200, 0, Some("lose"), None),
        Cue::Badge => (2400, 0, Some("win"), None),
        Cue::Champion => (7000, 0, None, None),
        Cue::Refusal => (1, 0, Some("error"), None),
        Cue::Plain | Cue::Event(_) => (1, 0, None, None),
    };
    let per_letter = if matches!(beat.cue, Cue::Hit { .. } | Cue::Enter) { 6 } else { 16 };
    let reading = 200 + per_letter * beat.line.chars().count().min(120) as i64;
    Timing { length, lands_at, reading, opening_sound, landing_sound }
}

/// Where a creature is, from its mark, and how it looks.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) offset: Point,
    pub(super) look: Look,
}

/// The motion of the creature on `side`, which is the lead if that is the home side.
pub(super) fn motion(acting: &Acting, side: Side, now: i64) -> Motion {
    let time = acting.progress(now);
    let landing = acting.timing.lands_at as f32 / acting.timing.length as f32;
    let arc = |from: f32, to: f32| (((time - from) / (to - from)).clamp(0.0, 1.0) * PI).sin();
    let hops = |count: f32| (time * PI * count).sin().abs() * 3.0;
    let is_subject = acting.beat.subject.as_ref().is_some_and(|(subject, _)| *subject == side);
    let (mut forward, mut up) = (0.0, 0.0);
    let mut look = Look { faces_left: side == Side::Away, ..Look::PLAIN };
    match (&acting.beat.cue, is_subject) {
        (Cue::Hit { element: None, .. }, false) => forward = 16.0 * arc(0.0, landing * 2.0).powi(2),
        (Cue::Hit { .. }, false) => forward = 3.0 * arc(0.0, landing),
        (Cue::Hit { .. }, true) if time >= landing => {
            forward = -4.0 * arc(landing, 1.0);
            look.tint = (WHITE, 1.0 - (time - landing) * 4.0);
        }
        (Cue::Enter, true) => forward = -34.0 * (1.0 - time).powi(2),
        (Cue::Leave, true) => {
            (forward, up) = (-44.0 * time, hops(3.0));
            look.faces_left = !look.faces_left;
            look.scale = 1.0 - time.powi(6);
        }
        (Cue::Fled, _) if side == Side::Away => forward = -44.0 * time,
        (Cue::Faint, true) => up = -26.0 * time * time,
        (Cue::Speak, true) => up = hops(2.0),
        (Cue::Join, true) => (up, look.scale) = (hops(2.0), (time * 3.0).min(1.0)),
        (Cue::Won | Cue::Badge, _) => up = hops(3.0),
        (Cue::Champion, _) => up = hops(14.0),
        (Cue::Mend | Cue::Special(Special::Drain), true) => {
            look.tint = (GREEN, 0.6 * arc(0.0, 1.0))
        }
        (Cue::Gain, true) => look.tint = (GOLD, 0.4 * arc(0.0, 1.0)),
        (Cue::Special(Special::Poison), true) => look.tint = (VIOLET, 0.7 * arc(0.0, 1.0)),
        (Cue::Special(Special::Stun), true) => forward = 2.0 * (time * PI * 6.0).sin(),
        (Cue::Throw { is_caught }, true) => {
            let is_out = time >= BALL_SETTLES && !is_caught;
            let outside = if is_out {
                (time - BALL_SETTLES) * 12.0
            } else {
                1.0 - (time - BALL_ARRIVES) * 10.0
            };
            look.scale = outside.clamp(0.0, 1.0);
            look.tint = (WHITE, (1.0 - outside) * 3.0);
        }
        (Cue::Evolve { .. }, true) if time < landing => {
            // It throbs faster and faster.
            look.tint = (WHITE, time * 5.0);
            look.scale = 1.0 - 0.2 * (time * time * 50.0).sin().abs();
        }
        (Cue::Evolve { .. }, true) => look.tint = (WHITE, 1.0 - (time - landing) * 6.0),
        _ => {}
    }
    let across = if side == Side::Home { forward } else { -forward };
    Motion { offset: (across.round() as i32, -up.round() as i32), look }
}
