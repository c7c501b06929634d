//! Where each row of a level is written.

use std::ops::Range;
use std::sync::Arc;

use content::syntax::{
    JsonType, Node, as_it_looks, quoted, rows_in_file, rows_in_text, written_length,
};
use unicode_segmentation::UnicodeSegmentation;

use super::symbols::is_blank_in;
use crate::{Cursor, Draft, Edition, Result, path};

pub(super) struct Source {
    pub file: String,
    /// It is the level's own file, and not JSON.
    pub is_plain: bool,
    /// Spaces at the end of a line, and lines of them at the end of the file, are no cells.
    pub drops_spaces: bool,
    pub sharers: Vec<usize>,
}

pub(super) struct Line {
    /// With no escapes.
    pub text: String,
    /// In the file's text.
    pub range: Range<usize>,
    /// Past the blanks after it that don't count.
    pub end: usize,
    /// Which item of `rows` it is in. A text there can hold several lines.
    pub item: usize,
}

impl Line {
    /// Where each cell begins in the file's text, and then where the last one ends.
    pub(super) fn edges(&self, file: &str) -> Vec<usize> {
        let written = offsets(&file[self.range.clone()], &self.text);
        edges(&self.text).into_iter().map(|edge| self.range.start + written(edge)).collect()
    }
}

pub(super) fn read(
    draft: &Draft,
    edition: &Edition,
    place: usize,
) -> Result<(Source, Arc<str>, Vec<Line>)> {
    edition.level(place)?;
    let document = draft.document()?;
    let level = Cursor::root(&document).at(&path!["levels", place]);
    if let Some(rows) = level.get("rows").given() {
        let file = draft.main_file()?;
        let text = draft.text(&file)?.text().clone();
        let source = Source { file, is_plain: false, drops_spaces: false, sharers: vec![place] };
        return Ok((source, text, rows.items().enumerate().flat_map(lines_of_item).collect()));
    }
    let Some(name) = level.get("file").given().and_then(Node::scalar) else {
        return Err(match level.get("map").given() {
            Some(map) => format!(
                "This level's ground is the map {}. Change that in Tiled or LDtk.",
                quoted(map.name())
            ),
            None => "This level has no rows to paint on.".to_owned(),
        }
        .into());
    };
    let file = draft.files().find(name)?;
    let text = draft.text(&file)?.text().clone();
    let line = |(start, row): (usize, &str)| {
        let end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        Line { text: row.to_owned(), range: start..start + row.len(), end, item: 0 }
    };
    let drops_spaces = is_blank_in(edition, place, " ");
    let lines = rows_in_file(&text, drops_spaces).map(line).collect();
    let mut sharers = levels_drawn_by(draft, Cursor::root(&document), &file);
    sharers.retain(|level| edition.level(*level).is_ok());
    let drops_spaces = sharers.iter().any(|level| is_blank_in(edition, *level, " "));
    Ok((Source { file, is_plain: true, drops_spaces, sharers }, text, lines))
}

pub(crate) fn levels_drawn_by(draft: &Draft, root: Cursor, file: &str) -> Vec<usize> {
    // Finding a path that is spelt loosely is slow, so most are ruled out by their last part.
    let last_part = |path: &str| {
        as_it_looks(path.trim().rsplit(['/', '\\']).next().unwrap_or(path)).to_lowercase()
    };
    let wanted = last_part(file);
    let is_it = |name: &str| {
        last_part(name) == wanted && draft.files().find(name).is_ok_and(|found| found == file)
    };
    let levels = root.get("levels").children().into_iter().enumerate();
    let named = |level: Cursor| level.get("file").given().and_then(Node::scalar).is_some_and(is_it);
    levels.filter(|(_, (_, level))| named(*level)).map(|(place, _)| place).collect()
}

fn lines_of_item((item, node): (usize, Node)) -> Vec<Line> {
    let Some(text) = node.scalar() else { return Vec::new() };
    let quote = usize::from(is_quoted(node));
    let written = offsets(&node.source()[quote..node.source().len() - quote], text);
    let line = |(start, row): (usize, &str)| {
        let [start, end] =
            [start, start + row.len()].map(|at| node.range().start + quote + written(at));
        Line { text: row.to_owned(), range: start..end, end, item }
    };
    rows_in_text(text).map(line).collect()
}

/// A row of digits can be written as a number.
pub(super) fn is_quoted(node: Node) -> bool {
    node.kind() == JsonType::Text && node.source().starts_with(['"', '\''])
}

/// From a byte of `text` to where that is in `written`, which is the same with escapes.
fn offsets(written: &str, text: &str) -> impl Fn(usize) -> usize + use<> {
    let (mut table, length) = (Vec::new(), written.len());
    if length != text.len() {
        let mut at = 0;
        for character in text.chars() {
            table.resize(table.len() + character.len_utf8(), at);
            at += written_length(written.get(at..).unwrap_or_default(), character);
        }
        table.push(at);
    }
    move |at| table.get(at).map_or(at, |at| length.min(*at))
}

/// Where each cell of a row begins, and then where the last one ends. What can't be seen, such as
/// the mark that asks for an emoji in colour, belongs to the cell before it.
fn edges(row: &str) -> Vec<usize> {
    if row.is_ascii() {
        return (0..=row.len()).collect();
    }
    let mut edges = vec![0];
    let mut rest = row.char_indices().map(|(at, it)| at..at + it.len_utf8()).peekable();
    for cell in as_it_looks(row).graphemes(true) {
        let start = edges[edges.len() - 1];
        let last = rest.find(|next| as_it_looks(&row[start..next.end]) == cell);
        let mut end = last.map_or(row.len(), |last| last.end);
        while let Some(unseen) = rest.next_if(|next| as_it_looks(&row[next.clone()]).is_empty()) {
            end = unseen.end;
        }
        edges.push(end);
    }
    edges
}
