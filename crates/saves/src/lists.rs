//! The player's own list of names.

use std::collections::HashSet;
use std::path::Path;

use creature::{LONGEST_NAME, tidy_name};

use crate::file::read_whole;
use crate::{Cause, FileError};

/// In megabytes.
const LARGEST_LIST: u64 = 16;
/// What a spreadsheet puts between cells.
const SEPARATORS: [char; 5] = [',', ';', '\t', '，', '、'];

/// One name a line. Empty lines and repeats are left out.
pub fn read_names(path: &Path) -> Result<Vec<String>, FileError> {
    parse_names(&read_text(path)?).map_err(|cause| Cause::Mistake(cause).in_file(path))
}

fn read_text(path: &Path) -> Result<String, FileError> {
    text::decode(&read_whole(path, LARGEST_LIST)?)
        .map_err(|error| Cause::Mistake(format!("line {}: {error}", error.line)).in_file(path))
}

fn parse_names(text: &str) -> Result<Vec<String>, String> {
    let mut seen = HashSet::new();
    let mut names = Vec::new();
    for (line, number) in text.split(['\n', '\u{85}', '\u{2028}', '\u{2029}']).zip(1..) {
        let cell = line.trim_matches(is_padding);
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

fn is_padding(letter: char) -> bool {
    let is_unseen = matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{2060}');
    letter.is_whitespace() || is_unseen || SEPARATORS.contains(&letter) || "\"“”".contains(letter)
}
