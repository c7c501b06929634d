//! Each kind of change to the main file, by example.

use broodling_editor::{Cursor, KeyPath, NewValue, path};
use serde_json::json;

use crate::support::{MAIN, bytes, edited, editor, editor_with, text};

#[test]
fn a_key_is_found_under_its_alias_or_a_loose_spelling() {
    let game = "{ Tile_Size: 8, cameraConfig: { speed: 5 }, camera: { x: 1 } }";
    let changed = edited(game, |draft| {
        draft.set(&path!["tileSize"], json!(32))?;
        draft.set(&path!["camera", "x"], json!(2))?;
        draft.set(&path!["camera", "speed"], json!(6))
    });
    assert_eq!(changed, "{ Tile_Size: 32, cameraConfig: { speed: 6 }, camera: { x: 2 } }");
    assert_eq!(edited(game, |draft| draft.remove(&path!["camera"])), "{ Tile_Size: 8 }");
}

#[test]
fn a_shorthand_is_written_out_only_when_it_must_be() {
    let game = r#"{"view": [320, 200], "objects": {"a": {"onCollide": "remove"}}}"#;
    let rule = path!["objects", "a", "onCollide", 0];
    let changed = edited(game, |draft| {
        draft.set(&path!["view", "height"], json!(100))?;
        draft.set(&rule.join("action"), json!("kill"))
    });
    assert_eq!(changed, r#"{"view": [320, 100], "objects": {"a": {"onCollide": "kill"}}}"#);
    let changed = edited(game, |draft| {
        draft.remove(&path!["view", "width"])?;
        draft.set(&rule.join("once"), json!(true))
    });
    let wanted = r#"{"action": "remove", "once": true}"#;
    assert_eq!(
        changed,
        game.replace("[320, 200]", r#"{"height": 200}"#).replace(r#""remove""#, wanted)
    );
    let changed = edited(game, |draft| draft.push(&rule[..3], json!("win")));
    assert_eq!(changed, game.replace(r#""remove""#, r#"["remove", "win"]"#));
}

#[test]
fn new_text_follows_the_files_own_style() {
    let game = "{\n\ttitle: 'It\\'s', // short\n\tparty: ['hero'],\n}\n";
    let changed = edited(game, |draft| {
        draft.set(&path!["objects", "Zoé", "name"], json!("'a' \"b\""))?;
        draft.set(&path!["levels", 0], json!({ "rows": ["@ \\", "###"] }))
    });
    let wanted = "{\n\ttitle: 'It\\'s', // short\n\tparty: ['hero'],\n\
        \tobjects: { 'Zoé': { name: '\\'a\\' \"b\"' } },\n\
        \tlevels: [\n\t\t{\n\t\t\trows: [\n\t\t\t\t'@ \\\\',\n\t\t\t\t'###'\n\t\t\t]\n\t\t}\n\t],\n}\n";
    assert_eq!(changed, wanted);
}

const PARTY: &str = "{ \"party\": [
  // first
  \"a\", // one

  \"b\",
  // third
  \"c\" // three
] }";

#[test]
fn a_moved_item_takes_its_comments_and_a_removed_one_leaves_them() {
    let moved = edited(PARTY, |draft| draft.move_item(&path!["party"], 2, 0));
    let wanted = "{ \"party\": [\n  // third\n  \"c\", // three\n\n  // first\n  \"a\", // one\n  \"b\"\n] }";
    assert_eq!(moved, wanted);
    let removed = edited(PARTY, |draft| draft.remove(&path!["party", 2]));
    assert_eq!(removed, PARTY.replace("\"b\",", "\"b\"").replace("\"c\" ", ""));
    let added = edited(PARTY, |draft| draft.push(&path!["party"], json!("d")));
    assert_eq!(added, PARTY.replace("\"c\" // three", "\"c\", // three\n  \"d\""));
}

#[test]
fn a_copy_keeps_its_comments_and_its_indentation() {
    let level = "    {\n      \"name\": \"a\" // mine\n    }";
    let changed = edited(&format!("{{\n  \"levels\": [\n{level}\n  ]\n}}"), |draft| {
        let document = draft.document()?;
        let first = Cursor::root(&document).at(&path!["levels", 0]).node.unwrap();
        draft.push(&path!["levels"], NewValue::copy_of(first, document.text()))
    });
    assert_eq!(changed, format!("{{\n  \"levels\": [\n{level},\n{level}\n  ]\n}}"));
}

#[test]
fn an_edit_that_fails_changes_nothing_and_names_the_place() {
    let mut broken = editor("{\n  \"title\": [\n}");
    let refusal = broken.edit("", None, |draft| draft.set(&path!["title"], json!(""))).unwrap_err();
    assert!(refusal.0.starts_with("First mend line 3 of game.json"), "{refusal}");

    let mut editor = editor("{ title: 'a' }");
    let outcome = editor.edit("", None, |draft| {
        draft.set(&path!["title"], json!("b"))?;
        draft.set(&path!["title", "x"], json!(1))
    });
    assert!(outcome.is_err());
    assert_eq!((text(&editor).as_str(), editor.step_labels()), ("{ title: 'a' }", [None; 2]));
}

#[test]
fn an_encoding_is_kept_until_it_cannot_hold_an_edit() {
    let mut editor = editor_with(&[(MAIN, b"{ title: 'Zo\xE9', id: 'a' }")]);
    editor.edit("", None, |draft| draft.set(&path!["id"], json!("Åsa"))).unwrap();
    assert_eq!(bytes(&editor, MAIN), b"{ title: 'Zo\xE9', id: '\xC5sa' }");
    assert!(editor.take_notices().is_empty());
    editor.edit("", None, |draft| draft.set(&path!["id"], json!("🥚"))).unwrap();
    assert_eq!(bytes(&editor, MAIN), "{ title: 'Zoé', id: '🥚' }".as_bytes());
    assert!(editor.take_notices()[0].contains("UTF-8"));
}

#[test]
fn every_key_of_the_format_is_reached_by_the_path_that_a_walk_gives() {
    let editor = editor(include_str!("../../../content/tests/fixtures/every-key.json"));
    let document = editor.draft().document().unwrap();
    let (root, mut count) = (Cursor::root(&document), 0);
    root.walk(&mut KeyPath::default(), &mut |path, cursor| {
        count += usize::from(cursor.key.is_some());
        let is_part = cursor.key.is_some_and(|key| key.merges);
        let range = |cursor: Cursor| cursor.node.map(|node| node.range());
        assert!(is_part || range(root.at(path)) == range(cursor), "{path:?}");
        if let content::keys::Shape::Table(_) = cursor.written_shape() {
            assert!(cursor.children().iter().all(|(_, it)| it.key.is_some()), "{path:?}");
        }
    });
    assert!(count > 300, "{count}");
}
