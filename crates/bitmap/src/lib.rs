//! RGBA pixels, read from PNG, JPEG, GIF and Aseprite files and written as PNG and GIF.

mod animation;
mod aseprite;
mod blend;
mod file;
mod gif;
mod gif_writer;
mod jpeg;
mod orientation;
mod png;

use std::ops::{Index, IndexMut};

pub use animation::{FrameRun, Tag};
pub use file::{ImageError, ImageFile, ImageFrame};
pub use gif_writer::GifWriter;
pub use orientation::Orientation;

/// Red, green, blue and alpha, which is not premultiplied.
pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];

/// Rows of pixels, from the top. `bitmap[(x, y)]` is one of them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    width: u32,
    height: u32,
    pixels: Vec<Pixel>,
}

impl Bitmap {
    pub fn filled(width: u32, height: u32, pixel: Pixel) -> Self {
        Self { width, height, pixels: vec![pixel; width as usize * height as usize] }
    }

    pub fn from_fn(width: u32, height: u32, mut pixel_at: impl FnMut(u32, u32) -> Pixel) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        (0..height).for_each(|y| pixels.extend((0..width).map(|x| pixel_at(x, y))));
        Self { width, height, pixels }
    }

    /// From exactly four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Self {
        assert_eq!(rgba.len(), width as usize * height as usize * 4);
        Self { width, height, pixels: rgba.as_chunks().0.to_vec() }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    pub fn into_rgba(self) -> Vec<u8> {
        self.pixels.into_flattened()
    }

    pub fn get(&self, x: u32, y: u32) -> Option<Pixel> {
        (x < self.width && y < self.height).then(|| self[(x, y)])
    }

    /// A copy of a rectangle, which is clear where it hangs over the edge.
    pub fn part(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let mut part = Self::filled(width, height, CLEAR);
        let length = width.min(self.width.saturating_sub(left)) as usize;
        for y in (0..height.min(self.height.saturating_sub(top))).filter(|_| length > 0) {
            let (from, to) = (self.offset(left, top + y), part.offset(0, y));
            part.pixels[to..][..length].copy_from_slice(&self.pixels[from..][..length]);
        }
        part
    }

    fn offset(&self, x: u32, y: u32) -> usize {
        assert!(x < self.width, "column {x} is outside a bitmap {} wide", self.width);
        y as usize * self.width as usize + x as usize
    }
}

impl Index<(u32, u32)> for Bitmap {
    type Output = Pixel;

    fn index(&self, (x, y): (u32, u32)) -> &Pixel {
        &self.pixels[self.offset(x, y)]
    }
}

impl IndexMut<(u32, u32)> for Bitmap {
    fn index_mut(&mut self, (x, y): (u32, u32)) -> &mut Pixel {
        let offset = self.offset(x, y);
        &mut self.pixels[offset]
    }
}
