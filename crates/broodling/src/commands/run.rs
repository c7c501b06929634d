use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use content::Problems;
use serde_json::json;
use sim::physics::TICKS_PER_SECOND;
use sim::{MAX_TICKS, Outcome, Playback, RunError, World};

use crate::creature_args::read_collection;
use crate::files::print_beside;
use crate::game_args::{self, GAME_HELP};
use crate::output::{counted, print_line, unless_closed};
use crate::run_pictures::{PictureArgs, Pictures};
use crate::start_args::{InputsFile, StartArgs};
use crate::trace::write_fired_rules;

/// Play a game without a screen, and print how it ended
#[derive(clap::Args)]
#[command(
    after_help = "An inputs file has a line for each stretch of ticks, such as `30 right jump`.
`broodling play --record FILE` writes one.

Examples:
  broodling run my-game --inputs win.txt
  echo '120 right' | broodling run my-game --inputs - --json
  broodling run my-game --ticks 120 --trace
  broodling run builtin:meadow --level cave --ticks 60 --screenshot cave.png
  broodling run my-game --inputs win.txt --gif win.gif --ui"
)]
pub(crate) struct Args {
    #[arg(help = GAME_HELP)]
    game: PathBuf,
    /// The buttons to press; - reads them from standard input
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Stop after this many ticks, at 60 a second [default: when the inputs end]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_TICKS))]
    ticks: Option<u64>,
    #[command(flatten)]
    start: StartArgs,
    /// Play as the creatures of this save, which is only read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the state as JSON after every Nth tick, a line each
    #[arg(long, value_name = "N")]
    every: Option<NonZeroU64>,
    /// Print each rule as it fires; to standard error with --json or --every
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    pictures: PictureArgs,
    /// Print the final state as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let Err(error) = self.play() else { return Ok(ExitCode::SUCCESS) };
        if let Some(Problems(problems)) = error.downcast_ref().filter(|_| self.json) {
            print_line(json!({ "problems": problems }))?;
        }
        Err(error)
    }

    fn play(&self) -> anyhow::Result<()> {
        let (game, files) = game_args::playable(game_args::load(&self.game))?;
        let file = self.inputs.as_deref().map(|path| InputsFile::read(path, &game)).transpose()?;
        let mut start = self.start.start(&game, file.as_ref())?;
        // A recording has the creatures as they were then, and the save has moved on since.
        if let (None, Some(path)) = (&start.collection, &self.save) {
            start.collection = Some(read_collection(path, &game)?);
        }
        let mut world = World::new(Arc::new(game), &start);
        world.trace_rules(self.trace);
        let file = file.unwrap_or_default();
        let read: Vec<_> = files.iter().chain(&self.inputs).chain(&self.save).collect();
        let mut pictures = self.pictures.begin(&read, &world, &file.inputs, self.ticks)?;
        self.play_inputs(&mut world, file, &mut pictures)?;

        pictures.write(&world)?;
        match (self.every, self.json) {
            (Some(_), _) => {}
            (None, true) => print_line(world.state_json())?,
            (None, false) => print_beside(pictures.on_stdout(), summary(&world))?,
        }
        Ok(())
    }

    /// A trace goes to standard error if standard output is taken by what a program will read.
    fn play_inputs(
        &self,
        world: &mut World,
        mut file: InputsFile,
        pictures: &mut Pictures,
    ) -> anyhow::Result<()> {
        let is_stdout_taken = self.json || self.every.is_some() || pictures.on_stdout().is_some();
        let mut out = BufWriter::new(io::stdout().lock());
        let mut aside = BufWriter::new(io::stderr());
        let mut written = Ok(());
        let mut print = |world: &World, was_tick: bool| {
            pictures.follow(world, was_tick);
            if self.trace && is_stdout_taken {
                // Nobody need be reading it.
                let _ = write_fired_rules(&mut aside, world).and_then(|()| aside.flush());
            } else if self.trace && written.is_ok() {
                written = write_fired_rules(&mut out, world);
            }
            let is_due = was_tick && self.every.is_some_and(|every| world.tick() % every == 0);
            if written.is_ok() && is_due {
                written = writeln!(out, "{}", world.state_json());
            }
            let is_closed =
                written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
            if is_closed && pictures.is_empty() {
                // Nobody is left to read the rest of the run.
                std::process::exit(0);
            }
        };
        let mut playback = Playback::new(std::mem::take(&mut file.inputs));
        let played = playback.run_steps(world, self.ticks, &mut print);
        unless_closed(written.and_then(|()| out.flush()))?;
        played.map_err(|error| match error {
            RunError::Inputs(error) => Problems(vec![file.problem(error)]).into(),
            other => other.into(),
        })
    }
}

fn summary(world: &World) -> String {
    let game = world.game();
    let outcome = match (world.outcome(), world.prompt()) {
        (Outcome::Won, _) => "Won".to_owned(),
        (Outcome::Lost, _) => "Lost".to_owned(),
        (Outcome::Playing, Some(prompt)) => {
            format!("Waiting for an answer to dialog \"{}\"", game.prompt_name(prompt.id))
        }
        (Outcome::Playing, None) => "Still playing".to_owned(),
    };
    let seconds = world.tick() as f64 / TICKS_PER_SECOND as f64;
    let ticks = counted(world.tick() as usize, "tick");
    let mut lines = vec![format!(
        "{outcome} after {ticks} ({seconds:.1} s), in level {}.",
        game[world.level()].id
    )];
    let completed: Vec<&str> = world.completed().map(|level| game[level].id.as_str()).collect();
    lines.extend((!completed.is_empty()).then(|| format!("Completed: {}", completed.join(", "))));
    lines.extend(
        (0..world.player_count())
            .map(|player| format!("Player {}: {}", player + 1, standing(world, player))),
    );
    let variables = game.variables.iter().zip(world.variables());
    let values: Vec<String> = variables
        .map(|(variable, value)| format!("{} {}", variable.name, variable.show(*value)))
        .collect();
    lines.push(format!("Variables: {}", values.join(", ")));
    lines.join("\n")
}

fn standing(world: &World, player: usize) -> String {
    let Some(thing) = world.party(player).next() else { return "out".to_owned() };
    let (id, place) = (&world.game()[thing.object()].id, thing.rect());
    let id = thing.creature().map_or_else(|| id.clone(), |it| text::printable(&it.name));
    let spares = counted(world.party(player).count() - 1, "spare");
    format!(
        "{id} at x {}, y {}, with health {} and {spares}",
        place.x.round(),
        place.y.round(),
        thing.health()
    )
}
