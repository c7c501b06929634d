//! Where a host keeps things: files, a browser's storage, or a test's memory.

use stage::{SaveUpdate, Take};

/// A place for one game's progress, and perhaps for a recording and a save too. It only reads and
/// writes. The host decides when, and what a failure means.
pub trait Storage {
    /// The text of the stored progress, or `None` if there is none yet. It is called a few times a
    /// second. While a write is under way or has failed, it gives the text of that.
    fn read_progress(&mut self) -> Result<Option<String>, StorageError>;

    /// It is called between two ticks, so it may only begin the write.
    fn write_progress(&mut self, text: &str) -> Result<(), StorageError>;

    /// How the last write ended, or `None` while it is under way. It is called after every tick.
    fn write_outcome(&mut self) -> Option<Result<(), StorageError>> {
        None
    }

    /// Waits until the last write has ended, and tries it again if it has failed.
    fn finish_writing(&mut self) -> Result<(), StorageError> {
        Ok(())
    }

    /// What the record calls its game, for people who look at one whose own name doesn't say.
    fn game_name(&self) -> Option<&str> {
        None
    }

    /// Moves damaged progress to where a person can still find it, and no write will replace it.
    fn set_progress_aside(&mut self) -> Result<(), StorageError>;

    /// What a message calls the stored progress, such as its path.
    fn progress_name(&self) -> String;

    /// Makes this the recording, unless that is a take with a better ending. Several hosts may
    /// share one recording, so it is the storage that compares.
    fn offer_take(&mut self, _take: &Take) -> Result<(), StorageError> {
        Ok(())
    }

    /// Adds to the save, and gives any notices for the player. An error means that none of the
    /// update was taken, so it will be offered again.
    fn update_save(&mut self, _update: &SaveUpdate) -> Result<Vec<String>, StorageError> {
        Ok(Vec::new())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{failure}: {cause}")]
pub struct StorageError {
    /// Such as `can't write run.inputs`.
    pub failure: String,
    /// Short enough for a corner of the screen.
    pub cause: String,
}

impl StorageError {
    pub fn new(failure: String, cause: impl ToString) -> Self {
        Self { failure, cause: cause.to_string() }
    }
}

/// Something that a host could not store. The player has been told, and play goes on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unstored {
    #[error("progress isn't kept: {0}")]
    Progress(StorageError),
    #[error("{0}")]
    Recording(StorageError),
    #[error("{0}")]
    Save(StorageError),
}

impl Unstored {
    pub(crate) fn notice(&self) -> String {
        match self {
            Self::Progress(error) => format!("Progress isn't kept: {}", error.cause),
            Self::Recording(error) => format!("The recording isn't kept: {}", error.cause),
            Self::Save(error) => format!("Not saved! {}", error.cause),
        }
    }
}
