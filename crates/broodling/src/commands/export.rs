use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use crate::browser::page;
use crate::files::{cant_write, is_among};
use crate::game_args::{self, GAME_HELP};
use crate::output::print_line;

/// Write a game as one web page that needs nothing else
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling export my-game -o my-game.html
  broodling export my-game -o my-game.zip --zip")]
pub(crate) struct Args {
    #[arg(help = GAME_HELP)]
    game: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Write the archive that itch.io takes: beside FILE.html as FILE.zip, or alone to -o FILE.zip
    #[arg(long)]
    zip: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let source = game_args::source(&self.game)?;
        let (game, files) = game_args::playable(content::load(&source))?;

        let mut paths = vec![self.output.clone()];
        if self.zip && !is_archive(&self.output) {
            paths.push(self.output.with_extension("zip"));
        }
        for path in &paths {
            ensure!(!path.is_dir(), "{} is a folder; give -o a file's name", path.display());
            if is_among(path, &files) {
                bail!("{} is one of the game's own files; export to another", path.display());
            }
        }
        let html = page::html(&game)?;
        for path in &paths {
            let archive = is_archive(path).then(|| page::archive(&html)).transpose()?;
            let bytes = archive.as_deref().unwrap_or(html.as_bytes());
            write(path, bytes).with_context(|| cant_write(path))?;
            print_line(format!("Wrote {} ({} KB)", path.display(), bytes.len().div_ceil(1000)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(path, bytes)
}
