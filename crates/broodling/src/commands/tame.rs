use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use host::Host;
use stage::Options;
use storage::{FileStorage, Reloader, save};
use tame::Session;
use view::Until;

use crate::creature_args::{PoundArgs, RulesArgs};
use crate::{builtin, game_args, hosting};

/// Catch, train and battle creatures, day by day
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling tame
  broodling tame --save ada.json --names friends.txt
  printf 'Ada\\n1\\nexplore\\n' | broodling tame --seed 7")]
pub(crate) struct Args {
    /// The save, which is written after every step
    #[arg(long, value_name = "FILE", default_value = "save.json")]
    save: PathBuf,
    /// Your own names to make creatures' names from, one a line
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    #[command(flatten)]
    pound: PoundArgs,
    /// The game whose levels the action Trail plays
    #[arg(long, value_name = "GAME", default_value = builtin::FLAGSHIP)]
    trail: PathBuf,
    #[command(flatten)]
    table: Table,
}

/// What `tame` and `duel` have in common.
#[derive(clap::Args)]
pub(super) struct Table {
    /// Makes chance repeatable; a saved game carries on with its own [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// Lines alone, for a screen reader or a script
    #[arg(long)]
    plain: bool,
    /// No music or sound effects
    #[arg(long)]
    mute: bool,
}

impl Table {
    pub(super) fn seed(&self) -> Result<u64> {
        Ok(self.seed.map_or_else(getrandom::u64, Ok)?)
    }

    pub(super) fn play(&self, game: &mut dyn tame::Playable) -> std::io::Result<()> {
        tame::play(game, self.plain, self.mute)
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut rules = self.table.rules.read()?;
        if let Some(path) = &self.names {
            rules.names = saves::read_names(path)?;
        }
        let pound = self.pound.link(&rules);
        let mut session = Session::open(&self.save, rules, self.table.seed()?)?.with_pound(pound);
        let mut played = self.table.play(&mut session);
        while played.is_ok() && session.wants_trail() {
            let walked = self.walk_trail(&mut session);
            session
                .return_from_trail(walked.map_err(|error| format!("No trail today: {error:#}.")));
            played = self.table.play(&mut session);
        }
        if let Some(file) = session.close()? {
            // Nobody need be reading.
            let _ = writeln!(std::io::stdout(), "Saved in {}.", text::printable(&file));
        }
        played?;
        Ok(ExitCode::SUCCESS)
    }

    /// The daily action Trail. False if nothing was played.
    fn walk_trail(&self, session: &mut Session) -> Result<bool> {
        ensure!(terminal::is_interactive(), "a level needs a terminal");
        let source = game_args::source(&self.trail)?;
        let loaded = content::load(&source);
        let reloader = Reloader::start(source, loaded.files.clone());
        let game = loaded.into_game()?;
        let options = Options {
            start: save::trail_start(session, &game),
            skips_title: true,
            is_muted: self.table.mute,
            can_quit: true,
            ..Options::default()
        };
        let mut host = Host::new(Arc::new(game), options);
        let mut storage = FileStorage { save: Some(session), ..FileStorage::default() };
        hosting::in_terminal(&mut host, &mut storage, Some(&reloader), Until::NextLevel)?;
        save::leave_trail(session, host.stage().world());
        Ok(host.stage().world().tick() > 0)
    }
}
