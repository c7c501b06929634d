//! The simulation's workloads, through the real loader and rules: `crowd N`, `brawl N`, `moods N`,
//! `seekers N`, `heap N`, `crates N` or `usual`.
//!
//! Each prints one line of JSON, in CPU time. `cargo xtask bench` sets them beside the peers.

#![allow(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a benchmark needs a clock and floats"
)]

use std::hint::black_box;
use std::sync::Arc;

use broodling_sim::{Button, Buttons, Command, Start, World};
use cpu_time::ProcessTime;
use serde_json::json;

const TICKS: u32 = 600;
const IDLE: Command = Command::Tick([Buttons::NONE; 8]);
/// Rolls a die for every touch, so that on most ticks a walker goes and another comes back.
const KNOCK_OUT: &str =
    "{ with: 'enemy', every: 0, if: { chance: 0.02 }, action: 'kill', target: 'self' }";
/// Each walker tests an expression on every tick, and changes state every 200 pixels.
const MOODS: &str = "states: {
    calm: { onTime: [{ every: 0, if: 'self.x % 400 >= 200 and self.grounded', action: 'state', payload: 'cross' }] },
    cross: { onTime: [{ every: 0, if: 'self.x % 400 < 200 and self.grounded', action: 'state', payload: 'calm' }] } },";
/// Each walker measures the way to the nearest other on every tick.
const SEEKING: &str = "tags: ['herd'], variables: { gap: 0 },
    onTime: [{ every: 0, action: 'set', payload: { variable: 'self.gap', value: 'distance(self, herd)' } }],";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let count = words.get(1).map_or(10_000, |count| count.parse().expect("a number of objects"));
    let report = match words.first().map_or("crowd", String::as_str) {
        "crowd" => tick(crowd(count, "", "")),
        "brawl" => tick(crowd(count, KNOCK_OUT, "")),
        "moods" => tick(crowd(count, "", MOODS)),
        "seekers" => tick(crowd(count, "", SEEKING)),
        "heap" => tick(heap(count)),
        "crates" => tick(crates(count)),
        "usual" => copy_step_and_hash(),
        other => panic!("no workload is called {other}"),
    };
    println!("{report}");
}

fn load(text: String) -> World {
    World::new(Arc::new(content::from_json(&text).expect("a valid game")), &Start::default())
}

fn micros_each(times: u32, mut work: impl FnMut()) -> f64 {
    let start = ProcessTime::now();
    (0..times).for_each(|_| work());
    start.elapsed().as_secs_f64() * 1e6 / f64::from(times)
}

fn tick(game: String) -> serde_json::Value {
    let mut world = load(game);
    let micros = micros_each(TICKS, || _ = world.step(IDLE).expect("a tick"));
    let touches = world.game().variables.iter().position(|variable| variable.name == "touches");
    let overlaps = touches.map(|place| world.variables()[place].round() / 2);
    json!({ "usPerStep": micros, "overlaps": overlaps, "residentMb": resident_megabytes() })
}

fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

fn rows(columns: usize, rows: usize, cell: impl Fn(usize, usize) -> char) -> serde_json::Value {
    (0..rows).map(|y| (0..columns).map(|x| cell(x, y)).collect::<String>()).collect()
}

/// Walkers on four floors with gaps, each counting the others that it overlaps on every tick.
fn crowd(count: usize, other_rule: &str, other_keys: &str) -> String {
    let width = (count / 2).max(64);
    let is_solid = |x, y| {
        x == 0 || x == width - 1 || y == 0 || y == 31 || y % 8 == 0 && (x + 11 * (y / 8)) % 32 >= 3
    };
    let mut seed = 1_u32;
    let walker = |number: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (x, y) = (18 + number * (16 * width - 48) / count, 32 + number % 4 * 128);
        format!(
            "{{ x: {x}, y: {y}, facing: '{}' }}",
            if seed >> 31 == 1 { "right" } else { "left" }
        )
    };
    format!(
        "{{ variables: {{ touches: 0 }}, levels: [{{ rows: {} }}], objects: {{
            hero: {{ onCollide: [], locations: [{{ x: 18, y: 18 }}] }},
            walker: {{ {other_keys} speed: 60, action: {{ name: 'patrol', turnAtLedges: false }}, locations: [{}],
                returns: 1, onCollide: [{{ with: 'enemy', every: 0, action: 'add', payload: {{ variable: 'touches', amount: 1 }} }}, {other_rule}] }} }} }}",
        rows(width, 32, |x, y| if is_solid(x, y) { '#' } else { '.' }),
        (0..count).map(walker).collect::<Vec<_>>().join(","),
    )
}

/// Walkers and coins all on one spot, with their usual rules, which are only for players.
fn heap(count: usize) -> String {
    let locations = vec!["{ x: 50, y: 4 }"; count / 2].join(",");
    format!(
        "{{ levels: [{{ rows: ['@ # #', '#####'] }}],
            objects: {{ walker: {{ locations: [{locations}] }}, coin: {{ locations: [{locations}] }} }} }}"
    )
}

/// Solids all on one spot, which fall for most of the run.
fn crates(count: usize) -> String {
    format!(
        "{{ levels: [{{ rows: {} }}], objects: {{ box: {{ type: 'obstacle', gravity: 1, locations: [{}] }} }} }}",
        rows(8, 200, |x, y| if y == 199 {
            '#'
        } else if (x, y) == (0, 198) {
            '@'
        } else {
            ' '
        }),
        vec!["{ x: 50, y: 4 }"; count].join(","),
    )
}

/// What the prover does for each state, on a level of 200×14 with 30 enemies and 50 coins.
fn copy_step_and_hash() -> serde_json::Value {
    let cell = |x: usize, y: usize| match (x, y) {
        (1, 11) => '@',
        (198, 11) => 'F',
        (_, 12..) if x % 40 < 38 || x > 190 => '#',
        (_, 10..) if x % 24 == 23 => '#',
        (15..195, 11) if x % 6 == 3 => 'E',
        (_, 8) if x % 4 == 2 => 'o',
        _ => ' ',
    };
    let mut world = load(format!(
        "{{ objects: {{ hero: {{ mercy: 99 }} }}, levels: [{{ rows: {} }}] }}",
        rows(200, 14, cell)
    ));
    let objects = world.things().count();
    let command = |tick: usize| {
        let running = Buttons::NONE.with(Button::Right);
        Command::Tick([if tick % 50 < 25 { running.with(Button::Jump) } else { running }; 8])
    };
    let mut snapshots = Vec::new();
    for tick in 0..100 {
        snapshots.push(world.snapshot().clone());
        world.step(command(tick)).expect("a tick");
    }
    let mut moments = snapshots.iter().enumerate().cycle();
    let micros = micros_each(500_000, || {
        let (tick, snapshot) = moments.next().expect("a cycle has no end");
        world.restore(snapshot);
        world.step(command(tick)).expect("a tick");
        black_box(world.hash());
    });
    json!({ "usPerStep": micros, "objects": objects })
}
