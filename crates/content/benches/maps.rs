//! How long a game takes to load when its level is a large map, and how that grows with size.

use std::fs;
use std::path::Path;
use std::time::Duration;

use bitmap::Bitmap;
use broodling_content::{Origin, load};
use cpu_time::ProcessTime;
use serde_json::json;

const ROWS: usize = 100;
const LAYERS: [&str; 2] = ["Background", "Ground"];
const SIZES: [usize; 3] = [50_000, 200_000, 800_000];
/// The sheet is 16×16 tiles of 16 pixels.
const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;

/// Which of the sheet's tiles is in a cell, and whether it is flipped.
fn tile(cell: usize) -> (usize, bool) {
    (cell * 31 % 256, cell.is_multiple_of(7))
}

fn tiled_ids(columns: usize) -> Vec<usize> {
    (0..columns * ROWS)
        .map(tile)
        .map(|(id, is_flipped)| id + 1 + (usize::from(is_flipped) << 31))
        .collect()
}

fn tmx(columns: usize) -> String {
    let ids: Vec<_> = tiled_ids(columns).iter().map(usize::to_string).collect();
    let csv = ids.join(",");
    let layers = LAYERS
        .map(|name| format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#));
    format!(
        r#"<map width="{columns}" height="{ROWS}" tilewidth="16" tileheight="16">{TILESET}{}</map>"#,
        layers.concat()
    )
}

fn tmj(columns: usize) -> String {
    let layers =
        LAYERS.map(|name| json!({"type": "tilelayer", "name": name, "data": tiled_ids(columns)}));
    let tileset = json!({"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "sheet.png"});
    json!({"width": columns, "height": ROWS, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers}).to_string()
}

fn ldtk(columns: usize) -> String {
    let instance = |cell: usize| {
        let (id, is_flipped) = tile(cell);
        let (place, source) =
            ([cell % columns * 16, cell / columns * 16], [id % 16 * 16, id / 16 * 16]);
        format!(
            r#"{{"px":{place:?},"src":{source:?},"f":{},"t":{id},"d":[{cell}],"a":1}}"#,
            u8::from(is_flipped)
        )
    };
    let tiles = (0..columns * ROWS).map(instance).collect::<Vec<_>>().join(",");
    let layers = LAYERS.map(|name| {
        format!(r#"{{"__identifier":"{name}","__type":"Tiles","__gridSize":16,"__tilesetDefUid":1,"gridTiles":[{tiles}]}}"#)
    });
    let defs = json!({"tilesets": [{"uid": 1, "relPath": "sheet.png", "tileGridSize": 16}]});
    let (width, height, layers) = (columns * 16, ROWS * 16, layers.join(","));
    format!(
        r#"{{"jsonVersion":"1.5.3","defs":{defs},"levels":[{{"pxWid":{width},"pxHei":{height},"layerInstances":[{layers}]}}]}}"#
    )
}

/// The median of five loads.
fn load_time(folder: &Path, columns: usize) -> Duration {
    let mut times = [(); 5].map(|()| {
        let start = ProcessTime::now();
        let game = load(&Origin::Path(folder.to_owned())).into_game().expect("the game loads");
        let time = start.elapsed();
        assert_eq!(game.levels[0].ground.tiles.len(), columns * ROWS);
        assert_eq!(game.levels[0].scenery.layers.len(), LAYERS.len());
        time
    });
    times.sort();
    times[2]
}

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let sheet = Bitmap::from_fn(256, 256, |x, y| [x as u8, y as u8, (x ^ y) as u8, 255]);
    fs::write(folder.join("sheet.png"), sheet.to_png()?)?;
    println!("Loading a game whose level is a map (CPU time, median of 5)");
    for (name, write) in
        [("map.tmx", tmx as fn(usize) -> String), ("map.tmj", tmj), ("map.ldtk", ldtk)]
    {
        fs::write(folder.join("game.json"), json!({"levels": [{"map": name}]}).to_string())?;
        for tiles in SIZES {
            let columns = tiles / ROWS / LAYERS.len();
            fs::write(folder.join(name), write(columns))?;
            let millis = load_time(folder, columns).as_secs_f64() * 1000.0;
            let nanos_each = millis * 1e6 / tiles as f64;
            println!("  {name:8} {tiles:>7} tiles {millis:>7.1} ms {nanos_each:>5.0} ns a tile");
        }
    }
    Ok(())
}
