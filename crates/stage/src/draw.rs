//! The draw list: all that changes from frame to frame, in a few bytes a shape.
//!
//! Pictures, sprites and each level's scenery are in the `Game`, and are only named here.
//! A renderer draws, in order: the sky, the backdrops, the layers behind, the shapes, the layers and
//! backdrops in front, the fade, the flash, the labels and the shade. `Rasteriser` is the reference,
//! but leaves the labels to whatever has letters.

use sim::Num;
use sim::game::{Animation, Colour, LevelId, SpriteId};

/// Lengths in a draw list are in this many parts of a level's pixel.
pub const SUBPIXELS: i32 = 16;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct DrawList {
    /// Whose scenery to draw.
    pub level: LevelId,
    /// Whether the shapes are drawn alone, on black, as they are in a fight.
    pub hides_level: bool,
    /// The clock of animated tiles and drifting backdrops.
    pub millis: u32,
    /// The view's top-left corner in the level.
    pub camera: [i32; 2],
    /// How much of that is a shake, or a slide that is not over.
    pub sway: [i32; 2],
    /// The view's width and height.
    pub size: [i32; 2],
    /// How much black lies over it all: 255 hides everything.
    pub shade: u8,
    /// The colours that the actions of these names lay over the view.
    pub fade: Colour,
    pub flash: Colour,
    pub faded_layers: Vec<FadedLayer>,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// This many of the last shapes are from the action `particles`.
    pub particle_count: usize,
    pub labels: Vec<Label>,
}

impl DrawList {
    /// For those who ask for less motion. `calmed` in a page's `wire.ts` leaves out the same.
    pub fn calmed(mut self) -> Self {
        let sway = self.sway;
        self.shapes.truncate(self.shapes.len() - self.particle_count);
        self.shapes.iter_mut().for_each(|shape| *shape = shape.moved(sway));
        for label in &mut self.labels {
            (label.x, label.y, label.yet_to_rise) = (label.x + sway[0], label.y + sway[1], 0);
        }
        let camera = [self.camera[0] - sway[0], self.camera[1] - sway[1]];
        Self { camera, sway: [0; 2], flash: [0; 4], particle_count: 0, ..self }
    }
}

/// One of the level's layers that has turned partly clear.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FadedLayer {
    pub place: u32,
    pub opacity: u8,
}

/// A floating text.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    /// The middle of its bottom once it has risen, from the view's top-left corner.
    pub x: i32,
    pub y: i32,
    pub yet_to_rise: i32,
    /// Safe to print, and already broken into lines.
    pub text: String,
    pub colour: Colour,
}

impl Label {
    /// For a screen that can't show it fading.
    pub fn is_legible(&self) -> bool {
        self.colour[3] >= 64
    }
}

/// A box, from the view's top-left corner, and what fills it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub paint: Paint,
}

impl Shape {
    pub(crate) fn moved(self, [right, down]: [i32; 2]) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    pub(crate) fn overlaps(&self, [left, top]: [i32; 2], [width, height]: [i32; 2]) -> bool {
        let spans = [(self.x - left, self.width, width), (self.y - top, self.height, height)];
        spans.iter().all(|(start, length, side)| start < side && start + length > 0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paint {
    Fill(Colour),
    /// One frame, stretched over the box. `animation` is by [`sim::game::Sprite::number_of`].
    Sprite {
        sprite: SpriteId,
        animation: u16,
        frame: u16,
        style: Style,
    },
    /// A creature's picture, stretched over the box.
    Creature {
        image: crate::CreatureImage,
        style: Style,
    },
    /// One of the arena's pictures, stretched over the box.
    Graphic(arena::Graphic),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    pub flags: u8,
    /// Laid over the picture's own colours, as strongly as its fourth part says.
    pub tint: Colour,
}

impl Style {
    /// Flipped left to right.
    pub const MIRRORED: u8 = 1;
    /// In its mercy time: drawn half clear.
    pub const FAINT: u8 = 2;
    /// The camera may be following it, so it is rounded to the view's pixels, not the level's.
    pub const PLAYED: u8 = 4;
    /// Its rows become columns, before any flip, so that what pointed right points down.
    pub const ON_END: u8 = 16;
    pub const UPSIDE_DOWN: u8 = 32;
    /// The tint of what is just hurt: nearly white.
    pub const FLASH: Colour = [255, 255, 255, 210];

    /// The flags that are paired with `true`.
    pub(crate) fn of(flags: &[(u8, bool)]) -> Self {
        let flags = flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum();
        Self { flags, tint: [0; 4] }
    }

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

pub(crate) fn subpixels(pixels: Num) -> i32 {
    let limit = i64::from(i32::MAX / 8);
    (pixels * Num::whole(SUBPIXELS.into())).round().clamp(-limit, limit) as i32
}

/// Which frame shows, `millis` after the animation began.
pub(crate) fn frame_at(animation: &Animation, millis: u32) -> usize {
    let last = animation.frames.len().saturating_sub(1);
    if last == 0 {
        return 0;
    }
    let lengths = || animation.frames.iter().map(|frame| u64::from(frame.millis));
    let cycle = if animation.loops { lengths().sum::<u64>().max(1) } else { u64::MAX };
    let mut end = 0;
    let showing = lengths().position(|length| {
        end += length;
        u64::from(millis) % cycle < end
    });
    showing.unwrap_or(last)
}
