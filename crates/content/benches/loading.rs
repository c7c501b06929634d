//! How long a game takes to load, beside `serde_json` only parsing the same text.

use std::hint::black_box;

use broodling_content::{Origin, load};
use cpu_time::ProcessTime;
use serde_json::{Map, Value, json};

fn crowd(count: usize) -> Value {
    let row = |tile: &str| tile.repeat(count / 2);
    let rows: Vec<String> = (1..=32).map(|y| row(if y % 8 == 0 { "#" } else { "." })).collect();
    let place = |number: usize| json!({ "x": number * 7, "y": number % 4 * 128, "facing": "left" });
    let locations: Vec<Value> = (0..count).map(place).collect();
    json!({ "objects": { "walker": { "locations": locations } }, "levels": { "rows": rows } })
}

fn errors(count: usize) -> Value {
    let orphan =
        |number| (format!("child{number}"), json!({ "extends": format!("parent{number}") }));
    json!({ "objects": (0..count).map(orphan).collect::<Map<_, _>>(), "levels": { "rows": "@F" } })
}

/// The least CPU time of a few runs, in milliseconds.
fn millis<T>(work: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = ProcessTime::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..3).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    for (name, game) in [
        ("the smallest game", json!({ "levels": { "rows": ["@ F", "###"] } })),
        ("10,000 objects", crowd(10_000)),
        ("100,000 objects", crowd(100_000)),
        ("10,000 errors", errors(10_000)),
        ("100,000 errors", errors(100_000)),
    ] {
        let text = game.to_string();
        let source = Origin::Text(text.clone());
        let (loading, parsing) = (millis(|| load(&source)), millis(|| text.parse::<Value>()));
        println!("loading {name}: {loading:.1} ms (serde_json's parse alone: {parsing:.1} ms)");
    }
}
