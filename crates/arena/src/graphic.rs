//! The scene's pictures, other than creatures. Each follows from five bytes, so a frame can name
//! it, and a page can fetch it once.

use std::f32::consts::TAU;

use crate::colour::{BLUE, DARK, GOLD, Rgb, VIOLET, WHITE, blend, opaque, translucent};
use crate::drawing::Point;
use crate::{Bitmap, PixelArt, terrain};

const SHIELD_RADII: Point = (12, 11);
/// Dark enough to set the digits off on a screen with no colour.
const GLYPH_OUTLINE: Rgb = [56, 14, 36];
/// The digits and then a minus sign. Each octal digit is a row of three pixels.
const GLYPHS: [u16; 11] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o00300,
];

/// Any figures are valid. A `land` is an element's place in the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Graphic {
    /// One pixel wide.
    Sky {
        land: u8,
        height: u8,
    },
    /// Hills, and the ground from the row `horizon` down. It is clear where the sky shows.
    Terrain {
        land: u8,
        width: u8,
        height: u8,
        horizon: u8,
    },
    /// The part of the terrain that is in front of the creatures.
    Foreground {
        land: u8,
        width: u8,
        height: u8,
    },
    Cloud,
    Shadow {
        radius: u8,
    },
    /// Lies under the creature that a menu's cursor is on.
    Highlight {
        radius: u8,
    },
    Shield,
    Bubble,
    Sparkle(Rgb),
    Orb(Rgb),
    /// A digit, or from 10 up a minus sign.
    Glyph(u8),
    PixelArt(PixelArt),
}

impl Graphic {
    pub(crate) const MINUS: Self = Self::Glyph(10);

    /// Which variant it is, and its figures. [`Self::from_code`] is the way back.
    pub fn code(self) -> (u8, u32) {
        let (variant, figures) = match self {
            Self::Sky { land, height } => (0, [land, height, 0, 0]),
            Self::Terrain { land, width, height, horizon } => (1, [land, width, height, horizon]),
            Self::Foreground { land, width, height } => (2, [land, width, height, 0]),
            Self::Cloud => (3, [0; 4]),
            Self::Shadow { radius } => (4, [radius, 0, 0, 0]),
            Self::Highlight { radius } => (5, [radius, 0, 0, 0]),
            Self::Shield => (6, [0; 4]),
            Self::Bubble => (7, [0; 4]),
            Self::Sparkle([red, green, blue]) => (8, [red, green, blue, 0]),
            Self::Orb([red, green, blue]) => (9, [red, green, blue, 0]),
            Self::Glyph(glyph) => (10, [glyph, 0, 0, 0]),
            Self::PixelArt(art) => (11, [art as u8, 0, 0, 0]),
        };
        (variant, u32::from_le_bytes(figures))
    }

    pub fn from_code((variant, figures): (u8, u32)) -> Option<Self> {
        Some(match (variant, figures.to_le_bytes()) {
            (0, [land, height, 0, 0]) => Self::Sky { land, height },
            (1, [land, width, height, horizon]) => Self::Terrain { land, width, height, horizon },
            (2, [land, width, height, 0]) => Self::Foreground { land, width, height },
            (3, [0, 0, 0, 0]) => Self::Cloud,
            (4, [radius, 0, 0, 0]) => Self::Shadow { radius },
            (5, [radius, 0, 0, 0]) => Self::Highlight { radius },
            (6, [0, 0, 0, 0]) => Self::Shield,
            (7, [0, 0, 0, 0]) => Self::Bubble,
            (8, [red, green, blue, 0]) => Self::Sparkle([red, green, blue]),
            (9, [red, green, blue, 0]) => Self::Orb([red, green, blue]),
            (10, [glyph, 0, 0, 0]) => Self::Glyph(glyph),
            (11, [art, 0, 0, 0]) => Self::PixelArt(*PixelArt::ALL.get(usize::from(art))?),
            _ => return None,
        })
    }

    /// Whether a screen with no colour should leave it out.
    pub fn is_scenery(self) -> bool {
        matches!(
            self,
            Self::Sky { .. } | Self::Terrain { .. } | Self::Foreground { .. } | Self::Cloud
        )
    }

    pub(crate) fn size(self) -> Point {
        match self {
            Self::Sky { height, .. } => (1, height.into()),
            Self::Terrain { width, height, .. } | Self::Foreground { width, height, .. } => {
                (width.into(), height.into())
            }
            Self::Cloud => (15, 5),
            Self::Shadow { radius } => (2 * i32::from(radius) + 1, 3),
            Self::Highlight { radius } => (2 * i32::from(radius) + 1, 5),
            Self::Shield => (2 * SHIELD_RADII.0 + 1, 2 * SHIELD_RADII.1 + 1),
            Self::Bubble | Self::Sparkle(_) => (3, 3),
            Self::Orb(_) => (5, 5),
            Self::Glyph(_) => (5, 7),
            Self::PixelArt(art) => art.size(),
        }
    }

    /// Paints it, which is work worth doing only once.
    pub fn bitmap(self) -> Bitmap {
        let mut bitmap = Bitmap::new(self.size());
        let middle = (bitmap.width / 2, bitmap.height / 2);
        match self {
            Self::Sky { land, .. } => terrain::paint_sky(&mut bitmap, land),
            Self::Terrain { land, horizon, .. } => {
                terrain::paint(&mut bitmap, land, horizon.into());
            }
            Self::Foreground { land, .. } => {
                terrain::paint(&mut bitmap, land, -terrain::FOREGROUND_DEPTH);
            }
            Self::Cloud => {
                bitmap.oval((7, 3), (7, 1), translucent(WHITE, 0.45));
                bitmap.oval((6, 1), (3, 1), translucent(WHITE, 0.45));
                bitmap.oval((6, 2), (2, 0), translucent(WHITE, 0.7));
            }
            Self::Shadow { .. } => bitmap.oval(middle, middle, translucent(DARK, 0.25)),
            Self::Highlight { .. } => bitmap.oval(middle, middle, translucent(GOLD, 0.9)),
            Self::Shield => {
                for step in 0..72 {
                    let at = on_ellipse(middle, SHIELD_RADII, step as f32 / 72.0);
                    bitmap.set(at, translucent(BLUE, 0.75));
                }
            }
            Self::Bubble => bitmap.oval(middle, middle, translucent(VIOLET, 0.7)),
            Self::Sparkle(colour) | Self::Orb(colour) => {
                bitmap.oval(middle, middle, opaque(colour));
                bitmap.set(middle, opaque(blend(colour, WHITE, 0.7)));
            }
            Self::Glyph(glyph) => paint_glyph(&mut bitmap, GLYPHS[usize::from(glyph.min(10))]),
            Self::PixelArt(art) => art.paint(&mut bitmap),
        }
        bitmap
    }
}

/// The point that is `turns` of the way round.
pub(crate) fn on_ellipse((x, y): Point, (wide, tall): Point, turns: f32) -> Point {
    let (sine, cosine) = (turns * TAU).sin_cos();
    (x + (cosine * wide as f32).round() as i32, y + (sine * tall as f32).round() as i32)
}

fn paint_glyph(bitmap: &mut Bitmap, rows: u16) {
    let lit = || (0..15).filter(|bit| rows >> bit & 1 == 1).map(|bit| (3 - bit % 3, 5 - bit / 3));
    lit().for_each(|at| bitmap.oval(at, (1, 1), opaque(GLYPH_OUTLINE)));
    lit().for_each(|at| bitmap.set(at, opaque(WHITE)));
}
