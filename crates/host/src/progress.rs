//! Keeps a stage's progress in step with the stored record, which other plays may be writing too.

use stage::{Progress, Stage};

use crate::record::{self, Unreadable};
use crate::{Storage, StorageError};

/// How often a play looks for what another has stored.
const LOOK_TICKS: u64 = 20;

#[derive(Clone, Default)]
pub(crate) struct StoredProgress {
    /// The record as this play last read or wrote it. What the stage has besides is its own change.
    progress: Progress,
    text: Option<String>,
    /// By the stage's clock.
    looked_at: u64,
}

impl StoredProgress {
    /// For another stage, which begins with this one's progress.
    pub(crate) fn for_next_play(&self) -> Self {
        Self { looked_at: 0, ..self.clone() }
    }

    /// Sets a damaged record aside. After an error, a write would lose what is stored.
    pub(crate) fn load(
        &mut self,
        stage: &mut Stage,
        storage: &mut dyn Storage,
    ) -> Result<(), StorageError> {
        match self.take_up(storage.read_progress()?, stage) {
            Ok(()) => {}
            Err(Unreadable::Newer) => {
                let failure = format!("can't read {}", storage.progress_name());
                return Err(StorageError::new(failure, "it is from a newer Broodling"));
            }
            Err(Unreadable::Damaged) => {
                storage.set_progress_aside()?;
                stage.notify("The saved progress was damaged, and has been set aside");
            }
        }
        Ok(())
    }

    pub(crate) fn look_if_due(&mut self, stage: &mut Stage, storage: &mut dyn Storage) {
        if stage.clock() >= self.looked_at + LOOK_TICKS {
            self.look(stage, storage);
        }
    }

    /// Any trouble is left for the next write to find, since it may have passed by then.
    pub(crate) fn look(&mut self, stage: &mut Stage, storage: &mut dyn Storage) {
        self.looked_at = stage.clock();
        let _ = self.take_up(storage.read_progress().unwrap_or_default(), stage);
    }

    /// Writes this play's changes over whatever is stored by now.
    pub(crate) fn write(
        &mut self,
        stage: &mut Stage,
        storage: &mut dyn Storage,
    ) -> Result<(), StorageError> {
        self.load(stage, storage)?;
        let text = record::text(stage.progress(), storage.game_name());
        storage.write_progress(&text)?;
        (self.progress, self.text) = (stage.progress().clone(), Some(text));
        Ok(())
    }

    pub(crate) fn is_behind(&self, stage: &Stage) -> bool {
        self.progress != *stage.progress()
    }

    fn take_up(&mut self, text: Option<String>, stage: &mut Stage) -> Result<(), Unreadable> {
        if let Some(text) = text.filter(|text| self.text.as_ref() != Some(text)) {
            let theirs = record::read(&text)?;
            stage.set_progress(stage.progress().merged(&self.progress, &theirs));
            (self.progress, self.text) = (theirs, Some(text));
        }
        Ok(())
    }
}
