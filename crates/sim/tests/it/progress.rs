//! Saving a world and going on from there, in the same game and in an edited one.

use std::sync::Arc;

use broodling_sim::game::Ability;
use broodling_sim::{Buttons, Command, Entry, Happening, Num, Saved, Start, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::play::{Run, play_game};
use crate::random_games::{self, Case};

/// By way of its JSON, as a host would.
fn resumed(game: &Arc<broodling_sim::Game>, saved: &Saved) -> World {
    let saved = serde_json::from_str(&serde_json::to_string(saved).unwrap()).unwrap();
    World::new(game.clone(), &Start { resume: Some(Arc::new(saved)), ..Start::default() })
}

fn resumed_in(game: &Value, saved: &Saved) -> Run {
    Run {
        world: resumed(&Arc::new(content::from_json(&game.to_string()).unwrap()), saved),
        trail: Vec::new(),
    }
}

/// Says whether it entered a level.
fn step(world: &mut World, tick: Command) -> bool {
    let open =
        world.prompt().map(|it| it.choosable.iter().position(|open| *open).map(|it| it as u32));
    let events = world.step(open.map_or(tick, Command::Answer)).unwrap();
    events.iter().any(|it| it.what == Happening::LevelEntered)
}

fn difference(one: &World, other: &World) -> String {
    let [one, other] = [one, other].map(|it| format!("{:?}", it.snapshot()));
    let pairs = one.split(", ").zip(other.split(", ")).filter(|(one, other)| one != other);
    let pairs = pairs.filter(|(one, _)| !one.contains("serial"));
    format!("{:?}", Vec::from_iter(pairs.take(12)))
}

/// A random level and its mirror image, joined on every side.
fn joined(case: &Case, keys: &str) -> String {
    let game = case.game(keys, "40");
    let rows = Value::from(&case.rows[..]).to_string();
    let mirrored = Value::from_iter(
        case.rows.iter().map(|it| it.replace('@', " ").chars().rev().collect::<String>()),
    );
    let exits = |to| {
        format!(
            "exits: {{ left: {to}, right: {{ level: {to}, offset: 16 }}, top: {to}, bottom: {to} }}"
        )
    };
    game.replacen(&rows, &format!("{rows}, {} }}, {{ rows: {mirrored}, {}", exits(2), exits(1)), 1)
}

const WAYS_TO_LIVE: [&str; 3] = [
    "persistent: true, lives: 'endless',",
    "persistent: true, lives: 'endless', respawn: 'restart', lasting: 'coins',",
    "triggers: { when: { time: 0.3 }, once: true, do: ['find_egg', { wait: 2 }, { add: { 'coins': 1 } }] },",
];

#[test]
fn going_on_from_any_rooms_entry_is_the_same_game_as_playing_on() {
    let config = ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    };
    let cases = prop_oneof![random_games::case(false), random_games::case(true)];
    let entries = std::cell::Cell::new(0);
    let result =
        proptest::test_runner::TestRunner::new(config).run(&(cases, 0..3_usize), |(case, way)| {
            let game = Arc::new(content::from_json(&joined(&case, WAYS_TO_LIVE[way])).unwrap());
            let mut world = World::new(game.clone(), &Start { seed: 7, ..Start::default() });
            let mut continued = resumed(&game, &world.saved_at_entry());
            for tick in case.buttons().map(|held| Command::Tick(held.map(Buttons))) {
                prop_assert!(
                    world.hash() == continued.hash(),
                    "{}",
                    difference(&world, &continued)
                );
                step(&mut continued, tick);
                if step(&mut world, tick)
                    && matches!(world.entry(), Entry::Exit(_) | Entry::Checkpoint)
                {
                    continued = resumed(&game, &world.saved_at_entry());
                    entries.set(entries.get() + 1);
                }
            }
            Ok(())
        });
    result.unwrap();
    assert!(entries.get() > 200, "only {} rooms were entered", entries.get());
}

fn game() -> Value {
    json!({
        "persistent": true, "party": ["hero"], "variables": {"seen": false, "pace": 90},
        "legend": {"G": "gift", "L": "lever", "S": "bench"},
        "dialogs": [{"id": "hello", "text": "Hi", "responses": [{"id": "a", "text": "A"}, {"id": "b", "text": "B"}]}],
        "triggers": [
            {"id": "greeting", "when": {"time": 0}, "once": true, "action": "trigger_dialog", "payload": "hello"},
            {"when": "coins >= 1", "once": true, "action": "add", "payload": {"amount": 5}},
        ],
        "objects": {
            "hero": {"speed": "pace"},
            "gift": {"type": "item", "onCollide": {"do": [
                {"action": "grant", "payload": "dash"}, {"action": "damage", "payload": 25}, {"set": {"seen": true}},
                {"action": "collect", "payload": "hero"}]}},
            "lever": {"type": "item", "onCollide": {"state": "on"}, "states": {"off": {}, "on": {}}},
            "bench": {"type": "item", "onCollide": "save"},
        },
        "levels": [
            {"id": "west", "rows": ["@oGLo", "#####"], "exits": {"right": "east"}},
            {"id": "east", "rows": ["  o  S  o", "#########"], "exits": {"left": "west"}},
        ],
    })
}

fn in_the_east(ticks: u32) -> Run {
    play_game(&game().to_string(), &format!("1 -; answer b; {ticks} right"))
}

fn walk_back(run: &mut Run) {
    let left = Command::Tick([Buttons::NONE.with(broodling_sim::Button::Left); 8]);
    assert!((0..99).any(|_| step(&mut run.world, left)));
}

#[track_caller]
fn assert_has_all(mut run: Run) {
    assert_eq!((run.state("/level"), run.coins(), run.party().len()), (json!("east"), 7, 3));
    assert_eq!((run.health("hero"), run.hero().can(Ability::Dash)), (75, true));
    assert_eq!((run.state("/answers/hello"), run.variable("seen")), (json!("b"), Num::ONE));
    walk_back(&mut run);
    assert_eq!((run.count("coin"), run.states("lever")), (0, vec!["on"]));
    assert_eq!((run.coins(), run.state("/dialog")), (7, Value::Null));
}

#[test]
fn progress_outlives_adding_removing_and_reordering() {
    let saved = in_the_east(80).world.saved_at_entry();
    let mut edited = game();
    edited["variables"] = json!({"first": 3, "pace": 90, "seen": false});
    edited["triggers"].as_array_mut().unwrap().reverse();
    edited["triggers"][1]["when"] = json!({"time": 0.01});
    edited["triggers"]
        .as_array_mut()
        .unwrap()
        .insert(0, json!({"when": "first > 9", "once": true, "action": "win"}));
    edited["dialogs"][0]["responses"].as_array_mut().unwrap().reverse();
    edited["levels"].as_array_mut().unwrap().insert(0, json!({"id": "new", "rows": ["@F", "##"]}));
    edited["levels"][1]["rows"] = json!(["@o Lo", "#####"]);
    edited["objects"]["apple"] =
        json!({"extends": "coin", "locations": [{"level": "west", "x": 0, "y": -40}]});
    edited["objects"]["lever"]["states"] = json!({"broken": {}, "off": {}, "on": {}});
    edited["objects"].as_object_mut().unwrap().remove("gift");
    edited["legend"].as_object_mut().unwrap().remove("G");
    assert_has_all(resumed_in(&game(), &saved));
    assert_has_all(resumed_in(&edited, &saved));
}

#[test]
fn the_frozen_record_opens_whole() {
    let frozen: Saved = serde_json::from_str(include_str!("../fixtures/saved.json")).unwrap();
    assert_has_all(resumed_in(&game(), &frozen));
}

#[test]
fn what_the_player_never_changed_follows_the_authors_edits() {
    let mut edited = game();
    edited["variables"]["pace"] = json!(50);
    edited["objects"]["hero"] =
        json!({"health": 60, "onTime": {"every": 0.1, "add": {"coins": 1}}});
    let mut run = resumed_in(&edited, &in_the_east(80).world.saved_at_entry());
    (0..7).for_each(|_| _ = step(&mut run.world, Command::Tick([Buttons::NONE; 8])));
    assert_eq!((run.variable("pace"), run.health("hero"), run.coins()), (Num::whole(50), 60, 8));
}

#[test]
fn a_level_that_is_gone_or_built_over_gives_way_to_a_start() {
    let saved = in_the_east(80).world.saved_at_entry();
    let mut edited = game();
    edited["levels"][1]["rows"][0] = json!("##  @    ");
    assert_eq!(resumed_in(&edited, &saved).at("hero"), (66, 2));
    edited["levels"] = json!([{"id": "west", "rows": ["@oF", "###"]}]);
    let run = resumed_in(&edited, &saved);
    assert_eq!((saved.level_in(run.world.game()), saved.level()), (None, "east"));
    assert_eq!((run.state("/level"), run.coins(), run.count("coin")), (json!("west"), 7, 0));
}

#[test]
fn a_level_without_an_id_is_followed_as_the_list_changes() {
    let [a, b, c, new] = ["@F", "@ F", "@  F", "@   F"].map(|row| json!({"rows": [row, "#####"]}));
    let saved =
        play_game(&json!({"levels": [a, b, c]}).to_string(), "12 right").world.saved_at_entry();
    for (levels, place) in [
        (json!([new, a, b, c]), Some(2)),
        (json!([b, a]), Some(0)),
        (json!([a, new, c]), Some(1)),
        (json!([a, c]), None),
        (json!([{"id": 2, "rows": b["rows"]}, {"id": 3, "rows": c["rows"]}]), Some(0)),
    ] {
        let run = resumed_in(&json!({"levels": levels}), &saved);
        assert_eq!(saved.level_in(run.world.game()).map(|it| it.0), place, "{levels}");
    }
}

#[test]
fn the_action_save_keeps_the_spot_and_the_room_as_it_is() {
    let played = in_the_east(112);
    let run = resumed_in(&game(), &played.world.saved_here());
    assert_eq!((run.at("hero"), run.coins(), run.count("coin")), (played.at("hero"), 8, 1));
}

#[test]
fn a_retry_has_full_health_and_lives() {
    let levels = "[{ rows: ['@^X F', '#####'] }, { rows: ['@^', '##'] }]";
    let trap = "legend: { X: 'trap' }, objects: { trap: { type: 'item', onCollide: { do: ['kill', 'remove'] } } }";
    let lost = play_game(&format!("{{ party: ['hero'], levels: {levels}, {trap} }}"), "2000 right");
    let game = lost.world.game();
    let [entry, retry] = [lost.world.saved_at_entry(), lost.world.saved_for_retry()]
        .map(|saved| Run { world: resumed(game, &saved), trail: Vec::new() });
    assert_eq!((entry.state("/level"), entry.party().len()), (json!("2"), 1));
    assert_eq!(
        (retry.state("/level"), retry.party().len(), retry.health("hero")),
        (json!("2"), 2, 100)
    );
}

/// Every number and text of a record in turn is made absurd.
#[test]
fn nonsense_in_a_record_never_stops_the_game() {
    fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
        match value {
            Value::Object(map) => {
                map.iter().for_each(|(key, it)| leaves(it, format!("{path}/{key}"), found))
            }
            Value::Array(list) => {
                (0..).zip(list).for_each(|(key, it)| leaves(it, format!("{path}/{key}"), found))
            }
            _ => found.push(path),
        }
    }
    let played = in_the_east(80);
    let (record, mut paths) = (json!(played.world.saved_at_entry()), Vec::new());
    leaves(&record, String::new(), &mut paths);
    let mut opened = 0;
    for path in &paths {
        for nonsense in [
            json!("9000000000000"),
            json!("-9000000000000"),
            json!("?"),
            json!(255),
            json!(u32::MAX),
        ] {
            let mut record = record.clone();
            *record.pointer_mut(path).unwrap() = nonsense;
            let Ok(saved) = serde_json::from_value(record) else { continue };
            let mut world = resumed(played.world.game(), &saved);
            (0..20).for_each(|tick| _ = step(&mut world, Command::Tick([Buttons(tick * 13); 8])));
            opened += world.party(0).count().min(1);
        }
    }
    assert!(opened > paths.len());
}
