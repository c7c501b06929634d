//! Random levels with much going on in them, and random buttons to play them with.
//!
//! The crate's own unit tests include this file too, so it names nothing of the crate.

use proptest::prelude::*;
use serde_json::Value;

/// A game of expressions, states, waits, aim, surfaces and figures of movement.
pub(crate) const MECHANICS: &str = include_str!("../fixtures/mechanics.json");

const OBJECTS: &str = "
    legend: { LEGEND C: 'crate', P: 'lift', B: 'bat', S: 'spring', G: 'grow', A: 'ally', T: 'turret', D: 'door', Q: 'sign',
        u: { tile: 'slope_up', gentle: true }, U: { tile: 'slope_up', gentle: 'high' },
        d: { tile: 'slope_down', gentle: true }, V: { tile: 'slope_down', gentle: 'high' } },
    runtimeConfiguration: { pace: { type: 'number', default: 40 } },
    dialogs: { dialogID: 1, dialog: '?', responses: { a: { text: 'A', if: { chance: 50 }, action: 'restart_level' }, b: 'B' } },
    party: ['ally', 'hero', 'hero'],
    objects: {
        CAST
        hero: { speed: SPEED, HERO
                onKill: { if: { chance: 50 }, action: 'become', payload: { keep: true } } },
        walker: { returns: 1, speed: WALKING },
        crate: { type: 'obstacle', gravity: 1, width: 14, height: 14 },
        lift: { type: 'platform', speed: SPEED, action: { name: 'path', points: [{ x: 50, y: 0 }, { x: 20, y: -45 }] } },
        bat: { extends: 'walker', returns: 2, gravity: 0, action: ['patrol', 'chase'] },
        spring: { type: 'obstacle', onCollide: { action: 'push', payload: { x: SPEED, y: -400 } } },
        grow: { type: 'item', onCollide: { do: [{ action: 'modify', payload: { stat: 'size', times: 1.7, seconds: 1 } }, 'remove'] } },
        ally: { type: 'character', width: 15, height: 10, onCollide: 'collect' },
        turret: { type: 'enemy', action: [{ name: 'shooter', every: 0.4 }, { name: 'hop', every: 0.7 }] },
        door: { type: 'hitbox', onCollide: { delay: 0.2, cooldown: 1, action: 'checkpoint' } },
        sign: { type: 'hitbox', onCollide: { action: 'trigger_dialog', payload: 1 } },
    }";
const PLAIN_HERO: &str =
    "actions: ['move', 'jump', 'climb', 'double_jump', 'wall_jump', 'dash', 'shoot'],";

#[derive(Debug, Clone)]
pub(crate) struct Case {
    pub(crate) rows: Vec<String>,
    pub(crate) speed: u32,
    pub(crate) players: u8,
    pub(crate) holds: Vec<(u8, [u16; 2])>,
    /// It also has the hero, the legend and the objects of [`MECHANICS`].
    pub(crate) has_mechanics: bool,
}

pub(crate) fn case(has_mechanics: bool) -> impl Strategy<Value = Case> {
    let more = if has_mechanics { "II>>~~~~WW!KKONLMMRYZZZZZZZZ" } else { "" };
    let cell = prop::sample::select(
        format!("{}######==HH//\\\\uUdVEEEo^CPBSGATDQ{more}", " ".repeat(68)).into_bytes(),
    );
    let row = prop::collection::vec(cell, 16).prop_map(|cells| String::from_utf8(cells).unwrap());
    // The ninth and tenth buttons are `run` and the game's own.
    let held = 0..if has_mechanics { 1 << 10 } else { 1_u16 << 8 };
    let holds = prop::collection::vec((1..25_u8, [held.clone(), held]), 30);
    let speed = prop_oneof![3 => 30..300_u32, 1 => 300..9000_u32];
    (prop::collection::vec(row, 7), speed, 1..=2_u8, holds).prop_map(
        move |(mut rows, speed, players, holds)| {
            rows[3].replace_range(7..8, "@");
            rows.push("#######  #######".into());
            Case { rows, speed, players, holds, has_mechanics }
        },
    )
}

/// The further keys of the game, its legend, its objects and its hero, each with a comma after it.
fn mechanics() -> [String; 4] {
    let game: Value = MECHANICS.parse().unwrap();
    ["", "/legend", "/objects", "/objects/hero"].map(|pointer| {
        let members = game.pointer(pointer).and_then(Value::as_object).unwrap().iter();
        let is_apart = |key: &str| ["levels", "legend", "objects", "hero"].contains(&key);
        members
            .filter(|it| !is_apart(it.0))
            .map(|(key, value)| format!("{key:?}: {value},"))
            .collect()
    })
}

impl Case {
    /// `keys` are further keys of the game. `walking` is the walker's speed, and any further keys.
    pub(crate) fn game(&self, keys: &str, walking: &str) -> String {
        let objects = OBJECTS.replace("SPEED", &self.speed.to_string()).replace("WALKING", walking);
        let plain = || ["", "", "", PLAIN_HERO].map(String::from);
        let [more, legend, cast, hero] = if self.has_mechanics { mechanics() } else { plain() };
        let objects =
            objects.replace("LEGEND", &legend).replace("CAST", &cast).replace("HERO", &hero);
        let (rows, players) = (Value::from(&self.rows[..]), self.players);
        format!("{{ levels: [{{ rows: {rows} }}], players: {players}, {keys} {more} {objects} }}")
    }

    /// For each tick, the bits of each player's buttons.
    pub(crate) fn buttons(&self) -> impl Iterator<Item = [u16; 8]> {
        self.holds.iter().flat_map(|&(ticks, held)| {
            std::iter::repeat_n(std::array::from_fn(|player| held[player % 2]), ticks.into())
        })
    }
}
