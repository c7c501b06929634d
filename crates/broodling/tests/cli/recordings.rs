//! Every built-in game is free of warnings, and has a recording that wins it.
//!
//! `tests/recordings/NAME.inputs` is the recording, and `NAME.json` the state that it ends in.
//! `docs/development/recordings.md` says how to make them anew.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::desk::Desk;

/// Each one's name, and how many levels it has.
fn built_in_games() -> Vec<(String, usize)> {
    let listing = Desk::with(&[]).run("games --json").json(0);
    let games = listing["games"].as_array().unwrap();
    assert!(games.iter().any(|game| game["name"] == "meadow"));
    let describe = |game: &Value| {
        (game["name"].as_str().unwrap().to_owned(), game["levels"].as_u64().unwrap() as usize)
    };
    games.iter().map(describe).collect()
}

/// A hash is comparable only within one version.
fn without_hash(mut state: Value) -> Value {
    state.as_object_mut().unwrap().remove("hash");
    state
}

#[test]
fn no_built_in_game_has_a_warning() {
    for (name, _) in built_in_games() {
        let report = Desk::with(&[]).run(&format!("check builtin:{name} --json")).json(0);
        assert_eq!(report["problems"], json!([]), "{name}");
    }
}

#[test]
fn each_built_in_game_replays_to_its_frozen_win() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings");
    for (name, levels) in built_in_games() {
        let inputs = folder.join(format!("{name}.inputs"));
        assert!(inputs.is_file(), "{name} needs a recording at {}", inputs.display());
        let desk = Desk::with(&[("win.inputs", &fs::read_to_string(&inputs).unwrap())]);
        let end = desk.run(&format!("run builtin:{name} --inputs win.inputs --json")).json(0);
        assert_eq!(end["outcome"], "won", "{name}");
        // In a world of rooms, only the last one is ever completed.
        let completed = end["completed"].as_array().unwrap().len();
        assert!(completed == levels || completed == 1, "{name}");

        let frozen = fs::read(inputs.with_extension("json")).unwrap();
        let frozen = serde_json::from_slice(&frozen).unwrap();
        assert_eq!(without_hash(end), without_hash(frozen), "{name}");
    }
}

#[test]
fn every_level_of_the_trail_is_proved_at_the_default_budget() {
    let report = Desk::with(&[]).run("check builtin:trail --prove --json").json(0);
    let levels = report["levels"].as_array().unwrap();
    assert_eq!(levels.len(), 13);
    for level in levels {
        assert_eq!(level["verdict"], "beatable", "{}", level["id"]);
    }
}
