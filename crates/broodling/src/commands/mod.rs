//! One module for each command.

mod completions;
mod import;
mod serve;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Serve(serve::Args),
    Completions(completions::Args),
    Import(import::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Import(args) => args.run(),
        }
    }
}
