//! Levels drawn as text, and what is placed in them.

use sim::game::{CameraMode, Facing, LayerArt, Pick, Sound, Surface, Tile, TileId};

use crate::support::{Folder, fixed, game, num, refuses, tiles, warnings};

#[test]
fn short_rows_are_filled_and_spaces_in_rows_count() {
    let game = game("levels: {rows: ['#', '', '#  ']}");
    let ground = &game.levels[0].ground;
    assert_eq!((ground.columns, ground.rows), (3, 3));
    assert_eq!(tiles(&game, 0).iter().filter(|tile| **tile == Tile::Solid).count(), 2);
}

#[test]
fn a_text_file_is_the_same_as_rows_however_it_was_saved() {
    let clean = "\n@ é  E F\n####/\\##\n";
    let keys = "legend: {é: 'coin'}, levels: {file: 'Levels\\\\One.TXT'}";
    let expected =
        game(r"legend: {é: 'coin'}, levels: {rows: ['', '@ é  E F', '####/\\##']}").levels;
    let utf16: Vec<u8> =
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.to_owned(),
        clean.trim_end().to_owned(),
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \t \n") + "\n  \n",
        clean.replace(' ', "\u{A0}"),
        clean.replace('é', "e\u{301}"),
        clean.replace('F', "f").replace('é', "É"),
    ];
    let latin = clean.chars().map(|letter| letter as u8).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        let levels = Folder::with(&[("levels/one.txt", &bytes)]).game(keys).levels;
        assert_eq!(levels[0].ground, expected[0].ground, "{bytes:?}");
        assert_eq!(levels[0].placements, expected[0].placements, "{bytes:?}");
    }
}

#[test]
fn an_emoji_is_one_cell() {
    let game = game("legend: {'❤': 'coin', '👩‍🚀': 'hero'}, levels: {rows: ['👩‍🚀❤️F', '###']}");
    assert_eq!((game.levels[0].ground.columns, game.levels[0].placements.len()), (3, 3));
}

#[test]
fn a_character_that_the_legend_lacks_is_one_error_at_its_place() {
    refuses("levels: {rows: ['@ F', '#»?#??']}", "the legend has no \"?\"");
    refuses("levels: {rows: '@»\\tF'}", "a tab");
    refuses("legend: {»ab: 'coin'}", "one character");
    let problem = Folder::with(&[("one.txt", "@ F\r\n#é#".as_bytes())])
        .refuses("levels: {file: 'one.txt'}", "\"é\"");
    assert!(problem.file.ends_with("one.txt"));
    assert_eq!((problem.line, problem.column), (2, 2));
    assert_eq!(
        warnings("levels: {rows: '@ O F'}"),
        ["the legend has no \"O\", so it is read as \"o\""]
    );
}

#[test]
fn a_level_has_one_ground() {
    refuses("levels: »{name: 'A'}", "needs its ground");
    refuses("levels: {rows: »[]}", "is empty");
    refuses("levels: {rows: '@', file: »'a.txt'}", "not both");
    refuses("levels: {rows: '@', mapLevel: »1}", "only goes with \"map\"");
}

#[test]
fn a_level_has_its_own_legend_camera_physics_and_music() {
    let game = game(
        "legend: {x: 'solid', y: 'ladder'}, physics: {maxFall: 5}, camera: 'fixed', music: 'cave', levels: [\
         {rows: 'xy#', id: 'a', name: 'A', legend: {x: 'One Way', '#': 'empty'}, physics: {gravity: 1}, camera: 'scroll', music: false}, {rows: 'xy#'}]",
    );
    let [own, plain] = &game.levels[..] else { panic!() };
    assert_eq!(tiles(&game, 0), [Tile::OneWay, Tile::Ladder, Tile::Empty]);
    assert_eq!(tiles(&game, 1), [Tile::Solid, Tile::Ladder, Tile::Solid]);
    assert_eq!((own.gravity, own.max_fall, plain.gravity), (fixed(1), fixed(5), fixed(900)));
    assert_eq!(
        [own, plain].map(|level| game[level.camera].mode.clone()),
        [CameraMode::Scroll, CameraMode::Fixed].map(Pick::Fixed)
    );
    assert_eq!(
        (own.music, &game[plain.music.unwrap().sound]),
        (None, &Sound::BuiltIn("cave".into()))
    );
    assert_eq!((own.name.as_deref(), plain.id.as_str()), (Some("A"), "2"));
}

#[test]
fn a_level_assumes_a_party_and_variables() {
    let game = game(
        "variables: {key: false}, levels: {rows: '@', assume: {party: ['walker', 'hero'], variables: {key: true}}}",
    );
    let assume = &game.levels[0].assume;
    assert_eq!(
        assume.party.iter().map(|id| game[*id].id.as_str()).collect::<Vec<_>>(),
        ["walker", "hero"]
    );
    assert_eq!((game[assume.variables[0].0].name.as_str(), assume.variables[0].1), ("key", num(1)));
    refuses("levels: {rows: '@', assume: {variables: {»coin: 1}}}", "did you mean \"coins\"?");
}

#[test]
fn locations_follow_the_legends_objects_in_the_order_written_and_override_keys() {
    let game = game(
        "levels: [{rows: 'F'}, {rows: 'F'}], objects: {walker: {player: 1, locations: [{x: 1.5, y: -2}, \
         {level: 2, facing: 'right', width: 5, height: 6, action: 'idle', player: 2}]}, hero: {locations: {}}}",
    );
    let ids: Vec<_> =
        game.levels[0].placements.iter().map(|placed| game[placed.object].id.as_str()).collect();
    assert_eq!(ids, ["goal", "walker", "hero"]);
    let (plain, changed) = (&game.levels[0].placements[1], &game.levels[1].placements[1]);
    assert_eq!(
        (plain.x, plain.y, plain.facing, plain.player),
        (num(1.5), num(-2), Facing::Left, Some(1))
    );
    assert_eq!(
        (changed.size.width, changed.size.height, changed.facing, changed.player),
        (num(5), num(6), Facing::Right, Some(2))
    );
    assert_eq!((game[plain.conduct].len(), game[changed.conduct].len()), (1, 0));
}

#[test]
fn a_tile_shows_its_top_under_open_sky() {
    let game = game(
        "legend: {'#': {image: 'blue', top: 'lime'}, '~': {tile: 'empty', image: 'blue', top: 'lime'}}, levels: {rows: ['#/o~', '###~']}",
    );
    let LayerArt::Cells { cells, sprites } = &game.levels[0].scenery.layers[0].art else {
        panic!()
    };
    let is_top = |cell: usize| {
        game[game[sprites[usize::from(cells[cell]) - 1]].idle.frames[0].picture].rgba
            == [0, 255, 0, 255]
    };
    assert_eq!([0, 3, 4, 5, 6, 7].map(is_top), [true, true, false, false, true, false]);
    assert_eq!((cells[2], tiles(&game, 0)[3]), (0, Tile::Empty));
}

#[test]
fn a_theme_is_the_same_as_its_keys_in_each_level() {
    let shared = "physics: {maxFall: 300}, music: 'sky', legend: {a: 'coin', b: 'coin', c: 'coin'}";
    let themed = game(&format!(
        "{shared}, themes: {{cave: {{legend: {{b: 'spikes', c: 'spikes'}}, background: 'navy', \
        music: 'cave', camera: 'scroll', physics: {{gravity: 500}}}}}}, levels: [\
        {{theme: 'cave', legend: {{c: 'goal'}}, music: false, rows: '@abc'}}, {{rows: '@abcF'}}]"
    ));
    let plain = game(&format!(
        "{shared}, levels: [{{legend: {{b: 'spikes', c: 'goal'}}, background: 'navy', \
        music: false, camera: 'scroll', physics: {{gravity: 500}}, rows: '@abc'}}, {{rows: '@abcF'}}]"
    ));
    assert_eq!(themed.levels, plain.levels);
    refuses("themes: {cave: {}}, levels: {theme: »'cav', rows: '@F'}", "did you mean \"cave\"?");
}

#[test]
fn tiles_take_a_surface_and_equal_ones_share_a_definition() {
    let game = game(
        "legend: {i: {grip: 0.1}, j: {grip: 0.1, image: 'red'}, w: {liquid: true}, b: {drift: [30, 0]},
            u: {drift: {y: -90}}, x: {tile: 'ladder', damage: 5}, p: {grip: null}}, levels: {rows: 'ijwbuxp'}",
    );
    let ids = &game.levels[0].ground.tiles;
    assert_eq!((ids[0], ids[6]), (ids[1], TileId::plain(Tile::Solid)));
    use Tile::{Empty, Ladder, Solid};
    assert_eq!(tiles(&game, 0), [Solid, Solid, Empty, Solid, Empty, Ladder, Solid]);
    let plain = Surface::PLAIN;
    assert_eq!(
        ids[1..6].iter().map(|id| game[*id].surface).collect::<Vec<_>>(),
        [
            Surface { grip: num(0.1), ..plain },
            Surface { liquid: true, ..plain },
            Surface { drift: [num(30), num(0)], ..plain },
            Surface { drift: [num(0), num(-90)], ..plain },
            Surface { damage: num(5), ..plain },
        ]
    );
    refuses("legend: {i: {grip: »-1}}", "from 0 to 1000");
}

#[test]
fn more_different_tiles_than_a_byte_holds_are_refused() {
    let room = 256 - Tile::ALL.len();
    let level = |grip, mark| format!("{{legend: {{i: {{grip: {grip}}}}}, rows: '{mark}i'}},");
    let levels: String = (2..room + 2).map(|grip| level(grip, "")).collect();
    assert_eq!(game(&format!("levels: [{levels}]")).tiles.len(), 256);
    refuses(&format!("levels: [{levels} {}]", level(0, "»")), "too many different tiles");
}

const GENTLE: &str = "u: {tile: 'slope_up', gentle: true}, d: {tile: 'slope_down', gentle: true}";

#[test]
fn gentle_cells_pair_up_from_the_foot_of_their_slope() {
    use Tile::{GentleDownHigh, GentleDownLow, GentleUpHigh, GentleUpLow};
    let halves = "l: {tile: 'slope_up', gentle: 'low'}, h: {tile: 'slope_up', gentle: 'high'}";
    let kinds = |row| {
        tiles(&game(&format!("legend: {{{GENTLE}, {halves}}}, levels: {{rows: '{row}'}}")), 0)
    };
    assert_eq!(kinds("uudd"), [GentleUpLow, GentleUpHigh, GentleDownHigh, GentleDownLow]);
    assert_eq!(kinds("ddd"), [GentleDownLow, GentleDownHigh, GentleDownLow]);
    assert_eq!(kinds("hllu"), [GentleUpHigh, GentleUpLow, GentleUpLow, GentleUpHigh]);
    refuses("legend: {u: {tile: 'slope_up', gentle: »'hi'}}", r#"true, false, "low" or "high""#);
    refuses("legend: {u: {tile: 'ladder', gentle: »true}}", "goes with");
    refuses("legend: {u: {gentle: true}}, levels: {rows: '@»u'}", "is no slope");
}

#[test]
fn an_image_is_spread_over_both_cells_of_a_gentle_slope() {
    let game = game(
        "palette: {r: 'red'}, levels: {rows: 'dd'},
        legend: {d: {tile: 'slope_down', gentle: true, image: {rows: ['rr..', 'rrrr']}}}",
    );
    let LayerArt::Cells { cells, sprites } = &game.levels[0].scenery.layers[0].art else {
        panic!()
    };
    let frames = cells.iter().map(|cell| game[sprites[usize::from(*cell) - 1]].idle.frames[0]);
    assert_eq!(frames.map(|it| (it.x, it.width)).collect::<Vec<_>>(), [(0, 2), (2, 2)]);
}

#[test]
fn water_and_wind_fill_the_cells_of_what_they_surround() {
    let filled = |rows: &str| -> String {
        let legend = format!("'~': {{liquid: true}}, w: {{drift: [0, -50]}}, {GENTLE}");
        let game = game(&format!("legend: {{{legend}}}, levels: {{rows: '{rows}'}}"));
        let sign = |id: &TileId| match game[*id].surface {
            Surface::PLAIN => '.',
            surface if surface.liquid => '~',
            _ => 'w',
        };
        game.levels[0].ground.tiles.iter().map(sign).collect()
    };
    assert_eq!(filled("#dd~oEH~uu#"), ".~~~~~~~~~.");
    assert_eq!(filled("@~~ o~~o"), ".~~..~~.");
    assert_eq!(filled("wowHw"), "www.w");
    assert_eq!(filled(r"#\no\n~\no\n#"), "..~~.");
}

#[test]
fn tiles_without_an_image_all_look_different() {
    let surfaces = [
        "tile: 'solid'",
        "grip: 0.1",
        "grip: 3",
        "drift: [40, 0]",
        "drift: [-40, 0]",
        "damage: 5",
        "tile: 'empty', damage: 5",
        "tile: 'one_way', drift: [40, 0]",
        "tile: 'one_way', grip: 0",
        "liquid: true",
        "liquid: true, damage: 5",
        "liquid: true, drift: [9, 0]",
        "drift: [0, -9]",
        "tile: 'empty', drift: [9, 0]",
    ];
    let look = |keys| {
        let game = game(&format!("legend: {{x: {{{keys}}}}}, levels: {{rows: 'x'}}"));
        let shown = game.levels[0].scenery.layers.iter().filter_map(|layer| {
            let LayerArt::Cells { cells, sprites } = &layer.art else { return None };
            let frame = game[sprites[usize::from(cells[0]).checked_sub(1)?]].idle.frames[0];
            Some(game[frame.picture].rgba.clone())
        });
        shown.collect::<Vec<_>>()
    };
    let looks = std::collections::HashSet::from(surfaces.map(look));
    assert!(looks.len() == surfaces.len() && !looks.contains(&Vec::new()));
}
