//! Several new files in a folder, with none of the user's lost.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Makes each file in order, with the folders that it lies in, or none if anything is in the way
/// of one or a write fails. Names are parted by `/`. An error says which file it is about.
pub fn create_all(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    // The last is the main file, whose being there says the most.
    if let Some(taken) = files.iter().rev().find_map(|(name, _)| obstacle(folder, name)) {
        let message = format!(
            "{} is already there, and nothing is overwritten; choose another folder",
            taken.display()
        );
        return Err(io::Error::new(ErrorKind::AlreadyExists, message));
    }
    let mut new = NewPaths::default();
    for (name, bytes) in files {
        let path = folder.join(name);
        new.file(&path, bytes).map_err(|error| {
            io::Error::new(error.kind(), format!("can't write {}: {error}", path.display()))
        })?;
    }
    new.keep();
    Ok(())
}

/// Files and folders that are removed again when this is dropped, unless it is kept.
#[derive(Default)]
pub struct NewPaths {
    files: Vec<PathBuf>,
    /// Each comes after the one that it lies in.
    folders: Vec<PathBuf>,
}

impl NewPaths {
    /// Makes a folder, and those that it lies in, where they are missing.
    pub fn folder(&mut self, path: &Path) -> io::Result<()> {
        // Otherwise the parent of `new/.` would be taken to be the present folder.
        let path: PathBuf = path.components().collect();
        let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.is_dir();
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            match fs::create_dir(folder) {
                Ok(()) => self.folders.push(folder.to_owned()),
                // It ends in `..`, or another program has just made it.
                Err(_) if folder.is_dir() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Makes the folders that a file would lie in.
    pub fn folder_for(&mut self, file: &Path) -> io::Result<()> {
        file.parent().map_or(Ok(()), |folder| self.folder(folder))
    }

    fn file(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.folder_for(path)?;
        crate::create(path, bytes)?;
        self.files.push(path.to_owned());
        Ok(())
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for NewPaths {
    fn drop(&mut self) {
        for file in &self.files {
            let _ = fs::remove_file(file);
        }
        // This fails for a folder that anything else has been put in, which therefore stays.
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn obstacle(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = folder.join(name);
    // A link among the inner folders would send the file somewhere else.
    let mut folders = path.ancestors().skip(1).take(name.matches('/').count());
    let in_the_way = folders
        .find(|inner| inner.is_symlink() || inner.is_file())
        .or(folder.is_file().then_some(folder));
    in_the_way.or(path.symlink_metadata().is_ok().then_some(&path)).map(Path::to_owned)
}
