//! Writing files without losing any of the user's.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

pub(crate) fn cant_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}

/// Whether `path` is one of these files, however each is spelt.
pub(crate) fn is_among(path: &Path, files: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    let mut files = files.into_iter().filter_map(|file| file.as_ref().canonicalize().ok());
    path.canonicalize().is_ok_and(|real| files.any(|file| file == real))
}

/// Refuses a name, parted by `/`, that [`create`] could not make in `folder`.
pub(crate) fn check_is_free(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(name);
    // A link among the game's own folders would send the file somewhere else.
    let mut folders = path.ancestors().skip(1).take(name.matches('/').count());
    let obstacle = folders
        .find(|inner| inner.is_symlink() || inner.is_file())
        .or(folder.is_file().then_some(folder));
    match obstacle.or(path.symlink_metadata().is_ok().then_some(&path)) {
        Some(taken) => bail!(
            "{} is already there, and nothing is overwritten; choose another folder",
            taken.display()
        ),
        None => Ok(()),
    }
}

/// Makes a new file, and the folders that it lies in.
pub(crate) fn create(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        File::create_new(&path)?.write_all(bytes)
    };
    write().with_context(|| cant_write(&path))
}
