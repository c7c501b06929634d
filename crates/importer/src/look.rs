//! What a tile's pixels show.

use std::collections::HashMap;

use bitmap::{Bitmap, Orientation, Pixel};
use maps::{Map, Member, Painter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// Two or more pale, even teeth along one side.
    Teeth,
    /// One pale triangle that points up. It may as well be a roof or a peak.
    Tooth,
    /// It fills its square, but perhaps for the corners.
    Block,
    /// Most of it is clear.
    Wisp,
    Other,
    /// It has no image, or none that can be read.
    Unknown,
}

/// Looks at each tile once.
#[derive(Default)]
pub(crate) struct Looks {
    pub(crate) painter: Painter,
    known: HashMap<usize, Look>,
}

impl Looks {
    pub(crate) fn of(&mut self, map: &Map, member: &Member) -> Look {
        let Some(picture) = map.picture(member, &mut self.painter) else { return Look::Unknown };
        let (pixels, _) = &self.painter.pictures[picture].frames[0];
        *self.known.entry(picture).or_insert_with(|| look(pixels))
    }
}

fn is_seen(pixel: &Pixel) -> bool {
    pixel[3] >= 128
}

fn look(pixels: &Bitmap) -> Look {
    const LONGEST_SIDE: u32 = 256;
    let seen = pixels.pixels().iter().filter(|pixel| is_seen(pixel)).count();
    if seen * 100 >= pixels.pixels().len() * 93 {
        return Look::Block;
    }
    let other = if seen * 10 < pixels.pixels().len() * 4 { Look::Wisp } else { Look::Other };
    if pixels.width().max(pixels.height()) > LONGEST_SIDE || !is_steel(pixels) {
        return other;
    }
    let turned = |(flip_diagonal, flip_y)| {
        teeth(&pixels.clone().oriented(Orientation { flip_diagonal, flip_x: false, flip_y }))
    };
    match [(false, false), (false, true), (true, false), (true, true)].map(turned) {
        sides if sides.iter().any(|count| *count > 1) => Look::Teeth,
        [1, ..] => Look::Tooth,
        _ => other,
    }
}

/// Mostly grey and partly pale, as grass, flames and fences are not.
fn is_steel(pixels: &Bitmap) -> bool {
    let (mut seen, mut grey, mut pale) = (0, 0, 0);
    for [red, green, blue, _] in pixels.pixels().iter().copied().filter(is_seen) {
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let is_grey = most - least <= 56;
        seen += 1;
        grey += usize::from(is_grey);
        pale += usize::from(is_grey && most >= 120);
    }
    grey * 10 >= seen * 7 && pale * 4 >= seen
}

/// How many even teeth stand on the bottom edge, or 0.
fn teeth(pixels: &Bitmap) -> usize {
    let [width, height] = pixels.size();
    let is_row_seen = |y: &u32| (0..width).any(|x| is_seen(&pixels[(x, *y)]));
    let Some(last) = (height - 1 - height / 8..height).rev().find(is_row_seen) else { return 0 };
    let column = |x| (0..=last).find(|y| is_seen(&pixels[(x, *y)])).map_or(0, |top| last + 1 - top);
    let all: Vec<f64> = (0..width).map(column).map(f64::from).collect();
    let (left, right) = (all.iter().position(|it| *it > 0.0), all.iter().rposition(|it| *it > 0.0));
    let skyline = &all[left.unwrap_or(0)..=right.unwrap_or(0)];
    let span = skyline.len() as f64;
    let top = skyline.iter().copied().fold(0.0, f64::max);
    let depth = top - skyline.iter().copied().fold(top, f64::min);
    if span < 0.6 * f64::from(width) || 6.0 * top < f64::from(height) || depth < 0.4 * top {
        return 0;
    }
    let seen = pixels.pixels().iter().filter(|pixel| is_seen(pixel)).count();
    let filled = seen as f64 / skyline.iter().sum::<f64>();
    let fits = |count: &usize| {
        // Many teeth leave few pixels for each, but are seldom anything else.
        let (least_likeness, least_filled) = match count {
            1 => (0.98, 0.85),
            2 => (0.8, 0.6),
            _ => (0.7, 0.85),
        };
        let pitch = span / *count as f64;
        let saw = |x: usize| 1.0 - (2.0 * ((x as f64 + 0.5) / pitch).fract() - 1.0).abs();
        let saw: Vec<_> = (0..skyline.len()).map(saw).collect();
        (pitch >= 3.0 && depth >= 0.4 * pitch && filled >= least_filled)
            && correlation(skyline, &saw) > least_likeness
    };
    (1..=6).find(fits).unwrap_or(0)
}

fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let covariance = |first: &[f64], second: &[f64]| {
        let products: f64 = first.iter().zip(second).map(|(a, b)| a * b).sum();
        products - first.iter().sum::<f64>() * second.iter().sum::<f64>() / first.len() as f64
    };
    covariance(first, second) / (covariance(first, first) * covariance(second, second)).sqrt()
}
