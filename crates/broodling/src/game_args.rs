//! What the commands that take a game share.

use std::path::{Path, PathBuf};

use anyhow::bail;
use content::{Loaded, Origin, Problem, Problems};
use sim::Game;

use crate::{builtin, output};

pub(crate) const GAME_HELP: &str =
    "A game's folder, JSON file or zip, or builtin:NAME for one that `broodling games` lists";

/// The game that the argument `GAME` names.
pub(crate) fn source(game: &Path) -> anyhow::Result<Origin> {
    let text = game.to_string_lossy();
    if let Some(name) = text.strip_prefix(builtin::PREFIX) {
        return Ok(builtin::find(name)?.source());
    }
    if let Some(built_in) = builtin::named(&text).filter(|_| !game.exists()) {
        bail!("there is no file or folder \"{text}\"; did you mean \"{}\"?", built_in.argument());
    }
    Ok(Origin::Path(game.to_owned()))
}

/// Reads the game that `GAME` names. Not finding it is a problem like any other.
pub(crate) fn load(game: &Path) -> Loaded {
    source(game).map_or_else(
        |error| {
            let problem = Problem::at(&game.to_string_lossy(), "", [1, 1], &error.to_string());
            Loaded { problems: vec![problem], ..Loaded::default() }
        },
        |source| content::load(&source),
    )
}

/// The game and the files that it was read from. Its warnings go to standard error.
pub(crate) fn playable(loaded: Loaded) -> anyhow::Result<(Game, Vec<PathBuf>)> {
    let Loaded { game, problems, files, .. } = loaded;
    let Some(game) = game else { bail!(Problems(problems)) };
    output::write_problems(std::io::stderr(), &problems)?;
    Ok((game, files))
}
