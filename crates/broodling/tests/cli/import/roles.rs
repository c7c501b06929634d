//! How `import` reads a role from a name, a class or a property, and what it says of it.

use serde_json::{Value, json};

use super::samples::{
    FLOOR, PLAIN, classes, hero, imported, map, object, objects, on_a_floor, property, tiles,
};
use super::{desk, import, play};
use crate::maps::{GIF, ldtk};

/// Each way of calling one thing by a word.
fn spellings(word: &str) -> Vec<String> {
    let thing = tiles("Stuff", &["....2", ""]);
    let boxed = |attributes: &str, inner: &str| objects("Stuff", &object(attributes, 4, inner));
    let class = format!("<tile id='1' type='{word}'/>");
    let marked = format!("<tile id='1'>{}</tile>", property(word, "true"));
    let tiled = [
        ("", thing.replace("Stuff", word)),
        ("", format!("<group name='{word}'>{thing}</group>")),
        ("", boxed("", "").replace("Stuff", word)),
        ("", boxed(&format!("type='{word}'"), "")),
        ("", boxed(&format!("name='{word}'"), "")),
        ("", boxed("", &property(word, "true"))),
        ("", boxed("", &property("kind", word))),
        (&class, thing.clone()),
        (&marked, thing.clone()),
    ];
    let tiled = tiled.map(|(mark, body)| map(["", mark, ""], &(tiles("Ground", &[FLOOR]) + &body)));
    let plain: Value = ldtk(&[("A", &[])]).parse().unwrap();
    let entity = |class: &str, tags: &[&str]| {
        json!({"__identifier": "Stuff", "__type": "Entities", "entityInstances": [
            {"__identifier": class, "__tags": tags, "px": [64, 16], "width": 16, "height": 16}]})
    };
    let value = json!({"__identifier": "Stuff", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16,
        "__cWid": 6, "__cHei": 3, "intGridCsv": (0..18).map(|it| i32::from(it == 10)).collect::<Value>()});
    let tagged = json!({"__identifier": "Stuff", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 2,
        "gridTiles": [{"px": [64, 16], "src": [0, 0], "t": 0}]});
    let projects = [entity(word, &[]), entity("Thing", &[word]), value, tagged].map(|layer| {
        let mut project = plain.clone();
        project["levels"][0]["layerInstances"][0] = layer;
        project["defs"] = json!({"layers": [{"uid": 1, "intGridValues": [{"identifier": word}]}],
            "tilesets": [{"uid": 2, "tileGridSize": 16, "enumTags": [{"enumValueId": word, "tileIds": [0]}]}]});
        project.to_string()
    });
    tiled.into_iter().chain(projects).collect()
}

#[test]
fn a_word_means_the_same_wherever_it_is_written() {
    for (word, role) in [
        ("Blocks", "solid"),
        ("jump_through", "one_way"),
        ("Climbable", "ladder"),
        ("Traps", "spikes"),
        ("Spikeball", "spikes"),
        ("GEMS", "coin"),
        ("Monster", "walker"),
        ("StartPlayer", "hero"),
        ("level-exit", "goal"),
    ] {
        for map in spellings(word) {
            let report = import(&desk(&[("a", map.as_bytes())]), "a").out;
            assert!(report.contains(&format!("  1 {role}\n")), "{report}\n{map}");
        }
    }
}

#[test]
fn it_says_what_it_took_each_thing_for_and_one_line_mends_a_guess() {
    let (desk, report) =
        on_a_floor(&classes(&[("Player", 0), ("Saw", 3), ("Lamp", 5), ("Exit", 7)]));
    let (used, scenery) = report.split_once("Left as scenery").unwrap();
    assert!(used.contains("Things:Saw 1 spikes") && scenery.contains("Things:Lamp 1"), "{report}");
    assert_eq!(hero(&desk, "90 right")["health"], 75);
    let mended = desk.read("game/game.json").replace(r#""Saw": "spikes""#, r#""Saw": "coin""#);
    desk.write("game/game.json", mended);
    let end = play(&desk, "game", "90 right");
    assert_eq!(
        (&end["players"][0]["health"], &end["variables"]["coins"]),
        (&json!(100), &json!(1))
    );
}

#[test]
fn a_property_that_does_not_fit_its_key_is_a_warning_of_import_too() {
    let body =
        tiles("Ground", &[FLOOR]) + &objects("Enemies", &object("", 4, &property("speed", "fast")));
    let desk = desk(&[("a", map(PLAIN, &body).as_bytes()), ("t.gif", GIF)]);
    assert!(import(&desk, "a --into game").err.contains(r#"property "speed" of a "walker""#));
}

#[test]
fn layers_whose_names_clash_or_look_like_comments_keep_their_roles() {
    let body = tiles("Things", &["2", ""]) + &tiles("_lava", &["...2", ""]);
    let (desk, _) = on_a_floor(&(body + &classes(&[("hero", 0), ("Gem", 5), ("goal", 9)])));
    let end = play(&desk, "game", "90 right");
    let found = [&end["outcome"], &end["variables"]["coins"], &end["players"][0]["health"]];
    assert_eq!(found, [&json!("won"), &json!(1), &json!(75)]);
}

#[test]
fn a_class_that_says_solid_or_harmful_counts_in_decoration_but_not_in_a_background() {
    let marks = ["", "<tile id='1' type='Solid'/>", "<tile id='2' type='Harmful'/>"];
    for (name, counts) in [("Decor", true), ("Background", false)] {
        let body = tiles("Level", &[FLOOR]) + &tiles(name, &["...2.3", ""]);
        let (_, report) = imported(&map(marks, &body));
        assert_eq!(
            [" 1 solid", " 1 spikes"].map(|it| report.contains(it)),
            [counts; 2],
            "{report}"
        );
    }
}
