//! A creature's picture, drawn from one number.
//!
//! The seed gives [`genes`], the genes give a [`body`] of shapes, and the [`canvas`] turns those
//! into outlined, shaded pixels at any size. The [`face`] is stamped last, pixel by pixel.

mod body;
mod body_parts;
mod canvas;
mod face;
mod genes;
mod palette;

use serde::{Deserialize, Serialize};

use crate::Dice;
use canvas::Canvas;
use genes::Genes;
pub(crate) use palette::blend;

/// The seed of a creature's picture. Every number is a valid one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Looks(pub u32);

/// How far a creature has grown. Each stage is bigger and adds features to the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Growth {
    Baby,
    Young,
    Grown,
    Mighty,
}

impl Growth {
    pub const ALL: [Self; 4] = [Self::Baby, Self::Young, Self::Grown, Self::Mighty];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pose {
    Stand,
    /// Alternates with `Stand` to walk or fidget.
    Step,
    /// Eyes shut: a blink, sleep or a faint.
    Asleep,
}

/// A square picture that faces right and stands on its bottom row.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub size: usize,
    /// RGBA, row by row from the top. Alpha is 0 or 255.
    pub pixels: Vec<[u8; 4]>,
    /// The column and row between the eyes, for whoever draws on top.
    pub face: (usize, usize),
}

impl Looks {
    /// The size that menus, arenas and pages use. A level's character is drawn at 16.
    pub const SIZE: usize = 24;
    /// How many families of colour there are. Each belongs to an element.
    pub(crate) const FAMILIES: u32 = 8;

    pub fn roll(dice: &mut impl Dice) -> Self {
        Self(dice.roll(0, u32::MAX.into()) as u32)
    }

    pub(crate) fn family(self) -> usize {
        (self.0 % Self::FAMILIES) as usize
    }

    /// Its coat's colour and the colour of its trim, as RGB.
    pub fn colours(self) -> [[u8; 3]; 2] {
        let palette = Genes::of(self).palette;
        [palette.coat, palette.trim]
    }

    /// The picture at `size` pixels a side, from 12 to 64.
    pub fn sprite(self, growth: Growth, pose: Pose, size: usize) -> Sprite {
        let genes = Genes::of(self);
        let mut canvas = Canvas::new(size.clamp(12, 64), growth);
        let head = body::draw(&mut canvas, &genes, growth, pose);
        let face = face::draw(&mut canvas, &genes, head, pose);
        canvas.finish(&genes.palette, face)
    }
}
