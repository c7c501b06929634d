//! A sync test: a tick must depend on the snapshot and the command, and on nothing else.
//!
//! Each sample is played straight through once. Then its ticks are played again from their
//! snapshots, under scratch memory with different pasts, and each must come out as it did.

use std::cell::Cell;

use super::{Frame, SAMPLES, Sample};
use crate::{Buttons, Snapshot, World};

const ROLLBACK_TICKS: usize = 7;

thread_local! {
    static IS_FAULT_PLANTED: Cell<bool> = const { Cell::new(false) };
}

/// The fault makes a press last while its button is held, which only the scratch memory knows.
pub(in crate::tick) fn with_planted_fault(now: Buttons, before: Buttons, held: Buttons) -> Buttons {
    if IS_FAULT_PLANTED.get() { Buttons(now.0 | before.0 & held.0) } else { now }
}

struct Recording<'a> {
    sample: &'a Sample,
    /// For each tick, the state before it and what came of it.
    ticks: Vec<(Snapshot, Frame)>,
}

impl<'a> Recording<'a> {
    fn new(sample: &'a Sample) -> Self {
        let mut world = sample.world();
        let record = |tick| (world.snapshot().clone(), sample.step(&mut world, tick));
        Self { sample, ticks: (0..sample.ticks.len()).map(record).collect() }
    }

    fn differs(&self, world: &mut World, tick: usize) -> bool {
        self.sample.step(world, tick) != self.ticks[tick].1
    }

    fn differs_from_snapshot(&self, world: &mut World, tick: usize) -> bool {
        world.restore(&self.ticks[tick].0);
        self.differs(world, tick)
    }
}

/// Gives a tick that came out differently, if any did.
type Replay = fn(&Recording) -> Option<usize>;

/// On every tick, goes back a few and plays up to it again, as a game over a network would.
fn with_rollbacks(recording: &Recording) -> Option<usize> {
    let mut world = recording.sample.world();
    (0..recording.ticks.len()).find_map(|now| {
        let first = now.saturating_sub(ROLLBACK_TICKS);
        world.restore(&recording.ticks[first].0);
        (first..=now).find(|tick| recording.differs(&mut world, *tick))
    })
}

/// A clone of a world starts with empty scratch memory.
fn with_fresh_scratch(recording: &Recording) -> Option<usize> {
    let world = recording.sample.world();
    (0..recording.ticks.len())
        .find(|tick| recording.differs_from_snapshot(&mut world.clone(), *tick))
}

/// Jumps between the two ends of the run, as a search does among its branches.
fn with_stale_scratch(recording: &Recording) -> Option<usize> {
    let (mut world, count) = (recording.sample.world(), recording.ticks.len());
    let mut order = (0..count).flat_map(|tick| [tick, count - 1 - tick]);
    order.find(|tick| recording.differs_from_snapshot(&mut world, *tick))
}

const REPLAYS: [(&str, Replay); 3] = [
    ("rollbacks", with_rollbacks),
    ("fresh scratch", with_fresh_scratch),
    ("stale scratch", with_stale_scratch),
];

#[test]
fn every_tick_comes_out_the_same_from_its_snapshot() {
    for sample in SAMPLES.iter() {
        let recording = Recording::new(sample);
        for (name, replay) in REPLAYS {
            assert_eq!(replay(&recording), None, "with {name}, in {}", sample.text);
        }
    }
}

#[test]
fn each_replay_finds_state_that_is_kept_outside_the_snapshot() {
    IS_FAULT_PLANTED.set(true);
    let finds_it = |replay: Replay| SAMPLES.iter().any(|it| replay(&Recording::new(it)).is_some());
    let found = REPLAYS.map(|(name, replay)| (name, finds_it(replay)));
    IS_FAULT_PLANTED.set(false);
    assert_eq!(found, REPLAYS.map(|(name, _)| (name, true)));
}
