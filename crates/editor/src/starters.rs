//! Making a game in a folder that has none.

use content::syntax::quoted;
use content::{Origin, Starter};
use serde::Deserialize;

use crate::{Draft, Result};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Start {
    pub starter: String,
    /// Two random numbers, which make the game's id.
    pub chance: [u32; 2],
}

/// Writes what `broodling new` would, but leaves any file that is there as it is.
pub fn start(draft: &mut Draft, Start { starter, chance: [high, low] }: Start) -> Result<()> {
    if draft.main_file().is_ok() {
        return Err("This folder has a game already.".into());
    }
    let files = content::starter_files(Some(&origin(&starter)?), &format!("{high:08x}{low:08x}"));
    for (path, bytes) in files.map_err(|problems| problems.to_string())? {
        if draft.files().find(&path).is_err() {
            draft.write(&path, &bytes)?;
        }
    }
    Ok(())
}

pub fn origin(name: &str) -> Result<Origin> {
    let starter = Starter::named(name).map(Starter::origin);
    starter.ok_or_else(|| format!("No starter is called {}.", quoted(name)).into())
}
