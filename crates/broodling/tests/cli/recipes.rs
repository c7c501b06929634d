//! The guide's recipes don't blunt the prover: with one in the game, it can still tell that a
//! ledge is too high. The manual's own test proves each recipe's level beatable.

use serde_json::{Value, json};

use crate::desk::Desk;

const PAGE: &str = include_str!("../../../../docs/guide/recipes.md");

/// The recipes that can lift the hero onto the ledge, and how. The others may give something to
/// stand on, bounce off or swim in, but it is too low or stays by the start.
const GIVE_HEIGHT: [(&str, &str); 5] = [
    ("A wall grab with stamina", "the hero climbs the cliff"),
    ("A dash crystal", "the hero dashes upwards"),
    ("A homing bat", "it follows the hero through the air, and can be bounced off"),
    ("A boss with three phases", "he is tall and leaps, and can be bounced off"),
    ("A shop whose prices rise", "it sells higher jumps"),
];

/// In tiles, the highest ledge that the hero can jump onto.
const JUMP: usize = 3;
/// The columns between a recipe's objects and the ledge, which no jump from one of them crosses.
const RUN_UP: usize = 16;
/// `impossible` needs no search, so this only keeps a wrong verdict quick.
const BUDGET: u32 = 100_000;

/// Each recipe's heading and game.
fn recipes() -> Vec<(&'static str, Value)> {
    let recipe = |section: &'static str| {
        let (_, rest) = section.split_once("```json").expect(section);
        let (game, _) = rest.split_once("```").unwrap();
        (section.lines().next().unwrap(), game.parse().expect(section))
    };
    PAGE.split("\n## ").skip(1).map(recipe).collect()
}

/// The game with its ground made flat, its objects where they were, and its goal on a ledge of
/// this many tiles further on.
fn with_ledge(game: &Value, height: usize) -> Value {
    let rows = game["levels"][0]["rows"].as_array().unwrap();
    let rows: Vec<&str> = rows.iter().map(|row| row.as_str().unwrap()).collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap() + RUN_UP;
    let row_at = |above_floor: usize| {
        let old = rows.iter().rev().nth(above_floor).unwrap_or(&"");
        let objects = old.replace(['#', 'F'], " ");
        match above_floor {
            0 => "#".repeat(width + 2),
            _ if above_floor <= height => format!("{objects:width$}##"),
            _ if above_floor == height + 1 => format!("{objects:width$} F"),
            _ => objects,
        }
    };
    let rows: Vec<String> = (0..rows.len().max(height + 2)).rev().map(row_at).collect();
    let mut game = game.clone();
    game["levels"] = json!([{ "rows": rows }]);
    game
}

/// What the prover reports about the game's level.
fn judged(game: &Value) -> Value {
    let desk = Desk::with(&[("game.json", &game.to_string())]);
    let ran = desk.run(&format!("check game.json --prove --budget {BUDGET} --json"));
    ran.json(ran.status)["levels"][0].take()
}

#[test]
fn a_ledge_that_is_too_high_is_impossible_with_each_recipe_that_gives_no_height() {
    let mut faults = Vec::new();
    for (name, game) in recipes() {
        if GIVE_HEIGHT.iter().any(|(lifter, _)| *lifter == name) {
            continue;
        }
        let level = judged(&with_ledge(&game, JUMP + 2));
        // Any other reason would mean that the hero never got as far as the ledge.
        let is_too_high = level["reason"].as_str().is_some_and(|it| it.contains("too high"));
        if level["verdict"] != "impossible" || !is_too_high {
            faults.push(format!("{name}: {}: {}", level["verdict"], level["reason"]));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_ledge_is_not_called_impossible_with_a_recipe_that_gives_height() {
    let recipes = recipes();
    assert_eq!(recipes.len(), 15);
    for (name, how) in GIVE_HEIGHT {
        let (_, game) = recipes.iter().find(|(heading, _)| *heading == name).expect(name);
        let level = judged(&with_ledge(game, JUMP + 2));
        let verdict = level["verdict"].as_str();
        assert!(matches!(verdict, Some("beatable" | "unknown")), "{name}: {how}, but {level}");
    }
}

#[test]
fn a_plain_hero_jumps_onto_a_ledge_that_is_two_tiles_lower() {
    let plain = json!({ "levels": [{ "rows": ["@", "#"] }] });
    assert_eq!(judged(&with_ledge(&plain, JUMP))["verdict"], "beatable");
}
