//! Painting cells, which is what every tool comes down to.

use std::collections::HashMap;

use content::syntax::{as_it_looks, quoted, rows_in_text};
use content::{Meaning, Symbol};
use serde::Deserialize;
use sim::game::MAX_LIVE_OBJECTS;
use unicode_segmentation::UnicodeSegmentation;

use super::symbols::{find_symbol, is_single, translate};
use super::{Cell, Grid, shift};
use crate::{Cursor, Draft, Result};

/// A column, a row, how many cells to the right of that, and their character, or `null` to erase.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CellRun"))]
pub struct Run(pub usize, pub usize, pub usize, pub Option<String>);

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PaintCells"))]
pub struct Paint {
    pub level: usize,
    /// The level whose legend the characters are from, if they were copied from another.
    pub from: Option<usize>,
    /// Later ones go over earlier ones.
    pub runs: Vec<Run>,
}

pub fn paint(draft: &mut Draft, Paint { level, from, runs }: Paint) -> Result<()> {
    let edition = draft.edition()?;
    if Cursor::root(&*draft.document()?).get("levels").node.map(|it| it.items().count())
        != Some(edition.game.levels.len())
    {
        return Err("The list of levels has errors. Mend those first.".into());
    }
    let from = from.unwrap_or(level);
    let legend = edition.legend(edition.level(from)?);
    // Each character of the runs, as it is in this level.
    let mut symbols: HashMap<&str, Symbol> = HashMap::new();
    for text in runs.iter().filter_map(|run| run.3.as_deref()) {
        if !symbols.contains_key(text) {
            let found = find_symbol(legend, &as_it_looks(text)).map(|place| &legend[place]);
            let mut symbol =
                found.ok_or_else(|| format!("The legend has no {}.", quoted(text)))?.clone();
            if from != level && !symbol.meaning.is_blank() {
                symbol.text = translate(draft, &symbol, [from, level])?;
            }
            symbols.insert(text, symbol);
        }
    }
    let mut grid = Grid::of(draft, level)?;
    let mut heroes: Vec<_> =
        symbols.values().filter(|it| is_single(&edition.game, it.meaning)).collect();
    heroes.sort_by_key(|hero| &hero.text);
    let counts: Vec<_> = heroes.iter().map(|hero| grid.cells_meaning(hero.meaning)).collect();
    for Run(column, row, length, text) in &runs {
        let symbol = text.as_deref().map(|text| &symbols[text]);
        match symbol.filter(|symbol| from == level || !symbol.meaning.is_blank()) {
            Some(symbol) => grid.fill([*column, *row], *length, &symbol.text),
            None => grid.erase([*column, *row], *length),
        }
    }
    let mut moved = Vec::new();
    // A level that has several already has them on purpose.
    for (hero, before) in heroes.iter().zip(counts).filter(|(_, before)| before.len() < 2) {
        let mut now = grid.cells_meaning(hero.meaning);
        let newest = now.iter().rposition(|cell| !before.contains(cell));
        if let (Some(newest), Meaning::Object(object)) = (newest, hero.meaning) {
            now.remove(newest);
            now.into_iter().for_each(|cell| grid.erase(cell, 1));
            moved.extend(before.is_empty().then_some(object));
        }
    }
    if symbols.values().any(|symbol| matches!(symbol.meaning, Meaning::Object(_))) {
        grid.check_count_of_objects()?;
    }
    grid.write(draft)?;
    moved.into_iter().try_for_each(|hero| shift::unplace(draft, &edition.game[hero].id, level))
}

/// The cells of some plain rows of text, such as those on the clipboard.
pub fn split_rows(text: &str) -> Vec<Vec<String>> {
    let cells = |(_, row)| as_it_looks(row).graphemes(true).map(str::to_owned).collect();
    rows_in_text(text).map(cells).collect()
}

impl Grid {
    /// Makes `length` cells empty. One that is empty already keeps the character that it has.
    pub fn erase(&mut self, [column, row]: Cell, length: usize) {
        let written = self.rows.get(row).map_or(0, Vec::len);
        let (blank, mut last) = (self.blanks[0], None);
        for column in column..column.saturating_add(length).min(written) {
            let id = self.rows[row][column];
            let is_blank = match last {
                Some((known, is_blank)) if known == id => is_blank,
                _ => self.meaning(self.symbol(id)).is_some_and(Meaning::is_blank),
            };
            last = Some((id, is_blank));
            if !is_blank {
                self.row_to_change(row, 0)[column] = blank;
            }
        }
    }

    fn meaning(&self, text: &str) -> Option<Meaning> {
        let legend = &self.edition.outline.legends[self.level];
        find_symbol(legend, text).map(|place| legend[place].meaning)
    }

    fn cells_meaning(&self, meaning: Meaning) -> Vec<Cell> {
        let symbols = self.symbols.iter().filter(|text| self.meaning(text) == Some(meaning));
        symbols.flat_map(|text| self.cells_with(text)).collect()
    }

    fn check_count_of_objects(&self) -> Result<()> {
        if self.columns * self.rows.len() <= MAX_LIVE_OBJECTS {
            return Ok(());
        }
        let are_objects = self.map(|text| matches!(self.meaning(text), Some(Meaning::Object(_))));
        match are_objects.into_iter().filter(|is_one| *is_one).count() {
            count if count > MAX_LIVE_OBJECTS => Err(format!(
                "That would put {count} objects in this level, and the limit is {MAX_LIVE_OBJECTS}."
            )
            .into()),
            _ => Ok(()),
        }
    }
}
