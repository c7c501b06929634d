//! How a game looks and sounds. The rules never read any of it.

use serde::{Deserialize, Serialize};

use super::{Object, PictureId, Side, Size, SpriteId};
use crate::Num;

/// Red, green, blue and straight alpha.
pub type Colour = [u8; 4];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Four bytes a pixel, row by row.
    pub rgba: Vec<u8>,
}

/// A part of a picture, and how long it shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Cel"))]
pub struct Frame {
    pub picture: PictureId,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub millis: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Animation {
    /// Never empty.
    pub frames: Vec<Frame>,
    pub loops: bool,
}

impl Animation {
    /// How long it takes to show every frame once.
    pub fn millis(&self) -> u32 {
        self.frames.iter().fold(0, |sum, frame| sum.saturating_add(frame.millis))
    }
}

/// The name of an animation, in the one spelling that all ways of writing it come to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AnimationName(String);

impl AnimationName {
    pub const IDLE: &str = "idle";
    /// Those that play with no rule to ask for them.
    pub const AUTOMATIC: [&str; 15] = [
        "idle",
        "run",
        "walk",
        "jump",
        "fall",
        "climb",
        "hurt",
        "die",
        "dash",
        "attack",
        "swim",
        "slide",
        "glide",
        "death",
        "wallslide",
    ];

    /// Case, spaces, `_` and `-` make no difference.
    pub fn new(written: &str) -> Self {
        let is_kept = |letter: &char| !matches!(letter, ' ' | '_' | '-');
        Self(written.chars().filter(is_kept).flat_map(char::to_lowercase).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What a thing's body is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pose {
    Idle,
    Run,
    Jump,
    Fall,
    Climb,
    Hurt,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sprite {
    pub idle: Animation,
    /// The others, each name once.
    pub animations: Vec<(AnimationName, Animation)>,
    /// Art faces right unless this says otherwise.
    pub faces_left: bool,
    /// It stands on the opposite side of its object's box.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub points: Side,
    /// The size to show it at on an object with no `imageSize`. `None` is the object's box.
    pub size: Option<Size>,
    /// Its size is that of built-in art, which gives way to a box that the author has set.
    pub size_yields: bool,
}

impl Sprite {
    /// The size to show it at on this object. `None` is the object's box.
    pub fn size_on(&self, object: &Object) -> Option<Size> {
        match self.size_yields {
            true if object.has_given_size => object.image_size,
            true => self.size,
            false => object.image_size.or(self.size),
        }
    }

    /// An animation's number: 0 for `idle`, and from 1 for the others.
    pub fn number_of(&self, name: &str) -> Option<u16> {
        let place = self.animations.iter().position(|(own, _)| own.as_str() == name);
        place.map(|place| place as u16 + 1).or((name == AnimationName::IDLE).then_some(0))
    }

    pub fn animation(&self, number: u16) -> &Animation {
        let named = number.checked_sub(1).and_then(|place| self.animations.get(usize::from(place)));
        named.map_or(&self.idle, |(_, animation)| animation)
    }

    pub fn all_animations(&self) -> impl Iterator<Item = &Animation> {
        [&self.idle].into_iter().chain(self.animations.iter().map(|(_, animation)| animation))
    }
}

/// All that a level shows besides its objects.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scenery {
    /// The sky's colours at the top and bottom of the view.
    pub sky: [Colour; 2],
    /// Back to front.
    pub backdrops: Vec<Backdrop>,
    /// Back to front.
    pub layers: Vec<Layer>,
}

/// A distant picture, placed against the view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Backdrop {
    pub sprite: SpriteId,
    pub size: Size,
    /// For x and y: 0 stays with the view, and 1 moves with the level.
    pub parallax: [Num; 2],
    /// From the view's top, with the camera at the level's bottom. `None` stands it on the view's bottom.
    pub top: Option<Num>,
    pub repeats: bool,
    /// Sideways, in pixels a second.
    pub drift: Num,
    /// Drawn over the whole level, as mist is.
    pub in_front: bool,
}

/// Art that is placed against the level.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Layer {
    pub parallax: [Num; 2],
    pub opacity: u8,
    /// Drawn over the objects.
    pub in_front: bool,
    /// It turns clear while a player is in one of its pieces.
    pub see_through: bool,
    /// For x and y: each piece repeats without end.
    pub repeats: [bool; 2],
    pub art: LayerArt,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum LayerArt {
    /// Row by row over the level's ground: 0 is nothing, and `n` is `sprites[n - 1]`.
    Cells { cells: Vec<u16>, sprites: Vec<SpriteId> },
    /// In the order drawn.
    Pieces(Vec<Piece>),
}

/// A sprite stretched over a box, in pixels. The diagonal flip comes first, as in Tiled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Piece {
    pub sprite: SpriteId,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub flip_x: bool,
    pub flip_y: bool,
    pub flip_diagonal: bool,
}

impl Piece {
    /// One with no flips.
    pub fn plain(sprite: SpriteId, [x, y]: [i32; 2], [width, height]: [u32; 2]) -> Self {
        Self { sprite, x, y, width, height, flip_x: false, flip_y: false, flip_diagonal: false }
    }
}
