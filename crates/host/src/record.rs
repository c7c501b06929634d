//! The stored form of progress, which is the same in a file and in a browser.

use serde::{Deserialize, Serialize};
use stage::Progress;

/// The newest format that this release reads, and the one that it writes. Format 1 is the same with
/// only `level` and `keys`, and it stays so until a level is entered: nothing was carried.
pub const PROGRESS_FORMAT: u64 = 2;

#[derive(Serialize)]
struct Record<'a> {
    format: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<&'a str>,
    #[serde(flatten)]
    progress: &'a Progress,
}

/// All that can be read of a record of any format.
#[derive(Deserialize)]
struct RecordFormat {
    #[serde(default)]
    format: u64,
}

pub(crate) enum Unreadable {
    Newer,
    Damaged,
}

pub(crate) fn read(text: &str) -> Result<Progress, Unreadable> {
    // serde would also take a list for a struct.
    let is_object = text.trim_start().starts_with('{');
    match serde_json::from_str(text).ok().filter(|_| is_object) {
        Some(RecordFormat { format }) if format > PROGRESS_FORMAT => Err(Unreadable::Newer),
        Some(_) => serde_json::from_str(text).map_err(|_| Unreadable::Damaged),
        None => Err(Unreadable::Damaged),
    }
}

/// `game` names the game, for people who look at a record whose own name doesn't.
pub(crate) fn text(progress: &Progress, game: Option<&str>) -> String {
    let record = Record { format: PROGRESS_FORMAT, game, progress };
    serde_json::to_string(&record).expect("progress has only text keys")
}
