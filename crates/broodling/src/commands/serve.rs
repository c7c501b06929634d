use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use creature::care::{Micros, SECOND};
use host::Host;
use pound::{Location, Pound};
use rooms::Rooms;
use server::{ClaimCode, Log, Origin};
use stage::Options;
use storage::Reloader;

use crate::browser;
use crate::creature_args::RulesArgs;
use crate::{builtin, game_args, hosting};

/// Serve the pound and a game: adopt an egg in a browser, and play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling serve
  broodling serve my-game
  broodling serve --pet-seconds 2 --db pets.db
  broodling serve --host 0.0.0.0 --db postgres://ada@localhost/pound")]
pub(crate) struct Args {
    /// The game on the Play page: a folder, a JSON file or builtin:NAME
    #[arg(default_value = builtin::FLAGSHIP)]
    game: PathBuf,
    /// The address to listen on; any but loopback turns on --keepers
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// An SQLite file, or PostgreSQL as psql takes it [default: pound.db in your data folder]
    #[arg(long, value_name = "FILE|URL", value_parser = crate::passwords::unshown::<Location>())]
    db: Option<Location>,
    /// The time in which a pet grows one older and one hungrier; may be a fraction
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = interval)]
    pet_seconds: Micros,
    /// Let only a pet's own keeper write to it
    #[arg(long)]
    keepers: bool,
    /// Admit a front end of your own, or a tunnel; any but loopback turns on --keepers
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<Origin>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Log only trouble, not every request
    #[arg(long)]
    quiet: bool,
}

fn interval(text: &str) -> Result<Micros, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    let seconds: f64 =
        seconds.ok_or("give a number from 0.001 to 1000000000, such as 30 or 0.5")?;
    Ok((seconds * SECOND as f64).round() as Micros)
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let source = game_args::source(&self.game)?;
        let (game, files) = game_args::playable(content::load(&source))?;
        let host = Host::new(Arc::new(game), Options::default());
        let origin = &hosting::origin_name(&source, &files);
        let reloader = Reloader::start(source, files);
        let _log = Log::start(!self.quiet);
        let rooms = Rooms { host, reloads: &mut move || reloader.poll(), storage: None, origin };
        let (served, _) =
            rooms.run(|routes| tokio::runtime::Runtime::new()?.block_on(self.serve(routes)));
        served?;
        Ok(ExitCode::SUCCESS)
    }

    async fn serve(self, rooms: axum::Router) -> Result<()> {
        let rules = self.rules.read()?;
        let server = browser::bind(&self.host, self.port).await?;
        let location = self.db.or_else(Location::in_data_folder);
        let location = location.context("there is no home folder for the pound; give --db FILE")?;
        let pound = Pound::open(&location, rules.care, self.pet_seconds)
            .await
            .with_context(|| format!("can't open the pound at {location}"))?;

        let is_local = server.is_local() && self.allow_origin.iter().all(Origin::is_local);
        let keepers = (self.keepers || !is_local).then(ClaimCode::random);
        let has_unclaimed_pets = keepers.is_some() && pound.has_unclaimed_pets().await?;
        let routes = server::api(pound, keepers).merge(server::pages(assets::PAGES)).merge(rooms);
        let stop = server::stop_signal()?;
        browser::announce(&server.url());
        if let Some(code) = keepers.filter(|_| has_unclaimed_pets) {
            // Nobody need be reading.
            let _ = writeln!(
                std::io::stderr(),
                "Some pets have no keeper, so nobody can care for them. To make them yours, open\n\
                 {}/#claim={code}",
                server.local_url()
            );
        }
        server.run(routes, &self.allow_origin, stop).await;
        Ok(())
    }
}
