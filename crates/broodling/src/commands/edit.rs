use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use project::MAIN_FILE;
use server::{Log, Server};
use studio_server::{Folder, Page, Token};

use crate::output::for_shell;
use crate::{browser, builtin};

const LOOPBACK: &str = "127.0.0.1";
const NO_STUDIO: &str = "this build of Broodling has no studio. Install Node.js 20.19 or newer. \
    Then, in Broodling's source folder, run `cargo xtask setup` and `cargo build --release`";

/// Make a game in the studio, in a browser
#[derive(clap::Args)]
#[command(after_help = "Every edit is saved to the game's own files at once.
If the folder has no game yet, the studio offers some to start from.

Examples:
  broodling edit my-game
  broodling edit my-game --port 0 --no-open")]
pub(crate) struct Args {
    /// The game's folder, which is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The port to listen on; 0 picks a free one [default: the same each time for a folder]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let dir = game_folder(&self.dir)?;
        let folder = Folder::at(dir).with_context(|| format!("can't open {}", for_shell(dir)))?;
        let page = Page::new(assets::PAGES, assets::STUDIO).context(NO_STUDIO)?;
        let token = Token::random()?;
        let _log = Log::start(false);
        tokio::runtime::Runtime::new()?.block_on(async {
            let server = self.bind(folder.usual_port()).await?.private();
            let stop = server::stop_signal()?;
            let address = token.address_at(&server.url());
            browser::announce(&address);
            if !self.no_open {
                browser::open(address);
            }
            server.run(studio_server::routes(folder, page, token), &[], stop).await;
            Ok(ExitCode::SUCCESS)
        })
    }

    async fn bind(&self, usual_port: u16) -> Result<Server> {
        let port = self.port.unwrap_or(usual_port);
        let bound = match Server::bind(LOOPBACK, port).await {
            Err(_) if self.port.is_none() => Server::bind(LOOPBACK, 0).await,
            bound => bound,
        };
        bound.with_context(|| format!("can't listen on {LOOPBACK}:{port}; try another --port"))
    }
}

/// The folder that `DIR` means. What can't be edited where it is gets advice.
fn game_folder(dir: &Path) -> Result<&Path> {
    let copy = format!(
        "Copy it to a folder, and edit that:\n\n  \
         broodling new my-game --from {}\n  broodling edit my-game",
        for_shell(dir)
    );
    if let Some(name) = dir.to_string_lossy().strip_prefix(builtin::PREFIX) {
        builtin::find(name)?;
        bail!("a built-in game can't be changed. {copy}");
    }
    let is_named = |ending: &str| dir.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let parent = dir.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let shown = for_shell(dir);
    if dir.is_dir() {
        Ok(dir)
    } else if dir.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE)) {
        Ok(parent)
    } else if dir.exists() && parent.join(MAIN_FILE).is_file() && !is_named("zip") {
        let beside = for_shell(parent);
        bail!(
            "the studio opens a folder, and {shown} is a file. For the game beside it, run \
             `broodling edit {beside}`. Is it a game of its own? {copy}"
        )
    } else if dir.exists() && ["tmx", "tmj", "ldtk"].into_iter().any(is_named) {
        bail!("{shown} is a map. `broodling import` makes a game of it, which the studio can open")
    } else if dir.exists() {
        bail!("the studio opens a folder with a {MAIN_FILE}, and {shown} is a file. {copy}")
    } else if ["json", "zip"].into_iter().any(is_named) {
        bail!("there is no file {shown}; for a new game, give the name of a folder")
    } else if let Some(file) = dir.ancestors().find(|it| it.is_file()) {
        bail!("{shown} can't be made, since {} is a file", for_shell(file))
    } else {
        Ok(dir)
    }
}
