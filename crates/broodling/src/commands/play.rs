use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use content::Origin;
use host::Host;
use rooms::Rooms;
use stage::Options;
use storage::{FileStorage, ProgressFile, RecordingFile, Reloader, save};
use view::Until;

use crate::browser::WebArgs;
use crate::creature_args::{PoundArgs, check_is_begun, read_collection};
use crate::files::is_among;
use crate::output::note;
use crate::start_args::{InputsFile, StartArgs};
use crate::{builtin, game_args, hosting};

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
    /// Let --record replace a better take, or a file that is not a recording
    #[arg(long)]
    force: bool,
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
            None if Path::new("game.json").exists() => Origin::Path("game.json".into()),
            None => game_args::source(builtin::FLAGSHIP.as_ref())?,
        };
        let (game, files) = game_args::playable(content::load(&source))?;
        let replay =
            self.replay.as_deref().map(|path| InputsFile::read(path, &game)).transpose()?;
        let mut start = self.start.start(&game, replay.as_ref())?;
        if !self.browser.web && !terminal::is_interactive() {
            eprintln!("error: `play` needs a terminal; `broodling run` plays without one");
            return Ok(ExitCode::from(2));
        }
        let recording = self.record.as_deref().map(|path| self.open_recording(path, &files));
        let mut recording = recording.transpose()?;
        let warning = recording.as_ref().and_then(RecordingFile::warning);
        let mut session = None;
        match &self.save {
            // A recording has the creatures as they were then, and the save has moved on since.
            Some(_) if start.collection.is_some() => {}
            Some(path) if replay.is_some() => {
                start.collection = Some(read_collection(path, &game)?)
            }
            Some(path) => {
                check_is_begun(path)?;
                let rules = save::rules_of(&game);
                let pound = self.pound.link(&rules);
                let master =
                    tame::Playable::master(session.insert(save::open(path, rules, pound, note)?));
                start.collection = Some(save::collection_for(&game, master, note)?);
            }
            None => {}
        }

        let options = Options {
            skips_title: self.start.level.is_some() || self.record.is_some(),
            start,
            replay: replay.map(|file| file.inputs),
            is_muted: self.mute,
            can_quit: !self.browser.web,
            ..Options::default()
        };
        let origin = hosting::origin_name(&source, &files);
        let storage = FileStorage {
            progress: ProgressFile::in_data_folder(&origin, game.id.as_deref()),
            recording: recording.as_mut(),
            save: session.as_mut(),
        };
        let mut host = Host::new(Arc::new(game), options);
        if let Some(warning) = &warning {
            note(&format!("note: {warning} --force lets any take replace it."));
            host.stage_mut().notify(warning);
        }
        let played = self.play(host, storage, Reloader::start(source, files), &origin);
        // Each of these is finished whatever has become of the others.
        let recorded = recording.map_or(Ok(None), RecordingFile::close);
        session.map(|session| save::close(session, note)).transpose()?;
        played?;
        recorded?.inspect(|line| note(&format!("note: {line}")));
        Ok(ExitCode::SUCCESS)
    }

    /// Not even `--force` replaces a file that this play reads.
    fn open_recording(&self, path: &Path, game_files: &[PathBuf]) -> Result<RecordingFile> {
        let name = path.display();
        ensure!(!is_among(path, &self.replay), "{name} is being replayed; record to another file");
        ensure!(!is_among(path, &self.save), "{name} is the save; record to another file");
        ensure!(
            !is_among(path, game_files),
            "{name} is one of the game's own files; record to another"
        );
        Ok(RecordingFile::open(path, self.force)?)
    }

    fn play(
        &self,
        mut host: Host,
        mut storage: FileStorage,
        reloader: Reloader,
        origin: &str,
    ) -> Result<()> {
        hosting::report(host.load_progress(&mut storage).err())?;
        if !self.browser.web {
            return hosting::in_terminal(&mut host, &mut storage, Some(&reloader), Until::Quit);
        }
        let rooms = Rooms {
            host,
            reloads: &mut move || reloader.poll(),
            storage: Some(&mut storage),
            origin,
        };
        let (served, failures) = rooms.run(|routes| self.browser.serve(routes));
        hosting::report(failures).and(served)
    }
}
