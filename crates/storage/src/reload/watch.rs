//! Notices when a game's files are saved.
//!
//! It compares their times and sizes, which works however an editor saves, and on shared and
//! network folders, where the system's notifications don't.

use std::path::PathBuf;
use std::time::SystemTime;

type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Watch {
    files: Vec<PathBuf>,
    /// As they were when the game was read.
    loaded: Vec<Stamp>,
    last_seen: Vec<Stamp>,
}

impl Watch {
    pub(super) fn new(files: Vec<PathBuf>) -> Self {
        let loaded: Vec<Stamp> = files.iter().map(stamp).collect();
        Self { files, last_seen: loaded.clone(), loaded }
    }

    /// Whether something was saved. A file counts once it is the same at two looks in a row, so
    /// that half of a save is not read.
    pub(super) fn has_changed(&mut self) -> bool {
        let now: Vec<Stamp> = self.files.iter().map(stamp).collect();
        let has_changed = now == self.last_seen && now != self.loaded;
        if has_changed {
            self.loaded.clone_from(&now);
        }
        self.last_seen = now;
        has_changed
    }

    /// Watches these from now on. A save made while they were being read is still noticed.
    pub(super) fn follow(&mut self, files: Vec<PathBuf>) {
        let known: std::collections::HashMap<_, _> = self.files.iter().zip(&self.loaded).collect();
        let loaded =
            files.iter().map(|file| known.get(file).map_or_else(|| stamp(file), |it| **it));
        self.loaded = loaded.collect();
        self.files = files;
    }
}

fn stamp(file: &PathBuf) -> Stamp {
    let metadata = std::fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
