//! How a creature moves and flashes during each line of the story.

use std::f32::consts::PI;

use creature::rules::Special;
use creature::{Side, StoryEvent};

use crate::animation::{BALL_ARRIVES, BALL_SETTLES, LineAnimation};
use crate::colour::{GOLD, GREEN, Rgba, VIOLET, WHITE, translucent};
use crate::drawing::Point;

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    /// From where it stands at rest.
    pub(crate) offset: Point,
    pub(crate) faces_left: bool,
    pub(crate) tint: Rgba,
    /// From 0 to 1.
    pub(crate) scale: f32,
}

impl Motion {
    pub(crate) fn at_rest(side: Side) -> Self {
        Self { offset: (0, 0), faces_left: side == Side::Away, tint: [0; 4], scale: 1.0 }
    }
}

/// The motion of the creature on `side`, which is the lead if that is the home side.
pub(crate) fn motion(animation: &LineAnimation, side: Side) -> Motion {
    let (time, impact) = (animation.progress(), animation.impact());
    let arc = |from: f32, to: f32| (((time - from) / (to - from)).clamp(0.0, 1.0) * PI).sin();
    let hops = |count: f32| (time * PI * count).sin().abs() * 3.0;
    let is_subject = animation.side() == Some(side);
    let (mut forward, mut up) = (0.0, 0.0);
    let mut motion = Motion::at_rest(side);
    match (&animation.line.event, is_subject) {
        (StoryEvent::Hit { element: None, .. }, false) => {
            forward = 16.0 * arc(0.0, impact * 2.0).powi(2)
        }
        (StoryEvent::Hit { .. }, false) => forward = 3.0 * arc(0.0, impact),
        (StoryEvent::Hit { .. }, true) if time >= impact => {
            forward = -4.0 * arc(impact, 1.0);
            motion.tint = translucent(WHITE, 1.0 - (time - impact) * 4.0);
        }
        (StoryEvent::Enter, true) => forward = -34.0 * (1.0 - time).powi(2),
        (StoryEvent::Leave, true) => {
            (forward, up) = (-44.0 * time, hops(3.0));
            motion.faces_left = !motion.faces_left;
            motion.scale = 1.0 - time.powi(6);
        }
        (StoryEvent::Fled, _) if side == Side::Away => forward = -44.0 * time,
        (StoryEvent::Faint, true) => up = -26.0 * time * time,
        (StoryEvent::Speak, true) => up = hops(2.0),
        (StoryEvent::Join, true) => (up, motion.scale) = (hops(2.0), (time * 3.0).min(1.0)),
        (StoryEvent::Won | StoryEvent::Badge, _) => up = hops(3.0),
        (StoryEvent::Champion, _) => up = hops(14.0),
        (StoryEvent::Mend | StoryEvent::Special(Special::Drain), true) => {
            motion.tint = translucent(GREEN, 0.6 * arc(0.0, 1.0))
        }
        (StoryEvent::Gain, true) => motion.tint = translucent(GOLD, 0.4 * arc(0.0, 1.0)),
        (StoryEvent::Special(Special::Poison), true) => {
            motion.tint = translucent(VIOLET, 0.7 * arc(0.0, 1.0))
        }
        (StoryEvent::Special(Special::Stun), true) => forward = 2.0 * (time * PI * 6.0).sin(),
        (StoryEvent::Throw { is_caught }, true) => {
            let is_out = time >= BALL_SETTLES && !is_caught;
            let outside = if is_out {
                (time - BALL_SETTLES) * 12.0
            } else {
                1.0 - (time - BALL_ARRIVES) * 10.0
            };
            motion.scale = outside.clamp(0.0, 1.0);
            motion.tint = translucent(WHITE, (1.0 - outside) * 3.0);
        }
        (StoryEvent::Evolve { .. }, true) if time < impact => {
            // It throbs faster and faster.
            motion.tint = translucent(WHITE, time * 5.0);
            motion.scale = 1.0 - 0.2 * (time * time * 50.0).sin().abs();
        }
        (StoryEvent::Evolve { .. }, true) => {
            motion.tint = translucent(WHITE, 1.0 - (time - impact) * 6.0)
        }
        _ => {}
    }
    let across = if side == Side::Home { forward } else { -forward };
    Motion { offset: (across.round() as i32, -up.round() as i32), ..motion }
}
