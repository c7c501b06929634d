//! Which levels `import` takes, and in what order.

use serde_json::{Value, json};

use super::play;
use super::samples::imported;
use crate::maps::ldtk;

#[test]
fn levels_share_their_lines_and_one_that_was_never_drawn_in_is_left_out() {
    let levels: [(&str, &[&str]); 4] = [
        ("A", &["Player", "Door"]),
        ("Spare", &[]),
        ("B", &["Player", "Door"]),
        ("C", &["Player", "Door", "Exit"]),
    ];
    let mut project: Value = ldtk(&levels).parse().unwrap();
    project["levels"][1]["layerInstances"][1]["intGridCsv"] = json!(vec![0; 18]);
    let (desk, report) = imported(&project.to_string());
    assert!(report.contains(r#""Spare" is left out"#), "{report}");
    assert_eq!(desk.read("game/game.json").matches(r#""Player": "hero""#).count(), 1);
    let end = play(&desk, "game", "200 right");
    assert_eq!(end["completed"], json!(["A", "B", "C"]));
    assert!(end["players"][0]["x"].as_f64().unwrap() > 48.0, "the door in C ended it");
}

#[test]
fn levels_are_played_in_the_order_that_their_exits_name() {
    let cast: &[&str] = &["Player", "Exit"];
    let mut project: Value = ldtk(&[("C", cast), ("B", cast), ("A", cast)]).parse().unwrap();
    for (level, next) in [(2, "B"), (1, "C")] {
        project["levels"][level]["layerInstances"][0]["entityInstances"][1]["fieldInstances"] =
            json!([{"__identifier": "leads", "__type": "String", "__value": next}]);
    }
    let (desk, _) = imported(&project.to_string());
    assert_eq!(play(&desk, "game", "200 right")["completed"], json!(["A", "B", "C"]));
}
