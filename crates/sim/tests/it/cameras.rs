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
