//! A file that a flag names as an output. It replaces only what the same kind of output wrote.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{Draft, file_behind};

/// No output is this large, so a larger file is not read to find out what it is.
const LARGEST_OUTPUT: u64 = 512 << 20;

/// A kind of output, such as a screenshot.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Ends the sentence "It is not …", as `a screenshot as --screenshot wrote it` does.
    pub description: &'static str,
    /// Whether these are the bytes of such an output, unchanged since it was written.
    pub recognises: fn(&[u8]) -> bool,
}

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error(
        "{} is already there, and is not {description}; choose another name, or add --force to replace it",
        path.display()
    )]
    InTheWay { path: PathBuf, description: &'static str },
    #[error("can't write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

pub struct Output {
    path: PathBuf,
    kind: Kind,
    is_forced: bool,
}

impl Output {
    /// One that `is_forced` replaces any file.
    pub fn new(path: &Path, kind: Kind, is_forced: bool) -> Self {
        Self { path: path.to_owned(), kind, is_forced }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe, a device or `/dev/stdout`, where nothing written can be taken back.
    pub fn is_stream(&self) -> bool {
        file_behind(&self.path).is_none()
    }

    /// Fails now if [`write`](Self::write) would fail later, and leaves nothing on the disk.
    pub fn check(&self) -> Result<(), OutputError> {
        self.earlier()?;
        let tried = match file_behind(&self.path) {
            // One byte finds a disk that is already full.
            Some(file) => Draft::replacing(&file).and_then(|mut draft| draft.file.write_all(b"\n")),
            None if self.path.is_dir() => Err(ErrorKind::IsADirectory.into()),
            // To open and close a pipe would tell its reader that all had been sent.
            None => self.path.metadata().map(drop),
        };
        tried.map_err(|cause| self.unwritable(cause))
    }

    /// The earlier output that a write would replace, or an error if any other file is there.
    /// An empty file counts as none, and so does any file when the output is forced.
    pub fn earlier(&self) -> Result<Option<Vec<u8>>, OutputError> {
        let length = self.path.metadata().ok().filter(fs::Metadata::is_file).map(|it| it.len());
        let bytes = match length {
            _ if self.is_forced => return Ok(None),
            None | Some(0) => return Ok(None),
            Some(..=LARGEST_OUTPUT) => fs::read(&self.path).ok(),
            Some(_) => None,
        };
        match bytes.filter(|bytes| (self.kind.recognises)(bytes)) {
            Some(bytes) => Ok(Some(bytes)),
            None => Err(OutputError::InTheWay {
                path: self.path.clone(),
                description: self.kind.description,
            }),
        }
    }

    /// Looks again at what is there, since a file may have come while the work was done.
    pub fn write(&self, bytes: &[u8]) -> Result<(), OutputError> {
        // What has come into the file behind `/dev/stdout` is this program's own printing.
        if !self.is_stream() {
            self.earlier()?;
        }
        crate::write(&self.path, bytes).map_err(|cause| self.unwritable(cause))
    }

    /// From now on it replaces only its own kind.
    pub fn stop_forcing(&mut self) {
        self.is_forced = false;
    }

    /// Whether what the program prints would land among the output's bytes.
    #[cfg(unix)]
    pub fn is_stdout(&self) -> bool {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;
        let stdout = io::stdout().as_fd().try_clone_to_owned();
        let identity = |found: fs::Metadata| (found.dev(), found.ino());
        let stdout = stdout.and_then(|it| fs::File::from(it).metadata()).map(identity);
        stdout.is_ok_and(|stdout| self.path.metadata().is_ok_and(|it| identity(it) == stdout))
    }

    #[cfg(not(unix))]
    pub fn is_stdout(&self) -> bool {
        false
    }

    fn unwritable(&self, cause: io::Error) -> OutputError {
        OutputError::Unwritable { path: self.path.clone(), cause }
    }
}
