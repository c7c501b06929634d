//! One play of a game, from its opening to its close.

use std::sync::Arc;

use sim::Game;
use stage::{Changes, Options, SaveUpdate, Stage, Take};

use crate::progress::StoredProgress;
use crate::{Storage, StorageError, Unstored};

/// A game that has been read again with its warnings, or else its errors, as they are to be shown.
pub type Reload = Result<(Arc<Game>, Option<String>), String>;

/// A stage, and the rules for what is kept of it.
pub struct Host {
    stage: Stage,
    /// What the first play was opened with. The ids in its options are of this game.
    launch: (Arc<Game>, Options),
    /// `None` until it is loaded. Progress that could not be read is never written over.
    stored: Option<Result<StoredProgress, StorageError>>,
    /// Why progress isn't kept, as the player was last told. They aren't told again in each room.
    told: Option<StorageError>,
    /// What the storage has refused. It is offered again with the next change, and on closing.
    refused: Option<SaveUpdate>,
}

impl Host {
    /// It stores no progress until it has [loaded](Self::load_progress) what there is.
    pub fn new(game: Arc<Game>, options: Options) -> Self {
        Self {
            stage: Stage::new(game.clone(), options.clone()),
            launch: (game, options),
            stored: None,
            told: None,
            refused: None,
        }
    }

    /// After an error the game can still be played, and its progress lasts until it is closed.
    pub fn load_progress(&mut self, storage: &mut dyn Storage) -> Result<(), Unstored> {
        let mut stored = self.stored.take().and_then(Result::ok).unwrap_or_default();
        let loaded = stored.load(&mut self.stage, storage);
        self.stored = Some(loaded.clone().map(|()| stored));
        loaded.map_err(|error| {
            self.told = Some(error.clone());
            self.tell(Unstored::Progress(error))
        })
    }

    /// Takes up another play's progress now, for a driver that hears when that changes.
    pub fn look_for_progress(&mut self, storage: &mut dyn Storage) {
        if let Some(Ok(stored)) = &mut self.stored {
            stored.look(&mut self.stage, storage);
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// Goes on with the changed game, or shows its errors over the game as it was.
    pub fn reload(&mut self, reload: &Reload) {
        match reload {
            Ok((game, warnings)) => {
                self.stage.reload(game.clone());
                warnings.iter().for_each(|warnings| self.stage.show_warnings(warnings));
            }
            Err(problem) => self.stage.show_problem(problem),
        }
    }

    /// Stores what has changed since the last call, and the recording if the game has ended. Now
    /// and then it also takes up the progress that another play of this game has stored.
    pub fn store(&mut self, storage: &mut dyn Storage) -> Vec<Unstored> {
        let mut failures = Vec::from_iter(self.store_ended_take(storage));
        let Changes { has_new_progress, is_promised, save } = self.stage.take_changes();
        if is_promised {
            self.told = None;
        }
        let outcome = match &mut self.stored {
            Some(Ok(stored)) if has_new_progress => match stored.write(&mut self.stage, storage) {
                Ok(()) => storage.write_outcome(),
                refusal => Some(refusal),
            },
            Some(Ok(stored)) => {
                stored.look_if_due(&mut self.stage, storage);
                storage.write_outcome()
            }
            Some(Err(error)) => Some(Err(error.clone())),
            None => None,
        };
        if let Some(failure) = outcome.map(Result::err).filter(|failure| *failure != self.told) {
            self.told.clone_from(&failure);
            failures.extend(failure.map(|error| self.tell(Unstored::Progress(error))));
        }
        if let Some(error) = &self.told {
            self.stage.remind(|| Unstored::Progress(error.clone()).notice());
        }
        // Last, since one notice shows at a time and the save's matters most.
        if save.is_some() || has_new_progress {
            failures.extend(self.update_save(save, storage));
        }
        failures
    }

    fn store_ended_take(&mut self, storage: &mut dyn Storage) -> Option<Unstored> {
        let take = self.stage.ended_take()?;
        self.offer(&take, storage)
    }

    /// Stores all that is left, and the recording. Call it when the player leaves.
    pub fn close(&mut self, storage: &mut dyn Storage) -> Vec<Unstored> {
        let ended = self.store_ended_take(storage);
        let last = self.offer(&self.stage.current_take(), storage);
        self.stage.settle_progress();
        let save = self.stage.take_changes().save;
        let progress = match &mut self.stored {
            Some(Ok(stored)) if stored.is_behind(&self.stage) => {
                stored.write(&mut self.stage, storage)
            }
            _ => Ok(()),
        };
        let progress = progress.and(storage.finish_writing()).err().map(Unstored::Progress);
        [last.or(ended), progress, self.update_save(save, storage)].into_iter().flatten().collect()
    }

    /// Opens another play as the first was opened, with the game and the progress as they are now,
    /// and the collection as if the level were tried again. It takes over what isn't stored yet.
    pub fn next_play(&mut self) -> Self {
        let (first_game, options) = &self.launch;
        let save = self.stage.take_save_update();
        let stored = self
            .stored
            .as_ref()
            .map(|stored| stored.as_ref().map(StoredProgress::for_next_play).map_err(Clone::clone));
        Self {
            stage: self.stage.reopened(options, first_game),
            launch: self.launch.clone(),
            stored,
            told: None,
            refused: SaveUpdate::joined(self.refused.take(), save),
        }
    }

    fn offer(&mut self, take: &Take, storage: &mut dyn Storage) -> Option<Unstored> {
        let error = storage.offer_take(take).err()?;
        Some(self.tell(Unstored::Recording(error)))
    }

    fn update_save(
        &mut self,
        new: Option<SaveUpdate>,
        storage: &mut dyn Storage,
    ) -> Option<Unstored> {
        let update = SaveUpdate::joined(self.refused.take(), new)?;
        match storage.update_save(&update) {
            Ok(notices) => notices.iter().for_each(|notice| self.stage.notify(notice)),
            Err(error) => {
                self.refused = Some(update);
                return Some(self.tell(Unstored::Save(error)));
            }
        }
        None
    }

    fn tell(&mut self, failure: Unstored) -> Unstored {
        self.stage.notify(&failure.notice());
        failure
    }
}
