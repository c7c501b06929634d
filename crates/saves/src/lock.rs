//! One writer to a save.
//!
//! The lock is on a file beside the save, because the save itself is replaced at every write. The
//! system drops it when the process dies, so a lock file left by a kill blocks nobody.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use crate::Cause;

pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub(crate) fn take(path: PathBuf) -> Result<Self, Cause> {
        loop {
            let opened = File::options().create(true).append(true).read(true).open(&path);
            let file = opened.map_err(Cause::Unwritable)?;
            // Where the file system has no locks, the check for a changed save still holds.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Cause::InUse);
            }
            if is_still_at(&file, &path) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

/// The last holder may have removed the file between our opening and locking it.
#[cfg(unix)]
fn is_still_at(file: &File, path: &std::path::Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |metadata: std::io::Result<fs::Metadata>| metadata.ok().map(|found| found.ino());
    inode(file.metadata()) == inode(path.metadata())
}

#[cfg(not(unix))]
fn is_still_at(_: &File, path: &std::path::Path) -> bool {
    path.exists()
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
