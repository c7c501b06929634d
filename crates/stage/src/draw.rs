//! The draw list: all that changes from frame to frame, in a few bytes a shape.
//!
//! Pictures, sprites and each level's scenery are in the `Game`, and are only named here.
//! A renderer draws, in order: the sky, the backdrops, the layers behind, the shapes, the layers
//! in front, and the shade. `Rasteriser` is the reference.

use sim::Num;
use sim::game::{Animation, Colour, LevelId, Pose, Sprite, SpriteId};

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
    /// The view's width and height.
    pub size: [i32; 2],
    /// How much black lies over it all: 255 hides everything.
    pub shade: u8,
    /// Back to front.
    pub shapes: Vec<Shape>,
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

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paint {
    Fill(Colour),
    /// One frame, stretched over the box. `animation` is by [`Sprite::number_of`].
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

/// The number of the animation that shows a pose, and that animation.
pub(crate) fn posed(sprite: &Sprite, pose: Pose) -> (u16, &Animation) {
    let names: &[&str] = match pose {
        Pose::Idle => &[],
        Pose::Run => &["run", "walk"],
        Pose::Jump => &["jump"],
        Pose::Fall => &["fall", "jump"],
        Pose::Climb => &["climb"],
        Pose::Hurt => &["hurt"],
    };
    let number = names.iter().find_map(|name| sprite.number_of(name)).unwrap_or(0);
    (number, sprite.animation(number))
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
