//! Errors, warnings and the limits past which a map is refused.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

/// What a map may unpack to is measured in files of the largest size.
pub(crate) const MAX_BYTES: usize = project::FILE_BYTES as usize;
pub(crate) const MAX_DEPTH: usize = 64;
pub(crate) const MAX_CELLS: i64 = 16_000_000;
pub(crate) const MAX_SIDE: i64 = 4_000_000;
pub(crate) const MAX_IMAGE_SIDE: u32 = 8192;
pub(crate) const MAX_OBJECTS: usize = 200_000;

/// Why a map can't be read or played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    pub file: String,
    /// Line and column, from 1.
    pub position: Option<(usize, usize)>,
    /// Names the level and the layer, where there is one.
    pub message: String,
}

impl Error {
    pub(crate) fn new(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), position: None, message: message.into() }
    }

    /// Says what the trouble is a part of: a `"layer"`, say, and its name.
    pub(crate) fn within(mut self, what: &str, name: &str) -> Self {
        self.message = format!("{what} {}: {}", quoted(name), self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// A name from a file, safe to print and of a readable length.
pub fn quoted(name: &str) -> String {
    let short: String = name.chars().take(120).collect();
    let more = if short.len() < name.len() { "…" } else { "" };
    format!("\"{}{more}\"", text::printable(&short))
}

/// Refuses a level past the limits. Sizes are in cells, and a cell's size is in pixels.
pub(crate) fn check_size(cells: [i64; 2], cell: [i32; 2]) -> Result<(), String> {
    let [columns, rows] = cells;
    if columns.saturating_mul(rows) > MAX_CELLS {
        return Err(format!("{columns}×{rows} cells is past the limit of 16 million"));
    }
    let side = columns.saturating_mul(cell[0].into()).max(rows.saturating_mul(cell[1].into()));
    if side > MAX_SIDE {
        return Err(format!("a side of {side} pixels is past the limit of 4 million"));
    }
    Ok(())
}

/// Warnings, one for each cause however often it comes up.
#[derive(Debug, Clone, Default)]
pub struct Warnings {
    causes: Vec<(String, Vec<String>)>,
    places: FxHashMap<String, usize>,
    seen: FxHashSet<(usize, String)>,
}

impl Warnings {
    /// `cause` is a sentence, and `subject` one of the things that it is true of.
    pub fn add(&mut self, cause: &str, subject: String) {
        let place = *self.places.entry(cause.to_owned()).or_insert(self.causes.len());
        if place == self.causes.len() {
            self.causes.push((cause.to_owned(), Vec::new()));
        }
        if self.seen.insert((place, subject.clone())) {
            self.causes[place].1.push(subject);
        }
    }

    pub fn extend(&mut self, others: &Self) {
        for (cause, subjects) in &others.causes {
            subjects.iter().for_each(|subject| self.add(cause, subject.clone()));
        }
    }

    pub fn messages(&self) -> Vec<String> {
        const NAMED: usize = 4;
        let message = |(cause, subjects): &(String, Vec<String>)| {
            let named = subjects[..subjects.len().min(NAMED)].join(", ");
            match subjects.len().saturating_sub(NAMED) {
                0 => format!("{cause}: {named}"),
                more => format!("{cause}: {named} and {more} more"),
            }
        };
        self.causes.iter().map(message).collect()
    }
}
