//! Finds the boxes that overlap a box, without trying them all.
//!
//! The index is rebuilt each tick by a counting sort, so it is no part of the world and costs a
//! copy nothing. Boxes are grouped by size, and each size has a hashed grid of its own.

use crate::units::{Area, Parts};

/// With this few boxes or questions, trying each box is quicker than building a grid.
const FEW_BOXES: usize = 32;
const FEW_QUESTIONS: usize = 8;
/// Cells are this many doublings taller than wide, so most questions fall in one band.
const BAND_DOUBLINGS: u32 = 2;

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

    /// Call once all boxes are added, with about how many questions will be asked.
    pub(crate) fn finish(&mut self, questions: usize) {
        if self.listed.len() <= FEW_BOXES || questions <= FEW_QUESTIONS {
            return;
        }
        let mut counts = [0; 17];
        for entry in &self.listed {
            counts[size_class(entry.area)] += 1;
        }
        let mut gridded = 0;
        for (class, &count) in counts.iter().enumerate().filter(|(_, count)| **count > FEW_BOXES) {
            if self.grids_used == self.grids.len() {
                self.grids.push(Grid::default());
            }
            let members = self.listed.iter().filter(|entry| size_class(entry.area) == class);
            self.grids[self.grids_used].fill(class, count, members);
            self.grids_used += 1;
            gridded += count;
        }
        if gridded == self.listed.len() {
            self.listed.clear();
        } else {
            self.listed.retain(|entry| counts[size_class(entry.area)] <= FEW_BOXES);
        }
    }

    /// Visits each box that overlaps an area once, in no particular order.
    #[inline]
    pub(crate) fn each_overlapping(&self, area: Area, mut visit: impl FnMut(u32)) {
        for entry in self.listed.iter().filter(|entry| entry.area.overlaps(area)) {
            visit(entry.id);
        }
        for grid in &self.grids[..self.grids_used] {
            grid.each_overlapping(area, &mut visit);
        }
    }
}

/// Class `n` holds the boxes whose longer side is under `4ⁿ`.
#[inline]
fn size_class(area: Area) -> usize {
    (Parts::BITS + 1 - area.width().max(area.height()).leading_zeros()) as usize / 2
}

/// Boxes by the cell of their top-left corner. The cells of a band lie side by side in the table.
#[derive(Default)]
struct Grid {
    column_shift: u32,
    mask: usize,
    widest: Parts,
    tallest: Parts,
    /// Where each slot's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Grid {
    fn fill<'a>(
        &mut self,
        class: usize,
        count: usize,
        members: impl Iterator<Item = &'a Entry> + Clone,
    ) {
        self.column_shift = (2 * class as u32).min(Parts::BITS - 1 - BAND_DOUBLINGS);
        self.mask = (2 * count).next_power_of_two() - 1;
        (self.widest, self.tallest) = (0, 0);
        self.starts.clear();
        self.starts.resize(self.mask + 2, 0);
        self.entries.resize(count, Entry::default());
        for entry in members.clone() {
            self.widest = self.widest.max(entry.area.width());
            self.tallest = self.tallest.max(entry.area.height());
            let slot = self.slot(entry.area.left, self.band(entry.area.top));
            self.starts[slot] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for entry in members {
            let slot = self.slot(entry.area.left, self.band(entry.area.top));
            self.starts[slot] -= 1;
            self.entries[self.starts[slot] as usize] = *entry;
        }
    }

    #[inline]
    fn band(&self, y: Parts) -> Parts {
        y >> (self.column_shift + BAND_DOUBLINGS)
    }

    #[inline]
    fn slot(&self, x: Parts, band: Parts) -> usize {
        let scattered = (band as u32).wrapping_mul(0x9E37_79B1) >> 11;
        scattered.wrapping_add_signed(x >> self.column_shift) as usize & self.mask
    }

    #[inline]
    fn each_overlapping(&self, area: Area, visit: &mut impl FnMut(u32)) {
        let (left, right) = (area.left.saturating_sub(self.widest - 1), area.right - 1);
        let (first, last) =
            (self.band(area.top.saturating_sub(self.tallest - 1)), self.band(area.bottom - 1));
        let columns = (right >> self.column_shift).abs_diff(left >> self.column_shift) as usize;
        if columns >= self.mask || first.abs_diff(last) as usize >= self.entries.len() {
            return self
                .entries
                .iter()
                .filter(|entry| entry.area.overlaps(area))
                .for_each(|entry| visit(entry.id));
        }
        for band in first..last + 1 {
            let (from, to) = (self.slot(left, band), self.slot(right, band));
            let (start, end) = (self.starts[from] as usize, self.starts[to + 1] as usize);
            let mut scan = |entries: &[Entry]| {
                for entry in entries {
                    // Two bands can share a slot, and a box must come up only once.
                    if entry.area.overlaps(area) & (self.band(entry.area.top) == band) {
                        visit(entry.id);
                    }
                }
            };
            if from <= to {
                scan(&self.entries[start..end]);
            } else {
                scan(&self.entries[start..]);
                scan(&self.entries[..end]);
            }
        }
    }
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
