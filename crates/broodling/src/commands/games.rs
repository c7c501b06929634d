use std::process::ExitCode;

use serde_json::json;

use crate::builtin::{BuiltIn, GAMES, PREFIX};
use crate::output::print_line;

/// List the built-in games and examples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling games
  broodling play builtin:meadow
  broodling new my-game --from builtin:examples/dialogs")]
pub(crate) struct Args {
    /// Print {"games": [{"name", "title", "about", "levels", "players", "example"}]}
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        if self.json {
            let games = GAMES.iter().map(describe).collect::<anyhow::Result<Vec<_>>>()?;
            print_line(json!({ "games": games }))?;
        } else {
            print_line(listing())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(built_in: &'static BuiltIn) -> anyhow::Result<serde_json::Value> {
    let game = content::load(&built_in.source()).into_game()?;
    Ok(json!({
        "name": built_in.name,
        "title": game.title,
        "about": built_in.about(),
        "levels": game.levels.len(),
        "players": game.players,
        "example": built_in.is_example(),
    }))
}

fn listing() -> String {
    let width = GAMES.iter().map(|game| game.name.len()).max().unwrap_or(0);
    let section = |are_examples: bool| -> String {
        let games = GAMES.iter().filter(|game| game.is_example() == are_examples);
        games.map(|game| format!("  {PREFIX}{:width$}  {}\n", game.name, game.about())).collect()
    };
    format!(
        "Games\n{}\nExamples\n{}\nPlay one with `broodling play GAME`, or copy it with `broodling new DIR --from GAME`.",
        section(false),
        section(true)
    )
}
