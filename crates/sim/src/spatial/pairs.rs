//! Pairs of things, and putting many of them in order.

/// The one that asked and the one that it found, ordered by them in turn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair(u64);

impl Pair {
    #[inline(always)]
    pub(crate) fn new(own: u32, other: u32) -> Self {
        Self(u64::from(own) << 32 | u64::from(other))
    }

    #[inline(always)]
    pub(crate) fn own(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub(crate) fn other(self) -> u32 {
        self.0 as u32
    }
}

/// A counting sort by the one that asked.
#[derive(Default)]
pub(crate) struct PairSorter {
    added: Vec<Pair>,
    counts: Vec<u32>,
    sorted: Vec<Pair>,
}

impl PairSorter {
    pub(crate) fn clear(&mut self) {
        self.added.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.added.len()
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, own: u32, other: u32) {
        self.added.push(Pair::new(own, other));
    }

    #[inline(never)]
    pub(crate) fn sorted(&mut self, thing_count: usize) -> &[Pair] {
        self.counts.clear();
        self.counts.resize(thing_count, 0);
        let (places, mut total) = (&mut self.counts[..], 0);
        self.added.iter().for_each(|pair| places[pair.own() as usize] += 1);
        for count in places.iter_mut() {
            total += std::mem::replace(count, total);
        }
        self.sorted.resize(self.added.len(), Pair::default());
        let sorted = &mut self.sorted[..];
        for pair in &self.added {
            let place = &mut places[pair.own() as usize];
            sorted[*place as usize] = *pair;
            *place += 1;
        }
        sort_nearly_sorted(sorted);
        sorted
    }
}

/// Pairs are mostly out of order only within each seeker's few.
#[inline(never)]
pub(crate) fn sort_nearly_sorted(pairs: &mut [Pair]) {
    const FARTHEST: usize = 16;
    let [first, second, ..] = *pairs else { return };
    let [mut low, mut high] = [first.min(second), first.max(second)];
    pairs[0] = low;
    // The last two are held apart, so that the usual move of one place needs no branch.
    for place in 2..pairs.len() {
        let pair = pairs[place];
        let (mut at, lesser) = (place - 1, pair.min(high));
        high = pair.max(high);
        if lesser < low {
            while at > 0 && pairs[at - 1] > lesser && place - at < FARTHEST {
                pairs[at] = pairs[at - 1];
                at -= 1;
            }
            if place - at == FARTHEST {
                (pairs[at], pairs[place]) = (lesser, high);
                return pairs.sort_unstable();
            }
        } else {
            low = lesser;
        }
        pairs[at] = lesser;
    }
    pairs[pairs.len() - 1] = high;
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pairs_come_out_sorted(things in 1..40_u32, pairs in prop::collection::vec((0..40_u32, 0..99_u32), 0..150)) {
            let mut expected: Vec<_> = pairs.iter().map(|&(own, other)| Pair::new(own % things, other)).collect();
            let mut sorter = PairSorter::default();
            expected.iter().for_each(|pair| sorter.add(pair.own(), pair.other()));
            expected.sort_unstable();
            prop_assert!(sorter.sorted(things as usize) == expected);
        }
    }
}
