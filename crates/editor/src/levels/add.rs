//! New levels: a plain one, and a room beside another.

use std::collections::HashSet;

use content::keys::game::THEME;
use content::syntax::Node;
use serde::Deserialize;
use serde_json::json;
use sim::Game;

use super::layout::{Layout, Link, RoomSide, overlap};
use super::order::id_value;
use super::pieces::{Piece, Symbols};
use super::rooms::places_along;
use super::{exits, opening};
use crate::grid::Grid;
use crate::{Cursor, Draft, NewValue, Result, path};

const FLOOR_ROWS: usize = 2;

/// Adds a level that plays at once, at the end. It looks like the one at `like`. Returns its place.
pub fn add_level(draft: &mut Draft, like: usize) -> Result<usize> {
    let edition = draft.present_edition()?;
    edition.level(like)?;
    let [columns, rows] = view_cells(&edition.game);
    let mut pieces = with_floor([columns, rows], rows - FLOOR_ROWS);
    pieces[rows - FLOOR_ROWS - 1][2] = Piece::Hero;
    pieces[rows - FLOOR_ROWS - 1][columns - 3] = Piece::Goal;
    let id = fresh_id(&edition.game, like, |number| format!("level_{number}"));
    append(draft, like, &id, &pieces)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AddRoom {
    pub level: usize,
    pub side: RoomSide,
}

/// Adds a room that is joined to a side of a level, with a way between them. Returns its place.
pub fn add_room(draft: &mut Draft, AddRoom { level, side }: AddRoom) -> Result<usize> {
    let edition = draft.present_edition()?;
    edition.level(level)?;
    let (game, layout) = (&*edition.game, Layout::of(&edition.game));
    let (own, along, tile) = (layout.areas[level], side.axes()[1], i64::from(game.tile_size));
    let joined = layout.joined_to(level);
    let mut size = view_cells(game);
    if along == 1 {
        size[1] = size[1].max((own[3] / tile).min(2 * size[1] as i64) as usize);
    }
    let area = places_along(game, &layout, level, side, size.map(|cells| cells as i64 * tile))
        .find(|area| joined.iter().all(|it| !overlap(*area, layout.areas[*it])))
        .filter(|area| super::layout::shared(own, *area, along) >= own[along + 2].min(4 * tile))
        .ok_or_else(|| format!("There is no space for a room at the {}.", side.key()))?;
    let offset = area[along] - own[along];
    // The last cell along an upright side is kept for the floor.
    let end = offset + area[along + 2] - if along == 1 { tile } else { 0 };
    let way = opening::find(game, level, side, offset..end);
    let [start, end] =
        [way.stretch.start, way.stretch.end].map(|it| ((it - offset) / tile).max(0) as usize);
    let floor = if along == 1 { end.clamp(1, size[1] - 1) } else { size[1] - FLOOR_ROWS };
    let mut pieces = with_floor(size, floor);
    if side == RoomSide::Top {
        for (depth, row) in pieces.iter_mut().rev().take(FLOOR_ROWS).enumerate() {
            let hole = row.iter_mut().take(end).skip(start);
            hole.for_each(|piece| *piece = if depth == 0 { Piece::Ledge } else { Piece::Air });
        }
    }
    match Grid::of(draft, level) {
        _ if way.dug.is_empty() => {}
        Ok(mut grid) if grid.sharers().len() == 1 => {
            let blank = grid.blank().to_owned();
            way.dug.iter().for_each(|cell| grid.set(*cell, &blank));
            grid.write(draft)?;
        }
        _ => {
            draft.notify("A wall blocks the way to the new room. Make an opening in it.".to_owned())
        }
    }
    let id = fresh_id(game, level, |number| format!("room_{number}"));
    let place = append(draft, level, &id, &pieces)?;
    // At the end of the order of play, it would follow a level that it has nothing to do with.
    let last = game.levels.iter().rposition(|it| !it.is_side).unwrap_or(0);
    if game.levels[level].is_side || layout.groups[last] != layout.groups[level] {
        draft.set(&path!["levels", place, "side"], json!(true))?;
    }
    for link in
        joined.iter().filter_map(|it| Link::between((place, area), (*it, layout.areas[*it])))
    {
        exits::add(draft, link, |level| game.levels.get(level).map_or(&id, |it| &it.id))?;
    }
    draft.check_loads().map(|_| place)
}

/// How many cells fill the game's view.
fn view_cells(game: &Game) -> [usize; 2] {
    let cells = |pixels: sim::Num| (pixels.round() as usize).div_ceil(game.tile_size as usize);
    [cells(game.view.width).clamp(10, 200), cells(game.view.height).clamp(8, 100)]
}

fn with_floor([columns, rows]: [usize; 2], floor: usize) -> Vec<Vec<Piece>> {
    (0..rows)
        .map(|row| vec![if row < floor { Piece::Air } else { Piece::Ground }; columns])
        .collect()
}

/// A number where the level at `like` has one, and else a `word`.
pub(super) fn fresh_id(game: &Game, like: usize, word: impl Fn(usize) -> String) -> String {
    let taken: HashSet<&str> = game.levels.iter().map(|it| &*it.id).collect();
    let is_numbered = id_value(&game.levels[like].id).is_number();
    let ids =
        (game.levels.len() + 1..).map(|it| if is_numbered { it.to_string() } else { word(it) });
    ids.into_iter().find(|id| !taken.contains(&**id)).unwrap_or_default()
}

/// An unused path in the same folder as `file`, and with its extension.
pub(super) fn file_beside(draft: &Draft, file: &str, id: &str) -> String {
    let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
    let extension = name.rfind('.').map_or("", |dot| &name[dot..]);
    let stem: String = id
        .chars()
        .take(40)
        .map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' })
        .collect();
    let taken: HashSet<String> = draft.files().paths().map(str::to_lowercase).collect();
    let suffixes = (1..).map(|it| if it == 1 { String::new() } else { format!("_{it}") });
    let mut paths = suffixes.map(|suffix| format!("{folder}{stem}{suffix}{extension}"));
    paths.find(|path| !taken.contains(&path.to_lowercase())).unwrap_or_default()
}

/// Adds a level with the looks of the one at `like`, and in a file of its own if that one is.
fn append(draft: &mut Draft, like: usize, id: &str, pieces: &[Vec<Piece>]) -> Result<usize> {
    let document = draft.document()?;
    let model = Cursor::root(&document).at(&path!["levels", like]);
    let blank = Grid::of(draft, like).ok().map(|grid| grid.blank().to_owned());
    let place = draft.push(&path!["levels"], NewValue::Source("{\n}".into()))?;
    let level = path!["levels", place];
    draft.set(&level.join("id"), id_value(id))?;
    // The legend of a map has classes, which rows can't.
    let is_shared = |key: &&str| *key != "legend" || model.get("map").given().is_none();
    for key in ["theme"].into_iter().chain(THEME.keys().map(|key| key.name)).filter(is_shared) {
        if let Some(node) = model.get(key).given() {
            draft.set(&level.join(key), NewValue::copy_of(node, document.text()))?;
        }
    }
    let mut probe = draft.scratch();
    probe.set(&level.join("rows"), json!(["."]))?;
    let edition = probe.check_loads()?;
    let mut symbols = Symbols::new(&edition, place, like, blank);
    let mut row = |row: &Vec<Piece>| row.iter().map(|piece| symbols.of(*piece)).collect::<String>();
    let rows: Vec<String> = pieces.iter().map(&mut row).collect();
    for (symbol, meaning) in symbols.added {
        draft.set(&level.join("legend").join(symbol), meaning)?;
    }
    if let Some(name) = model.get("file").given().and_then(Node::scalar) {
        let neighbour = draft.files().find(name)?;
        let file = file_beside(draft, &neighbour, id);
        let has_returns = draft.files().get(&neighbour).is_some_and(|it| it.contains(&b'\r'));
        let end = if has_returns { "\r\n" } else { "\n" };
        draft.write(&file, (rows.join(end) + end).as_bytes())?;
        draft.set(&level.join("file"), json!(file))?;
    } else {
        draft.set(&level.join("rows"), json!(rows))?;
    }
    Ok(place)
}
