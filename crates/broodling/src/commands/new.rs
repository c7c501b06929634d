use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};

use crate::game_args;
use crate::output::{print_line, write_problems};

/// Make a small commented game to start from
#[derive(clap::Args)]
#[command(
    after_help = "The folder gets a game.json, and a JSON Schema that editors complete it from.
Nothing is overwritten.

Examples:
  broodling new my-game
  broodling new my-game --from builtin:meadow"
)]
pub(crate) struct Args {
    /// The folder to put it in, which is made if need be
    dir: PathBuf,
    /// Start from a copy of this game: a folder, a JSON file or builtin:NAME
    #[arg(long, value_name = "GAME")]
    from: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let from = self.from.as_deref().map(game_args::source).transpose()?;
        let files = match content::starter_files(from.as_ref()) {
            Ok(files) => files,
            Err(problems) => {
                write_problems(std::io::stderr().lock(), &problems.0)?;
                bail!("that game has errors, so it was not copied");
            }
        };
        for (name, _) in &files {
            check_is_free(&self.dir, name)?;
        }
        for (name, bytes) in &files {
            let path = self.dir.join(name);
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(&self.dir))?;
                File::create_new(&path)?.write_all(bytes)
            };
            write().with_context(|| format!("can't write {}", path.display()))?;
        }
        let main = self.dir.join("game.json");
        let (dir, main) = (for_shell(&self.dir), text::printable(&main.to_string_lossy()));
        print_line(format!(
            "Made {main}. Play it, and edit it as you play:\n\n  broodling play {dir}"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn check_is_free(dir: &Path, name: &str) -> anyhow::Result<()> {
    let path = dir.join(name);
    // A link among the game's own folders would send the file somewhere else.
    let mut folders = path.ancestors().skip(1).take(name.matches('/').count());
    let obstacle = folders
        .find(|folder| folder.is_symlink() || folder.is_file())
        .or(dir.is_file().then_some(dir));
    match obstacle.or(path.symlink_metadata().is_ok().then_some(&path)) {
        Some(taken) => bail!(
            "{} is already there, and nothing is overwritten; choose another folder",
            taken.display()
        ),
        None => Ok(()),
    }
}

fn for_shell(path: &Path) -> String {
    let path = text::printable(&path.to_string_lossy());
    let is_plain =
        path.chars().all(|letter| letter.is_alphanumeric() || "/\\:._-".contains(letter));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
