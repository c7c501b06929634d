//! What the commands that host a game share.

use std::path::PathBuf;

use anyhow::Result;
use content::Origin;
use host::{Host, Unstored};
use storage::{FileStorage, Reloader};
use view::Until;

use crate::output::note;

/// Plays in the terminal, and then closes the host. Without a reloader, no file is watched.
pub(crate) fn in_terminal(
    host: &mut Host,
    storage: &mut FileStorage,
    reloader: Option<&Reloader>,
    until: Until,
) -> Result<()> {
    let played = view::play(host, storage, &mut || reloader?.poll(), until);
    report(host.close(storage))?;
    Ok(played?)
}

/// A game is played even where its progress can't be kept. Any other loss fails the command.
pub(crate) fn report(failures: impl IntoIterator<Item = Unstored>) -> Result<()> {
    let mut outcome = Ok(());
    for failure in failures {
        match failure {
            Unstored::Recording(_) | Unstored::Save(_) if outcome.is_ok() => outcome = Err(failure),
            _ => note(&format!("warning: {failure}")),
        }
    }
    Ok(outcome?)
}

/// Where a game was read from, which tells it from its namesakes if it has no id. `files` are those
/// that it was read from.
pub(crate) fn origin_name(source: &Origin, files: &[PathBuf]) -> String {
    match source {
        Origin::Memory { shown_as, .. } => shown_as.clone(),
        _ => files.first().map(|file| file.display().to_string()).unwrap_or_default(),
    }
}

/// For a game that is being made: 64 bits of the system's chance.
pub(crate) fn fresh_id() -> Result<String> {
    Ok(format!("{:016x}", getrandom::u64()?))
}
