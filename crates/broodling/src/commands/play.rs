use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use content::Source;
use rooms::Rooms;
use stage::{Options, Stage};
use tame::Session;

use crate::browser::{OwnPlay, WebArgs};
use crate::files::{cant_write, is_among};
use crate::play::Player;
use crate::pound_link::PoundArgs;
use crate::progress::{self, ProgressFile};
use crate::reload::Reloader;
use crate::start_args::{InputsFile, StartArgs};
use crate::{builtin, game_args, outing};

/// Play a game in the terminal or a browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling play builtin:meadow
  broodling play builtin:trail --save save.json
  broodling play my-game --level cave --players 2
  broodling play my-game --record run.inputs
  broodling play my-game --replay run.inputs
  broodling play my-game --web --players 2 --host 0.0.0.0

Arrows or WASD move, Space jumps, Esc pauses and Ctrl-C quits.
Saving one of the game's files reloads it.")]
pub(crate) struct Args {
    #[arg(help = format!("{} [default: the game in this folder, else {}]", game_args::GAME_HELP, builtin::FLAGSHIP))]
    game: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
    /// Write what is played to an inputs file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Watch an inputs file being played
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Play as the creatures of a save from `broodling tame`, and keep what they gain
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    pound: PoundArgs,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    browser: WebArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let source = match &self.game {
            Some(game) => game_args::source(game)?,
            None if Path::new("game.json").exists() => Source::Path("game.json".into()),
            None => game_args::source(builtin::FLAGSHIP.as_ref())?,
        };
        let (game, files) = game_args::playable(content::load(&source))?;
        let replay = self.replay.as_deref().map(InputsFile::read).transpose()?;
        let mut start = self.start.start(&game, replay.as_ref())?;
        if !self.browser.web && !terminal::is_interactive() {
            eprintln!("error: `play` needs a terminal; `broodling run` plays without one");
            return Ok(ExitCode::from(2));
        }
        if let Some(path) = &self.record {
            check_recording(path, self.replay.as_deref(), self.save.as_deref(), &files)?;
        }
        let mut session = None;
        match &self.save {
            Some(path) if replay.is_some() => start.collection = Some(outing::borrow(path, &game)?),
            Some(path) => {
                let (held, master) = outing::hold(path, &game, &self.pound)?;
                (session, start.collection) = (Some(held), Some(master));
            }
            None => {}
        }

        let (progress_file, progress) = progress::open(&source, &files);
        let options = Options {
            skips_title: self.start.level.is_some() || self.record.is_some(),
            start,
            replay: replay.as_ref().map(|file| file.inputs.clone()),
            progress,
            is_muted: self.mute,
            can_quit: !self.browser.web,
            ..Options::default()
        };
        let reloader = Reloader::start(source, files);
        let game = Arc::new(game);
        let played = if self.browser.web {
            let Self { start, record, browser, .. } = self;
            let shared = session.map(|session| Arc::new(Mutex::new(session)));
            let (progress, save) = (progress_file, shared.clone());
            let own = OwnPlay { options, start, replay, reloader, progress, record, save };
            let served = browser.serve(Rooms::open(game, own));
            let unshared = shared.and_then(Arc::into_inner).map(Mutex::into_inner);
            session = unshared.map(|session| session.unwrap_or_else(PoisonError::into_inner));
            served
        } else {
            let mut stage = Stage::new(game, options);
            self.play_in_terminal(&mut stage, progress_file, reloader, session.as_mut())
        };
        session.map(outing::come_home).transpose()?;
        played.map(|()| ExitCode::SUCCESS)
    }

    fn play_in_terminal(
        &self,
        stage: &mut Stage,
        progress: Option<ProgressFile>,
        reloader: Reloader,
        save: Option<&mut Session>,
    ) -> Result<()> {
        let played = Player {
            stage,
            progress,
            reloader: Some(reloader),
            save,
            stops_after_a_level: false,
            on_ending: &|recording| {
                // In case of a crash later. A failure shows when it is written again on leaving.
                if let Some(path) = self.record.as_ref().filter(|path| path.is_file()) {
                    let _ = std::fs::write(path, recording);
                }
            },
        }
        .play();
        if let Some(path) = &self.record {
            std::fs::write(path, stage.recording()).with_context(|| cant_write(path))?;
        }
        played
    }
}

/// Finds out before the play, not after it, that the recording can't be kept.
fn check_recording(
    path: &Path,
    replay: Option<&Path>,
    save: Option<&Path>,
    game_files: &[PathBuf],
) -> Result<()> {
    ensure!(
        !is_among(path, replay),
        "{} is being replayed; record to another file",
        path.display()
    );
    ensure!(!is_among(path, save), "{} is the save; record to another file", path.display());
    ensure!(
        !is_among(path, game_files),
        "{} is one of the game's own files; record to another",
        path.display()
    );
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(path)
        .with_context(|| cant_write(path))?;
    Ok(())
}
