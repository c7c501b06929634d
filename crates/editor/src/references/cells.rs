//! The cells that use a character of a legend.

use std::collections::BTreeSet;

use content::syntax::quoted;
use content::{Meaning, Outline};

use super::Declaration;
use super::doomed::Doomed;
use crate::grid::{Cell, Grid, find_symbol};
use crate::legend::written_entry;
use crate::tree::Tree;
use crate::{Draft, Edition, Result, Step, path};

/// A level's grid, and the cells of it that are in question.
pub(super) type Found = (usize, Grid, Vec<Cell>);

/// The cells whose characters `is_wanted` in their level. Levels that share a file come once.
fn find(draft: &Draft, outline: &Outline, is_wanted: impl Fn(usize, &str) -> bool) -> Vec<Found> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::<usize>::new());
    for (level, legend) in outline.legends.iter().enumerate() {
        if seen.contains(&level) || !legend.iter().any(|it| is_wanted(level, &it.text)) {
            continue;
        }
        let Ok(grid) = Grid::of(draft, level) else { continue };
        seen.extend(grid.sharers());
        let marks = grid.map(|written| {
            let symbol = find_symbol(legend, written).map(|place| &legend[place].text);
            symbol.is_some_and(|it| grid.sharers().iter().all(|level| is_wanted(*level, it)))
        });
        let columns = grid.size()[0];
        let marked = marks.iter().enumerate().filter(|(_, is_marked)| **is_marked);
        let cells: Vec<Cell> = marked.map(|(at, _)| [at % columns, at / columns]).collect();
        if !cells.is_empty() {
            found.push((level, grid, cells));
        }
    }
    found
}

/// With no `symbol`, each cell gets its level's blank.
pub(super) fn replace(draft: &mut Draft, found: Vec<Found>, symbol: Option<&str>) -> Result<()> {
    let change = |(_, mut grid, cells): Found| {
        let symbol = symbol.unwrap_or(grid.blank()).to_owned();
        cells.into_iter().for_each(|cell| grid.set(cell, &symbol));
        grid
    };
    Grid::write_all(found.into_iter().map(change).collect(), draft)
}

pub(super) fn rename(
    draft: &mut Draft,
    before: &Edition,
    target: &Declaration,
    new: &str,
) -> Result<()> {
    let document = draft.document()?;
    let tree = Tree::of(&document);
    let is_its = |level: usize, symbol: &str| {
        symbol == target.written
            && written_entry(|it| tree.at(it), level, symbol).as_ref() == Some(&target.path)
    };
    for (level, legend) in before.outline.legends.iter().enumerate() {
        if is_its(level, &target.written) && legend.iter().any(|it| it.text == new) {
            let (new, id) = (quoted(new), quoted(&before.game.levels[level].id));
            return Err(format!("{new} already stands for something in the level {id}.").into());
        }
    }
    draft.rename_key(&target.path, new)?;
    let found = find(draft, &before.outline, is_its);
    replace(draft, found, Some(new))
}

/// The cells of each doomed character. Those of a tile stay if the character is still such a tile
/// without the entry, as `#` is.
pub(super) fn emptied(
    draft: &Draft,
    tree: &Tree,
    doomed: &Doomed,
    [before, after]: [&Outline; 2],
    target: &[Step],
) -> Vec<Found> {
    let kind = |outline: &Outline, level: usize, text: &str| match outline
        .legends
        .get(level)?
        .iter()
        .find(|it| it.text == text)?
        .meaning
    {
        Meaning::Tile { kind, .. } => Some(kind),
        Meaning::Object(_) => None,
    };
    if !doomed
        .outermost()
        .iter()
        .any(|it| it.contains(&"legend".into()) || it[0] == "themes".into())
    {
        return Vec::new();
    }
    find(draft, before, |level, text| {
        let entry =
            written_entry(|it| tree.at(it), level, text).filter(|entry| doomed.covers(entry));
        let Some(entry) = entry.filter(|_| !doomed.covers(&path!["levels", level])) else {
            return false;
        };
        let was = kind(before, level, text);
        !(entry.starts_with(target) && was.is_some() && was == kind(after, level, text))
    })
}
