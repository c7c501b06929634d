//! Moving a level's edges, and all that goes along with its corner.

use broodling_editor::grid::{Resize, resize};
use broodling_editor::{Editor, path};
use serde_json::json;

use crate::support::{MAIN, bytes, editor, editor_with, game, text};

#[track_caller]
fn grow(editor: &mut Editor, [left, top, right, bottom]: [i32; 4]) {
    let growth = Resize { level: 0, left, top, right, bottom };
    editor.edit("Resize", None, |draft| resize(draft, growth)).unwrap();
    game(editor);
}

#[test]
fn rows_come_and_go_between_the_comments() {
    let around = |rows: &str| format!("{{\"levels\": [{{\"rows\": [\n{rows}\n]}}]}}");
    let mut editor = editor(&around("  \"....\", // sky\n  \"..\",\n  \"@..F\",\n  \"====\""));
    grow(&mut editor, [1, -1, 1, 2]);
    let rows = "  // sky\n  \"...\",\n  \".@..F.\",\n  \".====.\",\n  \"......\",\n  \"......\"";
    assert_eq!(text(&editor), around(rows));
    grow(&mut editor, [-1, 0, -1, -3]);
    assert_eq!(text(&editor), around("  // sky\n  \"..\",\n  \"@..F\""));
}

#[test]
fn a_file_of_spaces_gets_marks_that_hold_its_size() {
    let main = r#"{"levels": [{"file": "a.txt"}]}"#;
    let mut editor = editor_with(&[(MAIN, main), ("a.txt", "@  F\r\n##\r\n")]);
    grow(&mut editor, [1, 1, 2, 2]);
    assert_eq!(bytes(&editor, "a.txt"), b"\r\n @  F\r\n ##   .\r\n\r\n.\r\n");
}

#[test]
fn nothing_moves_when_the_corner_does() {
    let mut editor = editor(
        r#"{
          "camera": {"mode": "fixed", "y": 4},
          "objects": {
            "coin": {"locations": [{"x": 20.5, "y": "8"}, {"x": 3, "level": [1, "b"]}, {"x": 1, "level": "b"}]},
            "pad": {"locations": {"x": 16, "y": 0}, "onCollide": {"do": {"action": "teleport", "payload": [32, 0]}}}
          },
          "levels": [
            {"rows": ["@  F", "===="], "exits": {"right": "b", "up": {"level": "b", "offset": 16}}},
            {"id": "b", "rows": ["    ", "===="], "exits": {"left": 1}}
          ]
        }"#,
    );
    let before = game(&mut editor);
    grow(&mut editor, [2, 1, 0, 0]);
    let after = game(&mut editor);
    let places = |game: &sim::Game, level: usize, by: [i64; 2]| -> Vec<_> {
        let placed = game.levels[level].placements.iter();
        placed
            .map(|it| (it.object, it.x + sim::Num::whole(by[0]), it.y + sim::Num::whole(by[1])))
            .collect()
    };
    assert_eq!(places(&after, 0, [0, 0]), places(&before, 0, [32, 16]));
    assert_eq!(places(&after, 1, [0, 0]), places(&before, 1, [0, 0]));
    let offsets = |level: usize| {
        after.levels[level].exits.iter().map(|it| it.offset.round()).collect::<Vec<_>>()
    };
    assert_eq!((offsets(0), offsets(1)), (vec![16, 48], vec![-16]));
    let value = |path: broodling_editor::KeyPath| editor.draft().value(&path).unwrap().unwrap();
    assert_eq!(value(path!["levels", 0, "camera"]), json!({"mode": "fixed", "x": 32, "y": 20}));
    assert_eq!(value(path!["camera"]), json!({"mode": "fixed", "y": 4}));
    assert_eq!(value(path!["objects", "pad", "onCollide", 0, "do", 0, "payload"]), json!([64, 16]));
}

#[test]
fn what_is_cut_off_goes_and_a_level_keeps_a_cell() {
    let main = r#"{"objects": {"coin": {"locations": [{"x": 0}, {"x": 40}, {"x": 66}]}}, "levels": [{"rows": [" @ F "]}]}"#;
    let mut editor = editor(main);
    for [left, right] in [[-5, 0], [-3, -2], [i32::MAX, i32::MAX]] {
        let growth = Resize { left, right, ..Resize::default() };
        assert!(editor.edit("Resize", None, |draft| resize(draft, growth)).is_err());
    }
    grow(&mut editor, [-1, 0, -1, 0]);
    assert_eq!(
        text(&editor),
        r#"{"objects": {"coin": {"locations": [{"x": 24}]}}, "levels": [{"rows": ["@ F"]}]}"#
    );
    assert!(editor.take_notices()[0].starts_with("2 placed things"));
}
