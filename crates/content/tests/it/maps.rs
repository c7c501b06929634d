//! Levels from maps. The `maps` crate tests the formats; this tests what a game makes of them.

use std::fs;

use bitmap::Bitmap;
use broodling_content::{Loaded, Origin, load};
use serde_json::json;
use sim::game::{Collidable, Expr, Facing, LayerArt, Placement, Surface, Tile};
use sim::{Game, Num};

use crate::support::{num, tiles};

const FLOOR: &str =
    r#"<layer name="Ground"><data encoding="csv">0,0,0,0, 0,0,0,0, 1,1,1,1</data></layer>"#;

/// A map of 4×3 tiles, whose sheet has a red tile and one that is green on the left.
fn tmx(body: &str) -> String {
    format!(
        r##"<map width="4" height="3" tilewidth="16" tileheight="16" backgroundcolor="#010203">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="../art/sheet.png" width="32" height="16"/></tileset>
{body}</map>"##
    )
}

fn with_objects(objects: &str) -> String {
    tmx(&format!("{FLOOR}<objectgroup name='Things' draworder='index'>{objects}</objectgroup>"))
}

fn open(game: &str, map: &str) -> Loaded {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("game");
    ["art", "maps"].iter().for_each(|name| fs::create_dir_all(folder.join(name)).unwrap());
    let colour = |x: u32| {
        [[255, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]][x as usize / 8]
    };
    let sheet = Bitmap::from_fn(32, 16, |x, _| colour(x)).to_png().unwrap();
    fs::write(folder.join("art/sheet.png"), sheet).unwrap();
    fs::copy(folder.join("art/sheet.png"), outside.path().join("secret.png")).unwrap();
    fs::write(folder.join("maps/a"), map).unwrap();
    fs::write(folder.join("game.json"), game).unwrap();
    load(&Origin::Path(folder))
}

const PLAIN: &str = "{levels: [{map: 'maps/a'}]}";

fn game(map: &str) -> Game {
    open(PLAIN, map).into_game().unwrap()
}

fn boxes(game: &Game) -> Vec<(&str, [i64; 4])> {
    let numbers = |it: &Placement| [it.x, it.y, it.size.width, it.size.height].map(Num::round);
    game.levels[0].placements.iter().map(|it| (game[it.object].id.as_str(), numbers(it))).collect()
}

fn first_pixel(game: &Game, sprite: sim::game::SpriteId) -> &[u8] {
    &game[game[sprite].idle.frames[0].picture].rgba[..4]
}

fn messages(loaded: &Loaded, part: &str) -> Vec<String> {
    loaded.problems.iter().map(|it| it.message.clone()).filter(|it| it.contains(part)).collect()
}

#[test]
fn a_map_gives_ground_art_and_sky_and_its_files_are_watched() {
    let loaded = open(PLAIN, &tmx(FLOOR));
    assert!(
        ["maps/a", "art/sheet.png"]
            .iter()
            .all(|file| loaded.files.iter().any(|it| it.ends_with(file)))
    );
    let game = loaded.into_game().unwrap();
    let level = &game.levels[0];
    assert_eq!((tiles(&game, 0)[7], tiles(&game, 0)[8]), (Tile::Empty, Tile::Solid));
    assert_eq!(level.scenery.sky, [[1, 2, 3, 255]; 2]);
    let LayerArt::Cells { cells, sprites } = &level.scenery.layers[0].art else {
        panic!("not a grid")
    };
    assert_eq!(
        (&cells[7..9], first_pixel(&game, sprites[0])),
        (&[0, 1][..], &[255, 0, 0, 255][..])
    );
}

#[test]
fn a_hero_at_a_point_or_a_box_keeps_its_size_and_other_objects_take_the_box() {
    let game = game(&with_objects(
        r#"<object type="hero" x="40" y="8" width="20" height="24"/><object type="Hero" x="10" y="32"/>
        <object type="coin" x="20" y="20"/><object type="goal" x="48" y="0" width="10" height="32"/>"#,
    ));
    let expected = [
        ("coin", [16, 12, 8, 8]),
        ("goal", [48, 0, 10, 32]),
        ("hero", [4, 18, 12, 14]),
        ("hero", [44, 18, 12, 14]),
    ];
    assert_eq!(boxes(&game), expected);
}

#[test]
fn a_hero_placed_a_little_into_the_floor_stands_on_it() {
    assert_eq!(
        boxes(&game(&with_objects(r#"<object type="hero" x="10" y="35"/>"#))),
        [("hero", [4, 18, 12, 14])]
    );
}

#[test]
fn a_tile_object_keeps_its_size_and_its_image_and_faces_as_it_is_flipped() {
    let game = game(&with_objects(
        r#"<object type="walker" gid="2" x="0" y="32" width="20" height="30"/>
        <object type="walker" gid="2147483650" x="30" y="32"/>"#,
    ));
    assert_eq!(boxes(&game), [("walker", [0, 2, 20, 30]), ("walker", [30, 16, 16, 16])]);
    let seen = |placed: &Placement| {
        let sprite = game[placed.object].sprite.unwrap();
        (placed.facing, game[sprite].faces_left, first_pixel(&game, sprite).to_vec())
    };
    assert_eq!(seen(&game.levels[0].placements[0]), (Facing::Right, false, vec![0, 255, 0, 255]));
    assert_eq!(seen(&game.levels[0].placements[1]), (Facing::Left, true, vec![0, 0, 255, 255]));
}

#[test]
fn properties_override_the_keys_that_they_fit_and_the_others_get_one_warning() {
    let walker = r#"<object type="walker" x="20" y="32"><properties>
        <property name="Speed" type="int" value="80"/><property name="health" value="lots"/>
        <property name="type" value="robot"/><property name="note" value="hi"/><property name="facing" value=""/>
        <property name="action" value='{"name": "hop", "every": 2}'/></properties></object>"#;
    let loaded = open(
        "{levels: [{map: 'maps/a'}], triggers: {when: {gone: 'walker'}, action: 'win'}}",
        &with_objects(&walker.repeat(2)),
    );
    let warnings = messages(&loaded, "is passed over");
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(
        warnings.iter().any(|it| it.contains(r#""type" of a "walker""#) && it.contains("robot"))
    );
    assert!(
        warnings.iter().any(|it| it.contains(r#""health" of a "walker""#) && it.contains("lots"))
    );
    let game = loaded.into_game().unwrap();
    let [first, second] = &game.levels[0].placements[..] else { panic!("not two walkers") };
    let object = &game[first.object];
    assert_eq!((object.speed, object.health), (Expr::Fixed(Num::whole(80)), Num::whole(20)));
    assert!(matches!(game[first.conduct][..], [sim::game::Behaviour::Hop { .. }]));
    assert_eq!(first.object, second.object);
    assert!(
        game.groups
            .iter()
            .any(|group| group.name == "walker" && group.objects.contains(&first.object))
    );
}

#[test]
fn ground_off_the_grid_is_an_unseen_obstacle() {
    let game = game(&tmx(
        r#"<objectgroup name="walls"><object x="3" y="21" width="30" height="5"/></objectgroup>"#,
    ));
    assert_eq!(boxes(&game), [("solid", [3, 21, 30, 5])]);
    let object = &game[game.levels[0].placements[0].object];
    assert_eq!((object.collidable, object.sprite), (Collidable::Yes, None));
    let LayerArt::Pieces(plain) = &game.levels[0].scenery.layers[0].art else {
        panic!("not pieces")
    };
    assert_eq!(plain.iter().map(|it| (it.x, it.width)).collect::<Vec<_>>(), [(3, 15), (18, 15)]);
}

#[test]
fn layers_and_legend_name_tile_kinds_and_the_games_own_objects() {
    let text = "{objects: {bat: {type: 'enemy'}}, legend: {Flier: 'bat'},
        levels: [{map: 'maps/a', layers: {ground: 'one_way', Thigns: 'coin'}}]}";
    let loaded =
        open(text, &with_objects(r#"<object type="Flier" x="20" y="20"/><object name="E"/>"#));
    assert!(messages(&loaded, "Thigns")[0].contains("did you mean \"Things\""));
    let game = loaded.into_game().unwrap();
    assert_eq!((boxes(&game), tiles(&game, 0)[8]), (vec![("bat", [14, 8, 12, 12])], Tile::OneWay));
}

#[test]
fn parallax_is_measured_from_the_middle_of_the_view_and_upper_layers_are_in_front() {
    let far = r#"<imagelayer parallaxx="0.5"><image source="../art/sheet.png"/></imagelayer>"#;
    let map = with_objects(r#"<object type="hero" x="10" y="32"/>"#)
        .replace("</map>", &format!("{far}</map>"));
    let game = game(&map.replace("<map ", "<map parallaxoriginx='100' "));
    let [near, far] = &game.levels[0].scenery.layers[..] else { panic!("not two layers") };
    let LayerArt::Pieces(pieces) = &far.art else { panic!("not pieces") };
    assert_eq!((pieces[0].x, far.parallax[0]), ((160 - 100) / 2, Num::ratio(1, 2)));
    assert_eq!((near.in_front, far.in_front), (false, true));
}

#[test]
fn map_level_picks_a_level_and_each_warning_is_given_once() {
    let entities = json!([{"__type": "Entities", "entityInstances": [{"__identifier": "Chest", "px": [0, 0]}]}]);
    let level = |name: &str, width: u32| json!({"identifier": name, "pxWid": width, "pxHei": 16, "layerInstances": entities});
    let project = json!({"jsonVersion": "1.5.3", "levels": [level("Town", 32), level("Cave", 48)]})
        .to_string();
    let loaded = open("{levels: [{map: 'maps/a'}, {map: 'maps/a', mapLevel: 'cave'}]}", &project);
    assert_eq!(messages(&loaded, "Chest").len(), 1);
    let columns: Vec<_> =
        loaded.game.unwrap().levels.iter().map(|level| level.ground.columns).collect();
    assert_eq!(columns, [2, 3]);
    let wrong = open("{levels: [{map: 'maps/a', mapLevel: 'Caev'}]}", &project);
    assert!(wrong.game.is_none() && messages(&wrong, "did you mean \"Cave\"").len() == 1);
}

#[test]
fn an_error_points_into_the_map() {
    let loaded = open(PLAIN, &tmx(&FLOOR.replace("1,1,1,1", "1,1,1,9")));
    let [problem] = &loaded.problems[..] else { panic!("{:?}", loaded.problems) };
    assert!(
        problem.is_error()
            && problem.file.ends_with("maps/a")
            && problem.message.contains("layer \"Ground\"")
    );
    assert_eq!((problem.line, problem.column), (3, 22));
}

#[test]
fn a_map_reads_nothing_outside_the_games_folder() {
    let loaded = open(PLAIN, &tmx(FLOOR).replace("../art/sheet.png", "../../secret.png"));
    assert_eq!(messages(&loaded, "leads out of the game's folder").len(), 1);
    let game = loaded.into_game().unwrap();
    assert!(game.pictures.iter().all(|picture| picture.rgba[..4] != [255, 0, 0, 255]));
    assert_eq!(game.levels[0].scenery.layers.len(), 1, "plain tiles stand in");
    let tileset = open(PLAIN, &tmx(r#"<tileset firstgid="9" source="../../secret.png"/>"#));
    assert!(tileset.game.is_none() && messages(&tileset, "leads out").len() == 1);
}

/// The first pixel of each placed object's image.
fn looks(game: &Game) -> Vec<Option<&[u8]>> {
    let look = |placed: &Placement| Some(first_pixel(game, game[placed.object].sprite?));
    game.levels[0].placements.iter().map(look).collect()
}

#[test]
fn colour_and_file_properties_are_read_as_the_editors_save_them() {
    let cases =
        [("color", "#800000ff", [0, 0, 255, 128]), ("file", "../art/sheet.png", [255, 0, 0, 255])];
    for (kind, value, pixel) in cases {
        let xml = with_objects(&format!(
            "<object type='coin' x='9' y='9'><properties><property name='image' type='{kind}' value='{value}'/></properties></object>"
        ));
        let json = |object| {
            json!({"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [object]}]}).to_string()
        };
        let new = json(
            json!({"type": "coin", "properties": [{"name": "image", "type": kind, "value": value}]}),
        );
        let old = json(
            json!({"type": "coin", "properties": {"image": value}, "propertytypes": {"image": kind}}),
        );
        for map in [xml, new, old] {
            assert_eq!(looks(&game(&map)), [Some(&pixel[..])], "{map}");
        }
    }
    let field =
        json!({"__identifier": "image", "__type": "FilePath", "__value": "../art/sheet.png"});
    let map = ldtk(
        json!({}),
        json!({"__type": "Entities", "entityInstances": [{"__identifier": "Coin", "px": [0, 0], "fieldInstances": [field]}]}),
    );
    assert_eq!(looks(&game(&map)), [Some(&[255, 0, 0, 255][..])]);
}

#[test]
fn a_hidden_tile_is_not_drawn_unless_it_is_to_be_played_or_dodged() {
    let list =
        r#"<object type="coin" gid="2" y="32"/><object type="walker" gid="2" x="20" y="32"/>"#;
    let in_hidden_layer = with_objects(list).replace("name='Things'", "visible='0'");
    for map in [in_hidden_layer, with_objects(&list.replace("gid", "visible='0' gid"))] {
        let game = game(&map);
        let [coin, walker] = looks(&game)[..] else { panic!("not two objects") };
        assert!(coin == Some(&[0; 4]) && walker.is_some_and(|pixel| pixel != [0, 255, 0, 255]));
    }
}

#[test]
fn an_animation_stops_on_a_frame_with_no_duration() {
    for (durations, expected) in [([200, 0, 100], (2, false)), ([200, 50, 100], (3, true))] {
        let frames = durations.map(|it| format!("<frame tileid='1' duration='{it}'/>")).concat();
        let tile = format!("<tile id='0'><animation>{frames}</animation></tile></tileset>");
        let game = game(&tmx(FLOOR).replace("</tileset>", &tile));
        let LayerArt::Cells { sprites, .. } = &game.levels[0].scenery.layers[0].art else {
            panic!("not a grid")
        };
        let idle = &game[sprites[0]].idle;
        assert_eq!((idle.frames.len(), idle.loops), expected);
    }
}

/// A project of one level the size of the view, with one layer. Its tileset 1 is the sheet.
fn ldtk(mut defs: serde_json::Value, layer: serde_json::Value) -> String {
    defs["tilesets"] = json!([{"uid": 1, "relPath": "../art/sheet.png", "tileGridSize": 16}]);
    let level = json!({"identifier": "A", "pxWid": 320, "pxHei": 192, "layerInstances": [layer]});
    json!({"jsonVersion": "1.5.3", "defs": defs, "levels": [level]}).to_string()
}

fn first_piece(game: &Game) -> (sim::game::SpriteId, [i32; 4]) {
    let LayerArt::Pieces(pieces) = &game.levels[0].scenery.layers[0].art else {
        panic!("not pieces")
    };
    let piece = &pieces[0];
    (piece.sprite, [piece.x, piece.y, piece.width as i32, piece.height as i32])
}

#[test]
fn the_middle_of_a_distant_ldtk_layer_stays_in_the_middle_whether_or_not_it_is_scaled() {
    for (is_scaled, expected) in [(true, [160, 96, 8, 8]), (false, [160, 96, 16, 16])] {
        let layer = json!({"uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": is_scaled});
        let tiles = json!({"__type": "Tiles", "__gridSize": 16, "layerDefUid": 2, "__tilesetDefUid": 1,
            "gridTiles": [{"px": [160, 96], "src": [0, 0]}]});
        assert_eq!(first_piece(&game(&ldtk(json!({"layers": [layer]}), tiles))).1, expected);
    }
}

#[test]
fn an_entitys_tile_is_drawn_by_its_render_mode_around_its_pivot() {
    // The tile is 32×16: red, then green, then blue. The box is 8×32, with its pivot at the bottom right.
    let placed = |class: &str, mode: &str| {
        let entity = json!({"__identifier": class, "defUid": 3, "px": [100, 100], "__pivot": [1, 1],
            "width": 8, "height": 32, "__tile": {"tilesetUid": 1, "w": 32, "h": 16}});
        let defs = json!({"entities": [{"uid": 3, "tileRenderMode": mode}]});
        game(&ldtk(defs, json!({"__type": "Entities", "entityInstances": [entity]})))
    };
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    for (mode, area, pixel) in [
        ("Stretch", [92, 68, 8, 32], red),
        ("FitInside", [92, 96, 8, 4], red),
        ("FullSizeUncropped", [68, 84, 32, 16], red),
        ("FullSizeCropped", [92, 84, 8, 16], blue),
        ("Cover", [92, 68, 8, 32], blue),
    ] {
        let game = placed("Lamp", mode);
        let (sprite, found) = first_piece(&game);
        assert_eq!((found, first_pixel(&game, sprite)), (area, &pixel[..]), "{mode}");
    }
    // An object's image is centred on its box, so clear pixels balance what hangs over one side.
    let game = placed("Coin", "FullSizeUncropped");
    let size = game[game.levels[0].placements[0].object].image_size.unwrap();
    assert_eq!(boxes(&game), [("coin", [92, 68, 8, 32])]);
    assert_eq!(
        ([size.width, size.height].map(Num::round), looks(&game)),
        ([56, 16], vec![Some(&red[..])])
    );
}

#[test]
fn a_levels_layers_add_to_the_games() {
    let text = "{layers: {Ground: 'one_way', Grund: 'solid'},
        levels: [{map: 'maps/a'}, {map: 'maps/a', layers: {Ground: 'ladder'}}]}";
    let loaded = open(text, &tmx(FLOOR));
    assert_eq!(messages(&loaded, "no layer").len(), 1);
    let game = loaded.into_game().unwrap();
    assert_eq!([0, 1].map(|level| tiles(&game, level)[8]), [Tile::OneWay, Tile::Ladder]);
}

fn properties(keys: &[(&str, &str)]) -> String {
    let property =
        |(name, value): &(&str, &str)| format!("<property name='{name}' value='{value}'/>");
    format!("<properties>{}</properties>", keys.iter().map(property).collect::<String>())
}

/// A layer with tiles in its bottom row.
fn floor(name: &str, keys: &[(&str, &str)], row: &str) -> String {
    let data = format!("<data encoding='csv'>0,0,0,0, 0,0,0,0, {row}</data>");
    format!("<layer name='{name}'>{}{data}</layer>", properties(keys))
}

fn floor_surfaces(game: &Game) -> Vec<Surface> {
    game.levels[0].ground.tiles[8..].iter().map(|id| game[*id].surface).collect()
}

#[test]
fn a_tiles_properties_outrank_its_layers_and_those_outrank_the_games_table() {
    let own = properties(&[("broodling.drift.x", "-5"), ("broodling.grip", "3"), ("damage", "9")]);
    let map = tmx(&floor("Ground", &[("broodling.grip", "0.5"), ("liquid", "true")], "1,2,0,0"))
        .replace("</tileset>", &format!("<tile id='1'>{own}</tile></tileset>"));
    let keys =
        "{levels: {map: 'maps/a', layers: {Ground: {tile: 'one_way', grip: 0.1, damage: 2}}}}";
    let game = open(keys, &map).into_game().unwrap();
    let first = Surface { grip: num(0.5), damage: num(2), ..Surface::PLAIN };
    let second = Surface { grip: num(3), drift: [num(-5), num(0)], ..first };
    assert_eq!(floor_surfaces(&game), [first, second, Surface::PLAIN, Surface::PLAIN]);
    assert_eq!(tiles(&game, 0)[8..10], [Tile::OneWay; 2]);
}

#[test]
fn water_fills_all_but_the_walls_that_it_is_painted_over_or_under() {
    let lava =
        floor("Terrain", &[("broodling.liquid", "true"), ("broodling.damage", "7")], "1,1,1,0");
    let ground = floor("Ground", &[], "1,0,0,0") + &floor("Ladders", &[], "0,1,0,0");
    let hot = Surface { liquid: true, damage: num(7), ..Surface::PLAIN };
    for body in [lava.clone() + &ground, ground + &lava] {
        let game = game(&tmx(&body));
        assert_eq!(floor_surfaces(&game), [Surface::PLAIN, hot, hot, Surface::PLAIN]);
        assert_eq!(tiles(&game, 0)[8..11], [Tile::Solid, Tile::Ladder, Tile::Empty]);
    }
}

#[test]
fn a_rectangle_can_be_water_and_a_box_off_the_grid_keeps_its_harm() {
    let boxed = |class, keys| {
        format!(
            "<object type='{class}' x='17' y='33' width='30' height='15'>{}</object>",
            properties(keys)
        )
    };
    let objects = boxed("pond", &[("broodling.liquid", "true")])
        + &boxed("solid", &[("broodling.damage", "5")]);
    let loaded = open(PLAIN, &tmx(&format!("<objectgroup>{objects}</objectgroup>")));
    assert_eq!(messages(&loaded, "pond"), [""; 0]);
    let game = loaded.into_game().unwrap();
    let is_wet: Vec<_> = floor_surfaces(&game).iter().map(|it| it.liquid).collect();
    assert_eq!(is_wet, [false, true, true, false]);
    assert_eq!(game.levels[0].scenery.layers.len(), 2, "the water and the box are drawn");
    let block = &game[game.levels[0].placements[0].object];
    assert_eq!((block.collidable, block.on_collide.len()), (Collidable::Yes, 1));
}

#[test]
fn a_prefixed_property_that_does_not_fit_a_tile_is_passed_over_with_a_warning() {
    let keys = [("broodling.grip", "-1"), ("broodling.gripp", "1"), ("broodling.damage", "3")];
    let loaded = open(PLAIN, &tmx(&floor("Ground", &keys, "1,1,1,1")));
    assert_eq!(messages(&loaded, "of a tile is passed over").len(), 2);
    let game = loaded.into_game().unwrap();
    assert_eq!(floor_surfaces(&game)[0], Surface { damage: num(3), ..Surface::PLAIN });
}

#[test]
fn prefixed_properties_set_nested_keys_of_an_object_and_outrank_bare_ones() {
    let keys = [
        ("health", "5"),
        ("broodling.health", "7"),
        ("broodling.weapon.every", "2"),
        ("state", "x"),
        ("friction", "x"),
    ];
    let map = with_objects(&format!(
        "{}<object type='walker' x='8' y='32'>{}</object>",
        properties(&[
            ("broodling.mercy", "3"),
            ("broodling.health", "6"),
            ("broodling.gentle", "true")
        ]),
        properties(&keys)
    ));
    let loaded = open(PLAIN, &map);
    assert_eq!(messages(&loaded, "passed over"), [""; 0]);
    let game = loaded.into_game().unwrap();
    let walker = &game[game.levels[0].placements[0].object];
    assert_eq!([walker.health, walker.weapon.every, walker.mercy], [7, 2, 3].map(num));
}

fn imp_with(properties: &str) -> Game {
    let keys = "{levels: [{map: 'maps/a'}], objects: {imp: {type: 'enemy',
        variables: {ammo: 1, armed: false, age: 3}, states: {calm: {}, wild: {}}}}}";
    let imp = format!(
        "<object id='1' type='imp' x='32' y='16' width='16' height='16'><properties>{properties}</properties></object>"
    );
    open(keys, &with_objects(&imp)).into_game().unwrap()
}

fn placed_imp(game: &Game) -> &sim::game::Object {
    game.levels[0].placements.iter().map(|it| &game[it.object]).find(|it| it.id == "imp").unwrap()
}

#[test]
fn a_plain_property_gives_an_own_variable_its_first_value() {
    let game = imp_with(
        "<property name='ammo' type='int' value='7'/><property name='armed' type='bool' value='true'/>",
    );
    let starts: Vec<Num> = placed_imp(&game).variables.iter().map(|it| it.start).collect();
    assert_eq!(starts, [7, 1, 3].map(num));
}

#[test]
fn a_property_sets_a_state_or_a_figure_of_movement_only_with_the_prefix() {
    let read = |prefix: &str| {
        let game = imp_with(&format!(
            "<property name='{prefix}state' value='wild'/><property name='{prefix}friction' type='int' value='5'/>"
        ));
        let imp = placed_imp(&game);
        (game[imp.state.unwrap()].clone(), imp.figure(sim::game::Stat::Friction))
    };
    assert_eq!(read(""), ("calm".into(), None));
    assert_eq!(read("broodling."), ("wild".into(), Some(num(5).into())));
}
