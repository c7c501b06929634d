//! What the Level view's tools paint with, and on.

use content::keys::tiles::TILES;
use content::{Meaning, Symbol};
use editor::grid::{self, Grid};
use editor::{Draft, Edition, Result};
use serde::Serialize;
use sim::game::{Facing, Placement};
use sim::{Num, Start, World};
use stage::{Paint, SUBPIXELS};

use crate::Studio;
use crate::calls::Calls;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.query("levelStamps", level_stamps);
    calls.bytes("levelCells", level_cells);
    calls.query("levelCamera", level_camera);
    calls.query("splitRows", |_, text: String| Ok(grid::split_rows(&text)));
    calls.edit("paint", "Paint", grid::paint);
    calls.edit("resizeLevel", "Resize the level", grid::resize);
}

/// A character of a level's legend, as the tools show it before the game has been read again.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Stamp {
    symbol: String,
    name: String,
    is_blank: bool,
    /// Painting it moves the one that the level has.
    is_single: bool,
    /// The place among the stamps of what it becomes when it is flipped from left to right.
    mirrored: usize,
    sprite: Option<usize>,
    /// The left, top, width and height of an object's picture, in pixels from its cell's corner.
    picture: Option<[f64; 4]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct LevelStamps {
    stamps: Vec<Stamp>,
    /// The level's blank, if it is drawn as text.
    blank: Option<String>,
    /// If not, why its cells can't be changed.
    why_locked: Option<String>,
}

fn level_stamps(draft: &Draft, level: usize) -> Result<LevelStamps> {
    let edition = draft.edition()?;
    let legend = edition.legend(edition.level(level)?);
    let stamp = |(symbol, mirrored)| stamp(&edition, symbol, mirrored);
    let stamps = legend.iter().zip(grid::mirror_images(draft, level)?).map(stamp).collect();
    let blank = Grid::of(draft, level).map(|grid| grid.blank().to_owned());
    Ok(LevelStamps { stamps, why_locked: blank.clone().err().map(|why| why.0), blank: blank.ok() })
}

fn stamp(Edition { game, outline, .. }: &Edition, symbol: &Symbol, mirrored: usize) -> Stamp {
    let (name, sprite, picture) = match symbol.meaning {
        Meaning::Tile { kind, image, .. } => {
            let word = TILES.list.iter().find(|(_, it)| *it == kind).map_or("tile", |it| it.0);
            (word.replace('_', " "), image, None)
        }
        Meaning::Object(object) => {
            let (size, conduct) = (game[object].size, game[object].conduct);
            let [x, y] = (outline.objects.get(object.index()))
                .map_or([Num::ZERO; 2], |it| it.corner_in_cell(size, [0, 0], game.tile_size));
            let facing = Facing::Right;
            let placed = Placement { object, x, y, size, facing, conduct, player: None };
            let shape = stage::placed_shape(game, &placed);
            let sprite = shape.and_then(|shape| match shape.paint {
                Paint::Sprite { sprite, .. } => Some(sprite),
                _ => None,
            });
            let picture = shape.map(|it| [it.x, it.y, it.width, it.height].map(pixels));
            (game[object].name.clone(), sprite, picture)
        }
    };
    Stamp {
        symbol: symbol.text.clone(),
        name,
        is_blank: symbol.meaning.is_blank(),
        is_single: grid::is_single(game, symbol.meaning),
        mirrored,
        sprite: sprite.map(|sprite| sprite.index()),
        picture,
    }
}

/// Two bytes for each cell, row by row: 0 for nothing, or its place among the stamps plus 1.
fn level_cells(studio: &mut Studio, level: usize, _: &[u8]) -> Result<Vec<u8>> {
    let edition = studio.editor.edition()?;
    let legend = edition.legend(edition.level(level)?);
    let number = |text: &str| {
        let place = grid::find_symbol(legend, text).filter(|it| !legend[*it].meaning.is_blank());
        place.and_then(|place| u16::try_from(place + 1).ok()).unwrap_or(0).to_le_bytes()
    };
    let grid = Grid::of(&studio.editor.draft(), level)?;
    let ground = &edition.game.levels[level].ground;
    if grid.size() != [ground.columns, ground.rows].map(|count| count as usize) {
        return Err("The level's size has changed since the game last loaded.".into());
    }
    Ok(grid.map(number).into_flattened())
}

/// The left, top, width and height of what is on screen as the level begins, in its pixels.
fn level_camera(draft: &Draft, level: usize) -> Result<[f64; 4]> {
    let edition = draft.edition()?;
    let start = Start { level: Some(edition.level(level)?), ..Start::default() };
    let view = stage::view_of(&World::new(edition.game.clone(), &start));
    Ok([view.camera[0], view.camera[1], view.size[0], view.size[1]].map(pixels))
}

fn pixels(subpixels: i32) -> f64 {
    f64::from(subpixels) / f64::from(SUBPIXELS)
}
