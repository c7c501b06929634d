//! One frame of the scene, as boxes and what fills them.

use creature::{Chance, CreatureId, Growth, Looks, Pose};

use crate::colour::{Rgb, Rgba, translucent};
use crate::{Actor, Graphic};

/// A column and a row, from the top left.
pub(crate) type Point = (i32, i32);

/// All lengths are in the scene's own pixels, which a screen enlarges.
#[derive(Debug, Clone, PartialEq)]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// Back to front. Each shows at least in part.
    pub quads: Vec<Quad>,
    /// From left to right. A screen sets these as text.
    pub nameplates: Vec<Nameplate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quad {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub texture: Texture,
}

/// What is stretched over a quad.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Texture {
    Solid(Rgba),
    Graphic(Graphic),
    Creature(CreatureSprite),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CreatureSprite {
    /// Lets a screen draw something else in its place, as a level does for its hero.
    pub id: CreatureId,
    pub looks: Looks,
    pub growth: Growth,
    pub pose: Pose,
    /// The picture's pixels a side. The quad is smaller while the creature is shrunk.
    pub size: u8,
    /// Whether it faces left.
    pub is_mirrored: bool,
    pub tint: Rgba,
}

/// Where a creature's name and health go.
#[derive(Debug, Clone, PartialEq)]
pub struct Nameplate {
    pub actor: Actor,
    /// The middle of it.
    pub x: i32,
    /// The most that it can take without touching the next.
    pub width: i32,
}

impl Drawing {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self { width, height, quads: Vec::new(), nameplates: Vec::new() }
    }

    /// What would not be seen is left out, since every quad may have to cross a network.
    pub(crate) fn push(&mut self, (x, y): Point, (width, height): Point, texture: Texture) {
        let overlaps = |start: i32, length: i32, side| start.max(0) < (start + length).min(side);
        let is_clear = matches!(texture, Texture::Solid([.., 0]));
        if overlaps(x, width, self.width) && overlaps(y, height, self.height) && !is_clear {
            self.quads.push(Quad { x, y, width, height, texture });
        }
    }

    pub(crate) fn fill(&mut self, corner: Point, size: Point, colour: Rgba) {
        self.push(corner, size, Texture::Solid(colour));
    }

    pub(crate) fn dot(&mut self, at: Point, colour: Rgba) {
        self.fill(at, (1, 1), colour);
    }

    /// Lays a colour over all that is drawn so far.
    pub(crate) fn veil(&mut self, colour: Rgb, opacity: f32) {
        self.fill((0, 0), (self.width, self.height), translucent(colour, opacity));
    }

    pub(crate) fn place(&mut self, corner: Point, graphic: Graphic) {
        self.push(corner, graphic.size(), Texture::Graphic(graphic));
    }

    pub(crate) fn centre(&mut self, (x, y): Point, graphic: Graphic) {
        let (width, height) = graphic.size();
        self.place((x - width / 2, y - height / 2), graphic);
    }

    /// Puts the middle of a quad's bottom row at `feet`.
    pub(crate) fn stand(&mut self, feet: Point, (width, height): Point, texture: Texture) {
        self.push((feet.0 - width / 2, feet.1 + 1 - height), (width, height), texture);
    }
}

/// A fixed number from 0 to 1 for each pair, to scatter things without touching the game's chance.
pub(crate) fn noise(index: i32, salt: u64) -> f32 {
    (Chance::new((index as u64).wrapping_mul(977).wrapping_add(salt)).word() % 1000) as f32 / 1000.0
}
