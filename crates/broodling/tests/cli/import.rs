//! `broodling import`, and the manual's page on maps.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

const MANUAL: &str = include_str!("../../../../docs/maps.md");
/// One white pixel.
const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xFF\xFF\xFF\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

/// A floor 6 tiles long, whose top is at 32.
fn tmx(floor_name: &str, image: &str, objects: &str) -> String {
    format!(
        r#"<map width="6" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilerendersize="grid"><tile id="0"><image source="{image}"/></tile></tileset>
<layer name="{floor_name}"><data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,1,1,1,1</data></layer>
<layer name="Ladders"><data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data></layer>
<objectgroup name="Things">{objects}</objectgroup></map>"#
    )
}

const CAST: &str = r#"<object type="hero" x="8" y="32"/><object type="goal" x="40" y="32"/><object type="walker" x="90" y="32"/>"#;

/// A project with a floor like [`tmx`]'s in each level, and these entities standing on it.
fn ldtk(levels: &[(&str, &[&str])]) -> String {
    let level = |(name, entities): &(&str, &[&str])| {
        let entity = |(name, column): (&&str, i32)| json!({"__identifier": name, "px": [column * 32, 16], "width": 16, "height": 16});
        json!({"identifier": name, "pxWid": 96, "pxHei": 48, "layerInstances": [
            {"__identifier": "Entities", "__type": "Entities", "entityInstances": entities.iter().zip(0..).map(entity).collect::<Value>()},
            {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 6, "__cHei": 3,
             "intGridCsv": (0..18).map(|cell| cell / 12).collect::<Value>()}]})
    };
    json!({"jsonVersion": "1.5.3", "defs": {}, "levels": levels.iter().map(level).collect::<Value>()}).to_string()
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Standard output and standard error.
#[track_caller]
fn call(folder: &TempDir, line: &str, status: i32) -> (String, String) {
    let mut command = cargo_bin_cmd!("broodling");
    let assertion = command.current_dir(folder).args(line.split(' ')).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (text(&assertion.get_output().stdout), text(&assertion.get_output().stderr))
}

#[track_caller]
fn play(folder: &TempDir, game: &str, inputs: &str) -> Value {
    fs::write(folder.path().join("inputs"), inputs).unwrap();
    call(folder, &format!("run {game} --inputs inputs --json"), 0).0.parse().unwrap()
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
    let folder = folder(&[("a.tmx", tmx("Ground", "gone.png", CAST).as_bytes())]);
    let (report, warnings) = call(&folder, "import a.tmx", 0);
    assert!(
        report.contains("Ground  6 solid") && warnings.contains("gone.png"),
        "{report}{warnings}"
    );
    let counts: Value = call(&folder, "import a.tmx --json", 0).0.parse().unwrap();
    assert_eq!(
        counts,
        json!({"levels": 1, "tiles": 6, "objects": 3, "objectsByClass": {"goal": 1, "hero": 1, "walker": 1}})
    );
    assert_eq!(files_in(folder.path()), ["a.tmx"]);
    assert!(call(&folder, "import b.tmx", 1).1.contains("b.tmx"));
}

#[test]
fn the_manuals_commands_and_games_work() {
    let (tiled, project) = (tmx("Ground", "t.gif", CAST), ldtk(&[("Level_0", &["Hero", "Goal"])]));
    let cave = || {
        folder(&[
            ("cave/cave.tmx", tiled.as_bytes()),
            ("cave/cave.ldtk", project.as_bytes()),
            ("cave/t.gif", GIF),
        ])
    };
    let commands: Vec<_> =
        MANUAL.lines().filter_map(|line| line.trim().strip_prefix("broodling import")).collect();
    let games: Vec<_> =
        MANUAL.split("```json").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!((commands.len(), games.len()), (2, 2));
    for arguments in commands {
        let folder = cave();
        assert!(call(&folder, &format!("import{arguments}"), 0).0.contains("nothing was copied"));
        assert_eq!(play(&folder, "cave", "30 right")["outcome"], "won");
    }
    for game in games {
        let folder = cave();
        fs::write(folder.path().join("cave/game.json"), game).unwrap();
        assert_eq!(
            call(&folder, "check cave --json", 0).0.parse::<Value>().unwrap()["problems"],
            json!([])
        );
        assert_eq!(play(&folder, "cave", "30 right")["outcome"], "won");
    }
}

#[test]
fn it_copies_only_what_parses_and_overwrites_nothing() {
    let secret = r#"<imagelayer><image source="../notes.txt"/></imagelayer></map>"#;
    let map = tmx("Ground", r"..\ART\t.gif", CAST).replace("</map>", secret);
    let folder = folder(&[
        ("maps/a.tmx", map.as_bytes()),
        ("art/t.gif", GIF),
        ("notes.txt", b"private"),
        ("busy/art/t.gif", b"mine"),
    ]);
    assert!(call(&folder, "import maps/a.tmx --into game", 0).0.contains("  art/t.gif\n"));
    assert_eq!(files_in(&folder.path().join("game")), ["art/t.gif", "game.json", "maps/a.tmx"]);
    assert!(
        call(&folder, "import maps/a.tmx --into game", 1).1.contains("game.json is already there")
    );
    assert!(call(&folder, "import maps/a.tmx --into busy", 1).1.contains("t.gif is already there"));
    assert_eq!(files_in(&folder.path().join("busy")), ["art/t.gif"]);
    assert_eq!(fs::read(folder.path().join("busy/art/t.gif")).unwrap(), b"mine");
}

#[test]
fn a_map_that_marks_nothing_still_plays() {
    let folder = folder(&[("a.tmx", tmx("Tile Layer 1", "t.gif", "").as_bytes()), ("t.gif", GIF)]);
    call(&folder, "import a.tmx --into game", 0);
    let hero = &play(&folder, "game", "60 -")["players"][0];
    assert_eq!((&hero["x"], &hero["y"]), (&json!(2), &json!(18)));
}

#[test]
fn a_hero_four_tiles_tall_jumps_twice_as_high() {
    let giant = r#"<object name="Player One" gid="1" x="0" y="32" width="20" height="64"/>"#;
    let folder = folder(&[("a.tmx", tmx("Ground", "t.gif", giant).as_bytes()), ("t.gif", GIF)]);
    call(&folder, "import a.tmx --into game", 0);
    let peak = play(&folder, "game", "5 -\n21 jump")["players"][0]["y"].as_f64().unwrap();
    assert!((peak - (32.0 - 64.0 - 112.0)).abs() < 2.0, "{peak}");
}

#[test]
fn the_level_with_the_start_comes_first_and_an_exit_leads_to_the_next() {
    let project = ldtk(&[("Far", &["Chest"]), ("Home", &["PlayerStart", "Exit"])]);
    let folder = folder(&[("a.ldtk", project.as_bytes())]);
    assert!(call(&folder, "import a.ldtk --into game", 0).0.contains("aren't joined"));
    let end = play(&folder, "game", "20 right\n30 -");
    assert_eq!(
        (&end["completed"], &end["level"], &end["players"][0]["y"]),
        (&json!(["Home"]), &json!("Far"), &json!(18))
    );
}
