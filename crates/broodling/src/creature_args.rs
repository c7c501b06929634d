//! What the commands that take creature rules or a save share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use creature::Rules;
use saves::Save;

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A file that overrides the creature rules
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl RulesArgs {
    pub(crate) fn read(&self) -> Result<Rules> {
        Ok(self.rules.as_deref().map(content::load_creature_rules).transpose()?.unwrap_or_default())
    }
}

/// A save that is only read, so that it needs no seed.
pub(crate) fn read_save(path: &Path, rules: &Rules) -> Result<Save> {
    check_is_begun(path)?;
    Ok(Save::read(path, rules, 0)?)
}

pub(crate) fn check_is_begun(path: &Path) -> Result<()> {
    // Any other trouble with it is told when it is read.
    ensure!(
        path.try_exists().unwrap_or(true),
        "there is no save {}; `broodling tame --save {}` begins one",
        path.display(),
        crate::output::for_shell(path)
    );
    Ok(())
}
