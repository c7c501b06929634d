//! Reading `autotile` and `front`, in rows and in maps. The `stage` crate tests how they look.

use sim::Game;
use sim::game::{Layer, LayerArt};

use crate::support::{Folder, png};

/// For each cell of a layer, where its piece is in its sheet.
fn pieces(game: &Game, layer: &Layer) -> Vec<Option<[u32; 2]>> {
    let LayerArt::Cells { cells, sprites } = &layer.art else { panic!("not cells") };
    let frame =
        |number: u16| Some(game[sprites[usize::from(number.checked_sub(1)?)]].idle.frames[0]);
    cells.iter().map(|number| frame(*number).map(|it| [it.x, it.y])).collect()
}

#[test]
fn a_sheet_may_have_gaps_or_be_part_of_a_larger_one() {
    let folder = Folder::with(&[("gaps.png", &png(19, 19)), ("wide.png", &png(80, 4))]);
    let ledge = |sheet: &str| {
        let game = folder.game(&format!(
            "legend: {{'#': {{autotile: {sheet}, layout: 'godot'}}}}, levels: [{{rows: ['@   F', ' ### ', '     ']}}]"
        ));
        pieces(&game, &game.levels[0].scenery.layers[0]).into_iter().flatten().collect::<Vec<_>>()
    };
    let gaps = "{file: 'gaps.png', frameWidth: 4, frameHeight: 4, spacing: 1}";
    assert_eq!(ledge(gaps), [[5, 15], [10, 15], [15, 15]]);
    assert_eq!(ledge("{file: 'wide.png', frames: '2-17'}"), [[60, 0], [64, 0], [68, 0]]);
}

#[test]
fn a_sheet_of_another_shape_is_refused_with_the_shapes_that_would_do() {
    let folder = Folder::with(&[("a.png", &png(50, 30)), ("b.png", &png(16, 16))]);
    let tile = |keys| format!("legend: {{'#': {{{keys}}}}}");
    folder.refuses(&tile("autotile: 'a.png'"), "is 50 × 30 pixels, but an \"autotile\" is a grid");
    folder.refuses(&tile("autotile: 'b.png', layout: 'tilesetter'"), "square pieces: 11 × 5;");
    folder.refuses(&tile("layout: 'godot'"), "needs an \"autotile\"");
}

#[test]
fn a_maps_layers_join_each_other_and_one_can_be_in_front() {
    let layer = |name, row| {
        format!("<layer name='{name}'><data encoding='csv'>0,0,0,0, {row}, 0,0,0,0</data></layer>")
    };
    let map = format!(
        "<map width='4' height='3' tilewidth='16' tileheight='16'>
         <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='own.png' width='16' height='16'/></tileset>
         {}{}{}</map>",
        layer("Leaves", "1,0,0,0"),
        layer("Secret", "0,1,0,0"),
        layer("Walls", "0,0,1,0"),
    );
    let files = [("a.tmx", map.as_bytes()), ("own.png", &png(16, 16)), ("rock.png", &png(16, 16))];
    let game = Folder::with(&files).game(
        "levels: [{map: 'a.tmx', layers: {Walls: {autotile: 'rock.png', layout: 'godot'},
           Leaves: {tile: 'empty', front: true},
           Secret: {tile: 'empty', front: true, autotile: 'rock.png', layout: 'godot'}}}]",
    );
    let layers = game.levels[0].scenery.layers.iter();
    let shown: Vec<_> = layers.map(|it| (it.in_front, pieces(&game, it)[4..7].to_vec())).collect();
    let wall = (false, vec![None, None, Some([12, 12])]);
    let leaves = (true, vec![Some([0, 0]), None, None]);
    assert_eq!(shown, [wall, leaves, (true, vec![None, Some([4, 12]), None])]);
}
