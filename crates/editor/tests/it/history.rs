//! Undo, gestures, and reading the files as they are fetched.

use broodling_editor::{Editor, Files, Gesture, path};
use serde_json::json;

use crate::support::{MAIN, editor, game, text};

const GAME: &str = "{ title: 'a', levels: { rows: '@F' } }";

fn retitle(editor: &mut Editor, title: &str, gesture: Option<Gesture>) {
    editor.edit(title, gesture, |draft| draft.set(&path!["title"], json!(title))).unwrap();
}

#[test]
fn a_gesture_is_one_step_and_leaves_no_trace_if_it_comes_to_nothing() {
    let mut editor = editor(GAME);
    ["b", "c", "d"].iter().for_each(|title| retitle(&mut editor, title, Some(1)));
    editor.undo();
    assert_eq!((text(&editor).as_str(), editor.step_labels()), (GAME, [None, Some("b")]));

    ["x", "a"].iter().for_each(|title| retitle(&mut editor, title, Some(2)));
    retitle(&mut editor, "y", Some(3));
    editor.cancel(3);
    assert_eq!((text(&editor).as_str(), editor.step_labels()), (GAME, [None, Some("b")]));
    editor.redo();
    editor.cancel(1);
    assert_eq!(game(&mut editor).title, "d");
}

#[test]
fn files_that_are_made_and_deleted_come_back() {
    let mut editor = editor(GAME);
    let start = editor.files().clone();
    editor.edit("", None, |it| it.write("empty.txt", b"").and(it.delete(MAIN))).unwrap();
    let end = editor.files().clone();
    editor.undo();
    assert_eq!(*editor.files(), start);
    editor.redo();
    assert_eq!(*editor.files(), end);
}

#[test]
fn a_game_with_errors_keeps_its_last_good_edition() {
    let mut editor = editor(GAME);
    editor.edit("", None, |draft| draft.set(&path!["players"], json!(99))).unwrap();
    assert_eq!(editor.reading().problems[0].file, MAIN);
    assert_eq!(editor.edition().unwrap().game.players, 1);
}

#[test]
fn a_game_that_opens_with_errors_can_recall_an_earlier_edition() {
    let mut editor = editor("{ title: ");
    for earlier in ["{ players: 99 }", GAME, "{ title: 'z', levels: { rows: '@F' } }"] {
        editor.recall(&Files::from_iter([(MAIN, earlier)]));
    }
    assert!(!editor.reading().is_good);
    assert_eq!(editor.edition().unwrap().game.title, "a");
    assert_eq!((text(&editor).as_str(), editor.step_labels()), ("{ title: ", [None, None]));
}

#[test]
fn only_the_files_that_a_game_names_are_wanted() {
    let mut editor = Editor::new("test", Files::default());
    editor.list(&[MAIN, "One.txt", "film.mp4"].map(String::from));
    assert_eq!(editor.reading().wanted, [MAIN]);
    editor.supply(MAIN, b"{ levels: { file: 'one.txt' } }"[..].into());
    assert_eq!(editor.reading().wanted, ["One.txt"]);
    assert!(editor.reading().problems.is_empty());
    editor.supply("One.txt", b"@ F"[..].into());
    assert_eq!(game(&mut editor).levels[0].ground.columns, 3);
    assert!(editor.edit("", None, |draft| draft.write("film.mp4", b"")).is_err());
}
