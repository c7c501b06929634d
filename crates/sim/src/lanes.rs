//! Tests on boxes that try all four edges in one instruction, for the loops over every thing.

use bytemuck::cast;
use wide::i32x4;

use crate::units::{Area, Parts};

const ALL_LANES: u32 = 0b1111;

/// A box with its far edges inverted, so that further out is less on every side.
#[derive(Clone, Copy)]
pub(crate) struct Outline(i32x4);

const FAR_EDGES: i32x4 = i32x4::from_array([0, 0, -1, -1]);
const BOTTOM: i32x4 = i32x4::from_array([0, 0, 0, -1]);

impl Outline {
    #[inline(always)]
    pub(crate) fn of(area: Area) -> Self {
        Self(cast::<_, i32x4>(area) ^ FAR_EDGES)
    }

    #[inline(always)]
    pub(crate) fn area(self) -> Area {
        cast(self.0 ^ FAR_EDGES)
    }

    /// Whether it contains another, with their bottoms level.
    #[inline(always)]
    pub(crate) fn holds_up(self, other: Self) -> bool {
        (other.0.simd_lt(self.0) | self.0.simd_lt(other.0) & BOTTOM).to_bitmask() == 0
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

impl Default for Outline {
    fn default() -> Self {
        Self::of(Area::default())
    }
}

/// A move sideways.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    both_edges: i32x4,
    leading_edge: i32x4,
}

impl Stride {
    pub(crate) fn new(dx: Parts) -> Self {
        Self {
            both_edges: i32x4::from_array([dx, 0, dx, 0]),
            leading_edge: i32x4::from_array([dx.min(0), 0, dx.max(0), 0]),
        }
    }

    #[inline(always)]
    pub(crate) fn dx(&self) -> Parts {
        self.both_edges.to_array()[0]
    }

    #[inline(always)]
    pub(crate) fn end(&self, from: Area) -> Area {
        cast(cast::<_, i32x4>(from) + self.both_edges)
    }

    /// All that a box covers on the way.
    #[inline(always)]
    pub(crate) fn way(&self, from: Area) -> Outline {
        Outline((cast::<_, i32x4>(from) + self.leading_edge) ^ FAR_EDGES)
    }
}

/// Finds the boxes that overlap one box.
#[derive(Clone, Copy)]
pub(crate) struct Probe(Outline);

impl Probe {
    #[inline(always)]
    pub(crate) fn new(Area { left, top, right, bottom }: Area) -> Self {
        Self(Outline::of(Area { left: right, top: bottom, right: left, bottom: top }))
    }

    /// Whether it overlaps the box around some boxes.
    #[inline(always)]
    pub(crate) fn hits_around(self, areas: impl IntoIterator<Item = Area>) -> bool {
        let crossed = |so_far, area| so_far | Outline::of(area).0.simd_lt(self.0.0);
        areas.into_iter().fold(i32x4::ZERO, crossed).to_bitmask() == ALL_LANES
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn area() -> impl Strategy<Value = Area> {
        (-3..3, -3..3, 1..6, 1..6).prop_map(|(x, y, width, height)| Area::at(x, y, width, height))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn four_edges_at_once_agree_with_one_at_a_time(a in area(), b in area(), c in area()) {
            prop_assert_eq!(Probe::new(a).hits_around([b, c]), a.overlaps(b.union(c)));
            prop_assert_eq!(Outline::of(a).union(Outline::of(b)).area(), a.union(b));
            prop_assert_eq!(Outline::of(a).holds_up(Outline::of(b)), a.union(b) == a && a.bottom == b.bottom);
            let (stride, end) = (Stride::new(c.left), a.shifted(c.left, 0));
            prop_assert_eq!((stride.end(a), stride.way(a).area()), (end, a.union(end)));
        }
    }
}
