//! `broodling import`: what a map holds, and a game made from it.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use importer::Import;

use crate::output::{for_shell, unless_closed, write_problems};

/// A longer list of copies would push the rest of the account off the screen.
const MOST_FILES: usize = 5;

/// Describe a Tiled or LDtk map, or make a game from it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling import cave.tmx
  broodling import world.ldtk --into my-game && broodling play my-game")]
pub(crate) struct Args {
    /// A Tiled map (.tmx, .tmj, .json), a Tiled world (.world) or an LDtk project (.ldtk)
    map: PathBuf,
    /// Make a game in this folder, with the map and the files that it needs
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Print the counts of levels, tiles and objects as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let import = Import::read(&self.map)?;
        let report = match &self.into {
            Some(folder) => {
                let most_files = if self.json { usize::MAX } else { MOST_FILES };
                let made = import.make_game(folder, &crate::hosting::fresh_id()?, most_files)?;
                format!("{made}To play:\n  broodling play {}\n", for_shell(folder))
            }
            None => import.describe(),
        };
        let report = text::printable_lines(&report);
        let mut notes = String::new();
        for warning in import.warnings() {
            notes += &format!("warning: {}\n", text::printable(&warning));
        }
        let output = if self.json {
            notes += if self.into.is_some() { &report } else { "" };
            serde_json::to_string_pretty(&import.counts())? + "\n"
        } else {
            report
        };
        // The work is done, and nobody is left to tell if standard error is closed.
        let _ = std::io::stderr().write_all(notes.as_bytes());
        unless_closed(std::io::stdout().write_all(output.as_bytes()))?;
        self.into.map_or(Ok(ExitCode::SUCCESS), check)
    }
}

/// A map can be within its own limits and still make a game that is past the game's. And only a
/// game can tell whether a property fits its key.
fn check(folder: PathBuf) -> anyhow::Result<ExitCode> {
    let mut problems = content::load(&content::Origin::Path(folder)).problems;
    problems.retain(|it| it.is_error() || it.message.starts_with(content::MAP_PROPERTY));
    write_problems(std::io::stderr(), &problems)?;
    let has_error = problems.iter().any(content::Problem::is_error);
    Ok(if has_error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
