//! The cells of a level that is drawn as text, whether in its `rows` or in a `file`.

mod lines;
mod paint;
mod resize;
mod shift;
mod symbols;
mod write;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use content::syntax::as_it_looks;
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use self::lines::levels_drawn_by;
use self::lines::{Line, Source};
pub use self::paint::{Paint, Run, paint, split_rows};
pub use self::resize::{Resize, resize};
pub use self::symbols::{find_symbol, is_single, mirror_images};
use crate::{Draft, Edition, Result};

/// A column and a row, from 0 at the top left.
pub type Cell = [usize; 2];

/// A place in [`Grid::symbols`].
type SymbolId = u32;

/// A level's cells as the loader reads them. Change some, and then [`write`](Self::write) them.
pub struct Grid {
    level: usize,
    edition: Rc<Edition>,
    source: Source,
    text: Arc<str>,
    lines: Vec<Line>,
    columns: usize,
    /// Each character that has come up.
    symbols: Vec<String>,
    ids: HashMap<String, SymbolId>,
    /// They are as short as they are written.
    rows: Vec<Vec<SymbolId>>,
    /// Each row that has changed, as it was read.
    originals: BTreeMap<usize, Vec<SymbolId>>,
    /// How many columns the changed rows have gained at their left.
    gained: isize,
    /// What erasing writes, and what holds a level's size where spaces don't count.
    blanks: [SymbolId; 2],
}

impl Grid {
    /// Refuses a level whose ground is a map.
    pub fn of(draft: &Draft, level: usize) -> Result<Self> {
        let edition = draft.edition()?;
        let (source, text, lines) = lines::read(draft, &edition, level)?;
        let (symbols, ids, rows, originals) = Default::default();
        let mut grid = Self {
            level,
            edition,
            source,
            text,
            lines: Vec::new(),
            columns: 0,
            symbols,
            ids,
            rows,
            originals,
            gained: 0,
            blanks: [0; 2],
        };
        let mut ascii = [None; 128];
        for Line { text, .. } in &lines {
            let row: Vec<_> = if text.is_ascii() {
                let id = |(at, byte): (usize, u8)| {
                    *ascii[usize::from(byte)].get_or_insert_with(|| grid.id_of(&text[at..=at]))
                };
                text.bytes().enumerate().map(id).collect()
            } else {
                as_it_looks(text).graphemes(true).map(|symbol| grid.id_of(symbol)).collect()
            };
            grid.columns = grid.columns.max(row.len());
            grid.rows.push(row);
        }
        grid.lines = lines;
        grid.blanks = grid.choose_blanks().map(|blank| grid.id_of(&blank));
        Ok(grid)
    }

    /// The file that the cells are written in, which is the main one for `rows`.
    pub fn file(&self) -> &str {
        &self.source.file
    }

    /// The places of the levels that are drawn by this same text, this one among them.
    pub fn sharers(&self) -> &[usize] {
        &self.source.sharers
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> Cell {
        [self.columns, self.rows.len()]
    }

    /// The character for nothing: the one that this level uses most.
    pub fn blank(&self) -> &str {
        self.symbol(self.blanks[0])
    }

    /// Past the end of a short row, and outside the level, it is the blank.
    pub fn get(&self, [column, row]: Cell) -> &str {
        let id = self.rows.get(row).and_then(|row| row.get(column));
        self.symbol(*id.unwrap_or(&self.blanks[0]))
    }

    /// Every cell's character as `meaning` sees it, row by row. It is asked once about each.
    pub fn map<T: Copy>(&self, meaning: impl Fn(&str) -> T) -> Vec<T> {
        let meanings: Vec<T> = self.symbols.iter().map(|symbol| meaning(symbol)).collect();
        let mut cells = Vec::with_capacity(self.columns * self.rows.len());
        for row in &self.rows {
            let end = cells.len() + self.columns;
            cells.extend(row.iter().map(|id| meanings[*id as usize]));
            cells.resize(end, meanings[self.blanks[0] as usize]);
        }
        cells
    }

    /// The cells in which a character is written, in reading order.
    pub fn cells_with(&self, symbol: &str) -> Vec<Cell> {
        let Some(wanted) = self.ids.get(symbol) else { return Vec::new() };
        let in_row = |(row, ids): (usize, &Vec<SymbolId>)| -> Vec<Cell> {
            let found = ids.iter().enumerate().filter(|(_, id)| *id == wanted);
            found.map(|(column, _)| [column, row]).collect()
        };
        self.rows.iter().enumerate().flat_map(in_row).collect()
    }

    /// A cell outside the level is passed over.
    pub fn set(&mut self, cell: Cell, symbol: &str) {
        self.fill(cell, 1, symbol);
    }

    /// Sets `length` cells, from this one to the right.
    pub fn fill(&mut self, [column, row]: Cell, length: usize, symbol: &str) {
        let (id, end) = (self.id_of(symbol), column.saturating_add(length).min(self.columns));
        let Some(old) = self.rows.get(row) else { return };
        // What a short row lacks is blank already.
        let end = if id == self.blanks[0] { end.min(old.len()) } else { end };
        if column < end {
            self.row_to_change(row, end)[column..end].fill(id);
        }
    }

    /// Where a cell is written, in bytes of the [file's](Self::file) text as it was read. For a
    /// cell that a short row lacks, it is the empty range at that row's end.
    pub fn range_of(&self, [column, row]: Cell) -> Option<Range<usize>> {
        let edges = self.lines.get(row).filter(|_| column < self.columns)?.edges(&self.text);
        let edge = |column: usize| edges[column.min(edges.len() - 1)];
        Some(edge(column)..edge(column + 1))
    }

    /// The cell that is written at this byte of the file's text. The end of a row is its last cell.
    pub fn cell_at(&self, offset: usize) -> Option<Cell> {
        let row = self.lines.partition_point(|line| line.range.start <= offset).checked_sub(1)?;
        let edges = Some(&self.lines[row]).filter(|line| offset <= line.end)?.edges(&self.text);
        let column = edges.partition_point(|edge| *edge <= offset).min(edges.len() - 1);
        Some([column.saturating_sub(1), row])
    }

    fn symbol(&self, id: SymbolId) -> &str {
        &self.symbols[id as usize]
    }

    fn id_of(&mut self, symbol: &str) -> SymbolId {
        if let Some(id) = self.ids.get(symbol) {
            return *id;
        }
        let id = self.symbols.len() as SymbolId;
        self.symbols.push(symbol.to_owned());
        self.ids.insert(symbol.to_owned(), id);
        id
    }

    /// It is filled with blanks until it is at least `length` long.
    fn row_to_change(&mut self, row: usize, length: usize) -> &mut Vec<SymbolId> {
        let cells = &mut self.rows[row];
        self.originals.entry(row).or_insert_with(|| cells.clone());
        cells.resize(length.max(cells.len()), self.blanks[0]);
        cells
    }
}
