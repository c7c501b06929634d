//! The one way that a file is written: a draft is filled beside it, synced, and renamed over it.
//! Whatever happens, the file holds all of its old bytes or all of its new ones.

mod folder;
mod output;

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use folder::{NewPaths, create_all};
pub use output::{Kind, Output, OutputError};

/// As on Linux. A longer chain is taken for a loop.
const MOST_LINKS: usize = 40;
const BUFFER_BYTES: usize = 256 << 10;
const DRAFT_START: &str = ".broodling-";
const DRAFT_END: &str = ".new";
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// Makes or replaces a file. It keeps its permissions, and a link to it stays a link.
///
/// A pipe, a device or `/dev/stdout` can't be replaced, so it is simply written to.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match file_behind(path) {
        Some(file) => Draft::replacing(&file)?.commit(&file, |out| out.write_all(bytes)),
        None => fs::write(path, bytes),
    }
}

/// Like [`write`] for a plain file, but only if `is_still_right`, which is asked at the last moment.
/// Returns its answer.
pub fn write_if(
    path: &Path,
    bytes: &[u8],
    is_still_right: impl FnOnce() -> bool,
) -> io::Result<bool> {
    let draft = Draft::replacing(path)?;
    draft.fill(|out| out.write_all(bytes))?;
    if is_still_right() { draft.rename(path).map(|()| true) } else { Ok(false) }
}

/// Makes a file, unless anything has its name.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::new(draft_beside(path), None)?.commit(path, |out| {
        out.write_all(bytes)?;
        // A rename that refuses to replace is missing from FAT and from some shared folders.
        path.symlink_metadata().map_or(Ok(()), |_| Err(ErrorKind::AlreadyExists.into()))
    })
}

/// A file that is filled and then renamed. If it is dropped before that, it is removed.
pub struct Draft {
    path: PathBuf,
    file: File,
    is_renamed: bool,
}

impl Draft {
    /// `path` must be free, and in the folder of the file that the draft will become.
    pub fn new(path: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let file = File::create_new(&path)?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { path, file, is_renamed: false })
    }

    fn replacing(target: &Path) -> io::Result<Self> {
        // A rename asks only the folder, and would replace a file that we may not write.
        let permissions = match File::options().append(true).open(target) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Self::new(draft_beside(target), permissions)
    }

    /// Fills the draft and puts it in the place of `target`, which an error leaves as it was.
    pub fn commit(
        self,
        target: &Path,
        fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.fill(fill)?;
        self.rename(target)
    }

    fn fill(&self, fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, &self.file);
        fill(&mut out)?;
        out.into_inner()?.sync_all()
    }

    fn rename(mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        self.is_renamed = true;
        // This makes the rename itself last. Windows can't open a folder, and doesn't need to.
        if let Ok(folder) = File::open(folder_of(target)) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_renamed {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// A name of its own, since two programs may write one file at once.
fn draft_beside(target: &Path) -> PathBuf {
    target.with_file_name(format!("{DRAFT_START}{:016x}{DRAFT_END}", fastrand::u64(..)))
}

/// Removes the drafts that programs left in a folder when they were killed.
pub fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let number =
            name.to_str().and_then(|it| it.strip_prefix(DRAFT_START)?.strip_suffix(DRAFT_END));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if number.is_some_and(|it| it.len() == 16) && age().is_some_and(|it| it > ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder_of(path: &Path) -> PathBuf {
    path.with_file_name(".")
}

/// Follows links to a plain file, or to where one would be made. `None` is anything else.
fn file_behind(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if is_descriptor(&path) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path.set_file_name(next),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

/// `/dev/stdout` may lead to a plain file, but whoever holds that open would miss a new one.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path).canonicalize();
    folder.is_ok_and(|folder| folder.starts_with("/proc") || folder.starts_with("/dev/fd"))
}
