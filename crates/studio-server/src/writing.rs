//! Changing a game's files, each only if it still is what the page last saw.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use atomic_file::NewPaths;
use project::{FILE_BYTES, FileError, MAIN_FILE};

use crate::Folder;

/// `None` stands for no file.
pub(crate) struct Change<'b> {
    pub path: &'b str,
    pub before: Option<&'b [u8]>,
    pub after: Option<&'b [u8]>,
}

pub(crate) enum WriteError {
    /// A file is neither as it was nor as it should be, so something else has changed it.
    Crossed,
    /// A sentence for the author.
    Failed(String),
}

/// Nothing is written if any change is seen to be crossed or forbidden.
pub(crate) fn write(folder: &Folder, mut changes: Vec<Change>) -> Result<(), WriteError> {
    let mut made = NewPaths::default();
    made.folder(&folder.root).map_err(|error| failure("The game's folder", &error))?;
    let _turn = take_turn(&folder.root);
    // At no moment does a file name one that isn't there.
    changes.sort_by_key(|it| {
        (it.after.is_none(), it.path.eq_ignore_ascii_case(MAIN_FILE), it.before.is_some())
    });
    let mut due = Vec::new();
    for change in &changes {
        let now = folder.read(change.path).map_err(|error| refusal(change.path, error))?;
        if now.as_deref() == change.after {
            continue;
        } else if now.as_deref() != change.before {
            return Err(WriteError::Crossed);
        }
        due.push((change, writable_place(folder, change)?));
    }
    let folders: BTreeSet<_> = due.iter().filter_map(|(_, place)| place.parent()).collect();
    folders.into_iter().for_each(atomic_file::remove_abandoned_drafts);
    for (change, place) in &due {
        apply(folder, change, place)?;
    }
    if !due.is_empty() {
        made.keep();
    }
    Ok(())
}

/// Waits until no other studio is writing in a folder. Where it can't be locked, none waits.
pub(crate) fn take_turn(folder: &Path) -> Option<File> {
    // Windows can't lock a folder.
    let stand_in = || {
        let name = format!("broodling-{}.lock", crate::digest(folder.to_string_lossy().as_bytes()));
        File::create(std::env::temp_dir().join(name))
    };
    let lock = if cfg!(windows) { stand_in() } else { File::open(folder) };
    lock.ok().filter(|lock| lock.lock().is_ok())
}

fn writable_place(folder: &Folder, change: &Change) -> Result<PathBuf, WriteError> {
    let path = change.path;
    let real = folder.locate(path).map_err(|error| refusal(path, error))?;
    // It is a link itself that is deleted, so that must be inside too.
    let parent = match path.rsplit_once('/') {
        Some((parent, _)) => folder.locate(parent).map_err(|error| refusal(path, error))?,
        None => folder.root.clone(),
    };
    if [&folder.root.join(path), &parent, &real].iter().any(|it| folder.is_hidden(it)) {
        return Err(refusal(path, "is hidden, and the studio writes no hidden file"));
    } else if change.after.is_some_and(|bytes| bytes.len() as u64 > FILE_BYTES) {
        return Err(refusal(path, FileError::TooLarge));
    }
    // An administrator could write these all the same, but their owner meant them to stay.
    let is_read_only = |path: &Path| path.metadata().is_ok_and(|it| it.permissions().readonly());
    if is_read_only(&real) {
        return Err(refusal(path, "is read-only"));
    } else if cfg!(unix)
        && real.ancestors().skip(1).find(|it| it.exists()).is_some_and(is_read_only)
    {
        return Err(refusal(path, "is in a folder that is read-only"));
    }
    Ok(real)
}

fn apply(folder: &Folder, change: &Change, place: &Path) -> Result<(), WriteError> {
    let failed = |error| failure(&format!("\"{}\"", change.path), &error);
    let Some(bytes) = change.after else {
        let file = folder.root.join(change.path);
        fs::remove_file(&file).map_err(failed)?;
        // This fails for a folder that still has anything in it.
        let mut folders = file.ancestors().skip(1).take(change.path.matches('/').count());
        let _ = folders.try_for_each(fs::remove_dir);
        return Ok(());
    };
    let mut made = NewPaths::default();
    made.folder_for(place).map_err(failed)?;
    let is_untouched = || folder.read(change.path).is_ok_and(|now| now.as_deref() == change.before);
    if !atomic_file::write_if(place, bytes, is_untouched).map_err(failed)? {
        return Err(WriteError::Crossed);
    }
    made.keep();
    Ok(())
}

fn refusal(path: &str, cause: impl std::fmt::Display) -> WriteError {
    WriteError::Failed(format!("\"{path}\" {cause}."))
}

fn failure(what: &str, error: &io::Error) -> WriteError {
    WriteError::Failed(format!("{what} can't be written: {}.", plain_cause(error)))
}

pub(crate) fn plain_cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::FileTooLarge => "the disk has no room for a file of that size".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::PermissionDenied => "it is read-only, or is not yours to change".into(),
        _ => error.to_string(),
    }
}
