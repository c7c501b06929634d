//! Moving a level's edges.

use std::ops::Range;

use content::syntax::{LEVEL_CELLS, Node};
use serde::Deserialize;

use super::lines::is_quoted;
use super::write::escaped;
use super::{Grid, shift};
use crate::{Cursor, Draft, NewValue, Result, path, respelt};

/// How many cells a level gains at each edge. A negative number cuts them off.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ResizeLevel"))]
pub struct Resize {
    pub level: usize,
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// All that is placed by the level's pixels goes along with its cells, so that nothing moves.
pub fn resize(draft: &mut Draft, Resize { level, left, top, right, bottom }: Resize) -> Result<()> {
    let edition = draft.present_edition()?;
    let grid = Grid::of(draft, level)?;
    let ([columns, rows], sharers) = (grid.size(), grid.sharers().to_vec());
    let [left, top, right, bottom] = [left, top, right, bottom].map(i64::from);
    let keeps_a_cell =
        |count: usize, one: i64, other: i64| count as i64 + one.min(0) + other.min(0) > 0;
    if !keeps_a_cell(columns, left, right) || !keeps_a_cell(rows, top, bottom) {
        return Err("A level must keep at least one of its columns and one of its rows.".into());
    }
    let size = [columns as i64 + left + right, rows as i64 + top + bottom];
    if size[0].saturating_mul(size[1]) as u64 > LEVEL_CELLS {
        let ([columns, rows], millions) = (size, LEVEL_CELLS / 1_000_000);
        return Err(format!(
            "{columns} × {rows} cells is too large: the limit is {millions} million."
        )
        .into());
    }
    let first = (-top).max(0) as usize;
    let kept = first..rows - (-bottom).max(0) as usize;
    grid.change_columns(draft, left as isize, size[0] as usize, kept.clone())?;
    Grid::of(draft, level)?.keep_rows(draft, kept)?;
    Grid::of(draft, level)?.add_rows(draft, top.max(0) as usize, true)?;
    Grid::of(draft, level)?.add_rows(draft, bottom.max(0) as usize, false)?;
    shift::shift(draft, &edition.game, &sharers, [left, top], size)?;
    if sharers.len() > 1 {
        let count = sharers.len();
        draft.notify(format!("{count} levels share this file of rows, so all have the new size."));
    }
    draft.check_loads().map(drop)
}

impl Grid {
    fn change_columns(
        mut self,
        draft: &mut Draft,
        gained: isize,
        columns: usize,
        kept: Range<usize>,
    ) -> Result<()> {
        let (blank, old_columns) = (self.blanks[0], self.columns);
        let pads = !(self.source.drops_spaces && self.blank() == " ");
        (self.gained, self.columns) = (gained, columns);
        for row in kept.clone() {
            let cells = self.row_to_change(row, 0);
            let length = cells.len();
            if length == 0 {
                continue;
            }
            let cut = (-gained).clamp(0, length as isize) as usize;
            cells.splice(..cut, std::iter::repeat_n(blank, gained.max(0) as usize));
            // Rows that reached the edge still do. One with no cell left could be taken for no row.
            let is_full = length == old_columns && pads;
            cells.resize(
                if is_full { columns } else { cells.len().clamp(pads.into(), columns) },
                blank,
            );
        }
        self.write_keeping(draft, kept)
    }

    fn keep_rows(self, draft: &mut Draft, kept: Range<usize>) -> Result<()> {
        let (first, last) = (&self.lines[kept.start], &self.lines[kept.end - 1]);
        // Some lines share an item of `rows` with those that stay, as all the lines of a file do.
        let before = self.lines.iter().find(|line| line.item == first.item).unwrap_or(first);
        let after = self.lines.iter().rfind(|line| line.item == last.item).unwrap_or(last);
        let cuts = [before.range.start..first.range.start, last.end..after.end];
        draft.splice(self.file(), cuts.map(|cut| (cut, String::new())).into())?;
        let end = self.lines.last().map_or(0, |line| line.item + 1);
        let items = (0..first.item).chain(last.item + 1..end);
        draft.remove_all(
            &items.map(|item| path!["levels", self.level, "rows", item]).collect::<Vec<_>>(),
        )
    }

    fn add_rows(self, draft: &mut Draft, count: usize, is_above: bool) -> Result<()> {
        let neighbour = if is_above { self.lines.first() } else { self.lines.last() };
        let Some(neighbour) = neighbour.filter(|_| count > 0) else { return Ok(()) };
        let is_unseen = self.source.drops_spaces && self.blank() == " ";
        let blank = if is_unseen { self.symbol(self.blanks[1]) } else { self.blank() };
        let mut rows = vec![blank.repeat(if is_unseen { 0 } else { self.columns }); count];
        if is_unseen && !is_above {
            blank.clone_into(&mut rows[count - 1]);
        }
        let (document, list) = (draft.document()?, path!["levels", self.level, "rows"]);
        let items = Cursor::root(&document).at(&list).given().map(Node::items);
        let item = items.and_then(|mut items| items.nth(neighbour.item));
        match item.filter(|item| !is_quoted(*item) || !item.name().contains('\n')) {
            Some(item) => {
                let items: Vec<_> = rows.iter().map(|row| respelt(item, row, false)).collect();
                let place = if is_above { 0 } else { neighbour.item + 1 };
                draft.insert(&list.join(place), NewValue::Source(items.join(",\n")))?;
            }
            None => {
                let (at, text) = match rows.join("\n") {
                    rows if is_above => (neighbour.range.start, format!("{rows}\n")),
                    rows => (neighbour.end, format!("\n{rows}")),
                };
                draft.splice(self.file(), vec![(at..at, escaped(item, text))])?;
            }
        }
        if rows[count - 1].is_empty() { Ok(()) } else { self.make_known(draft, blank) }
    }
}
