//! A browser's storage, as a host sees it.

use host::{ProgressRecord, Storage, StorageError};
use serde::Serialize;

/// Only the page can reach its storage. So it hands over its progress as a play opens, and copies
/// back whatever it is told has been written here. `web/src/game/progress.ts` is the other end.
#[derive(Debug, Default)]
pub(crate) struct PageStorage {
    found: Option<String>,
    pub(crate) writes: StorageWrites,
}

/// What a page should keep in its storage.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StorageWrites {
    /// The text of the game's progress, once it has changed.
    progress: Option<String>,
    /// The text that the page handed over, if it was damaged.
    damaged: Option<String>,
}

impl PageStorage {
    pub(crate) fn holding(progress: Option<String>) -> Self {
        Self { found: progress, writes: StorageWrites::default() }
    }
}

impl Storage for PageStorage {
    fn read_progress(&mut self) -> Result<Option<String>, StorageError> {
        Ok(self.writes.progress.as_ref().or(self.found.as_ref()).cloned())
    }

    fn write_progress(&mut self, record: ProgressRecord) -> Result<(), StorageError> {
        let failure = |cause| StorageError::new("can't write the progress".to_owned(), cause);
        self.writes.progress = Some(serde_json::to_string(&record).map_err(failure)?);
        Ok(())
    }

    fn set_progress_aside(&mut self) -> Result<(), StorageError> {
        self.writes.damaged = self.found.take();
        Ok(())
    }

    fn progress_name(&self) -> String {
        "the progress in this browser".to_owned()
    }
}
