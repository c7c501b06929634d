//! What rooms read from and keep on this machine.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rooms::Steward;
use sim::Game;
use stage::{Options, Progress, Stage};
use tame::Session;

use crate::outing;
use crate::progress::{self, ProgressFile};
use crate::reload::Reloader;
use crate::start_args::{InputsFile, StartArgs};

/// Under `serve`, each visitor's browser keeps their own progress.
impl Steward for Reloader {
    fn reloaded(&mut self) -> Option<Result<Arc<Game>, String>> {
        self.poll()
    }
}

/// `play --web` keeps what `play` does, in the same files.
pub(crate) struct OwnPlay {
    pub options: Options,
    pub start: StartArgs,
    pub replay: Option<InputsFile>,
    pub reloader: Reloader,
    pub progress: Option<ProgressFile>,
    pub record: Option<PathBuf>,
    /// Shared with `play`, which closes it.
    pub save: Option<Arc<Mutex<Session>>>,
}

impl Steward for OwnPlay {
    fn reloaded(&mut self) -> Option<Result<Arc<Game>, String>> {
        self.reloader.poll()
    }

    fn options(&mut self, game: &Game, _: Progress) -> Options {
        // A reload may have moved or removed the level and settings that the flags name.
        let named = self.start.start(game, self.replay.as_ref()).unwrap_or_default();
        let mut options = self.options.clone();
        (options.start.level, options.start.settings) = (named.level, named.settings);
        options
    }

    fn is_exclusive(&self) -> bool {
        self.save.is_some()
    }

    fn follow(&mut self, stage: &mut Stage) {
        let Some(save) = &self.save else { return };
        let mut save = save.lock().unwrap_or_else(PoisonError::into_inner);
        match outing::keep_haul(stage, &mut save) {
            // To the next room it is as if the level were tried again.
            Ok(true) => self.options.start.collection = stage.world().collection_for_retry(),
            Ok(false) => {}
            Err(error) => stage.notify(&format!("Not saved! {error}.")),
        }
    }

    fn remember(&mut self, progress: &Progress) {
        self.options.progress.clone_from(progress);
        if let Some(Err(error)) = self.progress.as_ref().map(|file| file.save(progress.clone())) {
            progress::warn(&error);
        }
    }

    fn record(&mut self, recording: &str) {
        if let Some(path) = &self.record
            && let Err(error) = std::fs::write(path, recording)
        {
            eprintln!("error: can't write {}: {error}", path.display());
        }
    }
}
