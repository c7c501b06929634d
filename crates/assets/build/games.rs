//! The built-in games: every file under `games/`.

use std::io;

use super::embed::{files_under, source, write_table};

pub(crate) fn embed() -> io::Result<()> {
    let folder = source("games");
    let mut files = if folder.is_dir() { files_under(&folder)? } else { Vec::new() };
    files.retain(|(name, _)| !name.split('/').any(|part| part.starts_with('.')));
    write_table("games", &files)
}
