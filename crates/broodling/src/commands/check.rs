use std::path::PathBuf;
use std::process::ExitCode;

use content::Loaded;
use serde_json::json;

use crate::game_args::{self, GAME_HELP};
use crate::output::{counted, print_line, write_problems};

/// Find every problem in a game, each with its place
#[derive(clap::Args)]
#[command(after_help = "Errors give the exit status 1. Warnings alone give 0.

Examples:
  broodling check my-game
  broodling check my-game/game.json --json")]
pub(crate) struct Args {
    #[arg(help = GAME_HELP)]
    game: PathBuf,
    /// Print {"problems": [{"severity", "file", "line", "column", "message"}]}
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let loaded = game_args::load(&self.game);
        if self.json {
            print_line(json!({ "problems": loaded.problems }))?;
        } else {
            write_problems(std::io::stdout().lock(), &loaded.problems)?;
            print_line(summary(&loaded))?;
        }
        Ok(if loaded.game.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn summary(loaded: &Loaded) -> String {
    let errors = loaded.problems.iter().filter(|problem| problem.is_error()).count();
    let warnings = loaded.problems.len() - errors;
    let Some(game) = &loaded.game else {
        let also = if warnings > 0 {
            format!(" and {}", counted(warnings, "warning"))
        } else {
            String::new()
        };
        return format!("The game has {}{also}.", counted(errors, "error"));
    };
    let problems =
        if warnings > 0 { counted(warnings, "warning") } else { "no problems".to_owned() };
    format!("{}: {}, {problems}.", game.title, counted(game.levels.len(), "level"))
}
