//! What `import` takes for the ground.

use serde_json::{Value, json};

use super::play;
use super::samples::{
    FLOOR, PLAIN, classes, hero, imported, map, object, objects, on_a_floor, property, tiles,
};
use crate::maps::ldtk;

#[test]
fn a_background_and_unmarked_tiles_among_marked_ones_are_passed_through() {
    let collides = format!("<tile id='0'>{}</tile>", property("collides", "true"));
    let body = tiles("Back Ground", &["...1", ""]) + &tiles("Ground", &[".....2", FLOOR]);
    let (desk, _) =
        imported(&map([&collides, "", ""], &(body + &classes(&[("hero", 0), ("goal", 9)]))));
    assert_eq!(play(&desk, "game", "90 right")["outcome"], "won");
}

#[test]
fn the_likely_ground_is_no_backdrop_and_no_hazard() {
    let (low, high) = (|name| tiles(name, &[FLOOR]), |name| tiles(name, &["1111", "", ""]));
    let walls = objects("geo", r#"<object y="48" width="100" height="8"/>"#);
    for (body, ground) in [
        (tiles("a", &[FLOOR; 6]) + &low("b") + &high("c"), "b"),
        (low("BG trees") + &high("c"), "c"),
        (low("Lava") + &high("Rocks"), "Rocks"),
        (low("Background"), "Background"),
        (low("art") + &walls, "geo"),
        (low("a") + &tiles("Platforms", &["......11", "", ""]) + &classes(&[("Player", 0)]), "a"),
    ] {
        let (_, report) = imported(&map(PLAIN, &body));
        assert!(report.contains(&format!("\"{ground}\" isn't marked as solid")), "{report}");
    }
    assert!(!on_a_floor(&high("a")).1.contains("isn't marked"));
}

#[test]
fn where_the_sky_is_in_the_only_layer_the_hero_stands_on_the_rest() {
    let mut rows = ["222222222222"; 6];
    rows[5] = FLOOR;
    assert_eq!(hero(&imported(&map(PLAIN, &tiles("a", &rows))).0, "30 -")["y"], 66);
}

#[test]
fn tiles_over_collision_boxes_are_art_and_a_thin_platform_among_them_is_one_way() {
    let boxes = r#"<object y="80" width="192" height="16"/><object type="Platform" y="48" width="48" height="16"/>"#;
    let body = tiles("Terrain", &["111", "", FLOOR]) + &objects("Collisions", boxes);
    let (desk, _) = imported(&map(PLAIN, &(body + &classes(&[("Player", 1)]))));
    assert_eq!(hero(&desk, "5 -\n30 jump\n30 -")["y"], 34);
}

#[test]
fn a_shifted_slope_is_walked_up_and_a_shifted_ladder_is_climbed_from_either_edge() {
    let marks = ["", "<tile id='1' type='slope_up'/>", "<tile id='2' type='ladder'/>"];
    let rows = [".......131..", "........3", "...21...3", FLOOR];
    for offset in [8, 3] {
        let ground =
            tiles("Ground", &rows).replace("<layer", &format!("<layer offsetx='{offset}'"));
        for (x, inputs, y) in [(24, "26 right", 50), (126, "90 up", 18), (146, "90 up", 18)] {
            let start = objects("", &format!("<object type='hero' x='{}' y='80'/>", x + offset));
            let (desk, _) = imported(&map(marks, &(ground.clone() + &start)));
            assert_eq!(hero(&desk, inputs)["y"], y, "from {x}, shifted by {offset}");
        }
    }
}

#[test]
fn a_value_called_a_slope_rises_to_the_ground_and_a_material_beside_the_walls_is_scenery() {
    let mut project: Value = ldtk(&[("A", &[])]).parse().unwrap();
    let layers = &mut project["levels"][0]["layerInstances"];
    layers[1]["layerDefUid"] = json!(1);
    layers[0] = layers[1].clone();
    layers[0]["__identifier"] = json!("Extras");
    layers[0]["intGridCsv"] = (0..18).map(|cell| if cell == 0 { 4 } else { 0 }).collect();
    layers[1]["intGridCsv"] = json!([0, 0, 0, 0, 0, 0, 0, 2, 1, 3, 0, 0, 1, 1, 1, 1, 1, 1]);
    let values =
        ["dirt", "SlopeLeft", "SlopeRight", "Wood"].map(|name| json!({"identifier": name}));
    project["defs"] = json!({"layers": [{"uid": 1, "intGridValues": values}]});
    let (_, report) = imported(&project.to_string());
    for row in ["SlopeLeft 1 slope_up", "SlopeRight 1 slope_down", "scenery\n Extras:Wood 1\n"] {
        assert!(report.contains(row), "{report}");
    }
}

#[test]
fn a_full_layer_beside_other_ground_is_a_backdrop_and_an_intgrids_foreground_is_ground() {
    let (desk, _) = on_a_floor(&tiles("Ground light", &[FLOOR; 6]));
    assert_eq!(hero(&desk, "30 -")["y"], 66);
    let mut project: Value = ldtk(&[("A", &[])]).parse().unwrap();
    let layer = &mut project["levels"][0]["layerInstances"][1];
    (layer["__identifier"], layer["layerDefUid"]) = (json!("Layout"), json!(1));
    project["defs"] =
        json!({"layers": [{"uid": 1, "intGridValues": [{"identifier": "Foreground"}]}]});
    let (_, report) = imported(&project.to_string());
    assert!(report.contains("Layout:Foreground 6 solid"), "{report}");
}

#[test]
fn a_backdrop_painted_with_tiles_that_collide_is_scenery() {
    let collides = format!("<tile id='0'>{}</tile>", property("collides", "true"));
    let body = tiles("a", &[FLOOR, FLOOR, FLOOR, FLOOR, FLOOR, ""]) + &tiles("b", &[FLOOR]);
    assert_eq!(hero(&imported(&map([&collides, "", ""], &body)).0, "30 -")["y"], 66);
}

#[test]
fn boxes_of_stone_are_solid_where_the_ground_is_boxes_too() {
    let stones = objects("Stones", &object("", 4, ""));
    let ground = objects("Ground", r#"<object y="80" width="192" height="16"/>"#);
    assert_eq!(hero(&imported(&map(PLAIN, &(ground + &stones))).0, "60 right")["x"], 52);
    assert!(!on_a_floor(&stones).1.contains("Stones 1 solid"));
}

#[test]
fn a_value_is_solid_where_its_rules_draw_tiles_that_are_tagged_so() {
    let mut project: Value = ldtk(&[("A", &[])]).parse().unwrap();
    let layers = &mut project["levels"][0]["layerInstances"];
    layers[0] = json!({"__identifier": "Art", "__type": "AutoLayer", "__gridSize": 16,
        "__tilesetDefUid": 2, "autoLayerTiles": [{"px": [64, 16], "src": [0, 0], "t": 0}]});
    (layers[1]["__identifier"], layers[1]["layerDefUid"]) = (json!("Grid"), json!(1));
    layers[1]["intGridCsv"] = json!([0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 2, 0, 1, 1, 1, 1, 1, 1]);
    let values = ["Brick", "Barrel", "Twig"].map(|name| json!({"identifier": name}));
    project["defs"] = json!({"layers": [{"uid": 1, "intGridValues": values}], "tilesets": [
        {"uid": 2, "tileGridSize": 16, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]}]});
    let (_, report) = imported(&project.to_string());
    assert!(report.contains("Barrel 1 solid") && report.contains("Twig 1\n"), "{report}");
}

#[test]
fn among_bare_shapes_that_are_the_likely_ground_a_named_one_is_not() {
    let floor = |x| format!(r#"<object x="{x}" y="80" width="96" height="16"/>"#);
    let shapes = floor(0) + &floor(96) + &object("name='Gizmo'", 4, "");
    let (desk, _) = imported(&map(PLAIN, &objects("Stuff", &shapes)));
    assert!(hero(&desk, "60 right")["x"].as_f64().unwrap() > 80.0);
}
