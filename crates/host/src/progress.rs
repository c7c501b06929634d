//! The stored form of progress, which is the same in a file and in a browser.

use serde::{Deserialize, Serialize};
use stage::Progress;

use crate::{Storage, StorageError};

/// The newest format that this release reads, and the one that it writes.
pub const PROGRESS_FORMAT: u64 = 1;

/// Progress as it is written. A storage turns it into JSON.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ProgressRecord<'a> {
    format: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<&'a str>,
    #[serde(flatten)]
    progress: &'a Progress,
}

impl<'a> ProgressRecord<'a> {
    /// Names the game, for people who look at a record whose own name doesn't.
    pub fn naming(self, game: &'a str) -> Self {
        Self { game: Some(game), ..self }
    }
}

/// All that can be read of a record of any format.
#[derive(Deserialize)]
struct RecordFormat {
    #[serde(default)]
    format: u64,
}

/// Sets a damaged record aside. After an error, a write would lose what is stored.
pub(crate) fn read(storage: &mut dyn Storage) -> Result<Progress, StorageError> {
    let Some(text) = storage.read_progress()? else { return Ok(Progress::default()) };
    // serde would also take a list for a struct.
    let is_object = text.trim_start().starts_with('{');
    if let Some(RecordFormat { format }) = serde_json::from_str(&text).ok().filter(|_| is_object) {
        if format > PROGRESS_FORMAT {
            let failure = format!("can't read {}", storage.progress_name());
            return Err(StorageError::new(failure, "it is from a newer Broodling"));
        }
        if let Ok(progress) = serde_json::from_str(&text) {
            return Ok(progress);
        }
    }
    storage.set_progress_aside().map(|()| Progress::default())
}

pub(crate) fn write(storage: &mut dyn Storage, progress: &Progress) -> Result<(), StorageError> {
    // A newer release may have written here since the game was opened.
    read(storage)?;
    storage.write_progress(ProgressRecord { format: PROGRESS_FORMAT, game: None, progress })
}
