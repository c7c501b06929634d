//! A map that can't be read says where and why.

use serde_json::json;

use crate::ldtk::{instance, project};
use crate::support::*;
use crate::tiled_art::{packed, tmj};

#[track_caller]
fn assert_error(files: &Folder, parts: &[&str]) {
    let error = files.error();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

fn cut(text: &str, before: &str) -> Folder {
    folder(&text[..text.rfind(before).unwrap()])
}

#[test]
fn a_cut_file_names_the_layer_that_it_ends_in() {
    let xml = tmx([2, 1], "", &(layer("Sky", "1,1") + &layer("Cave", "2,3")));
    for place in [",3", "ing=", "/data"] {
        assert_error(&cut(&xml, place), &["map:3:", "layer \"Cave\"", "cut short"]);
    }
    let json =
        tmj(r#"{"name":"Sky","type":"group"},{"data":[1,2,3,4],"name":"Cave","type":"tilelayer"}"#);
    assert_error(&cut(&json, ",3,"), &["map:1:", "layer number 2", "cut short"]);
    assert_error(&cut(&json, "tilelayer"), &["layer \"Cave\"", "cut short"]);
    let ldtk =
        project(json!([instance("Cave", "IntGrid", json!({"intGridCsv": [7, 7]}))])).to_string();
    assert_error(&cut(&ldtk, ",7]"), &["layer \"Cave\"", "cut short"]);
}

#[test]
fn a_wrong_length_names_the_layer_and_both_lengths() {
    let parts = ["map", "layer \"Cave\"", "has 5 cells", "3×2 needs 6"];
    assert_error(&folder(&tmx([3, 2], "", &layer("Cave", "1,1,1,1,1"))), &parts);
    assert_error(&folder(&tmx([3, 2], "", &compressed(&[1; 5], "zlib"))), &parts);
    let ldtk =
        project(json!([instance("Cave", "IntGrid", json!({"intGridCsv": [1, 1, 1, 1, 1]}))]));
    assert_error(&folder(&ldtk.to_string()), &parts);
}

fn compressed(ids: &[u32], compression: &str) -> String {
    let data = packed(ids, compression);
    format!(
        r#"<layer name="Cave"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
    )
}

#[test]
fn a_tile_outside_every_tileset_names_its_place() {
    assert_error(
        &folder(&tmx([2, 1], "", &layer("Cave", "4,5"))),
        &["map:3:", "layer \"Cave\"", "column 1, row 0", "id 5"],
    );
    assert_error(
        &folder(&tmx([2, 1], "", &objects("Cave", "<object gid='9'/>"))),
        &["layer \"Cave\"", "id 9"],
    );
    let ldtk = project(json!([instance(
        "Cave",
        "Tiles",
        json!({"gridTiles": [{"px": [0, 0], "src": [4, 0]}]})
    )]));
    assert_error(&folder(&ldtk.to_string()), &["map", "layer \"Cave\"", "outside its tileset"]);
}

#[test]
fn a_cycle_of_templates_is_spelt_out() {
    let files = folder(&tmx([1, 1], "", &objects("Cave", "<object template='a.tx'/>")))
        .with("a.tx", "<template><object template='b.tx'/></template>")
        .with("b.tx", "<template><object template='./a.tx'/></template>");
    assert_error(&files, &["b.tx:1:", "for map, layer \"Cave\"", r#""a.tx" → "b.tx" → "a.tx""#]);
}

#[test]
fn data_that_unpacks_past_the_limit_is_refused() {
    // A zstd frame of 600 blocks, each 128 KB of one repeated byte.
    let frame = [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x38][..], &[2, 0, 0x10, 0].repeat(600)].concat();
    let data = base64::Engine::encode(&base64::engine::general_purpose::STANDARD, frame);
    let bomb = format!(
        r#"<layer name="Cave"><data encoding="base64" compression="zstd">{data}</data></layer>"#
    );
    assert_error(&folder(&tmx([2, 2], "", &bomb)), &["map:3:", "layer \"Cave\"", "limit of 64 MB"]);
    assert_error(
        &folder(&tmx([5000, 5000], "", &compressed(&[0], "gzip"))),
        &["layer \"Cave\"", "limit of 64 MB"],
    );
}

#[test]
fn other_limits_are_refused() {
    assert_error(&folder(&tmx([5000, 5000], "", "")), &["16 million"]);
    assert_error(&folder(&tmx([3_000_000, 1], "", "")), &["4 million"]);
    assert_error(&folder(&tmx([1, 1], "", &"<group>".repeat(100_000))), &["nesting"]);
    let groups = r#"{"type":"group","layers":["#.repeat(100) + &"]}".repeat(100);
    assert_error(&folder(&tmj(&groups)), &["nesting"]);
    assert_error(
        &folder(&format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx([1, 1], "", ""))),
        &["entities"],
    );
}

#[test]
fn a_large_template_that_is_used_again_and_again_is_refused() {
    let template = format!("<template><object name='{}'/></template>", "a".repeat(1 << 20));
    let files = folder(&tmx([1, 1], "", &objects("Cave", &"<object template='t'/>".repeat(9000))));
    assert_error(&files.with("t", template), &["layer \"Cave\"", "limit of 256 MB"]);
}

#[test]
fn maps_of_other_shapes_are_refused_by_name() {
    for (orientation, word) in
        [("isometric", "isometric"), ("staggered", "isometric"), ("hexagonal", "hexagonal")]
    {
        assert_error(&folder(&tmx([1, 1], "", "").replace("orthogonal", orientation)), &[word]);
    }
}

#[test]
fn a_missing_or_wrong_file_is_named() {
    let files = folder(&tmx([1, 1], "", r#"<tileset firstgid="5" source="rocks.tsx"/>"#));
    assert_error(&files, &["map:3:1", "tileset \"rocks.tsx\"", "does not exist"]);
    assert_error(&files.with("rocks.tsx", "<html/>"), &["rocks.tsx:1:1", "not a Tiled tileset"]);
    assert_error(&folder("<tileset/>"), &["a Tiled tileset, where a map is needed"]);
    assert_error(&folder(r#"{"levels": []}"#), &["no Tiled map or LDtk project"]);
}
