//! From what is selected in the text to what the other views select, and back.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::TextPlace;
use super::units::Units;
use crate::grid::{Cell, Grid, levels_drawn_by};
use crate::places::{path_at, range_of};
use crate::{Cursor, Draft, KeyPath, Result, Step, path};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SelectedCells"))]
pub struct Cells {
    pub column: usize,
    pub row: usize,
    pub columns: usize,
    pub rows: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SelectedInText"))]
pub struct Selected {
    pub path: KeyPath,
    /// The place in the list of the level that it is in.
    pub level: Option<usize>,
    pub cells: Option<Cells>,
}

/// What the first range of a place selects. `current` is preferred where levels share a file.
pub fn selected_at(
    draft: &Draft,
    (place, current): (TextPlace, usize),
) -> Result<Option<Selected>> {
    let text = draft.text(&place.file)?;
    let (mut units, range) =
        (Units::of(text.text()), place.ranges.first().ok_or("Nothing is selected.")?);
    selected_by(draft, &place.file, units.bytes_at(range.from)?..units.bytes_at(range.to)?, current)
}

pub(super) fn selected_by(
    draft: &Draft,
    file: &str,
    bytes: Range<usize>,
    current: usize,
) -> Result<Option<Selected>> {
    let document = draft.document()?;
    let (path, level, is_in_rows) = if file == draft.main_file()? {
        let path = path_at(&document, bytes.start);
        let level = match &path[..] {
            [Step::Key(key), Step::Index(level), ..] if key == "levels" => Some(*level),
            _ => None,
        };
        let is_in_rows = path.len() > 3 && path[2] == "rows".into();
        (path, level, is_in_rows)
    } else {
        let levels = levels_drawn_by(draft, Cursor::root(&document), file);
        let Some(level) = levels.iter().find(|it| **it == current).or(levels.first()) else {
            return Ok(None);
        };
        (path!["levels", *level], Some(*level), true)
    };
    let cells = level
        .filter(|_| is_in_rows)
        .and_then(|level| cells_in(&Grid::of(draft, level).ok()?, bytes));
    let path = if cells.is_some() { KeyPath(path[..2].to_vec()) } else { path };
    Ok(Some(Selected { path, level, cells }))
}

/// The rectangle from the first cell of some text to the last.
fn cells_in(grid: &Grid, bytes: Range<usize>) -> Option<Cells> {
    let first = grid.cell_at(bytes.start).filter(|_| grid.size()[0] > 0)?;
    let last: Cell = bytes.clone().next_back().and_then(|end| grid.cell_at(end)).unwrap_or(first);
    let [columns, rows] = [0, 1].map(|axis| first[axis].abs_diff(last[axis]) + 1);
    Some(Cells { column: first[0].min(last[0]), row: first[1].min(last[1]), columns, rows })
}

/// Where a selection is written: its cells, row by row, or else its path. `None` for the whole game,
/// and for what it only inherits, such as a built-in object.
pub fn written_at(
    draft: &Draft,
    Selected { path, level, cells }: Selected,
) -> Result<Option<TextPlace>> {
    let in_rows = level.zip(cells).and_then(|(level, Cells { column, row, columns, rows })| {
        let grid = Grid::of(draft, level).ok()?;
        let [right, bottom] = [(column, columns, 0), (row, rows, 1)]
            .map(|(start, count, axis)| start.saturating_add(count).min(grid.size()[axis]));
        let range = |row| {
            Some(
                grid.range_of([column, row])?.start
                    ..grid.range_of([right.checked_sub(1)?, row])?.end,
            )
        };
        let ranges: Vec<_> = (row..bottom).filter_map(range).collect();
        (!ranges.is_empty()).then(|| (grid.file().to_owned(), ranges))
    });
    let (file, ranges) = match in_rows {
        Some(found) => found,
        None => {
            let document = draft.document()?;
            let outer = &path[..path.len().min(2)];
            if path.is_empty() || Cursor::root(&document).at(outer).node.is_none() {
                return Ok(None);
            }
            (draft.main_file()?, vec![range_of(&document, &path)])
        }
    };
    let text = draft.text(&file)?;
    let mut units = Units::of(text.text());
    Ok(Some(TextPlace { ranges: ranges.into_iter().map(|it| units.range(it)).collect(), file }))
}
