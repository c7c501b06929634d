//! What the commands that take creature rules, a save or a pound share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use content::{Problem, Problems};
use creature::{Master, Rules};
use saves::Save;
use sim::Game;
use storage::save;

use crate::output::{for_shell, note};

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A file that overrides the creature rules
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl RulesArgs {
    pub(crate) fn read(&self) -> Result<Rules> {
        let Some(path) = &self.rules else { return Ok(Rules::default()) };
        let name = path.display().to_string();
        let bytes = project::read_file(path).map_err(|cause| {
            Problems(vec![Problem::at(&name, "", [1, 1], &format!("the rules file {cause}"))])
        })?;
        Ok(content::load_creature_rules(&name, bytes)?)
    }
}

#[derive(clap::Args)]
pub(crate) struct PoundArgs {
    /// The pound: a server's URL, or a database as for `serve --db` [default: the local one]
    #[arg(long, value_name = "URL")]
    #[arg(value_parser = crate::passwords::unshown::<pound_link::Address>())]
    pound: Option<pound_link::Address>,
}

impl PoundArgs {
    pub(crate) fn link(&self, rules: &Rules) -> Box<dyn tame::PoundClient> {
        pound_link::link(self.pound.clone(), &rules.care)
    }
}

/// A save that is only read, so that it needs no seed.
pub(crate) fn read_save(path: &Path, rules: &Rules) -> Result<Save> {
    check_is_begun(path)?;
    Ok(Save::read(path, rules, 0)?)
}

/// The collection of a save that a game only reads.
pub(crate) fn read_collection(path: &Path, game: &Game) -> Result<Master> {
    let save = read_save(path, &save::rules_of(game))?;
    save::collection_for(game, &save.campaign.master, note)
}

pub(crate) fn check_is_begun(path: &Path) -> Result<()> {
    // Any other trouble with it is told when it is read.
    ensure!(
        path.try_exists().unwrap_or(true),
        "there is no save {}; `broodling tame --save {}` begins one",
        path.display(),
        for_shell(path)
    );
    Ok(())
}
