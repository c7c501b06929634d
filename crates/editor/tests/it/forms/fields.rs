//! What a field shows, and what typing or choosing in it writes.

use broodling_editor::forms::{self, FormChange, FormMenu, FormQuestion, Widget};
use broodling_editor::{Editor, KeyPath, path};

use super::{Shown, form_at, game_with, keys_of, make, question, take};
use crate::support::text;

/// Its text, whether that is written, and where else it comes from.
#[track_caller]
fn shown(editor: &mut Editor, path: KeyPath) -> (String, bool, Option<String>) {
    let form = form_at(editor, &path);
    let field = Shown::of(&form).field(&path).unwrap();
    (field.text.clone(), field.is_written, field.origin.clone())
}

#[test]
fn a_value_that_is_not_written_is_the_one_that_holds() {
    let mut editor = game_with(
        r#""tileSize": 32, "music": "cave", "objects": {
          "bat": { "extends": "walker", "id": 7, "speed": 9, "mercy": 2, "dash": { "charges": 3 } },
          "pup": { "extends": 7, "mercy": null, "dash": { "speed": 1 }, "locations": { "x": 1 } }
        }"#,
    );
    for (path, text, origin) in [
        (path!["objects", "pup", "speed"], "9", Some("bat")),
        (path!["objects", "pup", "health"], "20", Some("the built-in walker")),
        (path!["objects", "pup", "mercy"], "0", Some("the default")),
        (path!["objects", "pup", "jumpHeight"], "112", Some("the default")),
        (path!["objects", "pup", "width"], "24", None),
        (path!["objects", "pup", "dash", "charges"], "3", Some("bat")),
        (path!["objects", "pup", "locations", 0, "height"], "24", None),
        (path!["objects", "spikes", "height"], "16", Some("the built-in spikes")),
        (path!["levels", 0, "music"], "cave", Some("the game")),
        (path!["variables", "coins"], "0", Some("the default")),
    ] {
        assert_eq!(
            shown(&mut editor, path.clone()),
            (text.into(), false, origin.map(Into::into)),
            "{path:?}"
        );
    }
}

#[test]
fn what_is_typed_is_written_as_what_it_spells() {
    for (before, path, typed, after) in [
        (r#""title": "A""#, path!["title"], "12", r#""title": "12""#),
        (r#""view": [300, 200]"#, path!["view", "height"], " .5e3 ", r#""view": [300, 500]"#),
        (
            r#""physics": { "gravity": 1 }, "id": "a""#,
            path!["physics", "gravity"],
            "",
            r#""id": "a""#,
        ),
        (
            r#""cameraConfig": "scroll""#,
            path!["camera", "speed"],
            "coins * 2",
            r#""cameraConfig": { "mode": "scroll", "speed": "coins * 2" }"#,
        ),
        (
            r#""credits": ['A', /* b */ "B", 'C']"#,
            path!["credits"],
            "A\nb\nC\nD",
            r#""credits": ['A', /* b */ "b", 'C', "D"]"#,
        ),
        (r#""credits": "A""#, path!["credits"], "B", r#""credits": "B""#),
        (
            r#""id": "a""#,
            path!["legend", "H", "grip"],
            "2",
            r#""id": "a", "legend": { "H": { "tile": "ladder", "grip": 2 } }"#,
        ),
        (
            r#""id": "a""#,
            path!["objects", "walker", "action", 0, "speed"],
            "5",
            r#""id": "a", "objects": { "walker": { "action": { "name": "patrol", "speed": 5 } } }"#,
        ),
    ] {
        let mut editor = game_with(before);
        make(&mut editor, FormChange::Type(path), typed).unwrap();
        assert_eq!(keys_of(&editor), after);
    }
}

#[test]
fn adding_to_a_default_or_inherited_list_keeps_the_rest() {
    let mut editor = game_with(r#""objects": {}"#);
    take(&mut editor, FormMenu::Add(path!["objects", "hero", "actions"]), &["dash"]);
    take(&mut editor, FormMenu::Add(path!["objects", "walker", "action"]), &["Hop"]);
    assert_eq!(
        keys_of(&editor),
        r#""objects": { "hero": { "actions": ["move", "jump", "climb", "dash"] }, "walker": { "action": ["patrol", "hop"] } }"#
    );
}

#[test]
fn another_alternative_keeps_what_it_can_of_the_value() {
    let mut editor = game_with(r#""music": "cave""#);
    take(&mut editor, FormMenu::Field(path!["music"]), &["Music, with options"]);
    assert_eq!(keys_of(&editor), r#""music": { "file": "cave" }"#);
    take(&mut editor, FormMenu::Field(path!["music"]), &["One from a menu"]);
    assert_eq!(keys_of(&editor), r#""music": "cave""#);
}

#[test]
fn what_the_loader_would_refuse_is_not_written() {
    let mut editor = game_with(r#""players": 2"#);
    let before = text(&editor);
    let refusal = make(&mut editor, FormChange::Type(path!["players"]), "99").unwrap_err();
    assert_eq!(refusal.0, r#""players" must be from 1 to 8, not 99"#);
    assert_eq!(text(&editor), before);
}

#[test]
fn a_game_with_errors_shows_each_at_its_field_and_can_be_mended() {
    let mut editor = game_with(r#""players": 99, "tileSize": "big", "nonsense": 1"#);
    let form = form_at(&mut editor, &path![]);
    let problem = Shown::of(&form).field(&path!["players"]).unwrap().problem.clone();
    assert!(problem.unwrap().message.contains("from 1 to 8"));
    assert!(
        Shown::of(&form)
            .field(&path!["nonsense"])
            .is_some_and(|it| it.problem.is_some() && it.has_menu)
    );
    make(&mut editor, FormChange::Type(path!["players"]), "98").unwrap_err();
    make(&mut editor, FormChange::Type(path!["players"]), "2").unwrap();
    make(&mut editor, FormChange::Type(path!["tileSize"]), "").unwrap();
    make(&mut editor, FormChange::Remove(path!["nonsense"]), "").unwrap();
    assert!(editor.reading().is_good);
}

#[test]
fn a_path_to_nothing_opens_the_nearest_form() {
    let mut editor = game_with(r#""objects": { "bat": {} }"#);
    for (asked, opened) in [
        (path!["objects", "gone", "speed"], path!["objects"]),
        (path!["objects", "bat", "locations", 3], path!["objects", "bat", "locations"]),
        (path!["levels", 0, "rows", 1], path!["levels", 0]),
        (path!["levels", "x", 7], path!["levels"]),
        (path![4, "x"], path![]),
    ] {
        assert_eq!(form_at(&mut editor, &asked).path, opened);
    }
}

#[test]
fn a_long_list_gives_only_its_start_and_what_is_sought() {
    let objects: Vec<_> = (0..2000).map(|it| format!(r#""thing{it}": {{}}"#)).collect();
    let draft = game_with(&format!(r#""objects": {{ {} }}"#, objects.join(", "))).draft();
    let all = forms::form(&draft, &[], &question(&path!["objects"])).unwrap().body;
    assert_eq!((all.fields.len(), all.left_out), (40, 2006 - 40));
    assert!(all.fields.iter().all(|it| matches!(it.widget, Widget::Link { .. })));
    let sought = FormQuestion { search: "G1999".into(), ..question(&path!["objects"]) };
    let found = forms::form(&draft, &[], &sought).unwrap().body.fields;
    assert_eq!(found.iter().map(|it| &it.label).collect::<Vec<_>>(), ["thing1999"]);
}
