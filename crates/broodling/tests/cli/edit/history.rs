//! Earlier versions.

use serde_json::json;

use super::{Studio, desk};

#[test]
fn versions_outlast_the_server_and_lie_outside_the_games_folder() {
    let desk = desk();
    desk.write("game/a.txt", "@F");
    let studio = Studio::start(&desk, "game");
    for (label, main) in [("First", None), ("Same", Some("old")), ("Second", Some("new"))] {
        let note = json!({ "label": label, "isGood": true, "isLandmark": false });
        let head = json!({ "note": note, "paths": ["a.txt", "game.json"] });
        studio.ask("history/keep", head, &[Some(label), None, main]);
    }
    drop(studio);
    assert_eq!(std::fs::read_dir(desk.path("game")).unwrap().count(), 2);

    let studio = Studio::start(&desk, "game/../game/game.json");
    let (versions, _) = studio.ask("history/list", json!(null), &[]);
    let [second, first] = &versions.as_array().unwrap()[..] else { panic!("{versions}") };
    assert_eq!((&second["label"], &second["changed"]), (&json!("Second"), &json!(["game.json"])));
    assert_eq!(studio.ask("history/read", first["time"].clone(), &[]).1, "@Fold");
    assert_eq!(studio.ask("history/picture", first["time"].clone(), &[]).1, "First");
    assert_eq!(Studio::start(&desk, "other").ask("history/list", json!(null), &[]).0, json!([]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_history_of_format_1_opens_whole() {
    const CONTENT: &str = "6ae24ac9f4fd23920fa060d05d36e105";
    const TIME: u64 = 1_798_726_092_977;
    let desk = desk();
    let studio = Studio::start(&desk, "game");
    let id = studio.ask("folder/about", json!(null), &[]).0["id"].take();
    let kept = format!(".local/share/broodling/history/1/{}", id.as_str().unwrap());
    let frozen = |path: &str| {
        let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/history-1");
        std::fs::read_to_string(format!("{fixture}/{path}")).unwrap()
    };
    let paths = [format!("versions/{TIME}.json"), format!("contents/{CONTENT}")];
    paths.iter().for_each(|path| desk.write(&format!("{kept}/{path}"), frozen(path)));
    assert_eq!(studio.ask("history/list", json!(null), &[]).0[0]["label"], "New game");
    let files = studio.ask("history/read", json!(TIME), &[]);
    assert_eq!(files, (json!(["game.json"]), frozen(&paths[1])));
}
