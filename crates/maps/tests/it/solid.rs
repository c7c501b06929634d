//! What is solid, rule by rule.

use broodling_maps::{Appearance, TileKind};

use crate::support::*;

fn property(id: u32, name: &str, value: &str) -> String {
    format!(
        r#"<tile id="{id}"><properties><property name="{name}" type="bool" value="{value}"/></properties></tile>"#
    )
}

fn shaped(id: u32, points: &str) -> String {
    format!(
        r#"<tile id="{id}"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>"#
    )
}

fn row(tiles: &str, name: &str) -> Opened {
    folder(&tmx([4, 1], tiles, &layer(name, "1,2,3,4"))).open()
}

#[test]
fn layer_names_match_whole_in_any_case_and_number() {
    for name in ["Platforms", "GROUND", "wall", "Collisions", "terrain", "Solids"] {
        assert_eq!(row("", name).ground(), ["####"], "{name}");
    }
    for name in ["Background", "Moving Platforms", "wall_shadows", ""] {
        assert_eq!(row("", name).ground(), ["...."], "{name}");
    }
    assert_eq!(row("", "Ladders").ground(), ["HHHH"]);
    assert_eq!(row("", "OneWay").ground(), ["===="]);
    for (name, id) in
        [("Coins", "coin"), ("spike", "spikes"), ("Enemies", "enemy"), ("Heroes", "hero")]
    {
        assert_eq!(row("", name).objects()[1], (id, [2, 0, 2, 2]));
    }
}

#[test]
fn the_first_rule_that_applies_decides() {
    let tiles = format!(
        r#"<tile id="0" class="ladder"><properties><property name="solid" value="true"/></properties></tile>{}{}"#,
        property(1, "isSpike", "true"),
        property(2, "collides", "false"),
    );
    let ground = row(&tiles, "ground");
    assert_eq!(
        (ground.ground(), ground.objects()),
        (vec!["H..#".to_owned()], vec![("spikes", [2, 0, 2, 2])])
    );
    assert_eq!(row(&tiles, "one_way").ground(), ["H==="]);
    let files = folder(&tmx(
        [4, 1],
        &tiles,
        &format!("<group name='all'>{}</group>", layer("ground", "1,2,3,4")),
    ));
    assert_eq!(files.open_with(&rules(&[("Ground", "one_way")], &[])).ground(), ["===="]);
    assert_eq!(files.open_with(&rules(&[("all", "empty")], &[])).ground(), ["...."]);
    let tiles = format!(
        r#"<tile id="0" type="Solid"/>{}{}"#,
        property(1, "solid", "true"),
        shaped(2, "0,0 2,0 2,1 0,1")
    );
    assert_eq!(row(&tiles, "anything").ground(), ["###."]);
}

#[test]
fn a_layers_property_holds_for_its_tiles() {
    let body = layer("a", "1,2")
        .replace("<data", r#"<properties><property name="solid" value="true"/></properties><data"#);
    assert_eq!(folder(&tmx([2, 1], &property(1, "solid", "false"), &body)).open().ground(), ["#."]);
}

#[test]
fn half_a_tile_is_a_slope_that_follows_its_flips() {
    let tiles = shaped(0, "0,2 2,0 2,2")
        + &shaped(1, "0.1,0 1.9,2 0,2.1")
        + &shaped(2, "0,2 2,1 2,2")
        + &shaped(3, "0,2 0.3,0.5 2,0 2,2");
    assert_eq!(row(&tiles, "any").ground(), [r"/\##"]);
    let flips = [0x8000_0001_u32, 0x4000_0001, 0x2000_0001, 0xA000_0001].map(|id| id.to_string());
    assert_eq!(
        folder(&tmx([4, 1], &tiles, &layer("", &flips.join(",")))).open().ground(),
        [r"\#/\"]
    );
}

#[test]
fn a_tile_that_is_an_object_is_trimmed_to_its_art() {
    let opened = folder(&tmx([2, 1], "", &layer("coins", "0,1")))
        .with("sheet.png", png(&["....", ".z.."]))
        .open();
    assert_eq!(opened.objects(), [("coin", [3, 1, 1, 1])]);
    let Appearance::Picture(picture) = opened.scene.objects[0].look else { panic!("no picture") };
    assert_eq!(
        (&*opened.frames(picture)[0].0, opened.drawing()),
        ("z", vec!["....".to_owned(); 2])
    );
}

#[test]
fn a_ladder_leads_through_a_floor_whichever_layer_is_on_top() {
    let (floor, ladder) = (layer("ground", "1,1"), layer("ladders", "0,1"));
    for body in [floor.clone() + &ladder, ladder + &floor] {
        assert_eq!(folder(&tmx([2, 1], "", &body)).open().ground(), ["#H"]);
    }
}

#[test]
fn tiles_that_are_not_square_get_a_finer_grid() {
    let map = tmx([2, 1], r#"<tile id="0" type="slope_up"/>"#, &layer("ground", "1,2"));
    let opened = folder(&map.replacen(
        r#"tilewidth="2" tileheight="2""#,
        r#"tilewidth="4" tileheight="6""#,
        1,
    ))
    .open();
    assert_eq!(
        (opened.scene.ground.cell, opened.ground()),
        (2, [r"./##", "/###", "####"].map(String::from).into())
    );
}

#[test]
fn boxes_in_a_solid_layer_are_solid_to_the_pixel() {
    let list = r#"<object x="0" y="2" width="4" height="2"/><object gid="1" x="5" y="3"/>
        <object type="ladder" x="6" y="4" width="2" height="4"/><object type="lamp" width="2" height="2"/>
        <object x="4" y="4" width="4" height="2" rotation="90"/>"#;
    let opened = folder(&tmx([4, 4], "", &objects("Walls", list))).open();
    assert_eq!(opened.ground(), ["....", "##..", ".#.H", ".#.H"]);
    let blocks: Vec<_> =
        opened.scene.ground.blocks.iter().map(|it| (numbers(it.area), it.kind)).collect();
    assert_eq!(blocks, [([5, 1, 2, 2], TileKind::Solid)]);
}

#[test]
fn where_some_bodies_are_static_only_those_are_solid() {
    let list = r#"<object width="2" height="2"/><object x="2" width="2" height="2">
        <properties><property name="bodyType" value="static"/></properties></object>"#;
    assert_eq!(folder(&tmx([2, 1], "", &objects("ground", list))).open().ground(), [".#"]);
}

#[test]
fn polygons_are_scenery_until_the_level_makes_their_layer_solid() {
    let files = folder(&tmx(
        [4, 2],
        "",
        &objects("ground", r#"<object y="4"><polygon points="0,0 4,-4 8,0"/></object>"#),
    ));
    assert_eq!(files.open().ground(), ["....", "...."]);
    assert!(files.open().warnings()[0].contains("\"ground\""));
    assert_eq!(files.open_with(&rules(&[("ground", "solid")], &[])).ground(), [r"./\.", r"/##\"]);
}

#[test]
fn the_legend_and_layers_give_objects_to_classes_and_names() {
    let list =
        r#"<object type="Gem" x="1"/><object name="Spawn Point" x="2"/><object type="Bat" x="3"/>"#;
    let rules = rules(&[("foes", "enemy")], &[("gem", "coin"), ("Spawn Point", "hero")]);
    let opened = folder(&tmx([2, 1], "", &objects("foes", list))).open_with(&rules);
    assert_eq!(
        opened.objects(),
        [("coin", [1, 0, 0, 0]), ("hero", [2, 0, 0, 0]), ("enemy", [3, 0, 0, 0])]
    );
}

#[test]
fn a_label_picks_out_a_part_of_a_layer_and_the_first_line_that_fits_decides() {
    let tiles = property(0, "deadly", "true")
        + &property(0, "collides", "true")
        + &property(1, "collides", "true")
        + &shaped(2, "0,0 2,0 2,1 0,1");
    let list = r#"<object x="2"><properties><property name="type" value="player"/></properties></object>
        <object x="4" template="gem.tx"/>"#;
    let files = folder(&tmx([4, 1], &tiles, &(layer("a", "1,2,3,4") + &objects("b", list))))
        .with("gem.tx", "<template><object/></template>");
    let lines = [
        ("a", "empty"),
        ("a:deadly", "spikes"),
        ("a:collides", "solid"),
        ("a:shaped", "one_way"),
        ("a:3", "ladder"),
        ("b:type=player", "hero"),
        ("b:gem.tx", "coin"),
    ];
    let opened = files.open_with(&rules(&lines, &[]));
    assert_eq!(opened.ground(), [".#=H"]);
    let expected = [("spikes", [0, 0, 2, 2]), ("hero", [2, 0, 0, 0]), ("coin", [4, 0, 0, 0])];
    assert_eq!(opened.objects(), expected);
}

#[test]
fn the_names_that_only_import_knows_change_no_game() {
    for name in ["Lava", "Gems", "Spawn", "Exit", "Blocks"] {
        let opened = row(&property(0, "deadly", "true"), name);
        assert_eq!(
            (opened.ground(), opened.objects()),
            (vec!["....".to_owned()], vec![]),
            "{name}"
        );
    }
}

#[test]
fn shifted_slopes_and_ladders_get_a_grid_that_they_lie_on() {
    let tiles = r#"<tile id="0" type="slope_up"/><tile id="1" type="ladder"/>"#;
    let shifted = |csv, offset: &str| {
        let body = layer("ground", csv).replace("<layer", &format!("<layer {offset}"));
        folder(&tmx([3, 2], tiles, &body)).open().ground()
    };
    assert_eq!(shifted("0,0,0, 1,2,0", "offsetx='1'"), ["......", "......", "../HH.", "./#HH."]);
    assert_eq!(shifted("0,0,0, 1,2,0", "offsety='-1'"), ["......", "./HH..", "/#HH..", "......"]);
    assert_eq!(shifted("0,0,0, 3,3,0", "offsetx='1'"), ["...", "..."], "walls need no finer grid");
}
