use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use atomic_file::{NewPaths, Output};
use export::Runtime;

use crate::browser::NO_PAGES;
use crate::files::{ARCHIVE, PAGE, is_among, print_beside};
use crate::game_args::{self, GAME_HELP};
use crate::hosting;

const NO_PLAYER: &str = "this build of Broodling has no WebAssembly player, which `export` needs. \
    In Broodling's source folder, run `cargo xtask setup` and then `cargo build --release` (or \
    `cargo install --locked --path crates/broodling`). `broodling play --web` works without it";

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
    /// Replace a file even if it is not an earlier export
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let source = game_args::source(&self.game)?;
        let (mut game, files) = game_args::playable(content::load(&source))?;
        let stand_in = host::stand_in_id(&game, &hosting::origin_name(&source, &files));
        game.id.get_or_insert(stand_in);

        // On a failure, these go again unless something has been written in them.
        let mut folders = NewPaths::default();
        folders
            .folder_for(&self.output)
            .with_context(|| format!("can't write {}", self.output.display()))?;
        let outputs = self.checked_outputs(&files)?;
        let html = export::page(&game, runtime(assets::PLAYER, assets::PAGES)?)?;
        for output in &outputs {
            let archive = is_zip(output.path()).then(|| export::archive(&html)).transpose()?;
            let bytes = archive.as_deref().unwrap_or(html.as_bytes());
            output.write(bytes)?;
            let (name, size) = (output.path().display(), bytes.len().div_ceil(1000));
            print_beside(outputs.first(), format!("Wrote {name} ({size} KB)"))?;
        }
        if let Some(advice) = export::advice_on_sounds(&game) {
            print_beside(outputs.first(), advice)?;
        }
        folders.keep();
        Ok(ExitCode::SUCCESS)
    }

    /// Names every file that is in the way, so that `--force` replaces none unannounced.
    fn checked_outputs(&self, game_files: &[PathBuf]) -> Result<Vec<Output>> {
        let kind = if is_zip(&self.output) { ARCHIVE } else { PAGE };
        let mut outputs = vec![Output::new(&self.output, kind, self.force)];
        if self.zip && !is_zip(&self.output) {
            ensure!(
                !outputs[0].is_stream() || self.output.is_dir(),
                "{} is not a file, so --zip can't put an archive beside it",
                self.output.display()
            );
            outputs.push(Output::new(&self.output.with_extension("zip"), ARCHIVE, self.force));
        }
        for path in outputs.iter().map(Output::path) {
            ensure!(!path.is_dir(), "{} is a folder; give -o a file's name", path.display());
            if is_among(path, game_files) {
                bail!("{} is one of the game's own files; export to another", path.display());
            }
        }
        let refusals = outputs.iter().filter_map(|output| Some(output.check().err()?.to_string()));
        let refusals: Vec<String> = refusals.collect();
        ensure!(refusals.is_empty(), "{}", refusals.join("\nerror: "));
        Ok(outputs)
    }
}

fn runtime(player: server::Files, pages: server::Files) -> Result<Runtime<'static>> {
    let built = |name: &str| -> Result<&'static str> {
        let (_, bytes) = pages.iter().find(|(path, _)| *path == name).context(NO_PAGES)?;
        Ok(str::from_utf8(bytes)?)
    };
    let (_, player) = player.first().context(NO_PLAYER)?;
    Ok(Runtime { player, script: built("export/page.js")?, style: built("export/page.css")? })
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_lacks_a_part_says_what_to_run() {
        let complaint = |player| runtime(player, &[]).err().unwrap().to_string();
        assert!(complaint(&[]).contains("`cargo xtask setup`"));
        assert!(complaint(&[("player.wasm", b"")]).contains("Node.js"));
    }
}
