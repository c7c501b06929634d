//! Finding the pairs of things whose boxes overlap, of those that some rule cares about.
//!
//! Objects whose rules look for the same things share a channel, which indexes only those. So a
//! heap of things that ignore each other costs nothing for each pair.

use std::ops::Range;

use super::Sight;
use crate::broad_phase::BoxIndex;
use crate::pairs::{Pair, sort_nearly_sorted};
use crate::tables::{Body, Flags};
use crate::units::Area;

/// Players are tried against everything, outside any channel.
pub(super) const LEFT_OUT: Flags = Flags::ABSENT.union(Flags::PLAYED);
/// With a body's kind, these decide what it seeks and who seeks it.
pub(super) const DECISIVE: Flags = LEFT_OUT.union(Flags::ASLEEP).union(Flags::BORROWS_RULES);

#[derive(Default)]
pub(super) struct Channels {
    channels: Vec<Channel>,
    boxes: Vec<Area>,
    /// Sorted.
    pub(super) pairs: Vec<Pair>,
    /// Some seeker's rules need the history of its touches.
    pub(super) any_remembers: bool,
}

#[derive(Default)]
struct Channel {
    seekers: Vec<(u32, Area)>,
    sought: BoxIndex,
}

impl Sight<'_> {
    /// The channel in which a thing seeks now, and whether its rules need its touches' history.
    #[inline]
    pub(super) fn as_seeker(self, thing: u32) -> Option<(u32, bool)> {
        let facts = &self.engine.objects[self.rules_of(thing).index()];
        let is_idle =
            self.bodies[thing as usize].is(LEFT_OUT | Flags::ASLEEP) || facts.touches_nothing;
        facts.seeks.filter(|_| !is_idle).map(|channel| (channel, facts.remembers))
    }
}

impl Channels {
    /// Takes a box for each thing. Gives up, and says at which, past `most` pairs.
    pub(super) fn find_pairs(
        &mut self,
        sight: Sight,
        boxes: impl Iterator<Item = Area>,
        most: usize,
    ) -> Result<(), u32> {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.fill(sight);
        let Self { channels, pairs, .. } = self;
        pairs.clear();
        for Channel { seekers, sought } in
            channels.iter_mut().filter(|channel| !channel.seekers.is_empty())
        {
            sought.finish(seekers.len());
            sought.pairs(seekers, most, pairs).inspect_err(|_| pairs.clear())?;
        }
        sort_nearly_sorted(pairs);
        Ok(())
    }

    fn fill(&mut self, sight: Sight) {
        let boxes = &self.boxes;
        self.channels.resize_with(sight.engine.channel_count, Channel::default);
        for channel in &mut self.channels {
            channel.seekers.clear();
            channel.sought.clear();
        }
        self.any_remembers = false;
        let entries =
            |run: Range<usize>| (run.start as u32..run.end as u32).zip(boxes[run].iter().copied());
        for run in runs(&sight.bodies) {
            if let Some((channel, remembers)) = sight.as_seeker(run.start as u32) {
                self.channels[channel as usize].seekers.extend(entries(run));
                self.any_remembers |= remembers;
            }
        }
        for run in runs(&sight.bodies).filter(|run| !sight.bodies[run.start].is(LEFT_OUT)) {
            for channel in &sight.engine.facts(&sight.bodies[run.start]).sought_by {
                let channel = &mut self.channels[*channel as usize];
                if !channel.seekers.is_empty() {
                    channel.sought.extend(entries(run.clone()));
                }
            }
        }
    }
}

/// Things of a kind mostly appear together, so each run of them is looked up once.
fn runs(bodies: &[Body]) -> impl Iterator<Item = Range<usize>> {
    let are_alike =
        |a: &Body, b: &Body| (a.kind == b.kind) & !((a.flags | b.flags).intersects(DECISIVE));
    bodies.chunk_by(are_alike).scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
}
