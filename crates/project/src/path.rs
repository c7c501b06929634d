//! Paths as authors and editors write them, worked out without looking at any file.

use unicode_normalization::UnicodeNormalization;

use crate::FileError;

pub(crate) const PARENT: &str = "..";
const SEPARATORS: [char; 2] = ['/', '\\'];

/// What the path `written` means in the file `from`, which is `""` for the top of the project.
///
/// The result is parted by `/`, and has no `.`. It has `..` only at its start, where it leads
/// above the top.
pub fn join(from: &str, written: &str) -> Result<String, FileError> {
    if written.contains("://") {
        return Err(FileError::Url);
    }
    let has_drive = written.split(SEPARATORS).next().is_some_and(|first| first.contains(':'));
    if has_drive || written.trim_start().starts_with(SEPARATORS) {
        return Err(FileError::Absolute);
    }
    let whole = child(from.rsplit_once('/').map_or("", |(folder, _)| folder), written);
    let mut names = Vec::new();
    for name in whole.trim().split(SEPARATORS) {
        match name {
            "" | "." => {}
            PARENT if names.last().is_some_and(|last| *last != PARENT) => drop(names.pop()),
            _ => names.push(name),
        }
    }
    if names.is_empty() { Err(FileError::NoName) } else { Ok(names.join("/")) }
}

/// Refuses a joined path that could lead out of the project on any system.
pub(crate) fn check_is_inside(path: &str) -> Result<(), FileError> {
    // A colon names a drive, or a stream within a file, on Windows.
    if path.starts_with("~/") || path.contains(':') {
        Err(FileError::Absolute)
    } else if path.contains(char::is_control) {
        Err(FileError::ControlCharacter)
    } else if path.split('/').next() == Some(PARENT) {
        Err(FileError::LeadsOut)
    } else {
        Ok(())
    }
}

pub(crate) fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// A name without what some systems ignore: letter case, how accents are stored, outer spaces.
pub(crate) fn loose(name: &str) -> String {
    name.trim().nfc().flat_map(char::to_lowercase).collect()
}
