use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::creature_args::{RulesArgs, read_save};
use crate::output::unless_closed;

/// Show the creatures in a save, without changing it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling collection
  broodling collection --save theirs.json --json")]
pub(crate) struct Args {
    /// The save to read
    #[arg(long, value_name = "FILE", default_value = "save.json")]
    save: PathBuf,
    /// Print the whole save in the classic layout
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let rules = self.rules.read()?;
        let save = read_save(&self.save, &rules)?;
        let mut out = BufWriter::new(std::io::stdout().lock());
        let written = match self.json {
            true => save.write_json(&mut out),
            false => tame::write_collection(&mut out, &save.campaign, &rules),
        };
        unless_closed(written.and_then(|()| out.flush()))?;
        Ok(ExitCode::SUCCESS)
    }
}
