//! Telling a sheet's layout from its pixels.
//!
//! Under the right layout, the quarters that have the same neighbours look alike: all that are the
//! left half of a top edge, say. So the layout that leaves the least difference among them wins.

use std::collections::BTreeMap;

use sim::Game;
use sim::game::Frame;

use super::layouts::{GROUND_CORNERS, Layout, Pieces, QuarterJoins};

/// Each quarter is looked at in this many places each way.
const SAMPLES: u32 = 8;
/// A later layout must leave less than this share of the difference that an earlier one does.
const CLEARLY_BETTER: f64 = 0.8;

/// The place of the likeliest among some ways to read a sheet.
pub(super) fn likeliest(game: &Game, readings: &[(&Layout, Vec<Frame>)]) -> usize {
    let misfits: Vec<f64> = readings.iter().map(|(it, pieces)| misfit(game, it, pieces)).collect();
    let best = (0..misfits.len()).min_by(|a, b| misfits[*a].total_cmp(&misfits[*b]));
    best.filter(|best| misfits[*best] < CLEARLY_BETTER * misfits[0]).unwrap_or(0)
}

/// About 1 if the layout explains nothing of how the pieces differ, and 0 if it explains all.
fn misfit(game: &Game, layout: &Layout, pieces: &[Frame]) -> f64 {
    let is_clear = |piece| (0..4).all(|at| samples(game, piece, at).iter().all(|it| *it == 0.0));
    let blank = GROUND_CORNERS.iter().position(|it| *it == 0).unwrap_or(0);
    if matches!(layout.pieces, Pieces::Corners) && !is_clear(pieces[blank]) {
        return 1.0;
    }
    let (mut within, mut overall) = (0.0, 0.0);
    for quarter in 0..4 {
        let mut kinds: BTreeMap<u8, Vec<Vec<f64>>> = BTreeMap::new();
        for (place, piece) in pieces.iter().enumerate().take(layout.len()) {
            if let Some(kind) = kind_of(layout, place, quarter) {
                kinds.entry(kind).or_default().push(samples(game, *piece, quarter));
            }
        }
        let all: Vec<_> = kinds.values().flatten().cloned().collect();
        let freedom = |groups: usize| all.len().saturating_sub(groups).max(1) as f64;
        within += kinds.values().map(|alike| scatter(alike)).sum::<f64>() / freedom(kinds.len());
        overall += scatter(&all) / freedom(1);
    }
    if overall > 0.0 { within / overall } else { 1.0 }
}

/// The same for quarters that should look the same.
fn kind_of(layout: &Layout, place: usize, quarter: usize) -> Option<u8> {
    let QuarterJoins { sideways, upright, corner } = match &layout.pieces {
        Pieces::Whole(pieces) => QuarterJoins::of(pieces[place]?, quarter),
        Pieces::Corners => {
            let is_ground = |at: usize| GROUND_CORNERS[place] >> at & 1 == 1;
            if !is_ground(quarter) {
                return Some(u8::MAX);
            }
            let [sideways, upright, corner] = [1, 2, 3].map(|step| is_ground(quarter ^ step));
            QuarterJoins { sideways, upright, corner: corner && sideways && upright }
        }
        Pieces::Quarters => return None,
    };
    Some(u8::from(sideways) + 2 * u8::from(upright) + 4 * u8::from(corner))
}

/// Premultiplied, so that the colour of a clear pixel doesn't count.
fn samples(game: &Game, piece: Frame, quarter: usize) -> Vec<f64> {
    let picture = &game[piece.picture];
    let (pixels, _) = picture.rgba.as_chunks::<4>();
    // From the very edge to the middle, since an outline may be one pixel wide.
    let along = |half: usize, step: u32, length: u32| {
        let inward = step * (length / 2) / SAMPLES;
        if half == 0 { inward } else { length - 1 - inward }
    };
    let sample = |at: u32| {
        let x = piece.x + along(quarter % 2, at % SAMPLES, piece.width);
        let y = piece.y + along(quarter / 2, at / SAMPLES, piece.height);
        let [red, green, blue, alpha] = pixels[(y * picture.width + x) as usize].map(f64::from);
        [red, green, blue, 255.0].map(|channel| channel * alpha)
    };
    (0..SAMPLES * SAMPLES).flat_map(sample).collect()
}

/// The sum of the squared distances from their mean.
fn scatter(quarters: &[Vec<f64>]) -> f64 {
    let of_sample = |at: usize| {
        let mean = quarters.iter().map(|it| it[at]).sum::<f64>() / quarters.len() as f64;
        quarters.iter().map(|it| (it[at] - mean).powi(2)).sum::<f64>()
    };
    (0..quarters.first().map_or(0, Vec::len)).map(of_sample).sum()
}

#[cfg(test)]
mod tests {
    use sim::game::{Picture, PictureId};

    use super::super::layouts::layouts;
    use super::*;

    const SIDE: u32 = 8;

    /// Speckled ground with a dark outline, as a strip of pieces.
    fn sheet(layout: &Layout) -> Game {
        let width = SIDE * layout.len() as u32;
        let pixel = |at: u32| {
            let (place, x, y) = (at % width / SIDE, at % SIDE, at / width);
            let quarter = (x / (SIDE / 2) + 2 * (y / (SIDE / 2))) as usize;
            let [at_side, at_end] = [x, y].map(|it| it == 0 || it == SIDE - 1);
            let speck = (at.wrapping_mul(2_654_435_761) >> 26) as u8;
            match kind_of(layout, place as usize, quarter) {
                None | Some(u8::MAX) => [0; 4],
                Some(0 | 2) if at_side => [0, 0, 0, 255],
                Some(0 | 1) if at_end => [0, 0, 0, 255],
                Some(3) if at_side && at_end => [0, 0, 0, 255],
                Some(_) => [150 + speck, 120, 60, 255],
            }
        };
        let rgba = (0..width * SIDE).flat_map(pixel).collect();
        Game { pictures: vec![Picture { width, height: SIDE, rgba }], ..Game::default() }
    }

    #[test]
    fn each_layout_is_told_from_the_others_of_its_length() {
        let all = layouts();
        for (place, drawn) in all.iter().enumerate().filter(|(_, it)| it.len() >= 16) {
            let piece = |place| {
                let (picture, x) = (PictureId(0), place * SIDE);
                Frame { picture, x, y: 0, width: SIDE, height: SIDE, millis: 1 }
            };
            let pieces: Vec<Frame> = (0..drawn.len() as u32).map(piece).collect();
            let rivals: Vec<usize> = (0..all.len())
                .filter(|it| (drawn.len() - 1..=drawn.len()).contains(&all[*it].len()))
                .collect();
            let readings: Vec<_> = rivals.iter().map(|it| (&all[*it], pieces.clone())).collect();
            assert_eq!(rivals[likeliest(&sheet(drawn), &readings)], place);
        }
    }
}
