//! Writing a grid's changes back, a cell at a time, so that all else stays as it was spelt.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use content::syntax::{Node, as_it_looks, quoted};
use unicode_segmentation::UnicodeSegmentation;

use super::lines::is_quoted;
use super::{Grid, SymbolId};
use crate::{Cursor, Draft, Result, Splice, path, respelt};

impl Grid {
    /// The level keeps its size. The draft's file must be as it was when the grid was read.
    pub fn write(self, draft: &mut Draft) -> Result<()> {
        let rows = 0..self.rows.len();
        self.write_keeping(draft, rows)
    }

    /// Writes several levels, and reads each file again only once.
    pub fn write_all(mut grids: Vec<Self>, draft: &mut Draft) -> Result<()> {
        let (mut files, mut added) = (BTreeMap::<String, Vec<Splice>>::new(), Vec::new());
        for grid in &mut grids {
            let (splices, symbols) = grid.changes(draft, 0..grid.rows.len())?;
            files.entry(grid.file().to_owned()).or_default().extend(splices);
            added.push(symbols);
        }
        files.into_iter().try_for_each(|(file, splices)| draft.splice(&file, splices))?;
        grids.iter().zip(added).try_for_each(|(grid, added)| grid.make_all_known(draft, added))
    }

    /// The level's size will be told from the `kept` rows, since the others are about to go.
    pub(super) fn write_keeping(mut self, draft: &mut Draft, kept: Range<usize>) -> Result<()> {
        let (splices, added) = self.changes(draft, kept)?;
        draft.splice(self.file(), splices)?;
        self.make_all_known(draft, added)
    }

    fn make_all_known(&self, draft: &mut Draft, added: BTreeSet<SymbolId>) -> Result<()> {
        added.into_iter().try_for_each(|id| self.make_known(draft, self.symbol(id)))
    }

    /// The splices to make, and the characters that they write.
    fn changes(
        &mut self,
        draft: &Draft,
        kept: Range<usize>,
    ) -> Result<(Vec<Splice>, BTreeSet<SymbolId>)> {
        if draft.text(self.file())?.text() != &self.text {
            return Err("The level has changed since it was read.".into());
        }
        self.hold_size(kept);
        let document = draft.document()?;
        let rows = Cursor::root(&document).at(&path!["levels", self.level, "rows"]).given();
        let items: Vec<Node> = rows.iter().flat_map(|rows| rows.items()).collect();
        let spellings = self.spellings(Cursor::root(&document));
        let (mut splices, mut added) = (Vec::new(), BTreeSet::new());
        for (row, old) in self.originals.iter().filter(|(row, old)| self.rows[**row] != **old) {
            self.check_cells_stay_apart(*row)?;
            let item = items.get(self.lines[*row].item).copied();
            let spelt = |ids: &[SymbolId]| {
                added.extend(ids.chunk_by(|one, next| one == next).map(|run| run[0]));
                escaped(item, ids.iter().map(|id| &*spellings[*id as usize]).collect())
            };
            let quote = |at: fn(Range<usize>) -> usize| {
                let bare = item.filter(|item| !is_quoted(*item));
                bare.map(|item| (at(item.range())..at(item.range()), "\"".to_owned()))
            };
            splices.extend(quote(|range| range.start));
            splices.extend(self.splices_of(*row, old, spelt));
            splices.extend(quote(|range| range.end));
        }
        Ok((splices, added))
    }

    /// A level is as wide as its longest row, and in a file it ends at the last thing to be seen.
    fn hold_size(&mut self, kept: Range<usize>) {
        let Some(last) = kept.clone().last().filter(|_| !self.originals.is_empty()) else { return };
        let unseen = self.ids.get(" ").copied().filter(|_| self.source.drops_spaces);
        let width =
            |row: &[SymbolId]| row.iter().rposition(|id| Some(*id) != unseen).map(|it| it + 1);
        let mark = self.blanks[usize::from(self.source.drops_spaces)];
        let mut marks = Vec::new();
        if !kept.clone().any(|row| width(&self.rows[row]) == Some(self.columns)) {
            // The row that held the width has changed already, so no other line need.
            let held = self.originals.keys().rfind(|row| self.rows[**row].len() == self.columns);
            marks
                .push([self.columns, held.copied().filter(|it| kept.contains(it)).unwrap_or(last)]);
        }
        if self.source.is_plain
            && width(&self.rows[last]).is_none()
            && marks != [[self.columns, last]]
        {
            marks.push([self.rows[last].len().max(1), last]);
        }
        for [length, row] in marks {
            self.row_to_change(row, length)[length - 1] = mark;
        }
    }

    /// Two halves of a flag, or a letter and an accent, would be read as one cell.
    fn check_cells_stay_apart(&self, row: usize) -> Result<()> {
        if self.symbols.iter().all(|symbol| symbol.is_ascii()) {
            return Ok(());
        }
        let cells = || self.rows[row].iter().map(|id| self.symbol(*id));
        let text: String = cells().collect();
        let text = as_it_looks(&text);
        match cells().zip(text.graphemes(true)).enumerate().find(|(_, (cell, read))| cell != read) {
            None => Ok(()),
            Some((column, (cell, _))) => Err(format!(
                "In row {}, column {}, {} would join the character after it. Give one of them another character in the legend.",
                row + 1,
                column + 1,
                quoted(cell)
            )
            .into()),
        }
    }

    fn splices_of(
        &self,
        row: usize,
        old: &[SymbolId],
        mut spelt: impl FnMut(&[SymbolId]) -> String,
    ) -> Vec<Splice> {
        let (line, new) = (&self.lines[row], &self.rows[row]);
        let edges = line.edges(&self.text);
        let cut = usize::try_from(-self.gained).unwrap_or(0).min(old.len());
        let (front, new) = new.split_at(usize::try_from(self.gained).unwrap_or(0).min(new.len()));
        let mut splices = vec![(edges[0]..edges[cut], spelt(front))];
        let (old, edges) = (&old[cut..], &edges[cut..]);
        let shared = old.len().min(new.len());
        let mut column = 0;
        while let Some(start) = (column..shared).find(|it| old[*it] != new[*it]) {
            column = (start..shared).find(|it| old[*it] == new[*it]).unwrap_or(shared);
            splices.push((edges[start]..edges[column], spelt(&new[start..column])));
        }
        // New cells take the place of the blanks that didn't count.
        let end = edges[old.len()];
        let spare = self.text[end..line.end].chars().take(new.len() - shared);
        let spare: usize = spare.map(char::len_utf8).sum();
        splices.push((edges[shared]..end + spare, spelt(&new[shared..])));
        splices
    }
}

/// As it is written inside this item of `rows`, or as it is if there is none.
pub(super) fn escaped(item: Option<Node>, text: String) -> String {
    let Some(item) = item else { return text };
    let in_quotes = respelt(item, &text, false);
    in_quotes[1..in_quotes.len() - 1].to_owned()
}
