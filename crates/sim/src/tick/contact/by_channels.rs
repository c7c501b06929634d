//! Finding the pairs of things whose boxes overlap, of those that some rule cares about.
//!
//! Objects whose rules look for the same things share a channel, which indexes only those. So a
//! heap of things that ignore each other costs nothing for each pair.

use std::ops::Range;

use super::overlaps;
use crate::StepError;
use crate::event::MAX_TOUCHES;
use crate::spatial::broad_phase::BoxIndex;
use crate::spatial::pairs::{Pair, sort_nearly_sorted};
use crate::tables::{Body, Flags};
use crate::tick::{Tick, WorldRef};
use crate::units::Aabb;

/// Players are tried against everything, outside any channel.
pub(super) const LEFT_OUT: Flags = Flags::ABSENT.union(Flags::PLAYED);
/// With a body's archetype, these decide what it seeks and who seeks it.
pub(super) const DECISIVE: Flags = LEFT_OUT.union(Flags::ASLEEP).union(Flags::BORROWS_RULES);

#[derive(Default)]
pub(super) struct Channels {
    channels: Vec<Channel>,
    boxes: Vec<Aabb>,
    /// Sorted.
    pairs: Vec<Pair>,
    /// Some seeker's rules need the history of its touches.
    any_remembers: bool,
}

#[derive(Default)]
struct Channel {
    seekers: Vec<(u32, Aabb)>,
    sought: BoxIndex,
}

impl Tick<'_> {
    /// Lists the touches in order, and says whether any rule may need their history.
    pub(super) fn find_by_channels(&mut self) -> bool {
        let mut channels = std::mem::take(&mut self.scratch.contact.channels);
        let boxes = (0..self.thing_count()).map(|thing| self.swept_area(thing));
        if let Err(own) = channels.find_pairs(self.read(), boxes, MAX_TOUCHES) {
            let forms = self.game.forms(self.read().rules_of(own));
            let rules =
                forms.flat_map(|form| &self.game[form].on_collide).map(|id| &self.game[*id]);
            let mut seeking =
                rules.filter(|it| it.with.any || it.with.solid || !it.with.groups.is_empty());
            let rule = seeking.next().map(|rule| rule.label.clone()).unwrap_or_default();
            self.fail(StepError::TooManyTouches(
                self.engine.object(self.body(own)).id.clone(),
                rule,
            ));
        }
        channels.pairs.retain(|pair| self.meet(pair.own(), pair.other()));
        self.scratch.contact.touches.extend(overlaps(&channels.pairs));
        self.scratch.contact.channels = channels;
        self.scratch.contact.channels.any_remembers
    }
}

impl WorldRef<'_> {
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
    fn find_pairs(
        &mut self,
        world: WorldRef,
        boxes: impl Iterator<Item = Aabb>,
        most: usize,
    ) -> Result<(), u32> {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.fill(world);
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

    fn fill(&mut self, world: WorldRef) {
        let boxes = &self.boxes;
        self.channels.resize_with(world.engine.channel_count, Channel::default);
        for channel in &mut self.channels {
            channel.seekers.clear();
            channel.sought.clear();
        }
        self.any_remembers = false;
        let entries =
            |run: Range<usize>| (run.start as u32..run.end as u32).zip(boxes[run].iter().copied());
        for run in runs(&world.bodies) {
            if let Some((channel, remembers)) = world.as_seeker(run.start as u32) {
                self.channels[channel as usize].seekers.extend(entries(run));
                self.any_remembers |= remembers;
            }
        }
        for run in runs(&world.bodies).filter(|run| !world.bodies[run.start].is(LEFT_OUT)) {
            for channel in &world.engine.facts(&world.bodies[run.start]).sought_by {
                let channel = &mut self.channels[*channel as usize];
                if !channel.seekers.is_empty() {
                    channel.sought.extend(entries(run.clone()));
                }
            }
        }
    }
}

/// Things of an archetype mostly appear together, so each run of them is looked up once.
fn runs(bodies: &[Body]) -> impl Iterator<Item = Range<usize>> {
    let are_alike = |a: &Body, b: &Body| {
        (a.archetype == b.archetype) & !((a.flags | b.flags).intersects(DECISIVE))
    };
    bodies.chunk_by(are_alike).scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
}
