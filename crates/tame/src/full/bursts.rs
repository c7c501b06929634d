//! The sparks, balls and flashes of each beat.

use std::f32::consts::{PI, TAU};

use creature::rules::Special;
use creature::{Cue, Rules, Side};

use super::motion::{BALL_ARRIVES, BALL_SETTLES};
use super::pixels::{Pixels, Point, scatter};
use super::props::Prop;
use super::scenery::paint_stars;
use super::show::Acting;
use super::style::{BLUE, GOLD, GREEN, RED, Rgb, VIOLET, WHITE, blend, element_ink};

const NIGHT: Rgb = [14, 12, 44];

/// Dims the land, before the creatures are drawn.
pub(super) fn paint_behind(pixels: &mut Pixels, acting: &Acting, now: i64) {
    let time = acting.progress(now);
    let dusk = (time.min(1.0 - time) * 6.0).min(1.0);
    match acting.beat.cue {
        Cue::Evolve { .. } | Cue::Badge | Cue::Champion | Cue::Night => {
            pixels.wash_all(NIGHT, 0.78 * dusk);
            if dusk > 0.6 {
                paint_stars(pixels, pixels.height, now);
            }
        }
        Cue::Dawn => pixels.wash_all(NIGHT, 0.5 * (time * PI).sin()),
        Cue::Lost => pixels.wash_all(NIGHT, 0.6 * dusk),
        _ => {}
    }
}

/// `hearts` are the middles of the two sides' creatures, and `floor` the row that they stand on.
pub(super) fn paint_in_front(
    pixels: &mut Pixels,
    acting: &Acting,
    (hearts, floor): ([Point; 2], i32),
    rules: &Rules,
    now: i64,
) {
    let time = acting.progress(now);
    let landing = acting.timing.lands_at as f32 / acting.timing.length as f32;
    let (before, after) = (time / landing, (time - landing) / (1.0 - landing));
    let side = acting.beat.subject.as_ref().map_or(Side::Home, |(side, _)| *side);
    let (heart, other) = (hearts[side as usize], hearts[side.other() as usize]);
    let middle = (pixels.width / 2, floor - 10);
    match &acting.beat.cue {
        Cue::Hit { element, .. } => {
            let colour = element.as_ref().map_or(WHITE, |element| element_ink(element, rules));
            if time >= landing {
                burst(pixels, heart, 12.0, colour, after);
            } else if let Some(element) = element {
                let style = rules.elements.position(element).unwrap_or(0);
                stream(pixels, [other, heart], style, colour, before);
            }
        }
        Cue::Special(Special::Drain) => stream(pixels, [other, heart], 2, GREEN, time * 1.3),
        Cue::Special(Special::Poison) => rise(pixels, heart, VIOLET, time),
        Cue::Special(Special::Stun) => paint_condition(pixels, Special::Stun, heart, now),
        Cue::Special(_) => paint_condition(pixels, Special::Shield, heart, now),
        Cue::Mend => rise(pixels, heart, GREEN, time),
        Cue::Gain => rise(pixels, heart, BLUE, time),
        Cue::Treasure => rise(pixels, heart, GOLD, time),
        Cue::Join => burst(pixels, heart, 16.0, GOLD, time),
        Cue::Throw { is_caught } => throw(pixels, [other, (heart.0, floor)], *is_caught, time),
        Cue::Evolve { .. } if time < landing => {
            burst(pixels, heart, 24.0, BLUE, 1.0 - (before * 4.0).fract())
        }
        Cue::Evolve { .. } => burst(pixels, heart, 30.0, GOLD, after),
        Cue::Fight { .. } => wipe(pixels, time),
        Cue::Badge => {
            burst(pixels, middle, 22.0, GOLD, (time * 3.0).fract());
            Prop::Badge
                .draw(pixels, (middle.0, middle.1 + 5 - (20.0 * (1.0 - time).powi(6)) as i32));
        }
        Cue::Champion => {
            for rocket in 0..24 {
                let at = (
                    scatter(rocket, 9) * pixels.width as f32,
                    scatter(rocket, 10) * floor as f32 * 0.6,
                );
                let colour = [GOLD, RED, GREEN, BLUE, VIOLET][rocket as usize % 5];
                burst(
                    pixels,
                    (at.0 as i32, at.1 as i32),
                    12.0,
                    colour,
                    time * 7.0 - rocket as f32 / 4.0,
                );
            }
        }
        _ => {}
    }
}

/// The mark of a special that lasts.
pub(super) fn paint_condition(pixels: &mut Pixels, special: Special, (x, y): Point, now: i64) {
    let turn = (now % 1500) as f32 / 1500.0;
    let around = |share: f32, wide: f32, tall: f32| {
        (
            x + ((share * TAU).cos() * wide).round() as i32,
            y + ((share * TAU).sin() * tall).round() as i32,
        )
    };
    match special {
        Special::Shield => {
            (0..72).for_each(|step| pixels.wash(around(step as f32 / 72.0, 12.0, 11.0), BLUE, 0.7))
        }
        Special::Stun => (0..3).for_each(|star| {
            let (x, y) = around(turn + star as f32 / 3.0, 8.0, 2.0);
            twinkle(pixels, (x, y - 9), GOLD);
        }),
        _ => (0..3).for_each(|bubble| {
            let lift = (turn + bubble as f32 / 3.0).fract() * 12.0;
            pixels.oval((x - 8 + bubble * 8, y - lift as i32), (1, 1), VIOLET, 0.7);
        }),
    }
}

fn twinkle(pixels: &mut Pixels, (x, y): Point, colour: Rgb) {
    [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .into_iter()
        .for_each(|(dx, dy)| pixels.put((x + dx, y + dy), colour));
    pixels.put((x, y), blend(colour, WHITE, 0.7));
}

/// Sparks that fly outwards as `time` goes from 0 to 1.
fn burst(pixels: &mut Pixels, (x, y): Point, radius: f32, colour: Rgb, time: f32) {
    for spark in (0..16).filter(|_| (0.0..1.0).contains(&time)) {
        let reach = radius * time.sqrt() * (0.6 + 0.4 * scatter(spark, 11));
        let (sine, cosine) = (spark as f32 / 16.0 * TAU).sin_cos();
        let at = (x + (cosine * reach) as i32, y + (sine * reach) as i32);
        if spark % 3 == 0 && time < 0.7 {
            twinkle(pixels, at, colour)
        } else {
            pixels.put(at, colour)
        }
    }
}

fn rise(pixels: &mut Pixels, (x, y): Point, colour: Rgb, time: f32) {
    for spark in (0..6).filter(|_| time < 1.0) {
        let lift = (time + scatter(spark, 12)) * 11.0;
        twinkle(pixels, (x - 10 + spark * 4, y + 9 - lift as i32), colour);
    }
}

/// A move on its way. Each element has its own path.
fn stream(pixels: &mut Pixels, [from, to]: [Point; 2], element: usize, colour: Rgb, time: f32) {
    for piece in 0..14 {
        let along = time * 1.1 - piece as f32 * 0.035;
        let jitter = scatter(piece, 13) - 0.5;
        let lift = match element % 8 {
            0 => jitter * 9.0 * along,
            1 => (along * PI * 3.0).sin() * 3.0,
            2 => (along * PI * 2.0 + piece as f32).sin() * 5.0,
            3 => ((along * 4.0).fract() - 0.5).abs() * 16.0 - 4.0,
            4 => (along * PI).sin() * 10.0,
            5 => (piece % 3 - 1) as f32 * 4.0,
            6 => (along * PI).sin() * if piece % 2 == 0 { 7.0 } else { -7.0 },
            _ => (1.0 - along) * 14.0 + jitter * 8.0,
        };
        if (0.1..1.0).contains(&along) {
            let at = (from.0 + ((to.0 - from.0) as f32 * along) as i32, to.1 - lift as i32);
            pixels.oval(at, if piece == 0 { (2, 2) } else { (1, 0) }, colour, 1.0);
            if piece % 3 == 0 {
                twinkle(pixels, at, colour);
            }
        }
    }
}

fn throw(pixels: &mut Pixels, [from, to]: [Point; 2], is_caught: bool, time: f32) {
    if time < BALL_ARRIVES {
        let along = time / BALL_ARRIVES;
        let between = |from: i32, to: i32| from + ((to - from) as f32 * along) as i32;
        let lift = ((along * PI).sin() * 10.0) as i32;
        return Prop::Ball.draw(pixels, (between(from.0, to.0), between(from.1, to.1) - lift));
    }
    if time < BALL_SETTLES || is_caught {
        let rocking =
            ((time - BALL_ARRIVES) / (BALL_SETTLES - BALL_ARRIVES) * 3.0).min(3.0).fract();
        let tilt = ((rocking - 0.5).max(0.0) * 2.0 * TAU).sin() * 2.0;
        Prop::Ball.draw(pixels, (to.0 + tilt.round() as i32, to.1));
    }
    let colour = if is_caught { GOLD } else { RED };
    burst(pixels, (to.0, to.1 - 4), 14.0, colour, (time - BALL_SETTLES) / (1.0 - BALL_SETTLES));
}

/// Bands that sweep across from both sides as a fight begins.
fn wipe(pixels: &mut Pixels, time: f32) {
    let width = pixels.width;
    let front = (time * 2.0 * width as f32) as i32;
    for y in 0..pixels.height {
        for along in front - width..front {
            pixels.wash((if y / 4 % 2 == 0 { along } else { width - 1 - along }, y), NIGHT, 0.95);
        }
    }
}
