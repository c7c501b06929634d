//! Reads a game again whenever it is saved, on a thread of its own so that play goes on.

mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use content::Origin;
use host::Reload;

use self::watch::Watch;

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub struct Reloader {
    reloads: Receiver<Reload>,
    /// Dropping it ends the thread.
    _keep_going: Sender<()>,
}

impl Reloader {
    /// `files` are those that the game was read from.
    pub fn start(source: Origin, files: Vec<PathBuf>) -> Self {
        let ((sender, reloads), (keep_going, is_wanted)) = (channel(), channel());
        if !files.is_empty() {
            let mut watch = Watch::new(files);
            std::thread::spawn(move || {
                while is_wanted.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if watch.has_changed() {
                        let mut loaded = content::load(&source);
                        watch.follow(std::mem::take(&mut loaded.files));
                        let warnings = loaded.problems.extract_if(.., |it| !it.is_error());
                        let warnings = Some(content::Problems(warnings.collect()).to_string());
                        let warnings = warnings.filter(|text| !text.is_empty());
                        let game = loaded.into_game().map(|game| (Arc::new(game), warnings));
                        let _ = sender.send(game.map_err(|problems| problems.to_string()));
                    }
                }
            });
        }
        Self { reloads, _keep_going: keep_going }
    }

    /// The game as it was last saved, or its errors, if it has been saved since the last call.
    pub fn poll(&self) -> Option<Reload> {
        self.reloads.try_iter().last()
    }
}
