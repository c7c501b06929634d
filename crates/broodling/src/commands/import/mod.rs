//! `broodling import`: what a map holds, and a game made from it.

mod disk;
mod game_file;
mod plan;
mod summary;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use self::disk::Disk;
use self::plan::Plan;
use crate::output::{unless_closed, write_problems};

/// Describe a Tiled or LDtk map, or make a game from it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling import cave.tmx
  broodling import world.ldtk --into my-game && broodling play my-game")]
pub(crate) struct Args {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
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
        let (mut disk, name) = Disk::around(&self.map)?;
        let map = maps::read(&name, &mut disk).map_err(|error| disk.shown(error))?;
        let plan = Plan::new(&map).map_err(|error| disk.shown(error))?;
        let mut report = summary::contents(&self.map, &map, &plan);
        if let Some(folder) = &self.into {
            let layout = disk.lay_out(&map.files(), folder)?;
            layout.write(&game_file::text(&map, &plan, &layout.map))?;
            report += &summary::made(folder, &layout, &plan);
        }
        let report = text::printable_lines(&report);
        let mut notes = String::new();
        for warning in plan.warnings.messages() {
            notes += &format!("warning: {}\n", text::printable(&warning));
        }
        let output = if self.json {
            notes += if self.into.is_some() { &report } else { "" };
            serde_json::to_string_pretty(&map.counts())? + "\n"
        } else {
            report
        };
        // The work is done, and nobody is left to tell if standard error is closed.
        let _ = std::io::stderr().write_all(notes.as_bytes());
        unless_closed(std::io::stdout().write_all(output.as_bytes()))?;
        self.into.map_or(Ok(ExitCode::SUCCESS), check)
    }
}

/// A map can be within its own limits and still make a game that is past the game's.
fn check(folder: PathBuf) -> anyhow::Result<ExitCode> {
    let mut problems = content::load(&content::Source::Path(folder)).problems;
    problems.retain(content::Problem::is_error);
    write_problems(std::io::stderr(), &problems)?;
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
