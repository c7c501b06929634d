//! Finds the nearest of many points without trying them all: a k-d tree in one flat list.

use crate::units::{Aabb, Parts};

/// This few points are tried one by one.
const LEAF: usize = 8;

/// A squared distance and an id. The least is the nearest, and of those the first.
pub(crate) type Rank = (i64, u32);

#[derive(Clone, Copy)]
struct Point {
    at: [Parts; 2],
    id: u32,
}

/// What a branch covers. With its least id, a heap on one spot is passed over once one is found.
#[derive(Clone, Copy, Default)]
struct Branch {
    bounds: Aabb,
    least_id: u32,
    /// Its halves lie to either side of this, along an axis.
    cut: Parts,
    axis: u8,
}

#[derive(Default)]
pub(crate) struct PointTree {
    points: Vec<Point>,
    /// Branch `n` has the halves `2n + 1` and `2n + 2`.
    branches: Vec<Branch>,
}

pub(crate) fn rank(from: [Parts; 2], to: [Parts; 2], id: u32) -> Rank {
    let [dx, dy] = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
    (dx * dx + dy * dy, id)
}

impl PointTree {
    pub(crate) fn fill(&mut self, points: impl Iterator<Item = (u32, [Parts; 2])>) {
        self.points.clear();
        self.points.extend(points.map(|(id, at)| Point { at, id }));
        let leaves = self.points.len().div_ceil(LEAF).next_power_of_two();
        self.branches.resize(2 * leaves, Branch::default());
        if !self.points.is_empty() {
            split(&mut self.points, &mut self.branches, 0);
        }
    }

    /// Lowers `best` to the rank of the nearest point that `counts`.
    pub(crate) fn search(&self, from: [Parts; 2], counts: &impl Fn(u32) -> bool, best: &mut Rank) {
        self.descend(&self.points, 0, from, counts, best);
    }

    fn descend(
        &self,
        points: &[Point],
        branch: usize,
        from: [Parts; 2],
        counts: &impl Fn(u32) -> bool,
        best: &mut Rank,
    ) {
        if points.len() <= LEAF {
            for point in points {
                let rank = rank(from, point.at, point.id);
                if rank < *best && counts(point.id) {
                    *best = rank;
                }
            }
            return;
        }
        let Branch { cut, axis, .. } = self.branches[branch];
        let (low, high) = points.split_at(points.len() / 2);
        let (low, high) = ((low, 2 * branch + 1), (high, 2 * branch + 2));
        let (near, far) =
            if from[usize::from(axis & 1)] <= cut { (low, high) } else { (high, low) };
        self.descend(near.0, near.1, from, counts, best);
        let Branch { bounds, least_id, .. } = self.branches[far.1];
        let x = from[0].max(bounds.left).min(bounds.right);
        if rank(from, [x, from[1].max(bounds.top).min(bounds.bottom)], least_id) < *best {
            self.descend(far.0, far.1, from, counts, best);
        }
    }
}

fn split(points: &mut [Point], branches: &mut [Branch], branch: usize) {
    let dot = |Point { at: [x, y], .. }: &Point| Aabb { left: *x, top: *y, right: *x, bottom: *y };
    let bounds = points.iter().map(dot).fold(dot(&points[0]), Aabb::union);
    let least_id = points.iter().map(|point| point.id).fold(u32::MAX, u32::min);
    branches[branch] = Branch { bounds, least_id, ..Branch::default() };
    if points.len() > LEAF {
        let (axis, middle) = (usize::from(bounds.height() > bounds.width()), points.len() / 2);
        points.select_nth_unstable_by_key(middle, |point| (point.at[axis], point.id));
        (branches[branch].cut, branches[branch].axis) = (points[middle].at[axis], axis as u8);
        let (low, high) = points.split_at_mut(middle);
        split(low, branches, 2 * branch + 1);
        split(high, branches, 2 * branch + 2);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{PointTree, rank};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_finds_what_trying_every_point_finds(
            points in prop::collection::vec([-12..12, -12..12], 0..300),
            scale in prop::sample::select(&[1, 80_000_000][..]),
        ) {
            let points: Vec<_> = (0..).zip(points.iter().map(|at| at.map(|it| it * scale))).collect();
            let mut tree = PointTree::default();
            tree.fill(points.iter().copied());
            for (own, from) in &points {
                let counts = |id: u32| id != *own && !id.is_multiple_of(5);
                let mut best = (i64::MAX, u32::MAX);
                tree.search(*from, &counts, &mut best);
                let all = points.iter().filter(|(id, _)| counts(*id));
                let expected = all.map(|(id, at)| rank(*from, *at, *id)).min();
                prop_assert_eq!(best, expected.unwrap_or((i64::MAX, u32::MAX)));
            }
        }
    }

    #[test]
    fn a_heap_on_one_spot_is_not_tried_one_by_one() {
        let mut tree = PointTree::default();
        tree.fill((0..10_000).map(|id| (id, [5, 5])));
        let (asked, mut best) = (Cell::new(0), (i64::MAX, u32::MAX));
        tree.search([0, 0], &|id| (asked.set(asked.get() + 1), id > 0).1, &mut best);
        assert_eq!((best, asked.get() <= 8), ((50, 1), true));
    }
}
