//! A game's folder, on disk or built in. Every read goes through here, and none leads outside.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::limits::{FILE_BYTES, TOTAL_BYTES};
use crate::suggest::{Speller, did_you_mean, quoted};

/// The files of a game that is built into the program: each path, with `/`, and its bytes.
pub type EmbeddedFiles = &'static [(&'static str, &'static [u8])];

enum Store {
    /// The folder's real path, with no link left in it.
    Disk(PathBuf),
    Embedded(EmbeddedFiles),
}

pub(crate) struct Folder {
    store: Store,
    /// What goes before a path when it is shown to the author.
    prefix: String,
    /// The names in each folder that was searched, by their [`loose`] spelling.
    listings: HashMap<String, BTreeMap<String, String>>,
    asked: BTreeSet<String>,
    bytes_read: u64,
    speller: Speller,
}

pub(crate) struct Found {
    /// From the game's folder, spelt as the file really is.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Folder {
    pub(crate) fn on_disk(root: &Path) -> io::Result<Self> {
        let prefix = root.join("").display().to_string();
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        Ok(Self::new(Store::Disk(root.canonicalize()?), prefix))
    }

    pub(crate) fn embedded(prefix: String, files: EmbeddedFiles) -> Self {
        Self::new(Store::Embedded(files), prefix)
    }

    fn new(store: Store, prefix: String) -> Self {
        Self {
            store,
            prefix,
            listings: HashMap::new(),
            asked: BTreeSet::new(),
            bytes_read: 0,
            speller: Speller::default(),
        }
    }

    /// A path in the folder as a problem names it.
    pub(crate) fn shown(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    /// Every path that was asked for, whether or not it was there.
    pub(crate) fn asked(&self) -> impl Iterator<Item = &str> {
        self.asked.iter().map(String::as_str)
    }

    /// The names at its top.
    pub(crate) fn names(&self) -> Vec<String> {
        self.store.names_in("")
    }

    /// The names in a folder within this one.
    pub(crate) fn names_in(&mut self, folder: &str) -> Vec<String> {
        let found = if folder.is_empty() { Ok(String::new()) } else { self.find(folder) };
        found.map(|folder| self.store.names_in(&folder)).unwrap_or_default()
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        match &self.store {
            Store::Disk(root) => Some(root),
            Store::Embedded(_) => None,
        }
    }

    /// Reads a file. The error is a whole message for the author.
    pub(crate) fn read(&mut self, written: &str) -> Result<Found, String> {
        let path = self.find(written)?;
        let bytes = match &self.store {
            _ if self.bytes_read > TOTAL_BYTES => Err(format!(
                "is one too many: the limit is {} MB for all of a game's files",
                TOTAL_BYTES >> 20
            )),
            Store::Disk(root) => read_inside(root, &path),
            Store::Embedded(files) => files
                .iter()
                .find(|(name, _)| *name == path)
                .map(|(_, bytes)| bytes.to_vec())
                .ok_or_else(|| "is a folder, not a file".to_owned()),
        };
        let bytes = bytes.map_err(|cause| format!("{} {cause}", quoted(written)))?;
        self.bytes_read += bytes.len() as u64;
        Ok(Found { path, bytes })
    }

    /// The path as the file is really spelt. A game made where letter case doesn't count, or where
    /// accents are stored apart from their letters, has to work everywhere else too.
    pub(crate) fn find(&mut self, written: &str) -> Result<String, String> {
        let parts = parts(written).map_err(|cause| format!("{} {cause}", quoted(written)))?;
        let mut path = String::new();
        for part in &parts {
            let Some(name) = self.entry(&path, part) else {
                self.asked.insert(parts.join("/"));
                let names = self.listings[&path].values().map(String::as_str);
                let nearest =
                    self.speller.nearest(part, names.filter(|name| !name.starts_with('.')));
                let hint = nearest.map(|name| did_you_mean(&join(&path, name)));
                return Err(format!(
                    "there is no file {}{}",
                    quoted(written),
                    hint.unwrap_or_default()
                ));
            };
            path = join(&path, &name);
            if let Store::Disk(root) = &self.store
                && root.join(&path).canonicalize().is_ok_and(|real| !real.starts_with(root))
            {
                return Err(format!("{} {LINK_LEADS_OUT}", quoted(written)));
            }
        }
        self.asked.insert(path.clone());
        Ok(path)
    }

    fn entry(&mut self, folder: &str, name: &str) -> Option<String> {
        let path = join(folder, name);
        let is_exact = match &self.store {
            Store::Disk(root) => root.join(&path).symlink_metadata().is_ok(),
            Store::Embedded(files) => files.iter().any(|(file, _)| *file == path),
        };
        if is_exact {
            return Some(name.to_owned());
        }
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut names = self.store.names_in(folder);
            names.sort();
            names.into_iter().map(|name| (loose(&name), name)).collect()
        });
        listing.get(&loose(name)).cloned()
    }
}

impl Store {
    fn names_in(&self, folder: &str) -> Vec<String> {
        match self {
            Self::Disk(root) => {
                let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
            }
            Self::Embedded(files) => {
                let prefix = join(folder, "");
                let below = files.iter().filter_map(|(path, _)| path.strip_prefix(&prefix));
                below.filter_map(|path| path.split('/').next()).map(str::to_owned).collect()
            }
        }
    }
}

const LINK_LEADS_OUT: &str =
    "is a link that leads out of the game's folder; copy the file into the folder";

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

fn loose(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// The names along a path, with `.` and `..` worked out.
fn parts(written: &str) -> Result<Vec<&str>, &'static str> {
    const LEADS_OUT: &str = "leads out of the game's folder; copy the file into the folder";
    let written = written.trim();
    if written.contains("://") {
        return Err(
            "is a URL, and nothing is fetched from a network; copy the file into the game's folder",
        );
    }
    // A colon names a drive, or a stream within a file, on Windows.
    if written.starts_with(['/', '\\']) || written.starts_with("~/") || written.contains(':') {
        return Err(
            "is an absolute path, which may lead out of the game's folder; give the path from the folder",
        );
    }
    if written.contains(char::is_control) {
        return Err("has an escape such as \\n or \\t in it; write / between folders");
    }
    let mut parts = Vec::new();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or(LEADS_OUT)?),
            name => parts.push(name),
        }
    }
    if parts.is_empty() { Err("is not the name of a file") } else { Ok(parts) }
}

fn read_inside(root: &Path, path: &str) -> Result<Vec<u8>, String> {
    let real = root.join(path).canonicalize().map_err(unreadable)?;
    if !real.starts_with(root) {
        return Err(LINK_LEADS_OUT.to_owned());
    }
    // Opening a pipe or a device could wait for ever.
    match real.metadata().map_err(unreadable)? {
        kind if kind.is_dir() => Err("is a folder, not a file".to_owned()),
        kind if !kind.is_file() => Err("is not a plain file".to_owned()),
        _ => read_limited(&real),
    }
}

/// Reads a whole file, up to the limit for one. The error is the end of a sentence about the file.
pub fn read_limited(path: &Path) -> Result<Vec<u8>, String> {
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > FILE_BYTES {
        return Err(too_large());
    }
    read_stream(file)
}

/// Like [`read_limited`], for what has no length to ask for.
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    stream.take(FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> String {
    format!("is too large: the limit is {} MB a file", FILE_BYTES >> 20)
}

fn unreadable(error: io::Error) -> String {
    format!("can't be read: {error}")
}
