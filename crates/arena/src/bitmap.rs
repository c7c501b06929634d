//! Pixels in memory.

use crate::colour::Rgba;
use crate::drawing::Point;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    /// Row by row from the top.
    pub pixels: Vec<Rgba>,
}

impl Bitmap {
    /// A clear one.
    pub(crate) fn new((width, height): Point) -> Self {
        Self { width, height, pixels: vec![[0; 4]; (width * height) as usize] }
    }

    pub(crate) fn pixel_mut(&mut self, (x, y): Point) -> Option<&mut Rgba> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| &mut self.pixels[(y * self.width + x) as usize])
    }

    /// Replaces a pixel, if there is one at that point.
    pub(crate) fn set(&mut self, at: Point, colour: Rgba) {
        if let Some(pixel) = self.pixel_mut(at) {
            *pixel = colour;
        }
    }

    pub(crate) fn oval(&mut self, (x, y): Point, (wide, tall): Point, colour: Rgba) {
        let reach = |offset: i32, radius: i32| (offset as f32 / (radius as f32 + 0.4)).powi(2);
        for dy in -tall..=tall {
            for dx in (-wide..=wide).filter(|dx| reach(*dx, wide) + reach(dy, tall) <= 1.0) {
                self.set((x + dx, y + dy), colour);
            }
        }
    }
}
