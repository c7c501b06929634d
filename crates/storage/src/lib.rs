//! A hosted game's files on this machine: its progress, its recording and its save, and the watch
//! on the files that it was read from.

mod background;
mod progress;
mod recording;
mod reload;
pub mod save;
mod unsaved;

use std::path::Path;

use host::{Storage, StorageError};
use stage::{SaveUpdate, Take};
use tame::Session;

pub use progress::ProgressFile;
pub use recording::RecordingFile;
pub use reload::Reloader;

/// A host's [`Storage`] in files. What has no file is not kept.
#[derive(Default)]
pub struct FileStorage<'a> {
    pub progress: Option<ProgressFile>,
    pub recording: Option<&'a mut RecordingFile>,
    pub save: Option<&'a mut Session>,
}

impl Storage for FileStorage<'_> {
    fn read_progress(&mut self) -> Result<Option<String>, StorageError> {
        self.progress.as_ref().map_or(Ok(None), ProgressFile::read)
    }

    fn write_progress(&mut self, text: &str) -> Result<(), StorageError> {
        self.progress.iter_mut().for_each(|file| file.write(text));
        Ok(())
    }

    fn write_outcome(&mut self) -> Option<Result<(), StorageError>> {
        self.progress.as_ref()?.write_outcome()
    }

    fn finish_writing(&mut self) -> Result<(), StorageError> {
        self.progress.as_mut().map_or(Ok(()), ProgressFile::finish_writing)
    }

    fn game_name(&self) -> Option<&str> {
        self.progress.as_ref().map(ProgressFile::game_name)
    }

    fn set_progress_aside(&mut self) -> Result<(), StorageError> {
        self.progress.as_ref().map_or(Ok(()), ProgressFile::set_aside)
    }

    fn progress_name(&self) -> String {
        self.progress.as_ref().map(ProgressFile::name).unwrap_or_default()
    }

    fn offer_take(&mut self, take: &Take) -> Result<(), StorageError> {
        self.recording.as_mut().map_or(Ok(()), |file| file.offer(take))
    }

    fn update_save(&mut self, update: &SaveUpdate) -> Result<Vec<String>, StorageError> {
        self.save.as_mut().map_or(Ok(Vec::new()), |session| save::update(session, update))
    }
}

fn cant(verb: &str, path: &Path, cause: impl ToString) -> StorageError {
    StorageError::new(format!("can't {verb} {}", path.display()), cause)
}
