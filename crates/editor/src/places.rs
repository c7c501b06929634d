//! From a place in the main file's text to a path of keys, and back.

use std::ops::Range;

use content::syntax::Document;

use crate::{Cursor, KeyPath, Step};

/// The path of the innermost value whose text, with its key, holds this byte or ends at it.
pub fn path_at(document: &Document, offset: usize) -> KeyPath {
    paths_at(document, &[offset]).swap_remove(0)
}

/// The same for many offsets, in any order, in one pass over the document.
pub fn paths_at(document: &Document, offsets: &[usize]) -> Vec<KeyPath> {
    let mut sought: Vec<_> = offsets.iter().copied().zip(0..).collect();
    sought.sort_unstable();
    let mut paths = vec![KeyPath::default(); offsets.len()];
    descend(Cursor::root(document), &mut KeyPath::default(), &sought, &mut paths);
    paths
}

/// `sought` has each offset, in order, with the place of its answer in `paths`.
fn descend(cursor: Cursor, path: &mut KeyPath, sought: &[(usize, usize)], paths: &mut [KeyPath]) {
    for (step, child) in cursor.children() {
        let Some(Range { start, end }) = written_range(child) else { continue };
        let from = sought.partition_point(|(offset, _)| *offset < start);
        let inside = &sought[from..sought.partition_point(|(offset, _)| *offset <= end)];
        if !inside.is_empty() {
            path.0.push(step);
            inside.iter().for_each(|(_, answer)| paths[*answer].clone_from(path));
            descend(child, path, inside, paths);
            path.0.pop();
        }
    }
}

/// The bytes of the value at a path, with its key, or else of the nearest around it that is written.
pub fn range_of(document: &Document, path: &[Step]) -> Range<usize> {
    let root = Cursor::root(document);
    let written = (0..=path.len()).rev().find_map(|depth| written_range(root.at(&path[..depth])));
    written.unwrap_or_default()
}

fn written_range(cursor: Cursor) -> Option<Range<usize>> {
    let value = cursor.node?.range();
    Some(cursor.name.map_or(value.start, |name| name.range().start)..value.end)
}
