//! What holds a project's files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::path::child;
use crate::{FILE_BYTES, FileError};

/// Paths here are parted by `/` and spelt exactly. The top folder is `""`.
pub(crate) trait Store {
    /// Whether a file or a folder is there. It is an error if what is there is out of bounds.
    fn has(&self, path: &str) -> Result<bool, FileError>;

    fn names_in(&self, folder: &str) -> Vec<String>;

    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError>;

    fn disk_path(&self, _path: &str) -> Option<PathBuf> {
        None
    }
}

/// Files in a store that has only paths, and no folders of its own.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct PathIndex<T>(pub(crate) BTreeMap<String, T>);

impl<T> PathIndex<T> {
    pub(crate) fn has(&self, path: &str) -> bool {
        self.0.contains_key(path) || self.below(path).next().is_some()
    }

    pub(crate) fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = self.below(folder).filter_map(|it| it.split('/').next()).collect();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }

    /// For a path that it [has](Self::has).
    pub(crate) fn file(&self, path: &str) -> Result<&T, FileError> {
        self.0.get(path).ok_or(FileError::Folder)
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = child(folder, "");
        self.0.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

/// Files by their paths, which are parted by `/`. Cheap to clone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MemoryFiles(Arc<PathIndex<Cow<'static, [u8]>>>);

impl<P: Into<String>, B: Into<Cow<'static, [u8]>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into()));
        Self(Arc::new(PathIndex(files.collect())))
    }
}

impl Store for MemoryFiles {
    fn has(&self, path: &str) -> Result<bool, FileError> {
        Ok(self.0.has(path))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        self.0.names_in(folder)
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let bytes = self.0.file(path)?;
        if bytes.len() as u64 > FILE_BYTES { Err(FileError::TooLarge) } else { Ok(bytes.to_vec()) }
    }
}
