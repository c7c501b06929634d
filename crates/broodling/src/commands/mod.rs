//! One module for each command.

mod collection;
mod completions;
mod duel;
mod import;
mod serve;
mod tame;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Tame(tame::Args),
    Collection(collection::Args),
    Duel(duel::Args),
    Serve(serve::Args),
    Completions(completions::Args),
    Import(import::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Tame(args) => args.run(),
            Self::Collection(args) => args.run(),
            Self::Duel(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Import(args) => args.run(),
        }
    }
}
