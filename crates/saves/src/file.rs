//! A save on disk, held for writing.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_file::Draft;
use creature::Rules;
use jiff::Timestamp;

use crate::lock::Lock;
use crate::{Cause, FileError, Save};

const MEGABYTE: u64 = 1 << 20;
/// In megabytes: some four million lines of log.
pub(crate) const LARGEST_SAVE: u64 = 256;

/// The right to write one save. Nobody else can have it until this is dropped.
pub struct SaveFile {
    /// As the user gave it, for messages.
    name: PathBuf,
    /// With links followed, so that a link stays a link and two names share one lock.
    path: PathBuf,
    /// The length and time of the file as we last knew it.
    stamp: Option<(u64, SystemTime)>,
    /// Where the file that is there now must be copied before it is first replaced.
    keep_as: Option<PathBuf>,
    _lock: Lock,
}

impl SaveFile {
    pub fn open(name: &Path) -> Result<Self, FileError> {
        let path = fs::canonicalize(name).unwrap_or_else(|_| name.into());
        if path.is_dir() || path.file_name().is_none() {
            return Err(Cause::Unwritable(io::ErrorKind::IsADirectory.into()).in_file(name));
        }
        let lock = Lock::take(hidden_beside(&path, "lock")).map_err(|cause| cause.in_file(name))?;
        Ok(Self { name: name.into(), stamp: stamp(&path), path, keep_as: None, _lock: lock })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn exists(&self) -> bool {
        self.stamp.is_some()
    }

    /// The save that is there, if any. One from another program is copied before the first write.
    pub fn load(&mut self, rules: &Rules, seed: u64) -> Result<Option<Save>, FileError> {
        let save = self.exists().then(|| Save::read(&self.name, rules, seed)).transpose()?;
        if save.as_ref().is_some_and(|save| save.is_foreign) {
            self.keep_as = Some(free_name(&self.path, "original"));
        }
        Ok(save)
    }

    /// Has the next write keep the present file under another name.
    pub fn set_aside(&mut self) {
        self.keep_as = self.exists().then(|| free_name(&self.path, "old"));
    }

    /// Where the next write will keep the present file.
    pub fn keeps_as(&self) -> Option<&Path> {
        self.keep_as.as_deref()
    }

    /// Replaces the file at one stroke: whatever happens, it holds the old save or the new.
    pub fn write(&mut self, save: &Save) -> Result<(), FileError> {
        let present = stamp(&self.path);
        if present.is_some() && present != self.stamp {
            return Err(Cause::Changed.in_file(&self.name));
        }
        self.try_write(save).map_err(|error| Cause::Unwritable(error).in_file(&self.name))?;
        self.stamp = stamp(&self.path);
        Ok(())
    }

    fn try_write(&mut self, save: &Save) -> io::Result<()> {
        let permissions = self.path.metadata().ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let draft = || {
            // We hold the lock, so the name can be fixed, and kills leave no pile of drafts.
            let path = hidden_beside(&self.path, "new");
            let _ = fs::remove_file(&path);
            Draft::new(path, permissions.clone())
        };
        if let Some(copy) = self.keep_as.as_ref().filter(|_| self.path.exists()) {
            draft()?.commit(copy, |out| io::copy(&mut File::open(&self.path)?, out).map(drop))?;
        }
        self.keep_as = None;
        draft()?.commit(&self.path, |out| save.write_dated(out, Timestamp::now()))
    }
}

pub(crate) fn read_whole(path: &Path, megabytes: u64) -> Result<Vec<u8>, FileError> {
    let limit = megabytes * MEGABYTE;
    let mut bytes = Vec::new();
    let is_too_long = path.metadata().is_ok_and(|metadata| metadata.len() > limit);
    if !is_too_long {
        let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        read.map_err(|error| Cause::Unreadable(error).in_file(path))?;
    }
    if is_too_long || bytes.len() as u64 > limit {
        return Err(Cause::TooLarge(megabytes).in_file(path));
    }
    Ok(bytes)
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
}

/// `.save.json.lock` for `save.json`.
fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    path.with_file_name(name).with_added_extension(ending)
}

/// `save.old.json`, or `save.old-2.json` if that is taken, and so on.
fn free_name(path: &Path, word: &str) -> PathBuf {
    let named = |tag: &str| {
        path.with_extension(tag).with_added_extension(path.extension().unwrap_or_default())
    };
    let (mut name, mut number) = (named(word), 1);
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = named(&format!("{word}-{number}"));
    }
    name
}
