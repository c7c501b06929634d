//! Pixels, and the two ways of putting them down.

use std::ops::Range;

use sim::game::Colour;

/// A box in the canvas's pixels, which may reach far outside it.
#[derive(Debug, Clone, Copy)]
pub(super) struct PixelRect {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) width: i64,
    pub(super) height: i64,
}

/// A part of a picture.
#[derive(Clone, Copy)]
pub(super) struct Texture<'a> {
    /// From its first pixel on.
    pub(super) pixels: &'a [Colour],
    pub(super) stride: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Texture<'_> {
    pub(super) fn at(&self, x: usize, y: usize) -> Colour {
        self.pixels.get(y * self.stride + x).copied().unwrap_or_default()
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Brush {
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) flip_diagonal: bool,
    pub(super) opacity: u8,
    pub(super) tint: Colour,
}

impl Brush {
    pub(super) const PLAIN: Self =
        Self { flip_x: false, flip_y: false, flip_diagonal: false, opacity: 255, tint: [0; 4] };
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Colour>,
    /// For each column being painted, where it is in a row of the texture.
    offsets: Vec<usize>,
}

impl Canvas {
    /// Starts again with a gradient from top to bottom.
    pub(super) fn clear(&mut self, width: usize, height: usize, [top, bottom]: [Colour; 2]) {
        (self.width, self.height) = (width, height);
        self.pixels.clear();
        for y in 0..height {
            let colour = mix(top, bottom, (255 * y / height.saturating_sub(1).max(1)) as u8);
            self.pixels.extend(std::iter::repeat_n(colour, width));
        }
    }

    pub(super) fn shows(&self, area: PixelRect) -> bool {
        let (columns, rows) = self.clip(area);
        !columns.is_empty() && !rows.is_empty()
    }

    fn clip(&self, area: PixelRect) -> (Range<usize>, Range<usize>) {
        let clip = |start: i64, length: i64, limit: usize| {
            let inside = |at: i64| at.clamp(0, limit as i64) as usize;
            inside(start)..inside(start + length.max(0))
        };
        (clip(area.x, area.width, self.width), clip(area.y, area.height, self.height))
    }

    pub(super) fn fill(&mut self, area: PixelRect, colour: Colour) {
        let (columns, rows) = self.clip(area);
        for y in rows {
            for pixel in &mut self.pixels[y * self.width..][columns.clone()] {
                *pixel = mix(*pixel, colour, colour[3]);
            }
        }
    }

    /// Stretches `source` over `area`, each pixel taking the nearest one.
    pub(super) fn paint(&mut self, area: PixelRect, texture: Texture, brush: Brush) {
        let (columns, rows) = self.clip(area);
        // For each way across the canvas: the source's length that way, and the step along it.
        let (across, down) = ((texture.width, 1), (texture.height, texture.stride));
        let (across, down) = if brush.flip_diagonal { (down, across) } else { (across, down) };
        let offset = |at: i64, length: i64, (count, step): (usize, usize), is_flipped: bool| {
            let at = if is_flipped { length - 1 - at } else { at };
            ((2 * at + 1) * count as i64 / (2 * length)) as usize * step
        };
        self.offsets.clear();
        let inside = columns.clone().map(|x| x as i64 - area.x);
        self.offsets.extend(inside.map(|x| offset(x, area.width, across, brush.flip_x)));
        for y in rows {
            let row = offset(y as i64 - area.y, area.height, down, brush.flip_y);
            let line = &mut self.pixels[y * self.width..][columns.clone()];
            for (pixel, column) in line.iter_mut().zip(&self.offsets) {
                let Some(&colour) = texture.pixels.get(row + column) else { continue };
                match (colour[3], brush.opacity, brush.tint[3]) {
                    (0, ..) => {}
                    (255, 255, 0) => *pixel = colour,
                    (alpha, opacity, strength) => {
                        let alpha = (u32::from(alpha) * u32::from(opacity) / 255) as u8;
                        *pixel = mix(*pixel, mix(colour, brush.tint, strength), alpha);
                    }
                }
            }
        }
    }
}

/// An opaque colour, `amount` 255ths of the way from `back` to `front`.
pub(super) fn mix(back: Colour, front: Colour, amount: u8) -> Colour {
    let (more, less) = (u32::from(amount), u32::from(255 - amount));
    let channel =
        |at: usize| ((u32::from(front[at]) * more + u32::from(back[at]) * less + 127) / 255) as u8;
    [channel(0), channel(1), channel(2), 255]
}
