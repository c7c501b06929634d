//! One play of a game, from its opening to its close.

use std::sync::Arc;

use sim::Game;
use stage::{Changes, Options, Stage, Take};

use crate::{Storage, Unstored, progress};

/// A game that has been read again with its warnings, or else its errors, as they are to be shown.
pub type Reload = Result<(Arc<Game>, Option<String>), String>;

/// A stage, and the rules for what is kept of it.
pub struct Host {
    stage: Stage,
    /// What the first play was opened with. The ids in its options are of this game.
    launch: (Arc<Game>, Options),
    /// Progress that could not be read is never written over.
    has_loaded_progress: bool,
    /// What the storage has refused. It is offered again with the next change, and on closing.
    refused: Changes,
}

impl Host {
    /// It stores no progress until it has [loaded](Self::load_progress) what there is.
    pub fn new(game: Arc<Game>, options: Options) -> Self {
        Self {
            stage: Stage::new(game.clone(), options.clone()),
            launch: (game, options),
            has_loaded_progress: false,
            refused: Changes::default(),
        }
    }

    /// After an error the game can still be played, and its progress lasts until it is closed.
    pub fn load_progress(&mut self, storage: &mut dyn Storage) -> Result<(), Unstored> {
        let loaded = progress::read(storage);
        self.has_loaded_progress = loaded.is_ok();
        let progress = loaded.map_err(|error| self.tell(Unstored::Progress(error)))?;
        self.stage.set_progress(progress);
        Ok(())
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

    /// Stores what has changed since the last call, and the recording if the game has ended.
    /// With no change it doesn't touch the storage.
    pub fn store(&mut self, storage: &mut dyn Storage) -> Vec<Unstored> {
        let mut failures = Vec::from_iter(self.store_ended_take(storage));
        let changes = self.stage.take_changes();
        if changes != Changes::default() {
            failures.extend(self.write(changes, storage));
        }
        failures
    }

    /// The part of [`store`](Self::store) for a play whose progress is kept somewhere else.
    pub fn store_ended_take(&mut self, storage: &mut dyn Storage) -> Option<Unstored> {
        let take = self.stage.ended_take()?;
        self.offer(&take, storage)
    }

    /// Stores all that is left, and the recording. Call it when the player leaves.
    pub fn close(&mut self, storage: &mut dyn Storage) -> Vec<Unstored> {
        let ended = self.store_ended_take(storage);
        let last = self.offer(&self.stage.current_take(), storage);
        let changes = self.stage.take_changes();
        last.or(ended).into_iter().chain(self.write(changes, storage)).collect()
    }

    /// Opens another play as the first was opened, with the game and the progress as they are now,
    /// and the collection as if the level were tried again. It takes over what isn't stored yet.
    pub fn next_play(&mut self) -> Self {
        let (first_game, options) = &self.launch;
        let unstored = std::mem::take(&mut self.refused).then(self.stage.take_changes());
        Self {
            stage: self.stage.reopened(options, first_game),
            launch: self.launch.clone(),
            has_loaded_progress: self.has_loaded_progress,
            refused: unstored,
        }
    }

    fn offer(&mut self, take: &Take, storage: &mut dyn Storage) -> Option<Unstored> {
        let error = storage.offer_take(take).err()?;
        Some(self.tell(Unstored::Recording(error)))
    }

    fn write(&mut self, new: Changes, storage: &mut dyn Storage) -> Vec<Unstored> {
        let Changes { progress, save } = std::mem::take(&mut self.refused).then(new);
        let mut failures = Vec::new();
        if let Some(progress) = progress.filter(|_| self.has_loaded_progress)
            && let Err(error) = progress::write(storage, &progress)
        {
            self.refused.progress = Some(progress);
            failures.push(self.tell(Unstored::Progress(error)));
        }
        // Last, since one notice shows at a time and the save's matters most.
        if let Some(update) = save {
            match storage.update_save(&update) {
                Ok(notices) => notices.iter().for_each(|notice| self.stage.notify(notice)),
                Err(error) => {
                    self.refused.save = Some(update);
                    failures.push(self.tell(Unstored::Save(error)));
                }
            }
        }
        failures
    }

    fn tell(&mut self, failure: Unstored) -> Unstored {
        self.stage.notify(&failure.notice());
        failure
    }
}
