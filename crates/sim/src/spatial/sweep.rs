//! Finds the overlapping pairs among boxes that move a little on each tick.
//!
//! The boxes are kept sorted by their left edges, so each meets only the few that follow it, and
//! the last tick's order is nearly this one's. The order is only ever a head start: any will do.

use wide::{CmpLt, i32x8};

use crate::spatial::simd::SimdBox;
use crate::units::Parts;

const BATCH: usize = 8;
/// Past this many moves for each box, sorting afresh is quicker than mending the order.
const MOST_MOVES: usize = 16;
/// Past this many neighbours for each box, they stand in columns, and a grid is quicker.
const MOST_NEIGHBOURS: usize = 64;
/// Few enough that the nearest cache holds what a visitor reads about them.
const HITS_IN_CACHE: usize = 128;

#[derive(Default)]
pub(crate) struct Sweep {
    ids: Vec<u32>,
    /// Their left, top, right and bottom edges, padded by two batches that meet nothing.
    edges: [Vec<Parts>; 4],
    hits: Vec<Hits>,
    are_new: Vec<bool>,
}

/// Two batches, by their places, and a bit for each box that overlaps its like in the other.
#[derive(Clone, Copy, Default)]
struct Hits {
    earlier: u32,
    later: u32,
    bits: u32,
}

impl Sweep {
    /// Takes a mark for each box. Those that were members already keep their order.
    pub(crate) fn set_members(&mut self, are_members: impl Iterator<Item = bool>) {
        let are_new = &mut self.are_new;
        are_new.clear();
        are_new.extend(are_members);
        self.ids.retain(|id| are_new.get_mut(*id as usize).is_some_and(std::mem::take));
        self.ids.extend((0..).zip(are_new).filter(|(_, is_new)| **is_new).map(|(id, _)| id));
    }

    /// Keeps the order when the boxes are numbered anew. The members must then be set again.
    pub(crate) fn renumber(&mut self, new_ids: &[u32]) {
        self.ids.iter_mut().for_each(|id| *id = *new_ids.get(*id as usize).unwrap_or(id));
    }

    /// Visits each pair once, in no particular order. Says false, having visited none, where it
    /// is the wrong tool or there may be more than `most`.
    #[inline(always)]
    pub(crate) fn each_pair(
        &mut self,
        boxes: &[SimdBox],
        most: usize,
        mut visit: impl FnMut(u32, u32),
    ) -> bool {
        while !self.mend_order(boxes) {
            self.ids.sort_by_cached_key(|id| boxes[*id as usize].area().left);
        }
        let Some(count) = self.find_hits().filter(|count| count * BATCH <= most) else {
            return false;
        };
        // One bit of each in a round: the end of a loop over bits would often be mispredicted.
        let ids = &self.ids[..];
        for mut hits in self.hits[..count].chunks_mut(HITS_IN_CACHE) {
            while !hits.is_empty() {
                let mut unfinished = 0;
                for place in 0..hits.len() {
                    let Hits { earlier, later, bits } = hits[place];
                    let (lane, bits) = (bits.trailing_zeros(), bits & (bits - 1));
                    hits[unfinished] = Hits { earlier, later, bits };
                    unfinished += usize::from(bits != 0);
                    visit(ids[(earlier + lane) as usize], ids[(later + lane) as usize]);
                }
                hits = &mut hits[..unfinished];
            }
        }
        true
    }

    /// Reads the edges, and sorts by insertion. Gives up if the order was far out.
    #[inline(never)]
    fn mend_order(&mut self, boxes: &[SimdBox]) -> bool {
        let (count, ids) = (self.ids.len(), &mut self.ids[..]);
        for edges in &mut self.edges {
            edges.resize(count + 2 * BATCH, 0);
            edges[count..].fill(Parts::MAX);
        }
        let [lefts, tops, rights, bottoms] = &mut self.edges;
        let (lefts, tops) = (&mut lefts[..count], &mut tops[..count]);
        let (rights, bottoms) = (&mut rights[..count], &mut bottoms[..count]);
        let (mut spare_moves, mut furthest) = (MOST_MOVES * count, Parts::MIN);
        for place in 0..count {
            let (id, mut at) = (ids[place], place);
            let area = boxes[id as usize].area();
            if area.left >= furthest {
                furthest = area.left;
            } else {
                std::hint::cold_path();
                while at > 0 && lefts[at - 1] > area.left {
                    let from = at - 1;
                    (ids[at], lefts[at], tops[at], rights[at], bottoms[at]) =
                        (ids[from], lefts[from], tops[from], rights[from], bottoms[from]);
                    at = from;
                }
                ids[at] = id;
                let Some(spare) = spare_moves.checked_sub(place - at) else { return false };
                spare_moves = spare;
            }
            (lefts[at], tops[at], rights[at], bottoms[at]) =
                (area.left, area.top, area.right, area.bottom);
        }
        true
    }

    /// Tries a batch of boxes against their next neighbours, then their next but one, and so on.
    #[inline(never)]
    fn find_hits(&mut self) -> Option<usize> {
        let count = self.ids.len();
        let [lefts, tops, rights, bottoms] = &self.edges;
        let padded = count + 2 * BATCH;
        let (lefts, tops, bottoms) = (&lefts[..padded], &tops[..padded], &bottoms[..padded]);
        let batch = |edges: &[Parts], at: usize| {
            i32x8::new(std::array::from_fn(|n| edges[at..at + BATCH][n]))
        };
        let (mut found, mut spare_tries) = (0, MOST_NEIGHBOURS * count.div_ceil(BATCH));
        let mut earlier = 0;
        while earlier < count {
            if self.hits.len() < found + count {
                self.hits.resize(found + 2 * count, Hits::default());
            }
            let hits = &mut self.hits[..];
            let (top, right, bottom) =
                (batch(tops, earlier), batch(rights, earlier), batch(bottoms, earlier));
            let mut later = earlier + 1;
            while later < count {
                let are_near = batch(lefts, later).simd_lt(right);
                if are_near.none() {
                    break;
                }
                let share_rows =
                    batch(tops, later).simd_lt(bottom) & top.simd_lt(batch(bottoms, later));
                let bits = (are_near & share_rows).to_bitmask();
                // Written whether it is kept or not: a branch here would often be mispredicted.
                hits[found] = Hits { earlier: earlier as u32, later: later as u32, bits };
                found += usize::from(bits != 0);
                later += 1;
            }
            spare_tries = spare_tries.checked_sub(later - earlier)?;
            earlier += BATCH;
        }
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::units::Aabb;

    fn pairs_of(sweep: &mut Sweep, areas: &[Aabb]) -> Option<Vec<(u32, u32)>> {
        let mut pairs = Vec::new();
        let boxes: Vec<_> = areas.iter().copied().map(SimdBox::of).collect();
        sweep
            .each_pair(&boxes, usize::MAX, |a, b| pairs.push((a.min(b), a.max(b))))
            .then_some(())?;
        pairs.sort_unstable();
        Some(pairs)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_finds_what_trying_every_pair_finds_as_boxes_move(
            boxes in prop::collection::vec((-300..300, -30..30, 1..40, 1..40, -5..5), 0..300),
        ) {
            let mut sweep = Sweep::default();
            for time in [0, 1, 2, 100] {
                let is_member = |id: &u32| *id as i32 % 7 != time;
                sweep.set_members((0..boxes.len() as u32).map(|id| is_member(&id)));
                let areas: Vec<_> =
                    boxes.iter().map(|&(x, y, width, height, vx)| Aabb::at(x + vx * time, y, width, height)).collect();
                let all = (0..areas.len() as u32).flat_map(|a| (a + 1..areas.len() as u32).map(move |b| (a, b)));
                let expected = all.filter(|&(a, b)| is_member(&a) && is_member(&b) && areas[a as usize].overlaps(areas[b as usize]));
                prop_assert_eq!(pairs_of(&mut sweep, &areas), Some(expected.collect()));
            }
        }
    }

    #[test]
    fn it_gives_up_on_a_tall_column() {
        let areas: Vec<_> = (0..1000).map(|n| Aabb::at(0, 10 * n, 5, 5)).collect();
        let mut sweep = Sweep::default();
        sweep.set_members(areas.iter().map(|_| true));
        assert_eq!(pairs_of(&mut sweep, &areas), None);
    }
}
