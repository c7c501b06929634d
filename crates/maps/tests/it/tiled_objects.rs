//! Tiled's objects, templates and properties.

use broodling_maps::{Appearance, Fit};
use serde_json::json;

use crate::support::*;
use crate::tiled_art::tmj;

fn with_objects(list: &str) -> Folder {
    folder(&tmx([3, 3], r#"<tile id="3" type="coin"/>"#, &objects("things", list)))
}

#[test]
fn a_tile_object_stands_on_its_position_and_keeps_its_size() {
    let opened = with_objects(
        r#"<object gid="1" x="1" y="4" width="4" height="2"/><object gid="2" x="0" y="6"/>"#,
    )
    .open();
    assert_eq!(opened.drawing(), ["......", "......", ".aabb.", ".ccdd.", "ef....", "gh...."]);
}

#[test]
fn a_tileset_can_align_its_objects_otherwise() {
    let map = tmx([2, 2], "", &objects("", r#"<object gid="1" x="3" y="1"/>"#));
    let aligned = |name: &str| {
        folder(&map.replace("firstgid", &format!("objectalignment='{name}' firstgid"))).open()
    };
    assert_eq!(aligned("center").drawing(), ["..ab", "..cd", "....", "...."]);
    assert_eq!(aligned("topright").drawing(), ["....", ".ab.", ".cd.", "...."]);
}

#[test]
fn an_object_turns_clockwise_about_its_position() {
    let turned = |gid: u32, degrees: i32| {
        with_objects(&format!(
            r#"<object gid="{gid}" x="2" y="2" width="4" height="2" rotation="{degrees}"/>"#
        ))
        .open()
    };
    assert_eq!(
        turned(1, 90).drawing(),
        ["......", "......", "..ca..", "..ca..", "..db..", "..db.."]
    );
    assert_eq!(turned(1, -270).drawing(), turned(1, 90).drawing());
    assert_eq!(turned(0x8000_0001, 90).drawing()[2], "..db..");
    assert_eq!(turned(1, 180).drawing()[2..4], ["cc....", "aa...."]);
    let diamond =
        with_objects(r#"<object gid="1" x="0" y="50" width="40" height="40" rotation="45"/>"#)
            .open();
    let letter = |x, y| diamond.pixel(x, y).map(|pixel| char::from(pixel[0]));
    let seen = [letter(28, 36), letter(42, 50), letter(14, 50), letter(28, 64), letter(4, 26)];
    assert_eq!(seen, [Some('a'), Some('b'), Some('c'), Some('d'), None]);
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_the_layer_says_by_index() {
    let list = r#"<object gid="1" x="0" y="3"/><object gid="2" x="0" y="2"/><object gid="3" x="0" y="3" visible="0"/>"#;
    let map = tmx([1, 2], "", &objects("", list));
    assert_eq!(folder(&map).open().drawing(), ["ef", "ab", "cd", ".."]);
    let by_index = map.replace("<objectgroup ", "<objectgroup draworder='index' ");
    assert_eq!(folder(&by_index).open().drawing(), ["ef", "gh", "cd", ".."]);
}

#[test]
fn a_class_is_the_objects_own_else_its_templates_else_its_tiles() {
    let files = with_objects(
        r#"<object class="hero" x="1" y="1"><point/></object><object type="Goal" x="2" y="2" width="1" height="3"/>
        <object gid="4" x="0" y="3"/><object template="t/a.tx" x="2" y="4" width="4"/>
        <object template="t/a.tx" type="spikes" x="0" y="5"/><object name="goal" x="0" y="6"/><object y="7"/>"#,
    )
    .with("t/a.tx", r#"<template><tileset firstgid="7" source="s.tsx"/><object type="enemy" gid="8" width="2" height="1"/></template>"#)
    .with("t/s.tsx", r#"<tileset tilewidth="2" tileheight="2"><image source="../sheet.png"/><tile id="1" type="coin"/></tileset>"#);
    let opened = files.open();
    let expected = [
        ("hero", [1, 1, 0, 0]),
        ("goal", [2, 2, 1, 3]),
        ("coin", [0, 1, 2, 2]),
        ("enemy", [2, 3, 4, 1]),
        ("spikes", [0, 4, 2, 1]),
        ("goal", [0, 6, 0, 0]),
    ];
    assert_eq!(opened.objects(), expected);
    let fits: Vec<_> = opened.scene.objects.iter().map(|thing| thing.fit).collect();
    assert_eq!(fits[..3], [Fit::Standing, Fit::Marker, Fit::Exact]);
    let Appearance::Picture(picture) = opened.scene.objects[3].look else { panic!("no picture") };
    assert_eq!(opened.frames(picture)[0].0, "ef/gh");
    let classes = json!({"": 2, "Goal": 1, "coin": 1, "enemy": 1, "hero": 1, "spikes": 1});
    assert_eq!(json!(opened.map.counts().objects_by_class), classes);
}

#[test]
fn properties_come_from_the_tile_then_the_template_then_the_object() {
    let tiles = r#"<tileset tilewidth="2" tileheight="2"><image source="sheet.png"/><tile id="0"><properties>
        <property name="a" value="tile"/><property name="b" value="tile"/></properties></tile></tileset>"#;
    let template = r#"{"tileset":{"firstgid":1,"source":"s.tsx"},"object":{"gid":1,"type":"coin","properties":[
        {"name":"b","type":"string","value":"template"},{"name":"c","type":"int","value":1}]}}"#;
    let xml = with_objects(
        r#"<object template="a.tj"><properties><property name="c" type="float" value="2.5"/>
        <property name="d" type="bool" value="true"/><property name="e">two
lines</property><property name="f" type="list"><item type="int" value="1"/></property>
        <property name="g" type="class"><properties><property name="h" type="int" value="3"/></properties></property>
        </properties></object>"#,
    );
    let json = folder(&tmj(
        r#"{"type":"objectgroup","objects":[{"template":"a.tj","type":"","properties":[{"name":"c","value":2.5},
        {"name":"d","value":true},{"name":"e","value":"two\nlines"},
        {"name":"f","type":"list","value":[{"type":"int","value":1}]},{"name":"g","type":"class","value":{"h":3}}]}]}"#,
    ));
    for files in [xml, json] {
        let opened = files.with("a.tj", template).with("s.tsx", tiles).open();
        let expected = json!({"a": "tile", "b": "template", "c": 2.5, "d": true, "e": "two\nlines", "f": [1], "g": {"h": 3}});
        assert_eq!(json!(opened.scene.objects[0].properties.as_deref()), expected);
    }
}

#[test]
fn thousands_of_unknown_objects_give_one_warning_for_each_class() {
    let list = r#"<object type="Lamp" x="1"/><object type="Bird"><polygon points="0,0 1,1 0,1"/></object>"#;
    let opened = with_objects(&list.repeat(2000)).open();
    assert_eq!(opened.map.counts().objects, 4000);
    let [lamp, bird] = &opened.warnings()[..] else { panic!("{:?}", opened.warnings()) };
    assert!(lamp.contains("\"Lamp\"") && bird.contains("\"Bird\""));
}

#[test]
fn layers_over_the_hero_are_in_front_unless_it_is_a_marker_under_everything() {
    let (art, hero) = (layer("", "1"), objects("", r#"<object type="hero"/>"#));
    let first_in_front = |body: String| {
        let scene = folder(&tmx([1, 1], "", &body)).open().scene;
        scene.first_in_front(scene.objects.first())
    };
    assert_eq!(first_in_front(format!("{art}{hero}{art}")), 2);
    assert_eq!(first_in_front(format!("{hero}{art}{art}")), 3);
}
