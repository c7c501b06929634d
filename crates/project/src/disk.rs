//! Files on a disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::path::PARENT;
use crate::store::Store;
use crate::{FILE_BYTES, FileError};

pub(crate) struct DiskFolder {
    /// With no link left in it.
    root: PathBuf,
    /// Whether a link must lead to somewhere under `root`.
    is_confined: bool,
}

impl DiskFolder {
    pub(crate) fn open(folder: &Path, is_confined: bool) -> io::Result<Self> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        Ok(Self { root: folder.canonicalize()?, is_confined })
    }

    fn locate(&self, path: &str) -> PathBuf {
        let mut located = self.root.clone();
        for name in path.split('/').filter(|name| !name.is_empty()) {
            match name {
                PARENT => drop(located.pop()),
                _ => located.push(name),
            }
        }
        located
    }

    fn check(&self, real: &Path) -> Result<(), FileError> {
        let is_allowed = !self.is_confined || real.starts_with(&self.root);
        if is_allowed { Ok(()) } else { Err(FileError::LinkLeadsOut) }
    }
}

impl Store for DiskFolder {
    fn has(&self, path: &str) -> Result<bool, FileError> {
        let path = self.locate(path);
        match path.canonicalize() {
            Ok(real) => self.check(&real).map(|()| true),
            // A broken link is there, and reading it says what is wrong.
            Err(_) => Ok(path.symlink_metadata().is_ok()),
        }
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        names_in(&self.locate(folder))
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let real = self.locate(path).canonicalize()?;
        self.check(&real)?;
        // Opening a pipe or a device could wait for ever.
        match real.metadata()? {
            metadata if metadata.is_dir() => Err(FileError::Folder),
            metadata if !metadata.is_file() => Err(FileError::NotPlain),
            _ => read_file(&real),
        }
    }

    fn disk_path(&self, path: &str) -> Option<PathBuf> {
        Some(self.locate(path))
    }
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// Reads a file that the user chose, wherever it is, up to the limit for one file.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > FILE_BYTES {
        return Err(FileError::TooLarge);
    }
    read_stream(file)
}

/// Like [`read_file`], for what has no length to ask for.
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    stream.take(FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > FILE_BYTES { Err(FileError::TooLarge) } else { Ok(bytes) }
}
