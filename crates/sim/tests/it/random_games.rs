//! Random levels with much going on in them, and random buttons to play them with.
//!
//! The crate's own unit tests include this file too, so it names nothing of the crate.

use proptest::prelude::*;

const OBJECTS: &str = "
    legend: { C: 'crate', P: 'lift', B: 'bat', S: 'spring', G: 'grow', A: 'ally', T: 'turret', D: 'door', Q: 'sign',
        u: { tile: 'slope_up', gentle: true }, U: { tile: 'slope_up', gentle: 'high' },
        d: { tile: 'slope_down', gentle: true }, V: { tile: 'slope_down', gentle: 'high' } },
    runtimeConfiguration: { pace: { type: 'number', default: 40 } },
    dialogs: { dialogID: 1, dialog: '?', responses: { a: { text: 'A', if: { chance: 50 }, action: 'restart_level' }, b: 'B' } },
    party: ['ally', 'hero', 'hero'],
    objects: {
        hero: { speed: SPEED, actions: ['move', 'jump', 'climb', 'double_jump', 'wall_jump', 'dash', 'shoot'],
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

#[derive(Debug, Clone)]
pub(crate) struct Case {
    pub(crate) rows: Vec<String>,
    pub(crate) speed: u32,
    pub(crate) players: u8,
    pub(crate) holds: Vec<(u8, [u8; 2])>,
}

pub(crate) fn case() -> impl Strategy<Value = Case> {
    let cell = prop::sample::select(
        format!("{}######==HH//\\\\uUdVEEEo^CPBSGATDQ", " ".repeat(68)).into_bytes(),
    );
    let row = prop::collection::vec(cell, 16).prop_map(|cells| String::from_utf8(cells).unwrap());
    let holds = prop::collection::vec((1..25_u8, any::<[u8; 2]>()), 30);
    let speed = prop_oneof![3 => 30..300_u32, 1 => 300..9000_u32];
    (prop::collection::vec(row, 7), speed, 1..=2_u8, holds).prop_map(
        |(mut rows, speed, players, holds)| {
            rows[3].replace_range(7..8, "@");
            rows.push("#######  #######".into());
            Case { rows, speed, players, holds }
        },
    )
}

impl Case {
    /// `keys` are further keys of the game. `walking` is the walker's speed, and any further keys.
    pub(crate) fn game(&self, keys: &str, walking: &str) -> String {
        let objects = OBJECTS.replace("SPEED", &self.speed.to_string()).replace("WALKING", walking);
        let (rows, players) = (serde_json::Value::from(&self.rows[..]), self.players);
        format!("{{ levels: [{{ rows: {rows} }}], players: {players}, {keys} {objects} }}")
    }

    /// For each tick, the bits of each player's buttons.
    pub(crate) fn buttons(&self) -> impl Iterator<Item = [u16; 8]> {
        self.holds.iter().flat_map(|&(ticks, held)| {
            std::iter::repeat_n(std::array::from_fn(|player| held[player % 2].into()), ticks.into())
        })
    }
}
