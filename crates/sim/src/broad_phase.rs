//! Finds the boxes that overlap a box, without trying them all.
//!
//! The index is rebuilt each tick by a counting sort, so it is no part of the world and costs a
//! copy nothing. Boxes are grouped by size, and each size has a hashed grid of its own.

use std::ops::Range;

use wide::i32x4;

use crate::pairs::Pair;
use crate::units::{Area, Parts};

/// With this few boxes or questions, trying each box is quicker than building a grid.
const FEW_BOXES: usize = 32;
const FEW_QUESTIONS: usize = 8;
/// Bands are this many doublings taller than the tallest box, so most questions fall in one.
const BAND_DOUBLINGS: u32 = 3;
/// Entries are tried this many at a time, without a branch that could be mispredicted.
const BATCH: usize = 4;

#[derive(Clone, Copy, Default)]
struct Entry {
    area: Area,
    id: u32,
}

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
    pub(crate) fn add(&mut self, id: u32, area: Area) {
        self.listed.push(Entry { area, id });
    }

    #[inline]
    pub(crate) fn extend(&mut self, boxes: impl Iterator<Item = (u32, Area)>) {
        self.listed.extend(boxes.map(|(id, area)| Entry { area, id }));
    }

    /// Call once all boxes are added, with about how many questions will be asked.
    pub(crate) fn finish(&mut self, questions: usize) {
        while self.listed.len() > FEW_BOXES && questions > FEW_QUESTIONS {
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

    /// Visits each box that overlaps an area once, in no particular order.
    #[inline]
    pub(crate) fn each_overlapping(&self, area: Area, mut visit: impl FnMut(u32)) {
        self.each_batch(area, |ids, hits| {
            (0..BATCH).filter(|&n| hits >> n & 1 != 0).for_each(|n| visit(ids[n]))
        });
    }

    /// For each question, an id and an area, lists every other box that it overlaps.
    ///
    /// Gives up, and says who asked, once there are more than `most`.
    pub(crate) fn pairs(
        &self,
        questions: &[(u32, Area)],
        most: usize,
        found: &mut Vec<Pair>,
    ) -> Result<(), u32> {
        let mut count = found.len();
        for &(id, area) in questions {
            self.each_batch(area, |ids, hits| {
                if found.len() < count + BATCH {
                    found.resize(count + BATCH + questions.len(), Pair::default());
                }
                let is_own = bytemuck::cast::<_, i32x4>(*ids).simd_eq(i32x4::splat(id as i32));
                let (room, hits) = (&mut found[count..count + BATCH], hits & !is_own.to_bitmask());
                let mut kept = 0;
                for (n, other) in ids.iter().enumerate() {
                    room[kept % BATCH] = Pair::new(id, *other);
                    kept += (hits >> n & 1) as usize;
                }
                count += kept;
            });
            if count > most {
                return Err(id);
            }
        }
        found.truncate(count);
        Ok(())
    }

    /// Visits a few ids at a time, with a bit for each whose box overlaps the area.
    #[inline(always)]
    fn each_batch(&self, area: Area, mut visit: impl FnMut(&[u32; BATCH], u32)) {
        for entry in self.listed.iter().filter(|entry| entry.area.overlaps(area)) {
            visit(&[entry.id; BATCH], 1);
        }
        for grid in &self.grids[..self.grids_used] {
            grid.each_batch(area, &mut visit);
        }
    }
}

/// Class `n` holds the sides under `4ⁿ`.
#[inline]
fn size_class(side: Parts) -> u32 {
    (Parts::BITS + 1 - side.leading_zeros()) / 2
}

/// Boxes by the cell of their top-left corner. The cells of a band lie side by side in the table.
#[derive(Default)]
struct Grid {
    column_shift: u32,
    band_shift: u32,
    mask: usize,
    widest: Parts,
    tallest: Parts,
    count: usize,
    /// Where each slot's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    /// The entries' left, top, right and bottom edges and their ids, each padded by a batch.
    columns: [Vec<Parts>; 4],
    ids: Vec<u32>,
    slots: Vec<u32>,
}

impl Grid {
    fn fill(&mut self, members: &[Entry]) {
        (self.widest, self.tallest) = members.iter().fold((1, 1), |(widest, tallest), entry| {
            (entry.area.width().max(widest), entry.area.height().max(tallest))
        });
        self.column_shift = self.widest.ilog2().saturating_sub(1);
        self.band_shift = (self.tallest.ilog2() + BAND_DOUBLINGS).min(Parts::BITS - 2);
        self.count = members.len();
        self.mask = (2 * self.count).next_power_of_two() - 1;
        let (mut starts, mut slots) =
            (std::mem::take(&mut self.starts), std::mem::take(&mut self.slots));
        starts.clear();
        starts.resize(self.mask + 2, 0);
        slots.clear();
        slots.extend(members.iter().map(|Entry { area, .. }| {
            let slot = self.slot(area.left, self.band(area.top));
            starts[slot] += 1;
            slot as u32
        }));
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let length = self.count + BATCH;
        self.ids.resize(length, 0);
        self.columns.iter_mut().for_each(|column| column.resize(length, 0));
        let [lefts, tops, rights, bottoms] =
            self.columns.each_mut().map(|column| &mut column[..length]);
        let ids = &mut self.ids[..length];
        for (Entry { area, id }, slot) in members.iter().zip(&slots).rev() {
            let start = &mut starts[*slot as usize];
            *start -= 1;
            let at = *start as usize;
            (lefts[at], tops[at], rights[at], bottoms[at], ids[at]) =
                (area.left, area.top, area.right, area.bottom, *id);
        }
        (self.starts, self.slots) = (starts, slots);
    }

    #[inline]
    fn band(&self, y: Parts) -> Parts {
        y >> self.band_shift
    }

    #[inline]
    fn slot(&self, x: Parts, band: Parts) -> usize {
        let scattered = (band as u32).wrapping_mul(0x9E37_79B1) >> 11;
        scattered.wrapping_add_signed(x >> self.column_shift) as usize & self.mask
    }

    #[inline(always)]
    fn each_batch(&self, area: Area, visit: &mut impl FnMut(&[u32; BATCH], u32)) {
        let (left, right) = (area.left.saturating_sub(self.widest - 1), area.right - 1);
        let (first, last) =
            (self.band(area.top.saturating_sub(self.tallest - 1)), self.band(area.bottom - 1));
        let columns = (right >> self.column_shift).abs_diff(left >> self.column_shift) as usize;
        if columns >= self.mask || first.abs_diff(last) as usize >= self.count {
            return self.scan(0..self.count, area, Parts::MIN, visit);
        }
        for band in first..last + 1 {
            // Two bands can share a slot, and a box must come up only once.
            let band_top = band << self.band_shift;
            let bottom = if band == last { area.bottom } else { (band + 1) << self.band_shift };
            let (from, to) = (self.slot(left, band), self.slot(right, band));
            let (mut start, end) = (self.starts[from] as usize, self.starts[to + 1] as usize);
            if from > to {
                self.scan_apart(start..self.count, Area { bottom, ..area }, band_top, visit);
                start = 0;
            }
            self.scan(start..end, Area { bottom, ..area }, band_top, visit);
        }
    }

    #[cold]
    fn scan_apart(
        &self,
        entries: Range<usize>,
        area: Area,
        least_top: Parts,
        visit: &mut impl FnMut(&[u32; BATCH], u32),
    ) {
        self.scan(entries, area, least_top, visit);
    }

    #[inline(always)]
    fn scan(
        &self,
        entries: Range<usize>,
        area: Area,
        least_top: Parts,
        visit: &mut impl FnMut(&[u32; BATCH], u32),
    ) {
        let [left, top, right, bottom, least_top] =
            [area.left, area.top, area.right, area.bottom, least_top].map(i32x4::splat);
        let length = self.ids.len();
        let columns = self.columns.each_ref().map(|column| &column[..length]);
        let mut at = entries.start;
        loop {
            let [lefts, tops, rights, bottoms] =
                columns.map(|column| i32x4::from_array(*batch(column, at)));
            let is_wanted =
                i32x4::from_array([0, 1, 2, 3]).simd_lt(i32x4::splat((entries.end - at) as i32));
            let hits = (lefts.simd_lt(right) & left.simd_lt(rights))
                & (tops.simd_lt(bottom) & top.simd_lt(bottoms))
                & (is_wanted & !tops.simd_lt(least_top));
            let hits = hits.to_bitmask();
            visit(batch(&self.ids, at), hits);
            at += BATCH;
            if at >= entries.end {
                return;
            }
        }
    }
}

#[inline(always)]
fn batch<T>(column: &[T], at: usize) -> &[T; BATCH] {
    column[at..].first_chunk().expect("each column is padded by a batch")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Area, BoxIndex};

    fn area() -> impl Strategy<Value = Area> {
        let side = || prop_oneof![8 => 1_000..4_000, 4 => 1..200, 1 => 1..900_000_000];
        let at = || prop_oneof![20 => -30_000..30_000, 1 => -900_000_000..900_000_000];
        (at(), at(), side(), side()).prop_map(|(x, y, width, height)| Area::at(x, y, width, height))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_finds_what_trying_every_box_finds(areas in prop::collection::vec(area(), 0..400)) {
            let mut index = BoxIndex::default();
            (0..).zip(&areas).for_each(|(id, area)| index.add(id, *area));
            index.finish(areas.len());
            for area in &areas {
                let mut found = Vec::new();
                index.each_overlapping(*area, |id| found.push(id as usize));
                found.sort_unstable();
                let expected: Vec<_> = (0..areas.len()).filter(|&id| areas[id].overlaps(*area)).collect();
                prop_assert_eq!(found, expected);
            }
        }
    }
}
