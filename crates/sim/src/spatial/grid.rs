//! A hashed grid of boxes of about one size.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use wide::{CmpLt, i32x4};

use crate::units::{Aabb, Parts};

/// Bands are this many doublings taller than the tallest box, so most queries fall in one.
const BAND_DOUBLINGS: u32 = 3;
/// Entries are tried this many at a time, without a branch that could be mispredicted.
pub(crate) const BATCH: usize = 4;
/// More boxes than this in one slot are a heap.
const FEW: usize = 32;

#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub(crate) area: Aabb,
    pub(crate) id: u32,
}

/// A slot that a query can pass over whole.
struct Heap {
    entries: Range<usize>,
    outermost: Aabb,
    /// Each edge as far in as any box has it.
    innermost: Aabb,
}

/// Boxes by the cell of their top-left corner. The cells of a band lie side by side in the table.
#[derive(Default)]
pub(crate) struct Grid {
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
    heaps: Vec<Heap>,
}

impl Grid {
    pub(crate) fn fill(&mut self, members: &[Entry]) {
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
        self.heaps.clear();
        for entries in starts.windows(2).map(|it| it[0] as usize..it[1] as usize) {
            if entries.len() > FEW {
                let [left, top, right, bottom] = self.columns.each_ref().map(|column| {
                    let widen = |[least, most]: [Parts; 2], edge: &Parts| {
                        [least.min(*edge), most.max(*edge)]
                    };
                    column[entries.clone()].iter().fold([Parts::MAX, Parts::MIN], widen)
                });
                let outermost =
                    Aabb { left: left[0], top: top[0], right: right[1], bottom: bottom[1] };
                let innermost =
                    Aabb { left: left[1], top: top[1], right: right[0], bottom: bottom[0] };
                self.heaps.push(Heap { entries, outermost, innermost });
            }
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

    /// Visits a few ids at a time, with a bit for each whose box overlaps the area. Passes over a
    /// heap unless `may_matter` says otherwise of its innermost edges.
    #[inline(always)]
    pub(crate) fn each_batch(
        &self,
        area: Aabb,
        may_matter: &impl Fn(Aabb) -> bool,
        visit: &mut impl FnMut(&[u32; BATCH], u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (left, right) = (area.left.saturating_sub(self.widest - 1), area.right - 1);
        let (first, last) =
            (self.band(area.top.saturating_sub(self.tallest - 1)), self.band(area.bottom - 1));
        let columns = (right >> self.column_shift).abs_diff(left >> self.column_shift) as usize;
        if columns >= self.mask || first.abs_diff(last) as usize >= self.count {
            return self.scan_around_heaps(0..self.count, area, Parts::MIN, may_matter, visit);
        }
        for band in first..last + 1 {
            // Two bands can share a slot, and a box must come up only once.
            let band_top = band << self.band_shift;
            let bottom = if band == last { area.bottom } else { (band + 1) << self.band_shift };
            let (from, to) = (self.slot(left, band), self.slot(right, band));
            let (mut start, end) = (self.starts[from] as usize, self.starts[to + 1] as usize);
            let area = Aabb { bottom, ..area };
            if from > to {
                self.scan_around_heaps(start..self.count, area, band_top, may_matter, visit)?;
                start = 0;
            }
            if end - start > FEW {
                self.scan_around_heaps(start..end, area, band_top, may_matter, visit)?;
            } else {
                self.scan(start..end, area, band_top, visit)?;
            }
        }
        Continue(())
    }

    #[inline(never)]
    fn scan_around_heaps(
        &self,
        Range { mut start, end }: Range<usize>,
        area: Aabb,
        least_top: Parts,
        may_matter: &impl Fn(Aabb) -> bool,
        visit: &mut impl FnMut(&[u32; BATCH], u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let first = self.heaps.partition_point(|heap| heap.entries.start < start);
        for heap in self.heaps[first..].iter().take_while(|heap| heap.entries.start < end) {
            if !heap.outermost.overlaps(area) || !may_matter(heap.innermost) {
                self.scan(start..heap.entries.start, area, least_top, visit)?;
                start = heap.entries.end;
            }
        }
        self.scan(start..end, area, least_top, visit)
    }

    #[inline(always)]
    fn scan(
        &self,
        entries: Range<usize>,
        area: Aabb,
        least_top: Parts,
        visit: &mut impl FnMut(&[u32; BATCH], u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [left, top, right, bottom, least_top] =
            [area.left, area.top, area.right, area.bottom, least_top].map(i32x4::splat);
        let length = self.ids.len();
        let columns = self.columns.each_ref().map(|column| &column[..length]);
        let mut at = entries.start;
        loop {
            let [lefts, tops, rights, bottoms] =
                columns.map(|column| i32x4::new(*batch(column, at)));
            let is_wanted =
                i32x4::new([0, 1, 2, 3]).simd_lt(i32x4::splat((entries.end - at) as i32));
            let hits = (lefts.simd_lt(right) & left.simd_lt(rights))
                & (tops.simd_lt(bottom) & top.simd_lt(bottoms))
                & (is_wanted & !tops.simd_lt(least_top));
            let hits = hits.to_bitmask();
            visit(batch(&self.ids, at), hits)?;
            at += BATCH;
            if at >= entries.end {
                return Continue(());
            }
        }
    }
}

#[inline(always)]
fn batch<T>(column: &[T], at: usize) -> &[T; BATCH] {
    column[at..].first_chunk().expect("each column is padded by a batch")
}
