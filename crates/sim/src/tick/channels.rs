//! Finding the touches between things that no player controls.
//!
//! Objects whose rules look for the same things share a channel, which indexes only those. So a
//! heap of things that ignore each other costs nothing for each pair.

use super::Tick;
use super::touches::overlap;
use crate::StepError;
use crate::broad_phase::BoxIndex;
use crate::event::MAX_TOUCHES;
use crate::tables::{Body, Flags};
use crate::units::Area;

#[derive(Default)]
pub(super) struct Channel {
    seekers: Vec<(u32, Area)>,
    sought: BoxIndex,
}

const LEFT_OUT: Flags = Flags::ABSENT.union(Flags::PLAYED);
/// With a body's kind, these decide what it seeks and who seeks it.
const DECISIVE: Flags = LEFT_OUT.union(Flags::ASLEEP).union(Flags::BORROWS_RULES);

impl Tick<'_> {
    /// Lists the touches in order, and says whether any rule may need their history.
    pub(super) fn find_sought_touches(&mut self) -> bool {
        if !self.work.any_seeks {
            return false;
        }
        let (mut channels, mut pairs) =
            (std::mem::take(&mut self.work.channels), std::mem::take(&mut self.work.pairs));
        let any_remembers = self.fill_channels(&mut channels);
        pairs.clear();
        let mut lists = 0;
        for Channel { seekers, sought } in
            channels.iter_mut().filter(|channel| !channel.seekers.is_empty())
        {
            sought.finish(seekers.len());
            lists += 1;
            if let Err(own) = sought.pairs(seekers, MAX_TOUCHES, &mut pairs) {
                self.fail(StepError::TooManyTouches(self.engine.object(self.body(own)).id.clone()));
                pairs.clear();
                break;
            }
        }
        if lists > 1 || !sort_if_nearly_sorted(&mut pairs) {
            pairs.sort_unstable();
        }
        let mut touches = std::mem::take(&mut self.work.touches);
        let near = pairs.iter().map(|pair| overlap((pair >> 32) as u32, *pair as u32));
        touches.extend(near.filter(|touch| self.meet(touch.own, touch.other)));
        (self.work.channels, self.work.pairs, self.work.touches) = (channels, pairs, touches);
        any_remembers
    }

    fn fill_channels(&self, channels: &mut Vec<Channel>) -> bool {
        channels.resize_with(self.engine.channel_count, Channel::default);
        for channel in channels.iter_mut() {
            channel.seekers.clear();
            channel.sought.clear();
        }
        let (mut any_seeks, mut any_remembers) = (false, false);
        for run in self.runs() {
            let facts = &self.engine.objects[self.sight().rules_of(run.start).index()];
            if let Some(channel) = facts.seeks
                && !self.body(run.start).is(LEFT_OUT | Flags::ASLEEP)
                && !facts.touches_nothing
            {
                channels[channel as usize]
                    .seekers
                    .extend(run.map(|thing| (thing, self.swept_area(thing))));
                (any_seeks, any_remembers) = (true, any_remembers || facts.remembers);
            }
        }
        if any_seeks {
            for run in self.runs().filter(|run| !self.body(run.start).is(LEFT_OUT)) {
                for channel in &self.engine.facts(self.body(run.start)).sought_by {
                    let channel = &mut channels[*channel as usize];
                    if !channel.seekers.is_empty() {
                        channel
                            .sought
                            .extend(run.clone().map(|thing| (thing, self.swept_area(thing))));
                    }
                }
            }
        }
        any_remembers
    }

    /// Things of a kind mostly appear together, so each run of them is looked up once.
    fn runs(&self) -> impl Iterator<Item = std::ops::Range<u32>> {
        let are_alike =
            |a: &Body, b: &Body| (a.kind == b.kind) & !((a.flags | b.flags).intersects(DECISIVE));
        self.state.bodies.chunk_by(are_alike).scan(0, |end, run| {
            *end += run.len() as u32;
            Some(*end - run.len() as u32..*end)
        })
    }
}

/// One channel's pairs are out of order only within each seeker's few. Gives up if those are many.
fn sort_if_nearly_sorted(pairs: &mut [u64]) -> bool {
    const FARTHEST: usize = 16;
    for place in 1..pairs.len() {
        let mut at = place;
        while at > 0 && pairs[at - 1] > pairs[at] {
            if place - at == FARTHEST {
                return false;
            }
            pairs.swap(at - 1, at);
            at -= 1;
        }
    }
    true
}
