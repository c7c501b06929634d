//! Where `import` puts the start and the goal.

use serde_json::json;

use super::play;
use super::samples::{
    FLOOR, PLAIN, classes, hero, imported, map, object, objects, on_a_floor, property, tiles,
};
use crate::desk::Desk;
use crate::maps::ldtk;

#[test]
fn the_start_is_the_thing_that_most_surely_says_so_and_is_never_in_a_wall() {
    let start = |body: &str| {
        let hero = hero(&on_a_floor(body).0, "30 -");
        [hero["x"].clone(), hero["y"].clone()]
    };
    assert_eq!(start(&classes(&[("spawn", 1), ("Player", 5), ("start", 3)])), [82, 66]);
    assert_eq!(start(&classes(&[("EnemySpawn", 11), ("Spawn", 3), ("Spawn", 2)])), [34, 66]);
    assert_eq!(start(&objects("Spawn", r#"<object x="40" y="94"/>"#)), [34, 66]);
}

#[test]
fn the_goal_is_the_surest_exit_or_else_the_farthest_of_the_likely_ones() {
    for (things, column) in [
        (&[("Door", 3), ("Flag", 5), ("Finish", 8)][..], 8),
        (&[("Checkpoint", 3), ("Checkpoint", 9)], 9),
        (&[("Door", 0), ("Door", 4)], 4),
        (&[("Portal", 3), ("End", 6), ("Checkpoint", 9)], 6),
    ] {
        let (desk, _) = on_a_floor(&classes(&[things, &[("Player", 0)]].concat()));
        assert_eq!(winning_column(&desk), Some(column), "{things:?}");
    }
}

/// The column in which a hero that walks right wins.
fn winning_column(desk: &Desk) -> Option<i32> {
    let end = play(desk, "game", "120 right");
    let column = (end["players"][0]["x"].as_f64().unwrap() + 12.0) as i32 / 16;
    (end["outcome"] == "won").then_some(column)
}

#[test]
fn a_levels_only_chest_is_its_goal_if_it_is_far_and_there_is_no_other() {
    for (things, column) in [
        (&[("Chest", 9)][..], Some(9)),
        (&[("Chest", 3)], None),
        (&[("Chest", 7), ("Chest", 9)], None),
        (&[("Chest", 7), ("Door", 10)], Some(10)),
    ] {
        let (desk, _) = on_a_floor(&classes(&[things, &[("Player", 0)]].concat()));
        assert_eq!(winning_column(&desk), column, "{things:?}");
    }
}

#[test]
fn a_chest_is_known_by_its_layer_too() {
    assert_eq!(winning_column(&on_a_floor(&objects("Chest", &object("", 9, ""))).0), Some(9));
}

#[test]
fn two_unlike_tiles_far_apart_in_the_players_layer_are_its_start_and_its_goal() {
    for (row, has_goal) in [(".2.......3", true), (".2.3", false), (".2.......2", false)] {
        let (desk, _) = on_a_floor(&tiles("Player", &[row, ""]));
        assert_eq!(winning_column(&desk).is_some(), has_goal, "{row}");
        assert_eq!(hero(&desk, "5 -")["x"].as_f64().unwrap() as i32 / 16, 1, "{row}");
    }
}

#[test]
fn a_flag_in_the_layer_of_the_start_or_beside_a_guessed_start_is_no_goal() {
    let (desk, _) = on_a_floor(&objects("Spawn", &object("name='flag'", 5, "")));
    assert_eq!((hero(&desk, "5 -")["x"].clone(), winning_column(&desk)), (json!(82), None));
    assert_eq!(winning_column(&on_a_floor(&classes(&[("Flag", 2)])).0), None);
    assert_eq!(winning_column(&on_a_floor(&classes(&[("Exit", 2)])).0), Some(2));
}

#[test]
fn a_door_that_is_an_object_outranks_a_painted_one_and_one_that_names_a_map_is_a_way_out() {
    let body = tiles("Ground", &[FLOOR]) + &tiles("art", &["..........2", ""]);
    let body = body + &classes(&[("Player", 0), ("Door", 5)]);
    let (desk, _) = imported(&map(["", "<tile id='1' type='door'/>", ""], &body));
    assert_eq!(winning_column(&desk), Some(5));
    let link = objects("Things", &object("", 7, &property("file", "cave.tmx")));
    assert_eq!(winning_column(&on_a_floor(&link).0), Some(7));
}

#[test]
fn a_secret_rooms_doors_are_not_the_levels_ends() {
    let secret = object("name='exit'", 3, "") + &object("name='entrance'", 10, "");
    let finish = objects("Finish", &object("name='flag'", 8, ""));
    let (desk, _) = on_a_floor(&(objects("Secret", &secret) + &finish));
    assert_eq!(winning_column(&desk), Some(8));
}

#[test]
fn a_trigger_says_what_a_thing_is() {
    let body = objects("Things", &object("", 7, &property("trigger", "next_level")));
    assert_eq!(winning_column(&on_a_floor(&body).0), Some(7));
}

#[test]
fn a_door_that_gives_the_goal_its_place_is_not_listed_as_scenery() {
    let (desk, report) = on_a_floor(&classes(&[("Player", 0), ("Door", 3), ("Door", 10)]));
    for said in ["Things:Door 1 goal, at fixed coordinates", "Things:Door the other 1"] {
        assert!(report.contains(said), "{report}");
    }
    assert!(desk.run("check game").out.contains("no problems"));
    assert!(desk.read("game/game.json").contains("don't follow what you move"));
}

#[test]
fn a_plain_finish_outranks_what_is_named_after_it() {
    let (desk, _) =
        on_a_floor(&classes(&[("Player", 0), ("finish_sentry", 4), ("finish_collision", 9)]));
    assert!(winning_column(&desk).is_some_and(|column| column >= 8));
}

#[test]
fn a_checkpoint_midway_along_a_long_level_is_no_goal() {
    for (column, is_goal) in [(15, false), (28, true)] {
        let floor = objects("Ground", r#"<object x="0" y="80" width="480" height="16"/>"#);
        let body = floor + &classes(&[("Player", 0), ("Checkpoint", column)]);
        let (_, report) = imported(&map(PLAIN, &body).replace(r#"width="12""#, r#"width="30""#));
        assert_eq!(report.contains("1 goal"), is_goal, "{report}");
    }
}

#[test]
fn with_no_start_the_leftmost_entity_is_the_hero_if_it_is_one_of_a_kind() {
    for (cast, is_hero) in
        [(["Wendel", "Coin"], true), (["Wendel", "Wendel"], false), (["Sign", "Coin"], false)]
    {
        let (_, report) = imported(&ldtk(&[("A", &cast)]));
        assert_eq!(report.contains("1 hero"), is_hero, "{report}");
    }
}

#[test]
fn with_no_start_the_only_spawn_of_an_unknown_name_is_the_heros() {
    assert!(on_a_floor(&classes(&[("Coin", 1), ("wendel-spawn", 8)])).1.contains("1 hero"));
    assert!(!on_a_floor(&classes(&[("wendel-spawn", 1), ("gizmo-spawn", 8)])).1.contains("1 hero"));
}
