//! LDtk projects.

use serde_json::{Value, json};

use crate::support::*;

/// A layer of 3×2 cells, with these fields as well.
pub(crate) fn instance(name: &str, kind: &str, fields: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2,
        "__gridSize": 2, "__tilesetDefUid": 7, "layerDefUid": 1});
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn level(name: &str, layers: Value) -> Value {
    json!({"identifier": name, "pxWid": 6, "pxHei": 4, "__bgColor": "#102030", "layerInstances": layers})
}

pub(crate) fn project(layers: Value) -> Value {
    json!({"jsonVersion": "1.5.3", "defaultGridSize": 2, "levels": [level("First", layers)], "defs": {
        "tilesets": [
            {"uid": 7, "relPath": "sheet.png", "pxWid": 4, "pxHei": 4, "tileGridSize": 2,
             "enumTags": [{"enumValueId": "Ladder", "tileIds": [3]}]},
            {"uid": 8, "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16}],
        "entities": [{"uid": 2, "width": 2, "height": 4, "pivotX": 0.5, "pivotY": 1},
            {"uid": 3, "tileRenderMode": "Repeat"}],
        "layers": [{"uid": 1, "intGridValues": [{"value": 3, "identifier": "water", "color": "#770000"},
            {"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "ladder"}, {"value": 4, "identifier": "coin"}]}]}})
}

fn open(project: &Value) -> Opened {
    folder(&project.to_string()).open()
}

#[test]
fn an_int_grid_is_solid_by_its_name_and_its_values_names() {
    let grid = |name| {
        project(json!([instance(name, "IntGrid", json!({"intGridCsv": [0, 4, 2, 1, 3, 9]}))]))
    };
    let opened = open(&grid("Collisions"));
    assert_eq!(opened.ground(), ["..H", "#.#"]);
    assert_eq!(opened.objects(), [("coin", [2, 0, 2, 2])]);
    assert_eq!((opened.pixel(2, 2), opened.map.counts().tiles), (Some([0x77, 0, 0, 255]), 0));
    assert_eq!(
        (opened.scene.layers[0].plain.len(), opened.scene.background),
        (3, Some([16, 32, 48, 255]))
    );
    assert_eq!(open(&grid("Other")).ground(), ["..H", "..."]);
    let given = rules(&[("Other:dirt", "one_way"), ("Other:9", "solid")], &[]);
    assert_eq!(folder(&grid("Other").to_string()).open_with(&given).ground(), ["..H", "=.#"]);
}

#[test]
fn tiles_stack_flip_and_leave_the_grid_and_the_first_layer_is_on_top() {
    let top = instance(
        "Walls",
        "AutoLayer",
        json!({"__pxTotalOffsetX": 1, "__opacity": 0.5, "autoLayerTiles": [
        {"px": [0, 0], "src": [0, 2]}, {"px": [0, 1], "src": [0, 0], "f": 1, "a": 0.5}]}),
    );
    let under = instance(
        "Art",
        "Tiles",
        json!({"gridTiles": [
        {"px": [0, 0], "src": [2, 0], "f": 2}, {"px": [4, 2], "src": [2, 2], "t": 3}]}),
    );
    let hidden = instance(
        "Ground",
        "Tiles",
        json!({"visible": false, "gridTiles": [{"px": [4, 0], "src": [0, 0]}]}),
    );
    let opened = open(&project(json!([hidden, top, under])));
    assert_eq!(opened.drawing(), ["gij...", "eba...", ".dc.mn", "....op"]);
    assert_eq!([opened.pixel(1, 0).unwrap()[3], opened.pixel(1, 1).unwrap()[3]], [128, 64]);
    assert_eq!((opened.ground(), opened.map.counts().tiles), (vec!["..#".into(), "..H".into()], 5));
}

#[test]
fn an_int_grid_with_rules_shows_its_tiles_and_collides_by_its_values() {
    let fields = json!({"intGridCsv": [0, 0, 0, 1, 0, 0], "autoLayerTiles": [{"px": [2, 2], "src": [0, 0]}]});
    let opened = open(&project(json!([instance("Walls", "IntGrid", fields)])));
    assert_eq!(opened.drawing()[2..], ["..ab..", "..cd.."]);
    assert_eq!(opened.ground(), ["...", "#.."]);
}

#[test]
fn entities_are_placed_by_their_pivots_and_keep_their_fields() {
    let entities = json!({"__pxTotalOffsetY": -1, "entityInstances": [
        {"__identifier": "Hero", "__pivot": [0.5, 1], "px": [3, 4], "width": 4, "height": 2,
         "__tile": {"tilesetUid": 8, "x": 0, "y": 0, "w": 16, "h": 16},
         "fieldInstances": [{"__identifier": "speed", "__value": 30}, {"__identifier": "unset", "__value": null}]},
        {"__identifier": "Coin", "defUid": 2, "px": [1, 5]},
        {"__identifier": "Fence", "defUid": 3, "__pivot": [0, 0], "px": [0, 1], "width": 5, "height": 2,
         "__tile": {"tilesetUid": 7, "srcRect": [2, 0, 2, 2]}}]});
    let opened = open(&project(json!([instance("Entities", "Entities", entities)])));
    assert_eq!(opened.objects(), [("hero", [1, 1, 4, 2]), ("coin", [0, 0, 2, 4])]);
    assert_eq!(json!(opened.scene.objects[0].properties.as_deref()), json!({"speed": 30}));
    assert_eq!(opened.drawing()[..2], ["efefe.", "ghghg."]);
    assert_eq!(opened.warnings().len(), 1);
}

#[test]
fn a_background_image_is_cropped_and_scaled() {
    let mut project = project(json!([]));
    project["levels"][0]["bgRelPath"] = json!("sheet.png");
    project["levels"][0]["__bgPos"] =
        json!({"topLeftPx": [1, 0], "scale": [2, 1], "cropRect": [2, 1, 2, 2]});
    assert_eq!(open(&project).drawing()[..3], [".gghh.", ".mmnn.", "......"]);
}

#[test]
fn levels_come_from_every_world_and_from_their_own_files() {
    let mut project = project(json!([]));
    let apart = json!({"identifier": "Start", "layerInstances": null, "externalRelPath": "map/Start.ldtkl"});
    project["levels"] = json!([]);
    project["worlds"] = json!([{"identifier": "A", "levels": [apart]},
        {"identifier": "B", "levels": [level("Start", json!([])), level("End", json!([]))]}]);
    let files = folder(&project.to_string());
    assert!(files.error().contains("\"map/Start.ldtkl\" can't be read"));
    let start = level(
        "Start",
        json!([instance("Walls", "IntGrid", json!({"intGridCsv": [1, 0, 0, 0, 0, 1]}))]),
    );
    let opened = files.with("map/Start.ldtkl", start.to_string()).open();
    let names: Vec<_> = opened.map.levels.iter().map(|level| &level.name).collect();
    assert_eq!(names, ["A/Start", "B/Start", "End"]);
    assert_eq!(opened.ground(), ["#..", "..#"]);
}

#[test]
fn values_from_before_0_8_count_from_0() {
    let mut old = project(json!([instance(
        "Level",
        "IntGrid",
        json!({"intGrid": [{"coordId": 1, "v": 0}, {"coordId": 5, "v": 1}]})
    )]));
    old["defs"]["layers"][0]["intGridValues"] =
        json!([{"identifier": "walls"}, {"identifier": "ladder"}]);
    assert_eq!(open(&old).ground(), [".#.", "..H"]);
}

#[test]
fn a_tiles_custom_data_gives_the_keys_that_have_the_prefix() {
    let tile = |id: i32| json!({"px": [2 * id, 0], "src": [2 * id, 0], "t": id});
    let mut project =
        project(json!([instance("Art", "Tiles", json!({"gridTiles": [tile(0), tile(1)]}))]));
    project["defs"]["tilesets"][0]["customData"] = json!([
        {"tileId": 0, "data": "solid = true\nbroodling.tile = one_way\nbroodling.drift.x: -30"},
        {"tileId": 1, "data": r#"{"broodling": {"liquid": true}, "grip": 2}"#}]);
    let opened = open(&project);
    assert_eq!(opened.ground(), ["=..", "..."]);
    assert_eq!(
        json!(opened.scene.keys.iter().map(|it| &it.written).collect::<Vec<_>>()),
        json!([{}, {"tile": "one_way", "drift": {"x": -30}}, {"liquid": true}])
    );
}
