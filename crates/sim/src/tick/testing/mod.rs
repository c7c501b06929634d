//! Tests that reach inside the step, over one set of seeded random games.

pub(super) mod determinism;
mod plain_code;
#[path = "../../../tests/it/random_games.rs"]
mod random_games;

use std::sync::{Arc, LazyLock};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

pub(super) use plain_code::assert_equal_to_plain_code;

use crate::tables::Metadata;
use crate::{Buttons, Command, Engine, Event, Start, World};

const PLAIN_SAMPLES: usize = 40;
/// Their crowds seek the nearest of a tag, by clocks whose `if` mostly fails.
const SAMPLES_WITH_MECHANICS: usize = 3;
const SUM: &str = "every: 0, action: 'add', payload: { variable: 'coins', amount: 1 }";
/// The built-in shot seeks all that is solid, and a crate that is sought is never left alone.
const HARMLESS_SHOT: &str = "shot: { onCollide: []";

/// A game, and buttons to play it with.
struct Sample {
    text: String,
    engine: Arc<Engine>,
    ticks: Vec<Command>,
}

/// All that can be told of a world after a tick.
#[derive(Debug, PartialEq)]
struct Frame {
    hash: u64,
    events: Vec<Event>,
    metadata: Vec<Metadata>,
}

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let walkers = [
        format!("40 }}, {HARMLESS_SHOT}"),
        format!("70, action: {{ name: 'patrol', turnAtLedges: false }} }}, {HARMLESS_SHOT}"),
        format!("40, onCollide: [{{ with: 'enemy', {SUM} }}, {{ with: 'player', {SUM} }}]"),
        format!(
            "55, onCollide: [{{ with: 'enemy', {SUM} }},
                {{ with: 'enemy', location: 'left', action: 'push', payload: {{ y: -150 }} }},
                {{ with: 'enemy', every: 0, if: {{ chance: 2 }}, action: 'kill', target: 'self' }},
                {{ with: 'player', action: 'revoke', payload: {{ ability: 'jump', seconds: 0.3 }} }}]"
        ),
        format!(
            "40, onCollide: [{{ with: 'any', {SUM} }},
                {{ with: 'player', once: true, action: 'encounter' }}]"
        ),
    ];
    let mut runner = TestRunner::deterministic();
    let sample = |(number, walker): (usize, &String)| {
        let mut case =
            random_games::case(number >= PLAIN_SAMPLES).new_tree(&mut runner).unwrap().current();
        // Some shortcuts are only for levels in which nothing is solid.
        if number % 2 == 0 {
            case.rows.iter_mut().for_each(|row| *row = row.replace(['C', 'P', 'S'], "E"));
        }
        let ticks = case.buttons().map(|held| Command::Tick(held.map(Buttons))).collect();
        Sample::new(case.game("", walker), ticks)
    };
    walkers
        .iter()
        .cycle()
        .take(PLAIN_SAMPLES + SAMPLES_WITH_MECHANICS)
        .enumerate()
        .map(sample)
        .collect()
});

impl Sample {
    fn new(text: String, ticks: Vec<Command>) -> Self {
        // `content` links the library, whose `Game` is another type than this test build's.
        let mut game = content::from_json(&text).unwrap();
        game.pictures.clear();
        let game = serde_json::from_value(serde_json::to_value(game).unwrap()).unwrap();
        Self { text, engine: Arc::new(Engine::new(Arc::new(game))), ticks }
    }

    fn world(&self) -> World {
        World::with_engine(Arc::clone(&self.engine), &Start::default())
    }

    /// Plays one of its ticks, after giving the first answer that an open prompt allows.
    fn step(&self, world: &mut World, tick: usize) -> Frame {
        let mut events = Vec::new();
        if let Some(prompt) = world.prompt() {
            let choice = prompt.choosable.iter().position(|open| *open).map(|place| place as u32);
            events.extend(world.step(Command::Answer(choice)).unwrap());
        }
        events.extend(world.step(self.ticks[tick]).unwrap());
        Frame { hash: world.hash(), events, metadata: world.snapshot().metadata.clone() }
    }
}
