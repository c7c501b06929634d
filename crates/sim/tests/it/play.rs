//! The one helper that the tests play through.

use std::sync::Arc;

use broodling_sim::{Inputs, Num, Playback, Rect, RunError, Thing, World};
use serde_json::Value;

/// A game of one level. `keys` are its other top-level keys.
pub(crate) fn game(keys: &str, rows: &[&str]) -> String {
    format!("{{ levels: [{{ rows: {} }}], {keys} }}", Value::from(rows))
}

pub(crate) fn begin(game: &str, inputs: &str) -> (World, Playback) {
    let (game, inputs) = (content::from_json(game).unwrap(), Inputs::parse(inputs).unwrap());
    let start = inputs.start(&game).unwrap();
    (World::new(Arc::new(game), &start), Playback::new(inputs))
}

/// Inputs may be parted by `;` instead of line ends.
pub(crate) fn try_play(game: &str, inputs: &str) -> Result<Run, RunError> {
    let (mut world, mut playback) = begin(game, &inputs.replace(';', "\n"));
    let mut trail = Vec::new();
    playback.run(&mut world, None, |world| {
        trail.extend(world.party(0).next().map(|hero| hero.rect()))
    })?;
    Ok(Run { world, trail })
}

pub(crate) fn play_game(game: &str, inputs: &str) -> Run {
    try_play(game, inputs).unwrap()
}

pub(crate) fn play(keys: &str, rows: &[&str], inputs: &str) -> Run {
    play_game(&game(keys, rows), inputs)
}

pub(crate) struct Run {
    pub(crate) world: World,
    /// Player 1's box after each tick.
    pub(crate) trail: Vec<Rect>,
}

impl Run {
    pub(crate) fn hero(&self) -> Thing<'_> {
        self.world.party(0).next().expect("player 1 is in play")
    }

    pub(crate) fn all(&self, id: &str) -> Vec<Thing<'_>> {
        self.world.things().filter(|thing| self.world.game()[thing.object()].id == id).collect()
    }

    pub(crate) fn count(&self, id: &str) -> usize {
        self.all(id).len()
    }

    /// The first such object's corner, to the nearest pixel.
    pub(crate) fn at(&self, id: &str) -> (i64, i64) {
        let rect = self.all(id)[0].rect();
        (rect.x.round(), rect.y.round())
    }

    /// The corner of each such object, to the nearest pixel.
    pub(crate) fn places(&self, id: &str) -> Vec<(i64, i64)> {
        self.all(id).iter().map(|it| (it.rect().x.round(), it.rect().y.round())).collect()
    }

    /// The first such object's, to the nearest pixel a second.
    pub(crate) fn velocity(&self, id: &str) -> (i64, i64) {
        self.all(id)[0].velocity().map(Num::round).into()
    }

    /// What each such object has in one of its own variables.
    pub(crate) fn own(&self, id: &str, name: &str) -> Vec<i64> {
        let variables = self.all(id).into_iter().flat_map(|thing| thing.variables());
        let named = variables.filter(|(variable, _)| self.world.game()[variable.name] == name);
        named.map(|(_, value)| value.round()).collect()
    }

    /// The state of each such object.
    pub(crate) fn states(&self, id: &str) -> Vec<&str> {
        self.all(id).iter().map(|it| self.world.game()[it.state().unwrap()].as_str()).collect()
    }

    pub(crate) fn variable(&self, name: &str) -> Num {
        let place = self.world.game().variables.iter().position(|it| it.name == name);
        self.world.variables()[place.unwrap()]
    }

    pub(crate) fn health(&self, id: &str) -> i64 {
        self.all(id)[0].health().round()
    }

    pub(crate) fn highest(&self) -> i64 {
        self.trail.iter().map(|rect| rect.y).min().map_or(0, Num::round)
    }

    /// A part of the printed state, by a path such as `/players/0/party`.
    pub(crate) fn state(&self, path: &str) -> Value {
        serde_json::from_str::<Value>(&self.world.state_json())
            .unwrap()
            .pointer(path)
            .cloned()
            .unwrap()
    }

    pub(crate) fn coins(&self) -> i64 {
        self.state("/variables/coins").as_i64().unwrap()
    }

    pub(crate) fn party(&self) -> Vec<&str> {
        self.world.party(0).map(|member| self.world.game()[member.object()].id.as_str()).collect()
    }
}

/// The keys of a rule that adds a coin.
pub(crate) const EARN: &str = "action: 'add', payload: { variable: 'coins', amount: 1 }";

/// A long flat floor with a row of things on it.
pub(crate) fn on_floor(keys: &str, row: &str, inputs: &str) -> Run {
    play(keys, &[row, &"#".repeat(40)], inputs)
}

/// The hero and an object `x`, with the given keys, on a long flat floor.
pub(crate) fn with_x(keys: &str, row: &str, inputs: &str) -> Run {
    on_floor(&format!("legend: {{ X: 'x' }}, objects: {{ x: {{ {keys} }} }}"), row, inputs)
}

/// The hero alone, with the given keys, on a long flat floor.
pub(crate) fn with_hero(keys: &str, inputs: &str) -> Run {
    on_floor(&hero(keys), "@", inputs)
}

/// A game's keys that give the hero these.
pub(crate) fn hero(keys: &str) -> String {
    format!("objects: {{ hero: {{ {keys} }} }}")
}

/// For what a tick's rounding may leave a pixel or two out.
#[track_caller]
pub(crate) fn assert_near(found: i64, wanted: i64, slack: i64) {
    assert!((found - wanted).abs() <= slack, "{found} is not within {slack} of {wanted}");
}
