//! Turns shapes into outlined, shaded pixels.
//!
//! Shapes are given on a sheet of 100 by 100, with the ground at the bottom.

use super::palette::{Palette, lit, rgb, shaded};
use super::{Growth, Sprite};

/// Positions on the canvas are in sixteenths of a pixel.
const FINE: i32 = 16;

pub(super) type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    Coat,
    Pale,
    Trim,
    Dark,
    White,
    Pink,
    Gold,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A centre and two radii.
    Oval(Point, Point),
    /// Like an oval, with squarer corners.
    Block(Point, Point),
    /// A stroke between two points, each with its own radius.
    Limb(Point, i32, Point, i32),
}

#[derive(Clone, Copy, PartialEq)]
enum Light {
    Shade,
    Even,
    Shine,
}

pub(super) struct Canvas {
    size: i32,
    /// The sheet's width on the canvas.
    span: i32,
    cells: Vec<Option<(Ink, Light)>>,
    /// The pixels of the last part, which marks stay inside.
    last_part: Vec<bool>,
}

impl Canvas {
    pub(super) fn new(size: usize, growth: Growth) -> Self {
        // A small picture has no pixels to spare, so there the young shrink less.
        let percents = if size < 20 { [92, 96, 100, 100] } else { [80, 89, 96, 100] };
        let span = (size as i32 - 2) * FINE * percents[growth as usize] / 100;
        Self { size: size as i32, span, cells: vec![None; size * size], last_part: Vec::new() }
    }

    /// Draws `shapes` as one rounded part, in front of what is there.
    pub(super) fn part(&mut self, ink: Ink, shapes: &[Shape]) {
        let mask = self.mask(shapes);
        for (x, y) in self.points() {
            let has = |dx, dy| self.index((x + dx, y + dy)).is_some_and(|index| mask[index]);
            let index = (y * self.size + x) as usize;
            if has(0, 0) {
                let is_thick = has(0, -1) && has(0, -2);
                let light = if is_thick && !(has(0, 1) && has(-1, 1)) {
                    Light::Shade
                } else if !has(0, -1) && has(0, 2) && has(-1, 1) {
                    Light::Shine
                } else {
                    Light::Even
                };
                self.cells[index] = Some((ink, light));
            } else if (has(0, -1) || has(1, 0))
                && let Some((_, light)) = &mut self.cells[index]
            {
                *light = Light::Shade;
            }
        }
        self.last_part = mask;
    }

    /// Recolours the last part where `shapes` cover it.
    pub(super) fn mark(&mut self, ink: Ink, shapes: &[Shape]) {
        for (index, is_covered) in self.mask(shapes).into_iter().enumerate() {
            if is_covered && self.last_part[index] {
                self.cells[index] = self.cells[index].map(|(_, light)| (ink, light));
            }
        }
    }

    /// Recolours one pixel of the creature.
    pub(super) fn dot(&mut self, at: Point, ink: Ink) {
        if let Some(index) = self.index(at) {
            self.cells[index] = self.cells[index].map(|_| (ink, Light::Even));
        }
    }

    /// The pixel under a point of the sheet.
    pub(super) fn pixel(&self, point: Point) -> Point {
        let (x, y) = self.place(point);
        (x / FINE, y / FINE)
    }

    pub(super) fn pixels_in(&self, length: i32) -> i32 {
        (self.length(length) + FINE / 2) / FINE
    }

    pub(super) fn finish(self, palette: &Palette, face: Point) -> Sprite {
        let cell = |at| self.index(at).and_then(|index| self.cells[index]);
        let colour_at = |(x, y): Point| {
            let Some((ink, light)) = cell((x, y)) else {
                let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
                return around.into_iter().find_map(cell).map(|_| palette.outline());
            };
            let colour = match ink {
                Ink::Coat => palette.coat,
                Ink::Pale => palette.pale(),
                Ink::Trim => palette.trim,
                Ink::Dark => palette.outline(),
                Ink::White => rgb(0xFFFFFF),
                Ink::Pink => rgb(0xFF7C94),
                Ink::Gold => rgb(0xFFBE3C),
            };
            Some(match light {
                Light::Shade => shaded(colour),
                Light::Even => colour,
                Light::Shine => lit(colour),
            })
        };
        let pixels =
            self.points().map(|at| colour_at(at).map_or([0; 4], |[r, g, b]| [r, g, b, 255]));
        let face = (face.0 as usize, face.1 as usize);
        Sprite { size: self.size as usize, pixels: pixels.collect(), face }
    }

    fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| (index % size, index / size))
    }

    /// Where a pixel is kept. The border is left out, so that the outline always has room.
    fn index(&self, (x, y): Point) -> Option<usize> {
        let inner = 1..self.size - 1;
        (inner.contains(&x) && inner.contains(&y)).then(|| (y * self.size + x) as usize)
    }

    fn length(&self, length: i32) -> i32 {
        length * self.span / 100
    }

    /// Snapped to half pixels, so that round things come out symmetrical.
    fn place(&self, (x, y): Point) -> Point {
        let snap = |value: i32| (value + FINE / 4).div_euclid(FINE / 2) * (FINE / 2);
        let ground = (self.size - 1) * FINE;
        (snap(self.size * FINE / 2 + self.length(x - 50)), snap(ground - self.length(100 - y)))
    }

    fn mask(&self, shapes: &[Shape]) -> Vec<bool> {
        let covers = |(x, y): Point| {
            let centre = (x * FINE + FINE / 2, y * FINE + FINE / 2);
            self.index((x, y)).is_some() && shapes.iter().any(|shape| self.holds(*shape, centre))
        };
        self.points().map(covers).collect()
    }

    fn holds(&self, shape: Shape, (x, y): Point) -> bool {
        // Anything thinner than a pixel would break into specks.
        let radius = |length| i64::from(self.length(length).max(FINE * 9 / 16));
        let from = |point| {
            let (origin_x, origin_y) = self.place(point);
            (i64::from(x - origin_x), i64::from(y - origin_y))
        };
        match shape {
            Shape::Oval(centre, radii) | Shape::Block(centre, radii) => {
                let power = if matches!(shape, Shape::Oval(..)) { 2 } else { 3 };
                let ((dx, dy), wide, tall) = (from(centre), radius(radii.0), radius(radii.1));
                (dx * tall).abs().pow(power) + (dy * wide).abs().pow(power)
                    <= (wide * tall).pow(power)
            }
            Shape::Limb(start, start_radius, end, end_radius) => {
                let (near, far) = (from(start), from(end));
                let along = (near.0 - far.0, near.1 - far.1);
                let whole = (along.0.pow(2) + along.1.pow(2)).max(1);
                let gone = (near.0 * along.0 + near.1 * along.1).clamp(0, whole);
                let off = (near.0 - along.0 * gone / whole, near.1 - along.1 * gone / whole);
                let taper = (radius(end_radius) - radius(start_radius)) * gone / whole;
                off.0.pow(2) + off.1.pow(2) <= (radius(start_radius) + taper).pow(2)
            }
        }
    }
}
