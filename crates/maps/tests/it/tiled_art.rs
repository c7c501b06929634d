//! Tiled's tile and image layers are drawn as the editor draws them.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::*;

pub(crate) fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

pub(crate) fn tmj(layers: &str) -> String {
    format!(
        r#"{{"width":2,"height":2,"tilewidth":2,"tileheight":2,"layers":[{layers}],"tilesets":[
{{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"sheet.png","imagewidth":4,"imageheight":4}}]}}"#
    )
}

#[test]
fn every_encoding_gives_the_same_picture() {
    let xml = |data: &str| tmx([2, 2], "", &format!("<layer>{data}</layer>"));
    let mut maps = vec![
        xml("<data encoding='csv'>\n4,0,\n2,1\n</data>"),
        xml("<data><tile gid='4'/><tile/><tile gid='2'/><tile gid='1'/></data>"),
        tmj(r#"{"type":"tilelayer","width":2,"height":2,"data":[4,0,2,1]}"#),
    ];
    for name in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&[4, 0, 2, 1], name);
        maps.push(xml(&format!("<data encoding='base64' compression='{name}'>\n {data}\n</data>")));
        maps.push(tmj(&format!(
            r#"{{"type":"tilelayer","encoding":"base64","compression":"{name}","data":"{data}"}}"#
        )));
    }
    for map in maps {
        let opened = folder(&map).open();
        assert_eq!(opened.drawing(), ["mn..", "op..", "efab", "ghcd"], "{map}");
        assert_eq!(opened.map.counts().tiles, 3);
    }
}

#[test]
fn an_infinite_map_starts_at_its_negative_chunks() {
    let chunks = r#"<layer name="ground"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">0,1</chunk>
        <chunk x="0" y="0" width="2" height="1">0,2</chunk></data></layer>"#;
    let body = format!("{chunks}{}", objects("", r#"<object type="hero" x="1" y="0"/>"#));
    let xml = folder(&tmx([9, 9], "", &body).replace("<map ", "<map infinite='1' ")).open();
    assert_eq!(xml.drawing(), ["ab....", "cd....", "....ef", "....gh"]);
    assert_eq!(xml.ground(), ["#..", "..#"]);
    assert_eq!(xml.objects(), [("hero", [3, 2, 0, 0])]);
    let json =
        tmj(r#"{"type":"tilelayer","chunks":[{"x":-2,"y":-1,"width":2,"height":1,"data":[0,1]},
        {"x":0,"y":0,"width":2,"height":1,"data":[0,2]}]}"#);
    assert_eq!(
        folder(&json.replacen('{', r#"{"infinite":true,"#, 1)).open().drawing(),
        xml.drawing()
    );
}

#[test]
fn external_tilesets_find_their_images_from_their_own_folder() {
    let map = tmx(
        [3, 1],
        "",
        &format!(
            r#"<tileset firstgid="9" source="sets/b.tsj"/><tileset firstgid="5" source="sets/a.tsx"/>{}"#,
            layer("", "1,5,9")
        ),
    );
    let files = folder(&map)
        .with(
            "sets/a.tsx",
            r#"<tileset tilewidth="2" tileheight="2"><image source="../art/x.png"/></tileset>"#,
        )
        .with("sets/b.tsj", r#"{"tilewidth":2,"tileheight":2,"image":"y.png"}"#)
        .with("art/x.png", png(&["xx", "xx"]))
        .with("sets/y.png", png(&["yy", "yy"]));
    let opened = files.open();
    assert_eq!(opened.drawing(), ["abxxyy", "cdxxyy"]);
    assert_eq!(
        opened.map.files(),
        ["map", "sets/b.tsj", "sets/a.tsx", "sheet.png", "sets/y.png", "art/x.png"]
    );
}

#[test]
fn paths_from_another_machine_are_found() {
    for (written, warnings) in
        [(r"ART\Tiles.PNG", 0), (r"C:\Users\Bo\art\tiles.png", 1), ("../../gone/art/tiles.png", 1)]
    {
        let map = tmx([1, 1], "", &layer("", "1")).replace("sheet.png", written);
        let opened = folder(&map).with("art/tiles.png", png(&["xy", "zw"])).open();
        assert_eq!(opened.drawing(), ["xy", "zw"], "{written}");
        assert_eq!(opened.warnings().len(), warnings);
    }
}

fn with_collection(size: [u32; 2], settings: &str, tiles: &str, csv: &str) -> Folder {
    let tileset = format!(r#"<tileset firstgid="10" {settings}>{tiles}</tileset>"#);
    folder(&tmx(size, "", &(tileset + &layer("ground", csv))))
        .with("tall.png", png(&["st", "uv", "wx", "yz"]))
}

#[test]
fn a_collection_has_gaps_parts_of_images_and_tiles_larger_than_the_grid() {
    let tiles = r#"<tile id="0" x="2" y="2" width="2" height="2"><image source="sheet.png"/></tile>
        <tile id="7"><image source="tall.png"/></tile>"#;
    let opened = with_collection([2, 2], "", tiles, "0,0,10,17").open();
    assert_eq!(opened.drawing(), ["..st", "..uv", "mnwx", "opyz"]);
    assert_eq!(opened.ground(), [".#", "##"]);
    assert!(with_collection([1, 1], "", tiles, "13").error().contains("tile id 13"));
}

#[test]
fn a_tileset_shifts_and_sizes_its_tiles() {
    let tall = r#"<tile id="0"><image source="tall.png"/></tile>"#;
    let shifted =
        with_collection([2, 2], "", &format!(r#"<tileoffset x="1" y="2"/>{tall}"#), "10,0,0,0");
    assert_eq!(shifted.open().drawing(), [".st.", ".uv.", ".wx.", ".yz."]);
    let squeezed = with_collection([1, 1], r#"tilerendersize="grid""#, tall, "10");
    assert_eq!(squeezed.open().drawing(), ["st", "wx"]);
    let turned = with_collection([2, 2], "", tall, &format!("0,0,{},0", 10 | 0xA000_0000_u32));
    assert_eq!(turned.open().drawing(), ["....", "....", "ywus", "zxvt"]);
}

#[test]
fn the_render_order_says_which_of_two_large_tiles_is_on_top() {
    let files =
        with_collection([1, 2], "", r#"<tile id="0"><image source="tall.png"/></tile>"#, "1,10");
    assert_eq!(files.open().drawing(), ["st", "uv", "wx", "yz"]);
    let map =
        String::from_utf8_lossy(&files.0["map"]).replace("<map ", "<map renderorder='right-up' ");
    assert_eq!(files.with("map", map).open().drawing(), ["ab", "cd", "wx", "yz"]);
}

#[test]
fn margins_and_spacing_are_skipped() {
    let map = tmx([2, 1], "", &layer("", "4,2"))
        .replace("firstgid", r#"margin="1" spacing="1" firstgid"#);
    let sheet = png(&["######", "#ab#ef", "#cd#gh", "######", "#ij#mn", "#kl#op"]);
    let files = folder(&map.replace(r#" width="4" height="4""#, "")).with("sheet.png", sheet);
    assert_eq!(files.open().drawing(), ["mnef", "opgh"]);
}

#[test]
fn all_eight_flips_are_drawn() {
    let ids: Vec<_> = (0..8_u32).map(|flips| (flips << 29 | 1).to_string()).collect();
    let opened = folder(&tmx([8, 1], "", &layer("", &ids.join(",")))).open();
    assert_eq!(opened.drawing(), ["abaccdbdbacadcdb", "cdbdabacdcdbbaca"]);
}

#[test]
fn an_animated_tile_has_its_frames_and_their_times() {
    let tiles = r#"<tile id="0"><animation><frame tileid="3" duration="100"/><frame tileid="1" duration="250"/></animation></tile>"#;
    let opened = folder(&tmx([1, 1], tiles, &layer("", "1"))).open();
    let (picture, _) = opened.scene.layers[0].pieces[0];
    assert_eq!(opened.frames(picture), [("mn/op".to_owned(), 100), ("ef/gh".to_owned(), 250)]);
}

#[test]
fn groups_pass_down_offset_opacity_tint_parallax_and_visibility() {
    let (shown, hidden) = (layer("", "1,0"), layer("ground", "2,2"));
    let body = format!(
        r##"<group offsetx="1" opacity="0.5" parallaxx="0.5" tintcolor="#ff80ff">
        <group offsetx="1" opacity="0.5" parallaxx="0.5">{shown}</group></group>
        <group visible="0">{hidden}</group>"##
    );
    let opened = folder(&tmx([2, 1], "", &body)).open();
    assert_eq!(opened.drawing(), ["..ab", "..cd"]);
    assert_eq!(opened.pixel(2, 0), Some([b'a', 100, 100, 64]));
    assert_eq!(opened.scene.layers[0].parallax.x, 0.25);
    assert_eq!((opened.ground(), opened.map.counts().tiles), (vec!["##".to_owned()], 3));
}

#[test]
fn an_image_layer_has_a_place_a_parallax_and_a_transparent_colour() {
    let body = r#"<imagelayer offsetx="1" offsety="-2" parallaxy="0" repeatx="1">
        <image source="sheet.png" trans="6dc864"/></imagelayer><imagelayer name="no image"/>"#;
    let opened =
        folder(&tmx([3, 1], "", body).replace("<map ", "<map parallaxoriginx='7' ")).open();
    assert_eq!(opened.drawing(), [".ij.n.", ".klop."]);
    let art = &opened.scene.layers[0];
    assert_eq!(
        (art.parallax.y, art.repeat, opened.scene.parallax_origin.unwrap().x),
        (0.0, [true, false], 7.0)
    );
}

#[test]
fn a_missing_image_is_one_warning_and_plain_tiles_stand_in() {
    let map = tmx([2, 1], "", &(layer("sky", "1,2") + &layer("ground", "0,3")));
    for files in
        [folder(&map.replace("sheet.png", "gone.png")), folder(&map).with("sheet.png", "text")]
    {
        let opened = files.open();
        let [warning] = &opened.warnings()[..] else { panic!("{:?}", opened.warnings()) };
        assert!(warning.contains(".png"), "{warning}");
        let plain: Vec<_> = opened
            .scene
            .layers
            .iter()
            .flat_map(|it| &it.plain)
            .map(|it| numbers(it.area))
            .collect();
        assert_eq!(plain, [[2, 0, 2, 2]]);
        assert_eq!(opened.map.files(), ["map"]);
    }
}

#[test]
fn maps_from_before_tiled_1_are_read() {
    let json = r#"{"version":1,"width":3,"height":1,"tilewidth":2,"tileheight":2,"properties":{},
      "tilesets":[{"firstgid":1,"image":"sheet.png","imagewidth":4,"imageheight":4,"tilewidth":2,"tileheight":2,
        "tiles":{"1":{"type":"ladder"}},"tileproperties":{"0":{"collides":"true"},"1":{"note":"x"}}}],
      "layers":[{"type":"tilelayer","name":"a","data":[1,2,-2147483645],"properties":null}]}"#;
    let opened = folder(json).open();
    assert_eq!((&*opened.ground()[0], &*opened.drawing()[0]), ("#H.", "abefji"));
    let doctype =
        "\n<?xml version=\"1.0\"?><!DOCTYPE map SYSTEM \"http://mapeditor.org/dtd/1.0/map.dtd\">";
    assert_eq!(
        folder(&(doctype.to_owned() + &tmx([1, 1], "", &layer("", "2")))).open().drawing(),
        ["ef", "gh"]
    );
}

#[test]
fn a_sheet_that_has_grown_is_counted_as_the_maps_ids_show() {
    let drawn = |ids: &str| {
        let map = tmx([2, 1], "", &layer("Art", ids));
        folder(&map.replace(r#"width="4" height="4""#, r#"width="2" height="2""#)).open().drawing()
    };
    assert_eq!(drawn("2,1"), ["ijab", "klcd"]);
    assert_eq!(drawn("2,4"), ["efmn", "ghop"]);
}
