//! A picture to paint on, and the creatures' sprites.

use std::collections::HashMap;

use creature::{Chance, Growth, Looks, Pose, Sprite};
use terminal::Picture;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::widgets::Widget;

use super::style::{Rgb, blend};

pub(super) type Point = (i32, i32);

pub(super) struct Pixels {
    pub(super) width: i32,
    pub(super) height: i32,
    rgba: Vec<[u8; 4]>,
}

/// How a sprite is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) faces_left: bool,
    /// A colour laid over it, and how thickly.
    pub(super) tint: (Rgb, f32),
    /// From 0 to 1.
    pub(super) scale: f32,
}

impl Look {
    pub(super) const PLAIN: Self = Self { faces_left: false, tint: ([0; 3], 0.0), scale: 1.0 };
}

impl Pixels {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self { width, height, rgba: vec![[0; 4]; (width * height) as usize] }
    }

    pub(super) fn put(&mut self, at: Point, colour: Rgb) {
        self.wash(at, colour, 1.0);
    }

    /// Lays `share` of a colour over one pixel.
    pub(super) fn wash(&mut self, (x, y): Point, colour: Rgb, share: f32) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            let pixel = &mut self.rgba[(y * self.width + x) as usize];
            if pixel[3] > 0 || share >= 1.0 {
                let [red, green, blue] = blend([pixel[0], pixel[1], pixel[2]], colour, share);
                *pixel = [red, green, blue, 255];
            }
        }
    }

    pub(super) fn wash_all(&mut self, colour: Rgb, share: f32) {
        (0..self.width * self.height)
            .for_each(|at| self.wash((at % self.width, at / self.width), colour, share));
    }

    pub(super) fn oval(&mut self, (x, y): Point, (wide, tall): Point, colour: Rgb, share: f32) {
        for (dx, dy) in (-wide..=wide).flat_map(|dx| (-tall..=tall).map(move |dy| (dx, dy))) {
            let reach = |offset: i32, radius: i32| (offset as f32 / (radius as f32 + 0.4)).powi(2);
            if reach(dx, wide) + reach(dy, tall) <= 1.0 {
                self.wash((x + dx, y + dy), colour, share);
            }
        }
    }

    /// Draws a sprite with the middle of its bottom row at `feet`.
    pub(super) fn sprite(&mut self, sprite: &Sprite, feet: Point, look: Look) {
        let (whole, size) = (sprite.size as i32, (sprite.size as f32 * look.scale).round() as i32);
        for (x, y) in (0..size * size).map(|at| (at % size, at / size)) {
            let column = if look.faces_left { size - 1 - x } else { x };
            let [red, green, blue, alpha] =
                sprite.pixels[(y * whole / size * whole + column * whole / size) as usize];
            if alpha > 0 {
                let at = (feet.0 - size / 2 + x, feet.1 + 1 - size + y);
                self.put(at, blend([red, green, blue], look.tint.0, look.tint.1));
            }
        }
    }

    pub(super) fn render(&self, zoom: usize, area: Rect, buffer: &mut Buffer) {
        let picture =
            Picture::new(self.width as usize, self.height as usize, self.rgba.as_flattened());
        picture.scale(zoom).render(area, buffer);
    }
}

/// Sprites that have been drawn once.
#[derive(Default)]
pub(super) struct Sprites(HashMap<(Looks, Growth, Pose, usize), Sprite>);

impl Sprites {
    pub(super) fn get(&mut self, looks: Looks, growth: Growth, pose: Pose, size: usize) -> &Sprite {
        if self.0.len() > 512 {
            self.0.clear();
        }
        self.0
            .entry((looks, growth, pose, size))
            .or_insert_with(|| looks.sprite(growth, pose, size))
    }
}

/// A fixed number from 0 to 1 for each pair, to scatter things without touching the game's chance.
pub(super) fn scatter(index: i32, salt: u64) -> f32 {
    (Chance::new((index as u64).wrapping_mul(977).wrapping_add(salt)).word() % 1000) as f32 / 1000.0
}
