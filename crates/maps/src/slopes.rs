//! Telling slopes by their shapes, and pairing the halves of gentle ones.

use rustc_hash::FxHashSet;

use crate::geometry::{Flip, PixelRect, Point, Rect, encloses};
use crate::model::Tile;
use crate::rules::TileKind;

/// Which half of a gentle slope a tile is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Low,
    High,
    /// Its shape says, or else its neighbour.
    Either,
}

impl TileKind {
    /// The slope of 45° that goes the same way. Any other kind stays as it is.
    pub(crate) fn steep(self) -> Self {
        match self {
            Self::GentleUpLow | Self::GentleUpHigh => Self::SlopeUp,
            Self::GentleDownHigh | Self::GentleDownLow => Self::SlopeDown,
            _ => self,
        }
    }

    /// One half of the gentle slope that goes the same way. Any other kind stays as it is.
    pub(crate) fn gentle(self, half: Half) -> Self {
        match (self.steep(), half) {
            (Self::SlopeUp, Half::High) => Self::GentleUpHigh,
            (Self::SlopeUp, Half::Low | Half::Either) => Self::GentleUpLow,
            (Self::SlopeDown, Half::High) => Self::GentleDownHigh,
            (Self::SlopeDown, Half::Low | Half::Either) => Self::GentleDownLow,
            _ => self,
        }
    }

    pub fn is_slope(self) -> bool {
        matches!(self.steep(), Self::SlopeUp | Self::SlopeDown)
    }

    pub fn is_gentle(self) -> bool {
        self.steep() != self
    }

    /// A slope follows the mirroring of its tile. There are no slopes on ceilings.
    pub(crate) fn flipped(self, flip: Flip) -> Self {
        let right_angle = match self {
            Self::SlopeUp => Point::new(1.0, 1.0),
            Self::SlopeDown => Point::new(0.0, 1.0),
            _ => return self,
        };
        slope_with_corner(flip.apply(right_angle))
    }
}

fn slope_with_corner(right_angle: Point) -> TileKind {
    match (right_angle.x > 0.5, right_angle.y > 0.5) {
        (true, true) => TileKind::SlopeUp,
        (false, true) => TileKind::SlopeDown,
        (_, false) => TileKind::Solid,
    }
}

/// What a tile of some kind comes to with its shape and its flip, and whether it is a gentle slope
/// that only its neighbour can say the half of. That one is given as the low half.
pub(crate) fn shaped(
    kind: TileKind,
    gentle: Option<Half>,
    tile: &Tile,
    flip: Flip,
) -> (TileKind, bool) {
    let steep = match kind {
        TileKind::Solid => steep_shape(tile, flip).unwrap_or(kind),
        _ => kind.flipped(flip),
    };
    let Some(half) = gentle.filter(|_| kind == TileKind::Solid || kind.is_slope()) else {
        return (steep, false);
    };
    match (gentle_shape(tile, flip), half) {
        (Some(drawn), Half::Either) => (drawn, false),
        (Some(drawn), _) => (drawn.gentle(half), false),
        (None, Half::Either) if steep_shape(tile, flip).is_some() => (steep, false),
        // On its side, a gentle slope is too steep to walk up.
        (None, _) if flip.diagonal => (TileKind::Solid, false),
        (None, _) => (steep.gentle(half), half == Half::Either && steep.is_slope()),
    }
}

/// What a tile is whose one shape is half of it, cut corner to corner, give or take a shaky hand.
fn steep_shape(tile: &Tile, flip: Flip) -> Option<TileKind> {
    const SLACK: f64 = 0.13;
    let [shape] = &tile.shapes[..] else { return None };
    let square = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
    let is_near = |a: Point, b: Point| (a.x - b.x).abs() <= SLACK && (a.y - b.y).abs() <= SLACK;
    let mut unused = (0..4).filter(|&i| !shape.iter().any(|at| is_near(*at, square[i])));
    let (Some(cut_off), None) = (unused.next(), unused.next()) else { return None };
    let (outer, right_angle) = (square[cut_off], square[(cut_off + 2) % 4]);
    let toward_outer = |share: f64| {
        let between = |from: f64, to: f64| from + (to - from) * share;
        Point::new(between(right_angle.x, outer.x), between(right_angle.y, outer.y))
    };
    let is_half =
        encloses(shape, toward_outer(0.5 - SLACK)) && !encloses(shape, toward_outer(0.5 + SLACK));
    is_half.then(|| slope_with_corner(flip.apply(right_angle)))
}

pub(crate) fn gentle_shape(tile: &Tile, flip: Flip) -> Option<TileKind> {
    let [shape] = &tile.shapes[..] else { return None };
    let outline: Vec<_> = shape.iter().map(|point| flip.apply(*point)).collect();
    gentle_cut(|point| encloses(&outline, point))
}

/// How many points down each side of a square [`gentle_cut`] tries.
pub(crate) const SAMPLES: i32 = 16;

/// The half of a gentle slope that some ground makes of the unit square, give or take a shaky hand.
pub(crate) fn gentle_cut(covers: impl Fn(Point) -> bool) -> Option<TileKind> {
    let height = |x: f64| {
        let is_ground =
            |step: &i32| covers(Point::new(x, 1.0 - (f64::from(*step) + 0.5) / f64::from(SAMPLES)));
        let height = (0..SAMPLES).take_while(is_ground).count() as i32;
        (!(height + 1..SAMPLES).any(|step| is_ground(&step))).then_some(height)
    };
    // Drawn exactly, these are 2 and 6 for a low half, and 10 and 14 for a high one.
    let (left, right) = (height(0.25)?, height(0.75)?);
    let half = match left + right {
        6..=10 => Half::Low,
        22..=26 => Half::High,
        _ => return None,
    };
    match right - left {
        3..=5 => Some(TileKind::SlopeUp.gentle(half)),
        -5..=-3 => Some(TileKind::SlopeDown.gentle(half)),
        _ => None,
    }
}

/// The gentle slopes of one layer, whose halves are settled once all of them are known.
#[derive(Default)]
pub(crate) struct Pairing {
    lows: FxHashSet<(TileKind, PixelRect)>,
}

impl Pairing {
    /// What sorts slopes so that each comes after the one that leads up to it.
    pub(crate) fn order(kind: TileKind, area: PixelRect) -> i32 {
        if kind.steep() == TileKind::SlopeUp { area.x } else { -area.x }
    }

    /// One whose half is open is the high half if a low half leads up to it.
    pub(crate) fn settle(&mut self, kind: TileKind, area: PixelRect, is_open: bool) -> TileKind {
        let back = if kind.steep() == TileKind::SlopeUp { -area.width } else { area.width };
        if is_open && self.lows.contains(&(kind, PixelRect { x: area.x + back, ..area })) {
            return kind.gentle(Half::High);
        }
        self.lows.insert((kind, area));
        kind
    }
}
