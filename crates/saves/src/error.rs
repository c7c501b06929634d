use std::io;
use std::path::{Path, PathBuf};

/// What went wrong, and with which file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("can't be read: {0}")]
    Unreadable(io::Error),
    #[error("is over {0} MB, which is more than is read")]
    TooLarge(u64),
    #[error("the save is damaged, and was left untouched: {0}")]
    Damaged(String),
    #[error(
        "the save is from a newer version (format {0}), and was left untouched; update Broodling"
    )]
    Newer(String),
    #[error("the save is in use by another game; quit that one, or choose another save")]
    InUse,
    #[error("another program has changed the save since it was read, so it was not written over")]
    Changed,
    #[error("can't be written: {}. Nothing on disk was changed", plainly(.0))]
    Unwritable(io::Error),
    /// A mistake in a list of names.
    #[error("{0}")]
    Mistake(String),
}

impl Cause {
    pub(crate) fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.into(), cause: self }
    }
}

fn plainly(error: &io::Error) -> String {
    use io::ErrorKind::*;
    let meaning = match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "the disk is full or its limit is reached",
        PermissionDenied | ReadOnlyFilesystem => "it or its folder is read-only",
        NotFound => "its folder is missing",
        _ => return error.to_string(),
    };
    format!("{meaning}: {error}")
}
