//! Any file gives a game or a placed error, and no value is passed over unread.

use std::collections::BTreeSet;

use broodling_content::{Origin, load, schema};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Folder, png};

/// A game in format 1 that uses every key. It must open in every release, so it only ever grows.
pub(crate) const EVERY_KEY: &str = include_str!("../fixtures/every-key.json");

pub(crate) fn folder() -> Folder {
    Folder::with(&[
        ("sheet.png", &png(40, 20)),
        ("font.woff2", &crate::interface::woff2(100)),
        ("level.txt", b"@ F\n###"),
        ("game.json", EVERY_KEY.as_bytes()),
    ])
}

/// The JSON pointer of each value under `value`.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(place, value)| (place.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    let below = |(key, child): (String, &Value)| {
        let path = format!("{path}/{key}");
        [pointers(child, &path), vec![path]].concat()
    };
    children.into_iter().flat_map(below).collect()
}

pub(crate) fn load_text(folder: &Folder, text: &str) -> broodling_content::Loaded {
    std::fs::write(folder.path("game.json"), text).unwrap();
    load(&Origin::Path(folder.path("")))
}

#[test]
fn the_game_with_every_key_has_no_problem_and_lacks_no_key_of_the_schema() {
    assert_eq!(load(&Origin::Path(folder().path(""))).problems, []);
    let last_part = |pointer: &str| pointer.rsplit('/').next().unwrap().to_owned();
    let used: BTreeSet<String> =
        pointers(&EVERY_KEY.parse().unwrap(), "").iter().map(|it| last_part(it)).collect();
    let schema: Value = schema().parse().unwrap();
    for pointer in
        pointers(&schema, "").iter().filter(|it| it.rsplit('/').nth(1) == Some("properties"))
    {
        let (key, name) = (schema.pointer(pointer).unwrap(), last_part(pointer));
        let is_for_maps = ["map", "mapLevel"].contains(&name.as_str());
        assert!(
            used.contains(&name) || key["doNotSuggest"] == true || is_for_maps,
            "{pointer} is not in the fixture"
        );
        assert!(
            key["description"].is_string() || key["const"].is_string(),
            "{pointer} has no description"
        );
    }
}

#[test]
fn every_value_is_read_so_that_nonsense_in_its_place_is_an_error() {
    let (folder, game) = (folder(), EVERY_KEY.parse::<Value>().unwrap());
    for pointer in pointers(&game, "")
        .iter()
        .filter(|it| game.pointer(it).is_some_and(|value| !value.is_object() && !value.is_array()))
    {
        let mut broken = game.clone();
        *broken.pointer_mut(pointer).unwrap() = json!({ "nonsense": [[{ "nonsense": 1 }]] });
        assert!(load_text(&folder, &broken.to_string()).game.is_none(), "{pointer} is not read");
    }
}

fn config() -> Config {
    Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn gives_a_game_or_a_placed_error(text: &str) {
    let loaded = load_text(&folder(), text);
    assert_eq!(loaded.game.is_none(), loaded.problems.iter().any(|problem| problem.is_error()));
    for problem in loaded.problems {
        assert!(problem.file.contains("quest"), "{problem}");
        assert!(
            (1..=text.split('\n').count()).contains(&problem.line) && problem.column >= 1,
            "{problem}"
        );
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn values_in_the_wrong_places_never_panic(moves in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..30)) {
        let mut game: Value = EVERY_KEY.parse().unwrap();
        let places = pointers(&game, "");
        let mut values = vec![json!(null), json!(""), json!([]), json!({}), json!(-1), json!(0), json!(1e300), json!(4_000_000), json!(0.000_001)];
        values = values.iter().cycle().take(places.len()).cloned().collect();
        values.extend(places.iter().filter_map(|place| game.pointer(place).cloned()));
        for [place, value] in moves {
            if let Some(slot) = game.pointer_mut(place.get::<String>(&places)) {
                *slot = value.get(&values).clone();
            }
        }
        gives_a_game_or_a_placed_error(&format!("{game:#}"));
    }

    #[test]
    fn typos_never_panic(typos in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[\\\\\"'{}\\[\\],:/*é😀u0 \n-]{0,3}"), 1..4)) {
        let mut letters: Vec<char> = EVERY_KEY.chars().collect();
        for (place, dropped, typed) in typos {
            let start = place.index(letters.len() - dropped);
            letters.splice(start..start + dropped, typed.chars());
        }
        gives_a_game_or_a_placed_error(&letters.into_iter().collect::<String>());
    }
}
