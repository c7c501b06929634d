//! The player's own list of names.

use std::collections::HashSet;
use std::path::Path;

use creature::{LONGEST_NAME, tidy_name};

use crate::file::read_whole;
use crate::list_marks::{self, SEPARATORS};
use crate::{Cause, FileError};

/// In megabytes.
const LARGEST_LIST: u64 = 16;

/// One name a line. Empty lines, repeats, headings, numbers and bullets are left out.
pub fn read_names(path: &Path) -> Result<Vec<String>, FileError> {
    parse_names(&read_text(path)?).map_err(|cause| Cause::Mistake(cause).in_file(path))
}

fn read_text(path: &Path) -> Result<String, FileError> {
    encoding::decode(&read_whole(path, LARGEST_LIST)?)
        .map_err(|error| Cause::Mistake(format!("line {}: {error}", error.line)).in_file(path))
}

fn parse_names(text: &str) -> Result<Vec<String>, String> {
    let mut seen = HashSet::new();
    let mut names = Vec::new();
    let lines = text.split(['\n', '\u{85}', '\u{2028}', '\u{2029}']);
    for (cell, number) in list_marks::entries(lines).into_iter().zip(1..) {
        if cell.is_empty() {
            continue;
        }
        if cell.contains(SEPARATORS) {
            return Err(format!("line {number} seems to hold several names; put one on each line"));
        }
        let name = tidy_name(cell).ok_or_else(|| {
            format!(
                "line {number} is not a name: it has control codes or over {LONGEST_NAME} letters"
            )
        })?;
        if seen.insert(name.clone()) {
            names.push(name);
        }
    }
    if names.is_empty() {
        return Err("there are no names in it; put one on each line".into());
    }
    Ok(names)
}
