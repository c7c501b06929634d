//! `broodling import`.

mod ground;
mod hazards;
mod levels;
mod looks;
mod roles;
mod rooms;
mod samples;
mod start_and_goal;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::desk::{Desk, Ran};
use crate::maps::{CAST, GIF, ldtk, tmx};

fn desk(files: &[(&str, &[u8])]) -> Desk {
    let desk = Desk::with(&[]);
    files.iter().for_each(|(name, bytes)| desk.write(name, bytes));
    desk
}

#[track_caller]
fn import(desk: &Desk, words: &str) -> Ran {
    let ran = desk.run(&format!("import {words}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran
}

#[track_caller]
fn play(desk: &Desk, game: &str, inputs: &str) -> Value {
    desk.run_with(&format!("run {game} --inputs - --json"), inputs).json(0)
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => {
                files.extend(files_in(&entry.path()).iter().map(|file| format!("{name}/{file}")))
            }
            false => files.push(name),
        }
    }
    files.sort();
    files
}

#[test]
fn it_says_what_a_map_holds_and_what_is_solid() {
    let desk = desk(&[("a.tmx", tmx("Ground", "gone.png", CAST).as_bytes())]);
    let Ran { out: report, err: warnings, .. } = import(&desk, "a.tmx");
    assert!(
        report.lines().any(|line| line.split_whitespace().eq(["Ground", "6", "solid"]))
            && warnings.contains("gone.png"),
        "{report}{warnings}"
    );
    let counts = import(&desk, "a.tmx --json").json(0);
    assert_eq!(
        counts,
        json!({"levels": 1, "tiles": 6, "objects": 3, "objectsByClass": {"goal": 1, "hero": 1, "walker": 1}})
    );
    assert_eq!(files_in(&desk.path("")), ["a.tmx"]);
    desk.run("import b.tmx").fails(1, "b.tmx");
}

#[test]
fn a_map_that_is_in_the_folder_already_is_played_where_it_lies() {
    let (tiled, project) = (tmx("Ground", "t.gif", CAST), ldtk(&[("Level_0", &["Hero", "Goal"])]));
    for (name, map) in [("cave/cave.tmx", tiled), ("cave/cave.ldtk", project)] {
        let desk = desk(&[(name, map.as_bytes()), ("cave/t.gif", GIF)]);
        assert!(import(&desk, &format!("{name} --into cave")).out.contains("nothing was copied"));
        assert_eq!(play(&desk, "cave", "30 right")["outcome"], "won");
    }
}

#[test]
fn the_command_that_it_suggests_can_be_typed() {
    let desk = desk(&[("a.tmx", tmx("Ground", "t.gif", CAST).as_bytes())]);
    assert!(import(&desk, "a.tmx --into cats&dogs").out.contains("broodling play 'cats&dogs'"));
}

#[test]
fn it_copies_only_what_parses_and_overwrites_nothing() {
    let secret = r#"<imagelayer><image source="../notes.txt"/></imagelayer></map>"#;
    let map = tmx("Ground", r"..\ART\t.gif", CAST).replace("</map>", secret);
    let desk = desk(&[
        ("maps/a.tmx", map.as_bytes()),
        ("art/t.gif", GIF),
        ("notes.txt", b"private"),
        ("busy/art/t.gif", b"mine"),
    ]);
    assert!(import(&desk, "maps/a.tmx --into game").out.contains("  art/t.gif\n"));
    assert_eq!(files_in(&desk.path("game")), ["art/t.gif", "game.json", "maps/a.tmx"]);
    desk.run("import maps/a.tmx --into game").fails(1, "game.json is already there");
    desk.run("import maps/a.tmx --into busy").fails(1, "t.gif is already there");
    assert_eq!(files_in(&desk.path("busy")), ["art/t.gif"]);
    assert_eq!(fs::read(desk.path("busy/art/t.gif")).unwrap(), b"mine");
}

#[test]
fn a_map_that_marks_nothing_still_plays() {
    let desk = desk(&[("a.tmx", tmx("Tile Layer 1", "t.gif", "").as_bytes()), ("t.gif", GIF)]);
    import(&desk, "a.tmx --into game");
    let hero = &play(&desk, "game", "60 -")["players"][0];
    assert_eq!((&hero["x"], &hero["y"]), (&json!(2), &json!(18)));
}

#[test]
fn a_hero_four_tiles_tall_jumps_twice_as_high() {
    let giant = r#"<object name="Player One" gid="1" x="0" y="32" width="20" height="64"/>"#;
    let desk = desk(&[("a.tmx", tmx("Ground", "t.gif", giant).as_bytes()), ("t.gif", GIF)]);
    import(&desk, "a.tmx --into game");
    let peak = play(&desk, "game", "5 -\n21 jump")["players"][0]["y"].as_f64().unwrap();
    assert!((peak - (32.0 - 64.0 - 112.0)).abs() < 2.0, "{peak}");
}

#[test]
fn the_level_with_the_start_comes_first_and_an_exit_leads_to_the_next() {
    let project = ldtk(&[("Far", &["Chest"]), ("Home", &["PlayerStart", "Exit"])]);
    let desk = desk(&[("a.ldtk", project.as_bytes())]);
    assert!(import(&desk, "a.ldtk --into game").out.contains("aren't joined"));
    let end = play(&desk, "game", "20 right\n30 -");
    assert_eq!(
        (&end["completed"], &end["level"], &end["players"][0]["y"]),
        (&json!(["Home"]), &json!("Far"), &json!(18))
    );
}

#[test]
fn it_tells_each_levels_ends_and_the_game_does_not_warn_of_its_guesses() {
    let project = ldtk(&[("A", &["Player", "Lamp", "Exit"]), ("B", &[]), ("C", &["Lamp"])]);
    let desk = desk(&[("a.ldtk", project.as_bytes())]);
    let ran = import(&desk, "a.ldtk --into game");
    for said in [r#"on the floor in "B", "C"."#, r#"No exit or flag was found in "B", "C"."#] {
        assert!(ran.out.contains(said), "{}", ran.out);
    }
    let check = desk.run("check game");
    assert!(!(ran.err + &check.out + &check.err).contains("Lamp"));
}

#[test]
fn a_long_list_of_copies_is_cut_short_and_comes_before_the_guesses() {
    let layer = |number| format!(r#"<imagelayer><image source="{number}.gif"/></imagelayer>"#);
    let layers = (0..8).map(layer).collect::<String>() + "</map>";
    let desk =
        desk(&[("a.tmx", tmx("Ground", "0.gif", CAST).replace("</map>", &layers).as_bytes())]);
    (0..8).for_each(|number| desk.write(&format!("{number}.gif"), GIF));
    let report = import(&desk, "a.tmx --into game").out;
    assert!(
        report.split_once("  and 4 more\n").is_some_and(|it| it.1.contains("6 solid")),
        "{report}"
    );
    assert!(import(&desk, "a.tmx --into other --json").err.contains("  7.gif\n"));
}
