//! The files of the creature games: saves in the classic layout, and lists of names.

mod error;
mod exact;
mod file;
mod list_marks;
mod lists;
mod lock;
mod read;
mod unknown;
mod write;

use std::path::Path;

use creature::{Campaign, Rules};
use jiff::Timestamp;

pub use error::{Cause, FileError};
pub use file::SaveFile;
pub use lists::read_names;
use unknown::UnknownKeys;

/// The version of the layout. It rises only when an older release could no longer read a save.
const FORMAT: i64 = 1;
/// The key under which the top, the master and each creature keep what the classic layout lacks.
const OWN: &str = "broodling";

type Object = serde_json::Map<String, serde_json::Value>;

/// A game, with whatever else its file held.
#[derive(Debug, Clone, PartialEq)]
pub struct Save {
    pub campaign: Campaign,
    saved_on: Option<Timestamp>,
    unknown_keys: UnknownKeys,
    /// Another program wrote it, so writing it would change its shape.
    is_foreign: bool,
}

impl Save {
    pub fn new(campaign: Campaign) -> Self {
        Self { campaign, saved_on: None, unknown_keys: UnknownKeys::default(), is_foreign: false }
    }

    /// Reads a save without locking or changing it. `seed` starts the chance of one that has none.
    pub fn read(path: &Path, rules: &Rules, seed: u64) -> Result<Self, FileError> {
        let bytes = file::read_whole(path, file::LARGEST_SAVE)?;
        let mut save = Self::parse(&bytes, rules, seed).map_err(|cause| cause.in_file(path))?;
        let modified = || path.metadata().ok()?.modified().ok()?.try_into().ok();
        save.saved_on = save.saved_on.or_else(modified);
        Ok(save)
    }
}
