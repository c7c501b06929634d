//! Finding the file that a path means, and reading it within the limits.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use crate::disk::DiskFolder;
use crate::path::{check_is_inside, child, join, loose};
use crate::store::Store;
use crate::{FileError, MemoryFiles, TOTAL_BYTES};

/// One reading of a folder of files. It remembers what it has seen, so open another to see changes.
pub struct Project {
    store: Box<dyn Store>,
    is_confined: bool,
    /// What goes before a path when it is shown to the author.
    prefix: String,
    /// The names in each folder that was searched, each after its [`loose`] spelling, in order.
    listings: HashMap<String, Vec<(String, String)>>,
    asked: BTreeSet<String>,
    bytes_read: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ProjectFile {
    /// From the top of the project, spelt as the file really is.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Project {
    /// A game's folder, which no path and no link may lead out of.
    pub fn on_disk(folder: &Path) -> io::Result<Self> {
        Self::disk(folder, true)
    }

    /// A folder that paths and links may lead out of, as those of a map do where it was made.
    /// This is only for what the user has asked to import: never for a game.
    pub fn unconfined(folder: &Path) -> io::Result<Self> {
        Self::disk(folder, false)
    }

    pub fn in_memory(files: MemoryFiles) -> Self {
        Self::new(files, String::new())
    }

    fn disk(folder: &Path, is_confined: bool) -> io::Result<Self> {
        let prefix = folder.join("").display().to_string();
        Ok(Self { is_confined, ..Self::new(DiskFolder::open(folder, is_confined)?, prefix) })
    }

    pub(crate) fn new(store: impl Store + 'static, prefix: String) -> Self {
        Self {
            store: Box::new(store),
            is_confined: true,
            prefix,
            listings: HashMap::new(),
            asked: BTreeSet::new(),
            bytes_read: 0,
        }
    }

    /// The file that the path `written` means in the file `from`, which is `""` for the top.
    ///
    /// A game made where letter case doesn't count, or where accents are stored apart from their
    /// letters, has to work everywhere else too. So the result is spelt as the file really is.
    pub fn find(&mut self, from: &str, written: &str) -> Result<String, FileError> {
        let wanted = join(from, written)?;
        if self.is_confined {
            check_is_inside(&wanted)?;
        }
        let mut found = String::new();
        for name in wanted.split('/') {
            let Some(path) = self.entry(&found, name)? else {
                self.asked.insert(wanted.clone());
                return Err(FileError::Missing { folder: found, name: name.to_owned() });
            };
            found = path;
        }
        self.asked.insert(found.clone());
        Ok(found)
    }

    /// [Finds](Self::find) a file and reads it.
    pub fn read(&mut self, from: &str, written: &str) -> Result<ProjectFile, FileError> {
        let path = self.find(from, written)?;
        if self.bytes_read > TOTAL_BYTES {
            return Err(FileError::TooMuchRead);
        }
        let bytes = self.store.read(&path)?;
        self.bytes_read += bytes.len() as u64;
        Ok(ProjectFile { path, bytes })
    }

    /// The names at the top.
    pub fn names(&mut self) -> impl Iterator<Item = &str> {
        self.names_in("")
    }

    /// The names in a folder, which is spelt as [`Self::find`] spells it.
    pub fn names_in(&mut self, folder: &str) -> impl Iterator<Item = &str> {
        self.listing(folder).iter().map(|(_, name)| name.as_str())
    }

    /// The names in the folder of a [`FileError::Missing`].
    pub fn names_searched(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.listings.get(folder).into_iter().flatten().map(|(_, name)| name.as_str())
    }

    /// Every path that was asked for, whether or not it was there.
    pub fn asked(&self) -> impl Iterator<Item = &str> {
        self.asked.iter().map(String::as_str)
    }

    /// A path as a message names it.
    pub fn shown(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    /// Where a path that was found or asked for is, if the project is on a disk.
    pub fn disk_path(&self, path: &str) -> Option<PathBuf> {
        self.store.disk_path(path)
    }

    fn entry(&mut self, folder: &str, name: &str) -> Result<Option<String>, FileError> {
        let exact = child(folder, name);
        if self.store.has(&exact)? {
            return Ok(Some(exact));
        }
        let (wanted, listing) = (loose(name), self.listing(folder));
        let alike = listing[..listing.partition_point(|(key, _)| *key <= wanted)].last();
        let Some((_, name)) = alike.filter(|(key, _)| *key == wanted) else { return Ok(None) };
        let respelt = child(folder, name);
        Ok(self.store.has(&respelt)?.then_some(respelt))
    }

    fn listing(&mut self, folder: &str) -> &[(String, String)] {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let names = self.store.names_in(folder).into_iter();
            let mut listing: Vec<_> = names.map(|name| (loose(&name), name)).collect();
            listing.sort();
            listing
        })
    }
}
