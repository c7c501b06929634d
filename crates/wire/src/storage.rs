//! A browser's storage, as a host sees it.

use host::{Storage, StorageError};
use serde::{Deserialize, Serialize};
use sim::Game;

/// In bytes. A browser gives a site about 5 MB, and a room must be able to take the text back.
pub const LARGEST_PROGRESS: usize = 2_000_000;

/// Only the page can reach its storage. So it hands over its progress as a play opens and whenever
/// another tab changes that, and copies back whatever it is told has been written here.
/// `web/src/game/progress.ts` is the other end.
#[derive(Debug, Default)]
pub(crate) struct PageStorage {
    text: Option<String>,
    /// What the page has not yet said that it has done.
    pub(crate) pending: Option<StorageWrite>,
    writes: u64,
    refusal: Option<StorageRefusal>,
}

/// What a page keeps a game's progress under.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProgressName {
    title: String,
    id: String,
    /// Otherwise the id only says where the game was read from.
    is_own_id: bool,
}

/// What a page should keep in its storage.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StorageWrite {
    /// It counts up from 1.
    pub number: u64,
    /// The text of the game's progress.
    progress: Option<String>,
    /// The text that the page handed over, if it was damaged.
    damaged: Option<String>,
}

/// What a page says of its storage.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StorageNews {
    /// The text of the progress, which another tab may have changed.
    Found(String),
    /// How a write ended. Number 0 is for what the page knows before any.
    Wrote { number: u64, refusal: Option<StorageRefusal> },
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StorageRefusal {
    Denied,
    Full,
    /// A newer release has written there.
    Newer,
}

impl ProgressName {
    /// `origin` is where the game was read from.
    pub fn of(game: &Game, origin: &str) -> Self {
        let id = game.id.clone().unwrap_or_else(|| host::stand_in_id(game, origin));
        Self { title: game.title.clone(), is_own_id: !host::is_stand_in_id(&id), id }
    }
}

impl PageStorage {
    pub(crate) fn holding(progress: Option<String>) -> Self {
        Self { text: progress, ..Self::default() }
    }

    pub(crate) fn hear(&mut self, news: &StorageNews) {
        match news {
            // The page is about to write over that.
            StorageNews::Found(_) if self.pending.is_some() => {}
            StorageNews::Found(text) => self.text = Some(text.clone()),
            &StorageNews::Wrote { number, refusal } => {
                self.pending.take_if(|write| write.number == number);
                self.refusal = refusal;
            }
        }
    }

    /// It takes in any write that the page has yet to do.
    fn next_write(&mut self) -> &mut StorageWrite {
        self.writes += 1;
        let write = self.pending.get_or_insert_default();
        write.number = self.writes;
        write
    }
}

impl Storage for PageStorage {
    fn read_progress(&mut self) -> Result<Option<String>, StorageError> {
        Ok(self.text.clone())
    }

    fn write_progress(&mut self, text: &str) -> Result<(), StorageError> {
        if text.len() > LARGEST_PROGRESS {
            return Err(cant_write("it is over 2 MB"));
        }
        self.text = Some(text.to_owned());
        self.next_write().progress = Some(text.to_owned());
        Ok(())
    }

    fn write_outcome(&mut self) -> Option<Result<(), StorageError>> {
        self.pending.is_none().then(|| match self.refusal {
            None => Ok(()),
            Some(StorageRefusal::Denied) => Err(cant_write("this browser allows no storage")),
            Some(StorageRefusal::Full) => Err(cant_write("this browser's storage is full")),
            Some(StorageRefusal::Newer) => Err(cant_write("it is from a newer Broodling")),
        })
    }

    fn set_progress_aside(&mut self) -> Result<(), StorageError> {
        let damaged = self.text.take();
        self.next_write().damaged = damaged;
        Ok(())
    }

    fn progress_name(&self) -> String {
        "the progress in this browser".to_owned()
    }
}

fn cant_write(cause: &str) -> StorageError {
    StorageError::new("can't write the progress".to_owned(), cause)
}
