//! Makes small copies of pictures that still read at four pixels a tile.
//!
//! A copy is made once and then only moved by whole pixels, so nothing shimmers as it moves.

use std::collections::HashMap;

use sim::game::{Colour, Frame};

use super::canvas::Texture;

/// Past this many pixels, copies that the last frame didn't use are dropped.
const MOST_PIXELS: usize = 1 << 20;
/// A figure's pixel is drawn from the first share of cover, and is solid from the second.
const EDGE: [f32; 2] = [0.3, 0.85];
/// The share of a pixel that a dark detail must take to be kept.
const EYE_FROM: f32 = 0.06;
/// How many of a block's colours are considered for its main one.
const MOST_COLOURS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ShrinkFilter {
    /// Scenery: the average, which keeps textures calm.
    Smooth,
    /// An object: a firm edge and its own strongest colours, where an average would be mud.
    Bold,
}

struct Shrunk {
    pixels: Vec<Colour>,
    is_in_use: bool,
}

#[derive(Default)]
pub(super) struct ShrinkCache {
    shrunk: HashMap<(Frame, [usize; 2], ShrinkFilter), Shrunk>,
    pixel_count: usize,
}

impl ShrinkCache {
    pub(super) fn start_frame(&mut self) {
        if self.pixel_count > MOST_PIXELS {
            self.shrunk.retain(|_, copy| std::mem::take(&mut copy.is_in_use));
            self.pixel_count = self.shrunk.values().map(|copy| copy.pixels.len()).sum();
        }
    }

    /// `texture`, which is `frame`, at no more than `size`.
    pub(super) fn at_most<'a>(
        &'a mut self,
        frame: Frame,
        texture: Texture<'a>,
        size: [usize; 2],
        filter: ShrinkFilter,
    ) -> Texture<'a> {
        let size @ [width, height] = [size[0].min(texture.width), size[1].min(texture.height)];
        if size == [texture.width, texture.height] {
            return texture;
        }
        let copy = self.shrunk.entry((frame, size, filter)).or_insert_with(|| {
            self.pixel_count += width * height;
            Shrunk { pixels: shrink(texture, size, filter), is_in_use: true }
        });
        copy.is_in_use = true;
        Texture { pixels: &copy.pixels, stride: width, width, height }
    }
}

fn shrink(texture: Texture, [width, height]: [usize; 2], filter: ShrinkFilter) -> Vec<Colour> {
    let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let blocks = places.map(|place| Block::under(place, [width, height], texture, filter));
    if filter == ShrinkFilter::Smooth {
        return blocks.map(|block| block.colour(block.cover)).collect();
    }
    let blocks: Vec<Block> = blocks.collect();
    // A thin thing is kept, by measuring against its own best-covered pixel.
    let best = blocks.iter().map(Block::fullness).fold(f32::MIN_POSITIVE, f32::max);
    let solidity = |block: &Block| match (block.fullness() / best - EDGE[0]) / (EDGE[1] - EDGE[0]) {
        ..0.0 => 0.0,
        share => (0.4 + 0.6 * share).min(1.0),
    };
    let mut pixels: Vec<Colour> =
        blocks.iter().map(|it| it.colour(it.alpha * solidity(it))).collect();
    // One dark pixel, most often an eye, turns a blob into a face and shows which way it looks.
    let upper = blocks.iter().enumerate().take(width * (height * 3 / 4));
    let upper = upper.filter(|(_, block)| block.fullness() >= EDGE[1]);
    if let Some((at, block)) = upper.max_by(|one, other| one.1.detail.total_cmp(&other.1.detail))
        && block.detail >= EYE_FROM
        && (3..=8).contains(&width.min(height))
    {
        pixels[at] = super::canvas::mix(pixels[at], [16, 12, 24, 255], 170);
    }
    pixels
}

/// The source pixels under pixel `at` of `count`, and the share of it that each covers.
fn overlaps(at: usize, count: usize, source_count: usize) -> impl Iterator<Item = (usize, f32)> {
    let (start, end) = (at * source_count, (at + 1) * source_count);
    (start / count..end.div_ceil(count)).map(move |pixel| {
        let shared = end.min((pixel + 1) * count) - start.max(pixel * count);
        (pixel, shared as f32 / source_count as f32)
    })
}

fn is_dark([red, green, blue, _]: Colour) -> bool {
    red.max(green).max(blue) < 96
}

fn is_on_edge(texture: Texture, x: usize, y: usize) -> bool {
    let near = |at: usize| [at.wrapping_sub(1), at, at + 1];
    let mut around = near(y).into_iter().flat_map(|y| near(x).map(|x| (x, y)));
    around.any(|(x, y)| x >= texture.width || y >= texture.height || texture.at(x, y)[3] == 0)
}

fn vividness([red, green, blue, _]: Colour) -> f32 {
    f32::from(red.max(green).max(blue) - red.min(green).min(blue)) / 255.0
}

fn tally(colours: &mut Vec<(Colour, f32)>, colour: Colour, weight: f32) {
    if let Some(known) = colours.iter_mut().find(|(known, _)| *known == colour) {
        known.1 += weight;
    } else if colours.len() < MOST_COLOURS && weight > 0.0 {
        colours.push((colour, weight));
    }
}

/// The source pixels under one small pixel, added up.
#[derive(Default)]
struct Block {
    sums: [f32; 3],
    weight: f32,
    cover: f32,
    /// That of its most opaque pixel, from 0 to 1.
    alpha: f32,
    /// The share of it that is dark, but no outline.
    detail: f32,
}

impl Block {
    fn under([x, y]: [usize; 2], size: [usize; 2], texture: Texture, filter: ShrinkFilter) -> Self {
        let (mut block, mut colours) = (Self::default(), Vec::new());
        for (row, tall) in overlaps(y, size[1], texture.height) {
            for (column, wide) in overlaps(x, size[0], texture.width) {
                let colour = texture.at(column, row);
                let cover = wide * tall * f32::from(colour[3]) / 255.0;
                if filter == ShrinkFilter::Smooth || cover == 0.0 {
                    block.add(colour, cover, cover);
                } else if is_dark(colour) && is_on_edge(texture, column, row) {
                    // An outline says little about a figure, and vivid colours say much.
                    block.add(colour, cover, 0.15 * cover);
                } else {
                    let weight = cover * (1.0 + vividness(colour));
                    block.add(colour, cover, weight);
                    block.detail += if is_dark(colour) { cover } else { 0.0 };
                    tally(&mut colours, colour, weight);
                }
            }
        }
        if let Some((main, weight)) = colours.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            block.add(main, 0.0, 3.0 * weight);
        }
        block
    }

    fn add(&mut self, colour: Colour, cover: f32, weight: f32) {
        for (sum, channel) in self.sums.iter_mut().zip(colour) {
            *sum += weight * f32::from(channel);
        }
        self.weight += weight;
        self.cover += cover;
        self.alpha = self.alpha.max(f32::from(colour[3]) / 255.0);
    }

    /// How much of it has anything in it, however clear.
    fn fullness(&self) -> f32 {
        self.cover / self.alpha.max(f32::MIN_POSITIVE)
    }

    fn colour(&self, alpha: f32) -> Colour {
        let [red, green, blue] = self.sums.map(|sum| (sum / self.weight).round() as u8);
        [red, green, blue, (alpha * 255.0).round() as u8]
    }
}
