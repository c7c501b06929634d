//! Reads a game again whenever it is saved, on a thread of its own so that play goes on.

mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use content::Source;
use sim::Game;

use self::watch::Watch;

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct Reloader {
    reloads: Receiver<Result<Arc<Game>, String>>,
    /// Dropping it ends the thread.
    _keep_going: Sender<()>,
}

impl Reloader {
    /// `files` are those that the game was read from.
    pub(crate) fn start(source: Source, files: Vec<PathBuf>) -> Self {
        let ((sender, reloads), (keep_going, is_wanted)) = (channel(), channel());
        if !files.is_empty() {
            let mut watch = Watch::new(files);
            std::thread::spawn(move || {
                while is_wanted.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if watch.has_changed() {
                        let mut loaded = content::load(&source);
                        watch.follow(std::mem::take(&mut loaded.files));
                        loaded.problems.retain(content::Problem::is_error);
                        let game = loaded.into_game().map(Arc::new);
                        let _ = sender.send(game.map_err(|problems| problems.to_string()));
                    }
                }
            });
        }
        Self { reloads, _keep_going: keep_going }
    }

    /// The game as it was last saved, or its errors, if it has been saved since the last call.
    pub(crate) fn poll(&self) -> Option<Result<Arc<Game>, String>> {
        self.reloads.try_iter().last()
    }
}
