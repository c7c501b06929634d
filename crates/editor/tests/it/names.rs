//! The names that each key is offered, and the paths at places in the text.

use broodling_editor::names::{KnownName, Names};
use broodling_editor::places::{path_at, paths_at, range_of};
use broodling_editor::{KeyPath, path};
use content::keys::names::Namespace::{self, *};

use crate::support::{MAIN, editor, editor_with};

const GAME: &str = r##"{
  "runtimeConfiguration": { "mood": { "choices": ["calm", 2] }, "pace": { "choices": "slow" } },
  "buttons": ["spin"],
  "themes": { "cave": { "legend": { "🦇": "bat" } }, "sea": { "legend": { "~": "solid" } } },
  "objects": {
    "_note": 1,
    "flier": { "id": "wing", "variables": { "fuel": 1 }, "states": { "up": { "tags": "high" } } },
    "bat": { "extends": "wing", "states": { "angry": {} }, "onCollide": "remove",
      "onHurt": { "state": "awake", "target": "boss" } },
    "ogre": { "tags": ["boss"], "states": { "awake": {} }, "variables": { "rage": 0 } },
    "hero": { "image": { "animations": { "wave": 1 } } }
  },
  "dialogs": [
    { "text": "?", "responses": ["Yes", { "id": "no", "text": "No" }] },
    { "id": 7.0, "responses": { "bye": "Bye" }, "dependsOn": { "dialogId": 1 } }
  ],
  "triggers": { "when": { "variable": "runtime.mood" } },
  "levels": [{ "rows": "@F", "theme": "cave" }, { "id": "end", "map": "a.tmj" }]
}"##;

const MAP: &str = r#"{"type":"map","width":1,"height":1,"tilewidth":16,"tileheight":16,
  "orientation":"orthogonal","tilesets":[],
  "layers":[{"type":"tilelayer","name":"Ground","width":1,"height":1,"data":[0]}]}"#;

fn known(namespace: Namespace, path: &KeyPath) -> Vec<KnownName> {
    let others = ["a.PNG", "b.tune", "c.txt", "d.ttf"].map(|file| (file, ""));
    let draft = editor_with(&[&[(MAIN, GAME), ("a.tmj", MAP)][..], &others].concat()).draft();
    Names::new(&draft, &draft.document().unwrap()).at(namespace, path)
}

#[test]
fn each_key_is_offered_the_names_of_what_it_is_about() {
    for (namespace, path, expected) in [
        (Object, path![], "flier wing bat ogre hero walker coin spikes goal shot"),
        (Tag, path![], "high boss"),
        (Level, path![], "1 end"),
        (Dialog, path![], "1 7"),
        (Button, path![], "spin"),
        (Setting, path![], "runtime.mood runtime.pace"),
        (State, path!["objects", "bat", "state"], "up angry"),
        (State, path!["objects", "bat", "onHurt", 0, "state"], "awake"),
        (State, path!["scripts", "any", 0, "state"], "up angry awake"),
        (OwnVariable, path!["objects", "bat", "locations", 0, "variables"], "fuel"),
        (Response, path!["dialogs", 0, "chosenResponse"], "1 no"),
        (Response, path!["dialogs", 1, "chosenResponse"], "bye"),
        (Response, path!["dialogs", 1, "dependsOn", 0, "dialogResponse", 0], "1 no"),
        (Choice, path!["runtimeConfiguration", "pace", "default"], "slow"),
        (Choice, path!["triggers", 0, "when", 0, "is"], "calm 2"),
        (Choice, path!["triggers", 0, "set", "runtime.pace"], "slow"),
        (Legend, path!["levels", 0, "rows"], "🦇   . - # = H / \\ @ E o ^ F"),
        (File, path!["objects", "bat", "image"], "a.PNG"),
        (File, path!["music"], "b.tune c.txt"),
        (File, path!["levels", 0, "file"], "c.txt"),
        (File, path!["levels", 0, "map"], "a.tmj"),
        (File, path!["ui", "font"], "d.ttf"),
        (MapLayer, path!["levels", 1, "layers"], "Ground"),
        (MapLayer, path!["layers"], "Ground"),
        (MapLayer, path!["levels", 0, "layers"], ""),
    ] {
        let names: Vec<_> = known(namespace, &path).into_iter().map(|it| it.name).collect();
        assert_eq!(names.join(" "), expected, "{namespace:?} at {path:?}");
    }
}

#[test]
fn a_name_says_where_it_is_declared() {
    for (namespace, name, declared, is_built_in) in [
        (Object, "hero", Some(path!["objects", "hero"]), true),
        (Object, "coin", None, true),
        (Object, "wing", Some(path!["objects", "flier", "id"]), false),
        (Level, "end", Some(path!["levels", 1]), false),
        (Image, "builtin:bat", None, true),
        (Animation, "wave", Some(path!["objects", "hero", "image", "animations", "wave"]), false),
    ] {
        let found = known(namespace, &path![]).into_iter().find(|it| it.name == name).unwrap();
        assert_eq!((found.declared, found.is_built_in), (declared, is_built_in), "{name}");
    }
}

#[test]
fn a_place_in_the_text_has_a_path_through_aliases_lone_items_and_shorthands() {
    let document = editor(GAME).draft().document().unwrap();
    let cases = [
        ("\"remove\"", path!["objects", "bat", "onCollide", 0, "action"]),
        ("\"onCollide\"", path!["objects", "bat", "onCollide"]),
        ("\"dialogId\"", path!["dialogs", 1, "dependsOn", 0, "dialogID"]),
        ("\"_note\"", path!["objects"]),
        ("\"@F\"", path!["levels", 0, "rows", 0]),
    ];
    let offsets = cases.each_ref().map(|(text, _)| GAME.find(text).unwrap());
    assert_eq!(paths_at(&document, &offsets), cases.map(|(_, path)| path));
    assert_eq!(path_at(&document, 0), path![]);
    let unwritten = range_of(&document, &path!["objects", "bat", "states", "angry", "speed"]);
    assert_eq!(&GAME[unwritten], "\"angry\": {}");
}
