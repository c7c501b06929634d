//! Tests on boxes that try all four edges in one instruction, for the loops over every thing.

use bytemuck::cast;
use wide::{CmpLt, i32x4};

use crate::units::{Aabb, Parts};

const ALL_LANES: u32 = 0b1111;

/// A box with its far edges inverted, so that further out is less on every side.
#[derive(Clone, Copy)]
pub(crate) struct SimdBox(i32x4);

const FAR_EDGES: i32x4 = i32x4::new([0, 0, -1, -1]);
const BOTTOM: i32x4 = i32x4::new([0, 0, 0, -1]);

impl SimdBox {
    #[inline(always)]
    pub(crate) fn of(area: Aabb) -> Self {
        Self(cast::<_, i32x4>(area) ^ FAR_EDGES)
    }

    #[inline(always)]
    pub(crate) fn area(self) -> Aabb {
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

impl Default for SimdBox {
    fn default() -> Self {
        Self::of(Aabb::default())
    }
}

/// A move sideways.
#[derive(Clone, Copy)]
pub(crate) struct SimdStep {
    both_edges: i32x4,
    leading_edge: i32x4,
}

impl SimdStep {
    pub(crate) fn new(dx: Parts) -> Self {
        Self {
            both_edges: i32x4::new([dx, 0, dx, 0]),
            leading_edge: i32x4::new([dx.min(0), 0, dx.max(0), 0]),
        }
    }

    #[inline(always)]
    pub(crate) fn dx(&self) -> Parts {
        self.both_edges.to_array()[0]
    }

    #[inline(always)]
    pub(crate) fn end(&self, from: Aabb) -> Aabb {
        cast(cast::<_, i32x4>(from) + self.both_edges)
    }

    /// All that a box covers on the way.
    #[inline(always)]
    pub(crate) fn way(&self, from: Aabb) -> SimdBox {
        SimdBox((cast::<_, i32x4>(from) + self.leading_edge) ^ FAR_EDGES)
    }
}

/// Finds the boxes that overlap one box.
#[derive(Clone, Copy)]
pub(crate) struct OverlapProbe(SimdBox);

impl OverlapProbe {
    #[inline(always)]
    pub(crate) fn new(Aabb { left, top, right, bottom }: Aabb) -> Self {
        Self(SimdBox::of(Aabb { left: right, top: bottom, right: left, bottom: top }))
    }

    /// Whether it overlaps the box around some boxes.
    #[inline(always)]
    pub(crate) fn hits_around(self, areas: impl IntoIterator<Item = Aabb>) -> bool {
        let crossed = |so_far, area| so_far | SimdBox::of(area).0.simd_lt(self.0.0);
        areas.into_iter().fold(i32x4::ZERO, crossed).to_bitmask() == ALL_LANES
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn area() -> impl Strategy<Value = Aabb> {
        (-3..3, -3..3, 1..6, 1..6).prop_map(|(x, y, width, height)| Aabb::at(x, y, width, height))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn four_edges_at_once_agree_with_one_at_a_time(a in area(), b in area(), c in area()) {
            prop_assert_eq!(OverlapProbe::new(a).hits_around([b, c]), a.overlaps(b.union(c)));
            prop_assert_eq!(SimdBox::of(a).union(SimdBox::of(b)).area(), a.union(b));
            prop_assert_eq!(SimdBox::of(a).holds_up(SimdBox::of(b)), a.union(b) == a && a.bottom == b.bottom);
            let (stride, end) = (SimdStep::new(c.left), a.shifted(c.left, 0));
            prop_assert_eq!((stride.end(a), stride.way(a).area()), (end, a.union(end)));
        }
    }
}
