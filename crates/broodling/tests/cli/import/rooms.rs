//! Neighbours in LDtk and in a Tiled world, which become rooms.

use serde_json::{Value, json};

use super::{desk, import, play};
use crate::desk::Desk;
use crate::maps::{GIF, ldtk, tmx};

/// Levels of 96 by 48 pixels, each with its entities and its x, y and depth.
fn world(layout: &str, levels: &[(&str, &[&str], [i32; 3])]) -> Value {
    let contents: Vec<_> = levels.iter().map(|(name, entities, _)| (*name, *entities)).collect();
    let mut project: Value = ldtk(&contents).parse().unwrap();
    project["worldLayout"] = layout.into();
    for (level, (_, _, place)) in project["levels"].as_array_mut().unwrap().iter_mut().zip(levels) {
        for (key, value) in ["worldX", "worldY", "worldDepth"].into_iter().zip(place) {
            level[key] = (*value).into();
        }
    }
    project
}

fn set_ground(project: &mut Value, level: usize, rows: &str) {
    let cells = rows.chars().filter(|it| *it != ' ').map(|it| i32::from(it == '#'));
    project["levels"][level]["layerInstances"][1]["intGridCsv"] = cells.collect();
}

/// With the summary. The game has nothing to warn of.
#[track_caller]
fn imported(project: &Value) -> (Desk, String) {
    let desk = desk(&[("a.ldtk", project.to_string().as_bytes())]);
    let summary = import(&desk, "a.ldtk --into game").out;
    let check = desk.run("check game");
    assert!(!(check.out.clone() + &check.err).contains("warning"), "{}{}", check.out, check.err);
    (desk, summary)
}

#[test]
fn neighbours_are_walked_between_and_remember() {
    let project = world(
        "GridVania",
        &[
            ("End", &["Lamp", "Exit"], [192, 16, 0]),
            ("Start", &["Player", "Coin", "Door"], [0, 0, 0]),
            ("Hall", &["Chest", "Coin", "Teleport"], [96, 16, 0]),
        ],
    );
    let (desk, summary) = imported(&project);
    assert!(summary.contains("3 neighbouring levels are joined by 4 exits"), "{summary}");
    let text = desk.read("game/game.json");
    assert!(text.contains(r#""right": [{ "level": "Hall", "offset": 16 }]"#), "{text}");
    assert!(text.contains(r#""left": "Hall""#) && !text.contains("locations"), "{text}");
    let back = play(&desk, "game", "80 right\n15 left\n20 left jump\n30 left");
    assert_eq!((&back["level"], &back["completed"]), (&json!("Start"), &json!([])));
    let end = play(&desk, "game", "80 right\n15 left\n20 left jump\n30 left\n200 right");
    assert_eq!((&end["outcome"], &end["level"]), (&json!("won"), &json!("End")));
    assert_eq!(end["variables"]["coins"], 3);
}

#[test]
fn a_pit_leads_to_whichever_room_lies_under_it_through_an_empty_shaft() {
    let mut project = world(
        "Free",
        &[
            ("Top", &["Player"], [0, 0, 0]),
            ("West", &[], [-64, 48, 0]),
            ("Shaft", &[], [32, 48, 0]),
            ("Cellar", &["Goal"], [48, 96, 0]),
        ],
    );
    set_ground(&mut project, 0, "...... ...... ####..");
    set_ground(&mut project, 2, "...... ...... ......");
    let end = play(&imported(&project).0, "game", "36 right\n90 -");
    assert_eq!((&end["level"], &end["players"][0]["y"]), (&json!("Cellar"), &json!(18)));
}

#[test]
fn another_depth_a_corner_and_a_gap_join_nothing() {
    let project = world(
        "Free",
        &[
            ("A", &["Player"], [0, 0, 0]),
            ("Behind", &["Door"], [96, 0, 1]),
            ("Corner", &[], [-96, -48, 0]),
            ("Apart", &[], [-97, 1, 0]),
            ("B", &["Goal"], [96, 0, 0]),
        ],
    );
    let desk = desk(&[("a.ldtk", project.to_string().as_bytes())]);
    let summary = import(&desk, "a.ldtk --into game").out;
    assert!(summary.contains("joined by 2 exits"), "{summary}");
    assert!(summary.contains(r#"from there to "Behind", "Corner", "Apart"."#), "{summary}");
    assert_eq!(play(&desk, "game", "100 right")["outcome"], "won");
}

#[test]
fn an_exit_at_a_doorway_is_no_goal_and_a_lone_flag_is() {
    let mut project = world(
        "Free",
        &[("A", &["Player", "Exit"], [0, 0, 0]), ("B", &["Lamp", "Flag"], [96, 0, 0])],
    );
    project["levels"][0]["layerInstances"][0]["entityInstances"][1]["px"] = json!([80, 16]);
    let end = play(&imported(&project).0, "game", "100 right");
    assert_eq!((&end["outcome"], &end["level"]), (&json!("won"), &json!("B")));
}

#[test]
fn levels_that_have_their_own_ends_or_a_wall_between_are_played_in_turn() {
    let mut project = world(
        "Free",
        &[
            ("A", &["Player", "Door"], [0, 0, 0]),
            ("B", &["Player", "Door"], [96, 0, 0]),
            ("C", &["Lamp", "Lamp", "Door"], [192, 0, 0]),
        ],
    );
    set_ground(&mut project, 1, ".....# .....# ######");
    assert_eq!(
        play(&imported(&project).0, "game", "200 right")["completed"],
        json!(["A", "B", "C"])
    );
}

#[test]
fn a_line_of_levels_is_joined_only_where_one_has_no_goal() {
    let nowhere = [-1, -1, 0];
    let project = world(
        "LinearHorizontal",
        &[
            ("A", &["Player"], nowhere),
            ("B", &["Lamp", "Exit"], nowhere),
            ("C", &["Player", "Exit"], nowhere),
        ],
    );
    let (desk, summary) = imported(&project);
    assert!(summary.contains("joined by 2 exits"), "{summary}");
    assert_eq!(play(&desk, "game", "200 right")["completed"], json!(["B", "C"]));
}

#[test]
fn worlds_are_joined_each_by_itself_with_their_levels_in_separate_files() {
    let mut one =
        world("Free", &[("A", &["Player"], [0, 0, 0]), ("B", &["Lamp", "Exit"], [96, 0, 0])]);
    let desk = desk(&[("a/B.ldtkl", one["levels"][1].to_string().as_bytes())]);
    one["levels"][1]["layerInstances"] = Value::Null;
    one["levels"][1]["externalRelPath"] = "a/B.ldtkl".into();
    let mut two = one.clone();
    (one["identifier"], two["identifier"]) = ("One".into(), "Two".into());
    desk.write(
        "a.ldtk",
        json!({"jsonVersion": "1.5.3", "worlds": [one, two]}).to_string().as_bytes(),
    );
    assert!(import(&desk, "a.ldtk --into game").out.contains("joined by 4 exits"));
    assert_eq!(play(&desk, "game", "300 right")["completed"], json!(["One/B", "Two/B"]));
}

fn tiled_world(world: &Value) -> Desk {
    let room = |objects| tmx("Ground", "t.gif", objects);
    desk(&[
        ("maps/a.world", world.to_string().as_bytes()),
        ("maps/home.tmx", room(r#"<object type="hero" x="8" y="32"/>"#).as_bytes()),
        ("maps/r_0_0.tmx", room("").as_bytes()),
        ("maps/r_0_0.tmx.bak", b"an editor's spare copy"),
        ("maps/r_1_0.tmx", room(r#"<object type="goal" x="40" y="32"/>"#).as_bytes()),
        ("maps/t.gif", GIF),
    ])
}

#[test]
fn a_tiled_worlds_maps_and_patterns_are_joined() {
    let desk = tiled_world(&json!({
        "maps": [{"fileName": "home.tmx", "x": -2, "y": -8}, {"fileName": "gone.tmx"}],
        "patterns": [{"regexp": r"r_(\d+)_(\d+)\.tmx", "multiplierX": 128, "multiplierY": 48, "offsetX": 96}],
    }));
    let ran = import(&desk, "maps/a.world --into game");
    assert!(ran.out.contains("a Tiled world with 3 levels") && ran.err.contains("gone.tmx"));
    assert!(desk.read("game/game.json").contains(r#"[{ "level": "r_0_0", "offset": 8 }]"#));
    let end = play(&desk, "game", "200 right");
    assert_eq!((&end["outcome"], &end["level"]), (&json!("won"), &json!("r_1_0")));
}

#[test]
fn a_tiled_world_that_cannot_be_read_is_named() {
    let pattern = |regexp| json!({"patterns": [{"regexp": regexp}]});
    for (world, cause) in [
        (json!({}), "a.world: this world lists no map"),
        (json!({"maps": [{"fileName": "gone.tmx"}]}), "its map \"gone.tmx\" can't be read"),
        (json!({"maps": [{"fileName": "r_0_0.tmx.bak"}]}), "r_0_0.tmx.bak:1"),
        (json!({"maps": [{"fileName": "a.world"}]}), "a.world"),
        (pattern("r_(\\d+"), "can't be read"),
        (pattern("r_(\\d+)"), "needs two groups"),
    ] {
        tiled_world(&world).run("import maps/a.world").fails(1, cause);
    }
}
