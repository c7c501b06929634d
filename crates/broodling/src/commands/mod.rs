//! One module for each command.

mod completions;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Completions(args) => args.run(),
        }
    }
}
