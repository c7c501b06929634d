//! The command line.

mod builtin;
mod commands;
mod game_args;
mod output;
mod screenshot;
mod start_args;

use std::process::ExitCode;

use clap::Parser;

/// An engine for creature games that needs no code.
#[derive(Parser)]
#[command(name = "broodling", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| {
        eprintln!("error: {}", text::printable_lines(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}
