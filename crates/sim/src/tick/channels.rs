//! Finding the touches between things that no player controls.
//!
//! Objects whose rules look for the same things share a channel, which indexes only those. So a
//! heap of things that ignore each other costs nothing for each pair.
//!
//! In a crowd, each thing is indexed by all the room that it could cover in the next few ticks.
//! The pairs found then serve until something leaves its room, and a tick only tries those.

use super::Tick;
use super::touches::overlap;
use crate::StepError;
use crate::broad_phase::BoxIndex;
use crate::event::MAX_TOUCHES;
use crate::tables::{Body, Flags};
use crate::units::{self, Area, FAR, Parts};

/// With fewer things, finding the pairs afresh is as quick as checking that they still serve.
const CROWD: usize = 256;
/// Looking further ahead finds the pairs less often, but finds more to try on each tick.
const MOST_TICKS_AHEAD: Parts = 12;
/// With more pairs than this for each thing, looking ahead costs more than it saves.
const MOST_NEIGHBOURS: usize = 16;
/// How long to go without looking ahead after it did not pay.
const REST_TICKS: u32 = 30;

const LEFT_OUT: Flags = Flags::ABSENT.union(Flags::PLAYED);
/// With a body's kind, these decide what it seeks and who seeks it.
const DECISIVE: Flags = LEFT_OUT.union(Flags::ASLEEP).union(Flags::BORROWS_RULES);
const ANYWHERE: Area = Area { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

/// Nothing here is trusted without a check, so the world may be restored under it.
#[derive(Default)]
pub(super) struct Neighbours {
    channels: Vec<Channel>,
    /// For each thing, all that it covered in this tick.
    swept: Vec<Area>,
    /// Empty unless the pairs were found looking ahead.
    leashes: Vec<Leash>,
    /// Sorted, each as `own << 32 | other`.
    pairs: Vec<u64>,
    near: Vec<u64>,
    any_remembers: bool,
    ticks_served: Parts,
    rest: u32,
}

#[derive(Default)]
struct Channel {
    seekers: Vec<(u32, Area)>,
    sought: BoxIndex,
}

/// What a thing was when the pairs were found, and the room that they allow for.
#[derive(Clone, Copy)]
struct Leash {
    room: Area,
    kind: u32,
    flags: Flags,
}

impl Tick<'_> {
    /// Lists the touches in order, and says whether any rule may need their history.
    pub(super) fn find_sought_touches(&mut self) -> bool {
        if !self.work.any_seeks {
            return false;
        }
        let mut neighbours = std::mem::take(&mut self.work.neighbours);
        if !self.sweep(&mut neighbours) {
            self.find_pairs_afresh(&mut neighbours);
        }
        neighbours.ticks_served += 1;
        let mut touches = std::mem::take(&mut self.work.touches);
        let near =
            neighbours.near_now().iter().map(|pair| overlap((pair >> 32) as u32, *pair as u32));
        touches.extend(near.filter(|touch| self.meet(touch.own, touch.other)));
        (self.work.neighbours, self.work.touches) = (neighbours, touches);
        self.work.neighbours.any_remembers
    }

    /// Notes what each thing covered in this tick, and says whether the pairs still serve.
    fn sweep(&self, Neighbours { swept, leashes, .. }: &mut Neighbours) -> bool {
        let bodies = &self.state.bodies;
        swept.clear();
        swept.extend(
            bodies
                .iter()
                .zip(&self.work.starts)
                .map(|(body, start)| body.area.union(start.area(body))),
        );
        let holds = |((leash, body), swept): ((&Leash, &Body), &Area)| {
            leash.room.contains(*swept)
                & (leash.kind == body.kind)
                & (leash.flags == body.flags & DECISIVE)
        };
        leashes.len() == bodies.len() && leashes.iter().zip(bodies).zip(swept.iter()).all(holds)
    }

    fn find_pairs_afresh(&mut self, neighbours: &mut Neighbours) {
        if !neighbours.leashes.is_empty() && neighbours.ticks_served < MOST_TICKS_AHEAD / 4 {
            neighbours.rest = REST_TICKS;
        }
        neighbours.rest = neighbours.rest.saturating_sub(1);
        neighbours.ticks_served = 0;
        neighbours.leashes.clear();
        if self.state.bodies.len() >= CROWD && neighbours.rest == 0 {
            self.tie_leashes(neighbours);
            if self.find_pairs(neighbours, MOST_NEIGHBOURS * self.state.bodies.len()).is_ok() {
                return;
            }
            neighbours.rest = REST_TICKS;
            neighbours.leashes.clear();
        }
        if let Err(own) = self.find_pairs(neighbours, MAX_TOUCHES) {
            self.fail(StepError::TooManyTouches(self.engine.object(self.body(own)).id.clone()));
            neighbours.pairs.clear();
        }
    }

    /// The room is a guess: that a thing keeps its speed or turns round, and may start to fall.
    fn tie_leashes(&self, Neighbours { swept, leashes, .. }: &mut Neighbours) {
        let gravity = units::acceleration(self.level().gravity.get(&self.state.variables)).max(0);
        let sag = (units::stride(gravity) + 1) * MOST_TICKS_AHEAD * (MOST_TICKS_AHEAD + 1) / 2;
        leashes.extend(self.state.bodies.iter().zip(swept.iter()).map(|(body, swept)| {
            let facts = self.engine.facts(body);
            let pace =
                self.engine.kind(body).stroll.map_or(0, |stroll| stroll.speed).max(body.vx.abs());
            let [across, down] =
                [pace, body.vy].map(|velocity| units::stride(velocity) * MOST_TICKS_AHEAD);
            let sag = if body.is(Flags::INERT) { 0 } else { sag };
            let ahead =
                swept.shifted(-across, down.min(0)).union(swept.shifted(across, down.max(0) + sag));
            let is_involved = facts.seeks.is_some()
                || !facts.sought_by.is_empty()
                || body.is(Flags::BORROWS_RULES);
            let room = if is_involved && !body.is(LEFT_OUT) { ahead.grown(0) } else { ANYWHERE };
            // Borrowed rules can change unseen, so such a leash is made never to hold.
            let never_holds = body.is(Flags::BORROWS_RULES) && !body.is(LEFT_OUT);
            Leash {
                room,
                kind: body.kind,
                flags: if never_holds { Flags::all() } else { body.flags & DECISIVE },
            }
        }));
    }

    /// Gives up, and says at which thing, once there are more than `most`.
    fn find_pairs(&self, neighbours: &mut Neighbours, most: usize) -> Result<(), u32> {
        self.fill_channels(neighbours);
        let Neighbours { channels, pairs, .. } = neighbours;
        pairs.clear();
        let mut lists = 0;
        for Channel { seekers, sought } in
            channels.iter_mut().filter(|channel| !channel.seekers.is_empty())
        {
            sought.finish(seekers.len());
            sought.pairs(seekers, most, pairs)?;
            lists += 1;
        }
        if lists > 1 || !sort_if_nearly_sorted(pairs) {
            pairs.sort_unstable();
        }
        Ok(())
    }

    fn fill_channels(
        &self,
        Neighbours { channels, swept, leashes, any_remembers, .. }: &mut Neighbours,
    ) {
        channels.resize_with(self.engine.channel_count, Channel::default);
        for channel in channels.iter_mut() {
            channel.seekers.clear();
            channel.sought.clear();
        }
        let entry = |thing: u32| {
            (thing, leashes.get(thing as usize).map_or(swept[thing as usize], |leash| leash.room))
        };
        *any_remembers = false;
        for run in self.runs() {
            let facts = &self.engine.objects[self.sight().rules_of(run.start).index()];
            if let Some(channel) = facts.seeks
                && !self.body(run.start).is(LEFT_OUT | Flags::ASLEEP)
                && !facts.touches_nothing
            {
                channels[channel as usize].seekers.extend(run.map(entry));
                *any_remembers |= facts.remembers;
            }
        }
        for run in self.runs().filter(|run| !self.body(run.start).is(LEFT_OUT)) {
            for channel in &self.engine.facts(self.body(run.start)).sought_by {
                let channel = &mut channels[*channel as usize];
                if !channel.seekers.is_empty() {
                    channel.sought.extend(run.clone().map(entry));
                }
            }
        }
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

impl Neighbours {
    /// The pairs whose ways crossed in this tick.
    fn near_now(&mut self) -> &[u64] {
        if self.leashes.is_empty() {
            return &self.pairs;
        }
        self.near.resize(self.pairs.len(), 0);
        let (near, swept, mut count) = (&mut self.near[..], &self.swept[..], 0);
        for &pair in &self.pairs {
            // Written whether it is kept or not: a branch here would often be mispredicted.
            near[count] = pair;
            count +=
                usize::from(swept[(pair >> 32) as usize].overlaps(swept[pair as u32 as usize]));
        }
        &near[..count]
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
