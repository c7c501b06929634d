//! One module for each command.

mod check;
mod collection;
mod completions;
mod duel;
mod edit;
mod export;
mod games;
mod generate;
mod import;
mod new;
mod play;
mod playtest;
mod prove;
mod run;
mod serve;
mod tame;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Play(play::Args),
    Tame(tame::Args),
    Collection(collection::Args),
    Duel(duel::Args),
    Edit(edit::Args),
    New(new::Args),
    Generate(generate::Args),
    Check(check::Args),
    Playtest(playtest::Args),
    Run(run::Args),
    Export(export::Args),
    Games(games::Args),
    Serve(serve::Args),
    Completions(completions::Args),
    Import(import::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(args) => args.run(),
            Self::Tame(args) => args.run(),
            Self::Collection(args) => args.run(),
            Self::Duel(args) => args.run(),
            Self::Edit(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Playtest(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Games(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Import(args) => args.run(),
        }
    }
}
