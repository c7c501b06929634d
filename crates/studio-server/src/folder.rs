//! A game's folder, and the paths that stay inside it.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use project::{FileError, MemoryFiles, Project};

/// Below those that a system hands out by itself, and above those that browsers refuse.
const USUAL_PORTS: Range<u16> = 20_000..30_000;

/// It need not exist until something is written in it.
pub struct Folder {
    /// With no link left in it.
    pub(crate) root: PathBuf,
}

impl Folder {
    pub fn at(path: &Path) -> io::Result<Self> {
        Ok(Self { root: without_links(&std::path::absolute(path)?)? })
    }

    /// A browser keeps unwritten edits under the page's port, so each folder comes back to its own.
    pub fn usual_port(&self) -> u16 {
        let number = xxhash_rust::xxh3::xxh3_64(self.id().as_bytes());
        USUAL_PORTS.start + (number % USUAL_PORTS.len() as u64) as u16
    }

    pub(crate) fn id(&self) -> String {
        crate::digest(self.root.as_os_str().as_encoded_bytes())
    }

    pub(crate) fn name(&self) -> String {
        self.root.file_name().map_or("game".into(), |name| name.to_string_lossy().into_owned())
    }

    /// Where the file with exactly this path is, or would be made.
    pub(crate) fn locate(&self, path: &str) -> Result<PathBuf, FileError> {
        // With no files to find, all that is left is the check of the path itself.
        match Project::in_memory(MemoryFiles::default()).find("", path) {
            Err(FileError::Missing { .. }) if project::join("", path)? == path => {}
            Ok(_) | Err(FileError::Missing { .. }) => return Err(FileError::NoName),
            Err(refusal) => return Err(refusal),
        }
        let real = without_links(&self.root.join(path))?;
        if !real.starts_with(&self.root) {
            return Err(FileError::LinkLeadsOut);
        } else if self.names_in(&real).any(|name| name.eq_ignore_ascii_case(".git")) {
            return Err(FileError::Unreadable("it belongs to Git".into()));
        }
        Ok(real)
    }

    /// Whether it, or a folder that it lies in, has a name that starts with a dot.
    pub(crate) fn is_hidden(&self, path: &Path) -> bool {
        self.names_in(path).any(|name| name.starts_with('.'))
    }

    /// `None` if there is no such file.
    pub(crate) fn read(&self, path: &str) -> Result<Option<Vec<u8>>, FileError> {
        let real = self.locate(path)?;
        let read = plain_file(&real)?.map(|_| project::read_file(&real)).transpose();
        // Some editors take a file away for a moment as they save it.
        read.or_else(|error| if real.exists() { Err(error) } else { Ok(None) })
    }

    fn names_in<'p>(&self, path: &'p Path) -> impl Iterator<Item = std::borrow::Cow<'p, str>> {
        path.strip_prefix(&self.root).unwrap_or(path).iter().map(|name| name.to_string_lossy())
    }
}

/// `None` if nothing is there. Opening a pipe or a device could wait for ever.
pub(crate) fn plain_file(path: &Path) -> Result<Option<std::fs::Metadata>, FileError> {
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(metadata) if metadata.is_dir() => Err(FileError::Folder),
        Ok(_) => Err(FileError::NotPlain),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

/// Follows the links in as much of an absolute path as exists. A broken link is an error.
fn without_links(path: &Path) -> io::Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Ok(real);
    }
    match (path.parent(), path.components().next_back()) {
        (Some(parent), Some(Component::ParentDir)) => {
            let real = without_links(parent)?;
            Ok(real.parent().unwrap_or(&real).to_owned())
        }
        (Some(parent), Some(name)) if !path.is_symlink() => Ok(without_links(parent)?.join(name)),
        _ => path.canonicalize(),
    }
}
