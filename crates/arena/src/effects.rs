//! The particles, balls, figures and fades of each line of the story.

use std::f32::consts::{PI, TAU};

use creature::rules::Special;
use creature::{Rules, Side, StoryEvent};

use crate::animation::{BALL_ARRIVES, BALL_SETTLES, LineAnimation};
use crate::colour::{self, BLUE, GOLD, GREEN, RED, Rgb, VIOLET, WHITE, opaque, translucent};
use crate::drawing::{Point, noise};
use crate::graphic::on_ellipse;
use crate::scenery::draw_stars;
use crate::{Drawing, Graphic, PixelArt};

const NIGHT: Rgb = [14, 12, 44];
/// The element along whose path drained health flies.
const DRAIN_PATH: usize = 2;

/// Where the two sides' creatures are.
#[derive(Clone, Copy)]
pub(crate) struct Anchors {
    /// The middle of each one's body.
    pub(crate) centres: [Point; 2],
    /// The row that they stand on.
    pub(crate) floor: i32,
}

/// Dims the land, before the creatures are drawn.
pub(crate) fn draw_behind(drawing: &mut Drawing, animation: &LineAnimation, floor: i32, now: i64) {
    let time = animation.progress();
    let dusk = (time.min(1.0 - time) * 6.0).min(1.0);
    match animation.line.event {
        StoryEvent::Evolve { .. }
        | StoryEvent::Badge
        | StoryEvent::Champion
        | StoryEvent::Night => {
            drawing.veil(NIGHT, 0.78 * dusk);
            if dusk > 0.6 {
                draw_stars(drawing, floor + 1, now);
            }
        }
        StoryEvent::Dawn => drawing.veil(NIGHT, 0.5 * (time * PI).sin()),
        StoryEvent::Lost => drawing.veil(NIGHT, 0.6 * dusk),
        _ => {}
    }
}

pub(crate) fn draw_in_front(
    drawing: &mut Drawing,
    animation: &LineAnimation,
    Anchors { centres, floor }: Anchors,
    rules: &Rules,
    now: i64,
) {
    let (time, impact) = (animation.progress(), animation.impact());
    let (before, after) = (time / impact, (time - impact) / (1.0 - impact));
    let side = animation.side().unwrap_or(Side::Home);
    let (subject, other) = (centres[side as usize], centres[side.other() as usize]);
    match &animation.line.event {
        StoryEvent::Hit { element, damage } => {
            let element = element.as_deref();
            let colour = element.and_then(|id| colour::of_element(id, rules)).unwrap_or(WHITE);
            if animation.is_told {
                explosion(drawing, subject, 12.0, colour, after);
                damage_figure(drawing, subject, *damage, after);
            } else if let Some(element) = element {
                let path = rules.elements.position(element).unwrap_or(0);
                projectile(drawing, [other, subject], path, colour, before);
            }
        }
        StoryEvent::Special(Special::Drain) => {
            projectile(drawing, [other, subject], DRAIN_PATH, GREEN, time * 1.3);
        }
        StoryEvent::Special(Special::Poison) => rising_sparkles(drawing, subject, VIOLET, time),
        StoryEvent::Special(Special::Stun) => draw_condition(drawing, Special::Stun, subject, now),
        StoryEvent::Special(_) => draw_condition(drawing, Special::Shield, subject, now),
        StoryEvent::Mend => rising_sparkles(drawing, subject, GREEN, time),
        StoryEvent::Gain => rising_sparkles(drawing, subject, BLUE, time),
        StoryEvent::Treasure => rising_sparkles(drawing, subject, GOLD, time),
        StoryEvent::Join => explosion(drawing, subject, 16.0, GOLD, time),
        StoryEvent::Throw { is_caught } => {
            throw(drawing, [other, (subject.0, floor)], *is_caught, time)
        }
        StoryEvent::Evolve { .. } if time < impact => {
            explosion(drawing, subject, 24.0, BLUE, 1.0 - (before * 4.0).fract());
        }
        StoryEvent::Evolve { .. } => explosion(drawing, subject, 30.0, GOLD, after),
        StoryEvent::Fight { .. } => wipe(drawing, time),
        StoryEvent::Badge => {
            let (x, y) = (drawing.width / 2, floor - 10);
            explosion(drawing, (x, y), 22.0, GOLD, (time * 3.0).fract());
            PixelArt::Badge.draw(drawing, (x, y + 5 - (20.0 * (1.0 - time).powi(6)) as i32));
        }
        StoryEvent::Champion => fireworks(drawing, floor, time),
        _ => {}
    }
}

/// The mark of a special that lasts.
pub(crate) fn draw_condition(drawing: &mut Drawing, special: Special, (x, y): Point, now: i64) {
    // In steps, so that most frames of a fight at rest are alike and need not be sent.
    let turns = |which: i32| (now % 1500 / 100) as f32 / 15.0 + which as f32 / 3.0;
    match special {
        Special::Shield => drawing.centre((x, y), Graphic::Shield),
        Special::Stun => (0..3).for_each(|star| {
            drawing.centre(on_ellipse((x, y - 9), (8, 2), turns(star)), Graphic::Sparkle(GOLD));
        }),
        _ => (0..3).for_each(|bubble| {
            let lift = turns(bubble).fract() * 12.0;
            drawing.centre((x - 8 + bubble * 8, y - lift as i32), Graphic::Bubble);
        }),
    }
}

/// Sparks that fly outwards as `time` goes from 0 to 1.
fn explosion(drawing: &mut Drawing, (x, y): Point, radius: f32, colour: Rgb, time: f32) {
    if !(0.0..1.0).contains(&time) {
        return;
    }
    let place = |spark: i32| {
        let reach = radius * time.sqrt() * (0.6 + 0.4 * noise(spark, 11));
        let (sine, cosine) = (spark as f32 / 16.0 * TAU).sin_cos();
        (x + (cosine * reach) as i32, y + (sine * reach) as i32)
    };
    let is_large = |spark: &i32| spark % 3 == 0 && time < 0.7;
    for spark in (0..16).filter(|spark| !is_large(spark)) {
        drawing.dot(place(spark), opaque(colour));
    }
    for spark in (0..16).filter(is_large) {
        drawing.centre(place(spark), Graphic::Sparkle(colour));
    }
}

fn fireworks(drawing: &mut Drawing, floor: i32, time: f32) {
    for (rocket, colour) in (0..24).zip([GOLD, RED, GREEN, BLUE, VIOLET].into_iter().cycle()) {
        let x = noise(rocket, 9) * drawing.width as f32;
        let y = noise(rocket, 10) * floor as f32 * 0.6;
        explosion(drawing, (x as i32, y as i32), 12.0, colour, time * 7.0 - rocket as f32 / 4.0);
    }
}

fn rising_sparkles(drawing: &mut Drawing, (x, y): Point, colour: Rgb, time: f32) {
    for spark in (0..6).filter(|_| time < 1.0) {
        let lift = (time + noise(spark, 12)) * 11.0;
        drawing.centre((x - 10 + spark * 4, y + 9 - lift as i32), Graphic::Sparkle(colour));
    }
}

/// The health that a hit took, which floats up from the creature and stays in sight.
fn damage_figure(drawing: &mut Drawing, (x, y): Point, damage: i64, time: f32) {
    const ADVANCE: i32 = 4;
    let digits = damage.unsigned_abs().to_string();
    let glyphs = digits.bytes().map(|digit| Graphic::Glyph(digit - b'0'));
    let left = x - 1 - digits.len() as i32 * ADVANCE / 2;
    let row = (y - 6 - (time.sqrt() * 7.0) as i32).max(3);
    for (glyph, place) in std::iter::once(Graphic::MINUS).chain(glyphs).zip(0..) {
        drawing.centre((left + place * ADVANCE, row), glyph);
    }
}

/// A move on its way, with a trail behind it. Each element has its own path.
fn projectile(drawing: &mut Drawing, [from, to]: [Point; 2], path: usize, colour: Rgb, time: f32) {
    let place = |piece: i32| {
        let along = time * 1.1 - piece as f32 * 0.035;
        let jitter = noise(piece, 13) - 0.5;
        let lift = match path % 8 {
            0 => jitter * 9.0 * along,
            1 => (along * PI * 3.0).sin() * 3.0,
            2 => (along * PI * 2.0 + piece as f32).sin() * 5.0,
            3 => ((along * 4.0).fract() - 0.5).abs() * 16.0 - 4.0,
            4 => (along * PI).sin() * 10.0,
            5 => (piece % 3 - 1) as f32 * 4.0,
            6 => (along * PI).sin() * if piece % 2 == 0 { 7.0 } else { -7.0 },
            _ => (1.0 - along) * 14.0 + jitter * 8.0,
        };
        let x = from.0 + ((to.0 - from.0) as f32 * along) as i32;
        (0.1..1.0).contains(&along).then_some((x, to.1 - lift as i32))
    };
    if let Some(head) = place(0) {
        drawing.centre(head, Graphic::Orb(colour));
    }
    for (x, y) in (1..14).filter(|piece| piece % 3 != 0).filter_map(place) {
        drawing.fill((x - 1, y), (3, 1), opaque(colour));
    }
    for at in (3..14).step_by(3).filter_map(place) {
        drawing.centre(at, Graphic::Sparkle(colour));
    }
}

fn throw(drawing: &mut Drawing, [from, to]: [Point; 2], is_caught: bool, time: f32) {
    if time < BALL_ARRIVES {
        let along = time / BALL_ARRIVES;
        let between = |from: i32, to: i32| from + ((to - from) as f32 * along) as i32;
        let lift = ((along * PI).sin() * 10.0) as i32;
        return PixelArt::Ball.draw(drawing, (between(from.0, to.0), between(from.1, to.1) - lift));
    }
    if time < BALL_SETTLES || is_caught {
        let rocking =
            ((time - BALL_ARRIVES) / (BALL_SETTLES - BALL_ARRIVES) * 3.0).min(3.0).fract();
        let tilt = ((rocking - 0.5).max(0.0) * 2.0 * TAU).sin() * 2.0;
        PixelArt::Ball.draw(drawing, (to.0 + tilt.round() as i32, to.1));
    }
    let colour = if is_caught { GOLD } else { RED };
    let settled = (time - BALL_SETTLES) / (1.0 - BALL_SETTLES);
    explosion(drawing, (to.0, to.1 - 4), 14.0, colour, settled);
}

/// Bands that sweep across from both sides as a fight begins.
fn wipe(drawing: &mut Drawing, time: f32) {
    const BAND: i32 = 4;
    let width = drawing.width;
    let left = (time * 2.0 * width as f32) as i32 - width;
    for band in 0..=drawing.height / BAND {
        let x = if band % 2 == 0 { left } else { -left };
        drawing.fill((x, band * BAND), (width, BAND), translucent(NIGHT, 0.95));
    }
}
