use broodling_host::{Storage, StorageError};
use stage::{SaveUpdate, Take};

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub(crate) progress: Option<String>,
    pub(crate) set_aside: Option<String>,
    pub(crate) takes: Vec<Take>,
    pub(crate) save_updates: Vec<SaveUpdate>,
    pub(crate) fails_to_read: bool,
    pub(crate) fails_to_write: bool,
    pub(crate) writes: usize,
    /// How a write that seemed to go well turns out.
    pub(crate) outcome: Option<Result<(), StorageError>>,
}

impl Memory {
    pub(crate) fn holding(progress: &str) -> Self {
        Self { progress: Some(progress.to_owned()), ..Self::default() }
    }

    fn call(&self, fails: bool, failure: &str) -> Result<(), StorageError> {
        if fails { Err(StorageError::new(failure.to_owned(), "out of order")) } else { Ok(()) }
    }
}

impl Storage for Memory {
    fn read_progress(&mut self) -> Result<Option<String>, StorageError> {
        self.call(self.fails_to_read, "can't read the progress")?;
        Ok(self.progress.clone())
    }

    fn write_progress(&mut self, text: &str) -> Result<(), StorageError> {
        self.call(self.fails_to_write, "can't write the progress")?;
        self.progress = Some(text.to_owned());
        self.writes += 1;
        Ok(())
    }

    fn write_outcome(&mut self) -> Option<Result<(), StorageError>> {
        self.outcome.clone()
    }

    fn set_progress_aside(&mut self) -> Result<(), StorageError> {
        self.call(self.fails_to_write, "can't move the progress")?;
        self.set_aside = self.progress.take();
        Ok(())
    }

    fn progress_name(&self) -> String {
        "the memory".to_owned()
    }

    fn offer_take(&mut self, take: &Take) -> Result<(), StorageError> {
        self.call(self.fails_to_write, "can't write the recording")?;
        self.takes.push(take.clone());
        Ok(())
    }

    fn update_save(&mut self, update: &SaveUpdate) -> Result<Vec<String>, StorageError> {
        self.call(self.fails_to_write, "can't write the save")?;
        self.save_updates.push(update.clone());
        Ok(vec!["Saved in memory".to_owned()])
    }
}
