use broodling_sim::Outcome;
use serde_json::json;

use crate::play::{on_floor, play};

#[test]
fn the_following_camera_centres_the_player_inside_the_sides_and_bottom() {
    assert_eq!(on_floor("", "@", "1 -").state("/camera"), json!({"x": 0, "y": -160}));
    let end = on_floor("", "@", "150 right");
    assert_eq!(end.state("/camera/x"), end.at("hero").0 + 6 - 160);
    let high = on_floor("objects: { hero: { jumpHeight: 600 } }", "@", "70 jump");
    assert!(high.world.camera()[1] < high.hero().rect().y);
}

#[test]
fn a_scroll_starts_at_its_x_and_its_right_side_is_a_wall() {
    let end = on_floor("camera: { mode: 'scroll', x: 30, speed: 10 }", "     @", "240 right");
    assert_eq!((end.state("/camera/x"), end.at("hero").0), (json!(70), 378));
}

#[test]
fn only_a_player_wholly_behind_dies_and_the_camera_returns_with_the_next() {
    let keys = "camera: { speed: 60 }, party: 'hero'";
    assert_eq!(on_floor(keys, "@", "13 -").party().len(), 2);
    let end = on_floor(keys, "@", "14 -");
    assert_eq!(
        (end.party().len(), end.state("/camera/x"), end.world.outcome()),
        (1, json!(0), Outcome::Playing)
    );
}

#[test]
fn a_camera_action_scrolls_from_where_the_view_is() {
    let keys =
        "triggers: { when: { time: 1 }, action: 'camera', payload: { mode: 'scroll', speed: 60 } }";
    let row = format!("{}@", " ".repeat(15));
    assert_eq!(on_floor(keys, &row, "89 -").state("/camera/x"), 88 + 30);
}

#[test]
fn a_fixed_camera_stays_where_it_is_put() {
    let end = play("camera: { mode: 'fixed', x: -20, y: 5 }", &["@     ", "######"], "30 right");
    assert_eq!(end.state("/camera"), json!({"x": -20, "y": 5}));
}

#[test]
fn a_setting_holds_from_the_next_tick_and_rules_reach_it() {
    let keys = "runtimeConfiguration: { pace: { type: 'number', max: 200 } }, objects: { walker: { speed: 'runtime.pace' } },
        triggers: { when: { variable: 'runtime.pace', is: 60 }, delay: 0.5, action: 'set', payload: { variable: 'runtime.pace', value: 999 } }";
    let row = format!("@{}E", " ".repeat(19));
    assert_eq!(on_floor(keys, &row, "30 -; set pace 60; 10 -").at("walker").0, 322 - 20 - 10);
    assert_eq!(on_floor(keys, &row, "set pace 60; 40 -").state("/variables/runtime.pace"), 200);
}

/// The view's corner, in a room of 40 × 30 cells with the hero on a ledge halfway up.
fn view_after(camera: &str, inputs: &str) -> (i64, i64) {
    let mut rows = vec![".".repeat(40); 30];
    (rows[14], rows[15], rows[29]) =
        (format!("{}@", ".".repeat(15)), "#".repeat(24), "#".repeat(40));
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    play(&format!("camera: {{ {camera} }}"), &rows, inputs)
        .world
        .camera()
        .map(|it| it.round())
        .into()
}

#[test]
fn screens_move_a_whole_view_at_a_time() {
    assert_eq!(view_after("mode: 'screens'", "30 right"), (0, 192));
    assert_eq!(view_after("mode: 'screens'", "60 right"), (320, 192));
    assert_eq!(view_after("mode: 'screens'", "200 right"), (320, 288));
}

#[test]
fn a_dead_zone_holds_the_view_and_looking_ahead_shifts_it() {
    let (x, y) = view_after("", "1 -");
    assert_eq!(view_after("deadZone: [80, 200]", "20 right jump"), (x, y));
    assert_eq!(view_after("deadZone: 80", "50 right").0, view_after("", "50 right").0 - 40);
    assert_eq!(view_after("lookAhead: 40", "1 -").0, x + 40);
    assert_eq!(
        view_after("lookAhead: 40", "1 left; 90 -").0,
        view_after("", "1 left; 90 -").0 - 40
    );
    assert_eq!(view_after("lookAhead: 4000", "1 -").0, x + 154);
}

#[test]
fn follow_y_pins_the_view_or_turns_a_scroll() {
    let (x, y) = view_after("", "1 -");
    assert_eq!(view_after("followY: false", "1 -"), (x, 288));
    assert_eq!(view_after("followY: false, y: 100", "20 jump"), (x, 100));
    assert_eq!(view_after("followY: 'up', speed: 60", "30 -"), (x, y - 30));
    assert_eq!(view_after("followY: 'down', speed: 60", "30 -"), (x, y + 30));
    let tower = ["."; 30].into_iter().chain(["@", "#"]).collect::<Vec<_>>();
    assert_eq!(play("camera: { followY: 'up' }", &tower, "90 -").state("/outcome"), "lost");
}

#[test]
fn whoever_is_carried_dropped_or_teleported_away_brings_the_others_along() {
    let mut rows = vec![".".repeat(60); 30];
    rows[29] = "#".repeat(60);
    let objects = "objects: { pad: { type: 'item', onCollide: { action: 'teleport', payload: [800, 400] } },
        lift: { type: 'platform', width: 16, speed: 200, action: { name: 'path', points: [[800, 0]], pause: 0 } } }";
    for (top, floor, inputs) in [
        ("@ @", "###", "30 - | right; 90 -"),
        ("@ @T", "####", "30 - | right; 90 -"),
        ("@ @", "#.L", "150 -"),
    ] {
        (rows[0], rows[1]) = (top.into(), floor.into());
        let rows = Vec::from_iter(rows.iter().map(String::as_str));
        let end = play(
            &format!("players: 2, legend: {{ T: 'pad', L: 'lift' }}, {objects}"),
            &rows,
            inputs,
        );
        let [left, top] = end.world.camera().map(|it| it.round());
        let is_in_sight =
            |(x, y): &(i64, i64)| (left..left + 320).contains(x) && (top..top + 192).contains(y);
        let places = end.places("hero");
        assert!(places.iter().all(is_in_sight) && !places.contains(&(2, 2)), "{floor}: {places:?}");
    }
}
