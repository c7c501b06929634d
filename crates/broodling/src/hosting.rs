//! What the commands that host a game share.

use std::path::PathBuf;

use anyhow::Result;
use content::Origin;
use host::{Host, Unstored};
use storage::{FileStorage, ProgressFile, Reloader};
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

/// `files` are those that the game was read from.
pub(crate) fn progress_file(source: &Origin, files: &[PathBuf]) -> Option<ProgressFile> {
    ProgressFile::in_data_folder(&match source {
        Origin::Memory { shown_as, .. } => shown_as.clone(),
        _ => files.first()?.display().to_string(),
    })
}
