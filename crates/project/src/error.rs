//! Why a file or a game can't be had.

use std::io;
use std::path::PathBuf;

use crate::{FILE_BYTES, MAIN_FILE, TOTAL_BYTES, ZipError};

/// Each ends a sentence that starts with the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// Nothing in `folder` is called `name`, which is the first part of the path not to be found.
    #[error("does not exist")]
    Missing { folder: String, name: String },
    #[error("is a URL, and nothing is fetched from a network")]
    Url,
    #[error("is an absolute path, which may lead out of the game's folder")]
    Absolute,
    #[error("leads out of the game's folder")]
    LeadsOut,
    #[error("is a link that leads out of the game's folder")]
    LinkLeadsOut,
    #[error("has an escape such as \\n or \\t in it")]
    ControlCharacter,
    #[error("is not the name of a file")]
    NoName,
    #[error("is a folder, not a file")]
    Folder,
    #[error("is not a plain file")]
    NotPlain,
    #[error("is too large: the limit is {} MB a file", FILE_BYTES >> 20)]
    TooLarge,
    #[error("is one too many: the limit is {} MB for all of a game's files", TOTAL_BYTES >> 20)]
    TooMuchRead,
    #[error("can't be read: {0}")]
    Unreadable(String),
}

impl FileError {
    /// What the author can do about it, where the error doesn't make that plain.
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Self::Url => Some("copy the file into the game's folder"),
            Self::Absolute => Some("give the path from the folder"),
            Self::LeadsOut | Self::LinkLeadsOut => Some("copy the file into the folder"),
            Self::ControlCharacter => Some("write / between folders"),
            _ => None,
        }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// `neighbours` are the names beside it, one of which may have been meant.
    #[error("there is no file or folder \"{}\"", path.display())]
    NotFound { path: PathBuf, neighbours: Vec<String> },
    #[error("\"{name}\" {cause}")]
    File { name: String, cause: FileError },
    #[error("the zip \"{name}\" {cause}")]
    Zip { name: String, cause: ZipError },
    /// `names` are those that the folder does have.
    #[error("a game's folder needs its {MAIN_FILE}")]
    MainFile { cause: FileError, names: Vec<String> },
}
