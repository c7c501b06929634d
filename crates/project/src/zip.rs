//! Files in a zip. Opening one reads only its list, and a file is unpacked when it is asked for.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use crate::path::{PARENT, join};
use crate::store::{PathIndex, Store};
use crate::{FILE_BYTES, FileError, TOTAL_BYTES};

/// Each ends a sentence about the zip.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ZipError {
    #[error("is damaged or cut short ({0})")]
    Damaged(String),
    #[error("has the path {0:?}, which could lead out of the game's folder")]
    LeadsOut(String),
    #[error("is too large unpacked: the limit is {} MB", TOTAL_BYTES >> 20)]
    TooLarge,
}

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    // The second is one with no files.
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(crate) struct ZipFolder {
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each file's place in the archive.
    index: PathIndex<usize>,
    /// Zipping a folder puts everything under its name, which is then no part of any path.
    pub(crate) wrapper: Option<String>,
}

impl ZipFolder {
    pub(crate) fn open(bytes: Arc<[u8]>) -> Result<Self, ZipError> {
        let damaged = |error: zip::result::ZipError| ZipError::Damaged(error.to_string());
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut files, mut unpacked) = (BTreeMap::new(), 0_u64);
        for place in 0..archive.len() {
            let entry = archive.by_index_raw(place).map_err(damaged)?;
            unpacked = unpacked.saturating_add(entry.size());
            // Some systems write UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            if let Some(path) = path_of(name)?.filter(|_| !entry.is_dir()) {
                files.insert(path, place);
            }
        }
        if unpacked > TOTAL_BYTES {
            return Err(ZipError::TooLarge);
        }
        let mut index = PathIndex(files);
        let wrapper = only_folder(&index);
        if let Some(folder) = &wrapper {
            let prefix = format!("{folder}/");
            let inner =
                |(path, place): (String, _)| Some((path.strip_prefix(&prefix)?.into(), place));
            index = PathIndex(index.0.into_iter().filter_map(inner).collect());
        }
        Ok(Self { archive, index, wrapper })
    }
}

/// `None` for the entry of the top folder itself.
fn path_of(name: &str) -> Result<Option<String>, ZipError> {
    let climbs = name.split(['/', '\\']).any(|part| part.trim() == PARENT);
    match join("", name) {
        Ok(path) if !climbs => Ok(Some(path)),
        Err(FileError::NoName) if !climbs => Ok(None),
        _ => Err(ZipError::LeadsOut(name.chars().take(120).collect())),
    }
}

/// The folder at the top, if all that is beside it is what a system adds unasked.
fn only_folder(index: &PathIndex<usize>) -> Option<String> {
    let mut names = index.names_in("");
    names.retain(|name| !matches!(name.as_str(), "__MACOSX" | ".DS_Store" | "Thumbs.db"));
    names.pop().filter(|name| names.is_empty() && index.file(name).is_err())
}

impl Store for ZipFolder {
    fn has(&self, path: &str) -> Result<bool, FileError> {
        Ok(self.index.has(path))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        self.index.names_in(folder)
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let entry = self.archive.by_index(*self.index.file(path)?);
        let entry = entry.map_err(|error| FileError::Unreadable(error.to_string()))?;
        let size = entry.size();
        if entry.is_symlink() {
            return Err(FileError::NotPlain);
        } else if size > FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        // The limits were checked against the list, so a file must be no larger than that says.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != size {
            return Err(FileError::Unreadable("its size is not what the zip says".to_owned()));
        }
        Ok(bytes)
    }
}
