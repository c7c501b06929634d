//! Finds the boxes that overlap a box, without trying them all.
//!
//! The index is rebuilt each tick by a counting sort, so it is no part of the world and costs a
//! copy nothing. Boxes are grouped by size, and each size has a hashed grid of its own.

use std::ops::ControlFlow::{self, Continue};

use wide::{CmpEq, i32x4};

use crate::spatial::grid::{BATCH, Entry, Grid};
use crate::spatial::pairs::Pair;
use crate::units::{Aabb, Parts};

/// With this few boxes or queries, trying each box is quicker than building a grid.
const FEW_BOXES: usize = 32;
const FEW_QUERIES: usize = 8;

#[derive(Default)]
pub(crate) struct BoxIndex {
    listed: Vec<Entry>,
    grids: Vec<Grid>,
    grids_used: usize,
}

impl BoxIndex {
    pub(crate) fn clear(&mut self) {
        self.listed.clear();
        self.grids_used = 0;
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.grids_used == 0
    }

    #[inline]
    pub(crate) fn add(&mut self, id: u32, area: Aabb) {
        self.listed.push(Entry { area, id });
    }

    #[inline]
    pub(crate) fn extend(&mut self, boxes: impl Iterator<Item = (u32, Aabb)>) {
        self.listed.extend(boxes.map(|(id, area)| Entry { area, id }));
    }

    /// Call once all boxes are added, with about how many queries will be asked.
    pub(crate) fn finish(&mut self, queries: usize) {
        while self.listed.len() > FEW_BOXES && queries > FEW_QUERIES {
            // Each grid takes the smallest boxes that are left, and those up to a class larger.
            let (mut shortest, mut longest) = (Parts::MAX, 0);
            for entry in &self.listed {
                let side = entry.area.width().max(entry.area.height());
                (shortest, longest) = (shortest.min(side), longest.max(side));
            }
            let class = size_class(shortest);
            let mut larger = 0;
            if size_class(longest) > class + 1 {
                for place in 0..self.listed.len() {
                    let area = self.listed[place].area;
                    if size_class(area.width().max(area.height())) > class + 1 {
                        self.listed.swap(place, larger);
                        larger += 1;
                    }
                }
            }
            if self.grids_used == self.grids.len() {
                self.grids.push(Grid::default());
            }
            self.grids[self.grids_used].fill(&self.listed[larger..]);
            self.grids_used += 1;
            self.listed.truncate(larger);
        }
    }

    /// Visits each box that overlaps an area once, in no particular order. It may leave out a heap
    /// of them, if `may_matter` says no to each edge as far in as any of them has it.
    #[inline]
    pub(crate) fn each_overlapping(
        &self,
        area: Aabb,
        may_matter: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.each_batch(area, may_matter, |ids, hits| {
            (0..BATCH).filter(|&n| hits >> n & 1 != 0).try_for_each(|n| visit(ids[n]))
        })
    }

    /// For each query, an id and an area, lists every other box that it overlaps.
    ///
    /// Gives up, and says who asked, once there are more than `most`.
    pub(crate) fn pairs(
        &self,
        queries: &[(u32, Aabb)],
        most: usize,
        found: &mut Vec<Pair>,
    ) -> Result<(), u32> {
        let mut count = found.len();
        for &(id, area) in queries {
            _ = self.each_batch(
                area,
                |_| true,
                |ids, hits| {
                    if found.len() < count + BATCH {
                        found.resize(count + BATCH + queries.len(), Pair::default());
                    }
                    let is_own = bytemuck::cast::<_, i32x4>(*ids).simd_eq(i32x4::splat(id as i32));
                    let (room, hits) =
                        (&mut found[count..count + BATCH], hits & !is_own.to_bitmask());
                    let mut kept = 0;
                    for (n, other) in ids.iter().enumerate() {
                        room[kept % BATCH] = Pair::new(id, *other);
                        kept += (hits >> n & 1) as usize;
                    }
                    count += kept;
                    Continue(())
                },
            );
            if count > most {
                return Err(id);
            }
        }
        found.truncate(count);
        Ok(())
    }

    #[inline(always)]
    fn each_batch(
        &self,
        area: Aabb,
        may_matter: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(&[u32; BATCH], u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for entry in self.listed.iter().filter(|entry| entry.area.overlaps(area)) {
            visit(&[entry.id; BATCH], 1)?;
        }
        for grid in &self.grids[..self.grids_used] {
            grid.each_batch(area, &may_matter, &mut visit)?;
        }
        Continue(())
    }
}

/// Class `n` holds the sides under `4ⁿ`.
#[inline]
fn size_class(side: Parts) -> u32 {
    (Parts::BITS + 1 - side.leading_zeros()) / 2
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Aabb, BoxIndex, Continue};
    use crate::game::Side;

    fn area() -> impl Strategy<Value = Aabb> {
        let side = || prop_oneof![8 => 1_000..4_000, 4 => 1..200, 1 => 1..900_000_000];
        let at = || prop_oneof![20 => -30_000..30_000, 1 => -900_000_000..900_000_000];
        (at(), at(), side(), side()).prop_map(|(x, y, width, height)| Aabb::at(x, y, width, height))
    }

    fn overlapping(index: &BoxIndex, area: Aabb, may_matter: impl Fn(Aabb) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        _ = index.each_overlapping(area, may_matter, |id| {
            found.push(id as usize);
            Continue(())
        });
        found.sort_unstable();
        found
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_finds_what_trying_every_box_finds(areas in prop::collection::vec(area(), 0..400)) {
            let mut index = BoxIndex::default();
            (0..).zip(&areas).for_each(|(id, area)| index.add(id, *area));
            index.finish(areas.len());
            prop_assert_eq!(index.grids_used > 0, areas.len() > super::FEW_BOXES);
            for area in &areas {
                let found = overlapping(&index, *area, |_| true);
                let expected: Vec<_> = (0..areas.len()).filter(|&id| areas[id].overlaps(*area)).collect();
                prop_assert_eq!(found, expected);
            }
        }

        #[test]
        fn a_heap_is_passed_over_only_if_none_of_it_is_ahead(
            spots in prop::collection::vec((0..40, 0..40, 1..80_usize), 1..6),
            (x, y, side) in (-20..60, -20..60, prop::sample::select(&Side::ALL[..])),
        ) {
            let heap = |&(x, y, count)| (0..count).map(move |n| Aabb::at(x + n as i32 % 3, y + n as i32 % 2, 16, 16));
            let areas: Vec<_> = spots.iter().flat_map(heap).collect();
            let mut index = BoxIndex::default();
            (0..).zip(&areas).for_each(|(id, area)| index.add(id, *area));
            index.finish(areas.len());
            let own = Aabb::at(x, y, 16, 16);
            let mut found = overlapping(&index, own.beyond(side, 30), |heap| own.distance_to(heap, side) >= 0);
            let is_ahead = |id: &usize| own.gap_to(areas[*id], side).is_some_and(|gap| gap < 30);
            found.retain(is_ahead);
            prop_assert_eq!(found, (0..areas.len()).filter(is_ahead).collect::<Vec<_>>());
        }
    }
}
