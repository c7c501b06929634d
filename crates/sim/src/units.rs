//! The fixed-point units that the world is kept in.
//!
//! A pixel has 240 parts, so a whole speed or a gravity such as 900 moves by an exact amount
//! each tick. Speeds are in parts a second, and accelerations in parts a second each tick.

use bytemuck_derive::{Pod, Zeroable};

use crate::Num;
use crate::game::{MAX_PIXELS, MAX_SPEED, Side};
use crate::physics::{PARTS_PER_PIXEL, TICKS_PER_SECOND};

pub(crate) type Parts = i32;

pub(crate) const PIXEL: Parts = PARTS_PER_PIXEL as Parts;
/// No edge of a box lies further out, so the distance between two edges fits in `Parts`.
pub(crate) const FAR: Parts = (MAX_PIXELS as Parts + 100_000) * PIXEL;
pub(crate) const FASTEST: Parts = MAX_SPEED as Parts * PIXEL;
pub(crate) const RATE: Parts = TICKS_PER_SECOND as Parts;

pub(crate) fn length(pixels: Num) -> Parts {
    let longest = MAX_PIXELS * i64::from(PIXEL);
    pixels.round_times(PIXEL.into()).clamp(-longest, longest) as Parts
}

pub(crate) fn velocity(pixels_a_second: Num) -> Parts {
    length(pixels_a_second).clamp(-FASTEST, FASTEST)
}

/// Never rounded to nothing, since a thing without gravity moves differently.
pub(crate) fn acceleration(pixels_a_second_squared: Num) -> Parts {
    let rounded = pixels_a_second_squared.round_times((PIXEL / RATE).into());
    match rounded.clamp((-FASTEST).into(), FASTEST.into()) as Parts {
        0 => pixels_a_second_squared.millionths().signum() as Parts,
        other => other,
    }
}

#[inline]
pub(crate) fn pixels(parts: Parts) -> Num {
    // The same as `Num::ratio`, with a divisor that is known when this is compiled.
    let millionths = i64::from(parts) * Num::ONE.millionths();
    Num::from_millionths((millionths + i64::from(parts.signum() * PIXEL / 2)) / i64::from(PIXEL))
}

/// The length of a way, rounded down.
pub(crate) fn hypotenuse(dx: i64, dy: i64) -> i64 {
    (dx.unsigned_abs().pow(2) + dy.unsigned_abs().pow(2)).isqrt() as i64
}

/// A length or a speed in the direction of an angle, across and down.
pub(crate) fn along(degrees: Num, size: Parts) -> [Parts; 2] {
    [degrees.cos(), degrees.sin()].map(|share| (share * Num::whole(size.into())).round() as Parts)
}

/// How far a velocity moves in one tick.
#[inline]
pub(crate) fn stride(velocity: Parts) -> Parts {
    (velocity + velocity.signum() * (RATE / 2)) / RATE
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Aabb {
    pub(crate) left: Parts,
    pub(crate) top: Parts,
    pub(crate) right: Parts,
    pub(crate) bottom: Parts,
}

impl Aabb {
    /// A box whose bottom centre is on a spot, kept within reach of the units.
    pub(crate) fn standing_on([x, y]: [Parts; 2], width: Parts, height: Parts) -> Self {
        Self::at(x - width / 2, y - height, width, height)
    }

    pub(crate) fn at(x: Parts, y: Parts, width: Parts, height: Parts) -> Self {
        let (left, top) = (x.clamp(-FAR, FAR - width), y.clamp(-FAR, FAR - height));
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub(crate) fn width(self) -> Parts {
        self.right - self.left
    }

    pub(crate) fn height(self) -> Parts {
        self.bottom - self.top
    }

    pub(crate) fn centre(self) -> [Parts; 2] {
        [self.left + self.width() / 2, self.top + self.height() / 2]
    }

    /// The bottom centre.
    pub(crate) fn spot(self) -> [Parts; 2] {
        [self.centre()[0], self.bottom]
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.shares_columns(other) & self.shares_rows(other)
    }

    #[inline]
    pub(crate) fn shares_columns(self, other: Self) -> bool {
        (self.left < other.right) & (other.left < self.right)
    }

    #[inline]
    pub(crate) fn shares_rows(self, other: Self) -> bool {
        (self.top < other.bottom) & (other.top < self.bottom)
    }

    #[inline]
    pub(crate) fn shifted(self, x: Parts, y: Parts) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    #[inline]
    pub(crate) fn moved(self, side: Side, distance: Parts) -> Self {
        let [x, y] = side.direction();
        self.shifted(x * distance, y * distance)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn grown(self, by: Parts) -> Self {
        let low = |edge: Parts| edge.saturating_sub(by).max(-FAR);
        let high = |edge: Parts| edge.saturating_add(by).min(FAR);
        Self {
            left: low(self.left),
            top: low(self.top),
            right: high(self.right),
            bottom: high(self.bottom),
        }
    }

    /// The strip of some depth just outside one side.
    pub(crate) fn beyond(self, side: Side, depth: Parts) -> Self {
        match side {
            Side::Top => Self { top: self.top - depth, bottom: self.top, ..self },
            Side::Bottom => Self { top: self.bottom, bottom: self.bottom + depth, ..self },
            Side::Left => Self { left: self.left - depth, right: self.left, ..self },
            Side::Right => Self { left: self.right, right: self.right + depth, ..self },
        }
    }

    /// How far it can move towards a side before it meets `other`, if that lies in its way.
    pub(crate) fn gap_to(self, other: Self, side: Side) -> Option<Parts> {
        let gap = self.distance_to(other, side);
        let is_in_line =
            if side.is_across() { self.shares_rows(other) } else { self.shares_columns(other) };
        (is_in_line && gap >= 0).then_some(gap)
    }

    /// From one of its sides to the other's facing edge, wherever that lies along the side.
    #[inline]
    pub(crate) fn distance_to(self, other: Self, side: Side) -> Parts {
        match side {
            Side::Top => self.top - other.bottom,
            Side::Bottom => other.top - self.bottom,
            Side::Left => self.left - other.right,
            Side::Right => other.left - self.right,
        }
    }
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub(crate) fn across(dx: Parts) -> Self {
        if dx < 0 { Self::Left } else { Self::Right }
    }

    pub(crate) fn upright(dy: Parts) -> Self {
        if dy < 0 { Self::Top } else { Self::Bottom }
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    #[inline]
    pub(crate) fn direction(self) -> [Parts; 2] {
        [[0, -1], [0, 1], [-1, 0], [1, 0]][self as usize]
    }
}
