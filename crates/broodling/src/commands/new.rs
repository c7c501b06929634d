use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use content::{Origin, Starter};

use crate::output::{for_shell, print_line, write_problems};
use crate::{game_args, hosting};

/// Make a small commented game to start from
#[derive(clap::Args)]
#[command(
    after_help = "The folder gets a game.json, and a JSON Schema that editors complete it from.
The game gets an id of its own, which its players' progress is kept under. Nothing is overwritten.

Examples:
  broodling new my-game
  broodling new my-cave --from metroidvania
  broodling new my-meadow --from builtin:meadow"
)]
pub(crate) struct Args {
    /// The folder to put it in, which is made if need be
    dir: PathBuf,
    /// Start from a copy of this game: a folder, a JSON file, builtin:NAME, or one of the starters
    /// platformer, metroidvania, precision, creatures and empty
    #[arg(long, value_name = "GAME")]
    from: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let from = self.from.as_deref().map(starter_or_game).transpose()?;
        let files = match content::starter_files(from.as_ref(), &hosting::fresh_id()?) {
            Ok(files) => files,
            Err(problems) => {
                write_problems(std::io::stderr().lock(), &problems.0)?;
                bail!("that game has errors, so it was not copied");
            }
        };
        atomic_file::create_all(&self.dir, &files)?;
        let main = self.dir.join(project::MAIN_FILE);
        let (dir, main) = (for_shell(&self.dir), text::printable(&main.to_string_lossy()));
        print_line(format!(
            "Made {main}. Play it, and edit it as you play:\n\n  broodling play {dir}"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A file or a folder wins over the starter of the same name.
fn starter_or_game(from: &Path) -> anyhow::Result<Origin> {
    match from.to_str().and_then(Starter::named) {
        Some(starter) if !from.exists() => Ok(starter.origin()),
        _ => game_args::source(from),
    }
}
