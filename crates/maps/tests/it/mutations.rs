//! No damage to a file makes a reader panic.

use broodling_maps::Painter;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::ldtk::{instance, project};
use crate::support::*;
use crate::tiled_art::{packed, tmj};

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "3",
    "0.5",
    "90",
    "255",
    "65535",
    "3999999",
    "-3999999",
    "2147483647",
    "4294967295",
    "1e300",
    "99999999999",
];
const SCRAPS: [&str; 12] = ["", "\"", "<", ">", "/", "{", "]", ",", "null", "é", "\n", "\"\""];

fn samples() -> Vec<Folder> {
    let tiles = r#"<tileoffset x="1" y="1"/><tile id="0" type="slope_up"><objectgroup><object x="0" y="0">
        <polygon points="0,2 2,0 2,2"/></object></objectgroup><animation><frame tileid="1" duration="9"/></animation></tile>"#;
    let body = format!(
        r#"<tileset firstgid="5" source="set"/><group offsetx="1" opacity="1" parallaxx="1">{}
        <layer name="coins"><data encoding="base64" compression="zstd"><chunk x="-2" y="0" width="2" height="1">{}</chunk></data></layer>
        </group><imagelayer offsety="1">{SHEET}</imagelayer>{}"#,
        layer("ground", "1,2,6,3221225473"),
        packed(&[1, 6], "zstd"),
        objects(
            "walls",
            r#"<object gid="2" x="1" y="2" width="3" height="2" rotation="30"/><object template="t" x="1" y="1"/>
            <object type="slope_down" x="0" y="0" width="4" height="2"/><object x="1" y="1" width="2" height="2"/>
            <object type="solid" x="1" y="1"><polyline points="0,0 3,1"/></object>"#
        ),
    );
    let xml = tmx([2, 2], tiles, &body);
    let json = tmj(&format!(
        r#"{{"type":"group","offsetx":1,"layers":[{{"type":"tilelayer","name":"ground","width":2,"height":2,"data":[1,2,0,4]}},
        {{"type":"tilelayer","encoding":"base64","compression":"zlib","data":"{}"}}]}},{{"type":"objectgroup","objects":[
        {{"gid":1,"type":"hero","x":1,"y":2,"properties":[{{"name":"a","value":1}}]}},{{"polygon":[{{"x":1,"y":2}}]}}]}}"#,
        packed(&[1, 0, 0, 2], "zlib")
    ));
    let tile = json!({"tilesetUid": 7, "x": 0, "y": 0, "w": 2, "h": 2});
    let ldtk = project(json!([
        instance(
            "Walls",
            "IntGrid",
            json!({"__pxTotalOffsetX": 0, "intGridCsv": [0, 1, 2, 3, 4, 1], "autoLayerTiles": [{"px": [2, 2], "src": [0, 2], "f": 1, "a": 1}]})
        ),
        instance(
            "Things",
            "Entities",
            json!({"entityInstances": [{"__identifier": "Ladder", "defUid": 3, "px": [1, 1], "width": 4, "height": 2, "__tile": tile}]})
        ),
    ]));
    let with_parts = |map: &str| {
        folder(map)
            .with("set", r#"<tileset tilewidth="2" tileheight="2" margin="0" spacing="0" columns="2" tilecount="4"><image source="sheet.png"/><tile id="1" x="0" width="2" height="4"><image source="sheet.png"/></tile></tileset>"#)
            .with("t", r#"{"tileset":{"firstgid":1,"source":"set"},"object":{"gid":2,"type":"hero","width":2,"height":3}}"#)
    };
    let infinite = xml.replace("<map ", "<map infinite='1' ");
    [xml, infinite, json, ldtk.to_string()].iter().map(|map| with_parts(map)).collect()
}

/// Whether the map was read and laid out.
fn survives(files: &Folder) -> bool {
    let Ok(map) = files.try_map() else { return false };
    let (level, rules) = (&map.levels[0], rules(&[], &[]));
    let _ = (map.counts(), map.survey(level, &rules));
    let Ok(scene) = map.scene(level, &rules, &mut Painter::default()) else { return false };
    assert_eq!(scene.ground.cells.len() as i32, scene.ground.columns * scene.ground.rows);
    for thing in &scene.objects {
        assert!(scene.ground.lifted(thing.area).y <= thing.area.y);
    }
    if scene.ground.cells.len() < 1000 {
        let _ = scene.leftmost_floor(level.tile_size()[1]);
    }
    true
}

#[test]
fn the_samples_are_whole() {
    assert!(samples().iter().all(survives));
}

fn damaged(files: &Folder, name: &str, damage: impl FnOnce(&mut Vec<u8>)) -> Folder {
    let mut files = files.clone();
    damage(files.0.get_mut(name).unwrap());
    files
}

#[test]
fn every_cut_is_an_error() {
    for files in samples() {
        for length in (0..files.0["map"].len()).step_by(3) {
            assert!(!survives(&damaged(&files, "map", |bytes| bytes.truncate(length))));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn odd_numbers_cause_no_panic(
        sample in 0..4_usize,
        name in select(&["map", "map", "map", "set", "t"][..]),
        changes in prop::collection::vec((any::<Index>(), select(&NUMBERS[..])), 1..3),
    ) {
        thread_local!(static SAMPLES: Vec<Folder> = samples());
        survives(&SAMPLES.with(|samples| damaged(&samples[sample], name, |bytes| {
            for (place, number) in changes {
                let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
                let at = *place.get(&digits);
                bytes.splice(at..=at, number.bytes());
            }
        })));
    }

    #[test]
    fn scrambled_bytes_cause_no_panic(
        sample in 0..4_usize,
        name in select(&["map", "map", "set", "t", "sheet.png"][..]),
        changes in prop::collection::vec((any::<Index>(), 0..6_usize, select(&SCRAPS[..])), 1..4),
    ) {
        thread_local!(static SAMPLES: Vec<Folder> = samples());
        survives(&SAMPLES.with(|samples| damaged(&samples[sample], name, |bytes| {
            for (place, length, scrap) in changes {
                let at = place.index(bytes.len());
                bytes.splice(at..(at + length).min(bytes.len()), scrap.bytes());
            }
        })));
    }
}
