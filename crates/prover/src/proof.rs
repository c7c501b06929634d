//! Winning inputs, which count only once they have been replayed from their text.

use std::sync::Arc;

use sim::{Command, Engine, Inputs, Playback, Recorder, Start, World};

use crate::geometry::Region;
use crate::runner::{Runner, Status};

#[derive(Debug, Clone, PartialEq)]
pub struct Proof {
    /// The text of an inputs file.
    pub inputs: String,
    pub ticks: u64,
    /// For each player, the centre of the character after each tick in the first level played.
    pub routes: Vec<Vec<[f64; 2]>>,
}

/// Plays an inputs text until it reaches the runner's aim, and gives the commands that did.
pub(crate) fn commands_of(
    runner: &mut Runner<'_>,
    inputs: Inputs,
    until: u64,
) -> Option<Vec<Command>> {
    let mut playback = Playback::new(inputs);
    let mut commands = Vec::new();
    while runner.spent() < until {
        let command = playback.next(&runner.world).ok()??;
        commands.push(command);
        match runner.step(command) {
            // A proof holds for the settings' defaults.
            _ if matches!(command, Command::Set(..)) => return None,
            Status::Reached => return Some(commands),
            Status::Over => return None,
            Status::Playing => {}
        }
    }
    None
}

impl Proof {
    /// Writes commands down, then reads and plays the text in a fresh world, which must satisfy `is_done`.
    pub(crate) fn new(
        engine: &Arc<Engine>,
        start: &Start,
        commands: &[Command],
        is_done: impl Fn(&World) -> bool,
    ) -> Option<Self> {
        let game = engine.game();
        let mut world = World::with_engine(Arc::clone(engine), start);
        let mut recorder = Recorder::new(game, start);
        // The recorder needs the world only to name an answer.
        let last_answer = commands.iter().rposition(|it| matches!(it, Command::Answer(_)));
        for (place, command) in commands.iter().enumerate() {
            recorder.push(&world, *command);
            if Some(place) <= last_answer {
                world.step(*command).ok()?;
            }
        }
        let inputs = recorder.text();
        let parsed = Inputs::parse(&inputs).ok()?;
        let mut world = World::with_engine(Arc::clone(engine), &parsed.start(game).ok()?);
        let level = world.level();
        let mut routes = vec![Vec::new(); world.player_count()];
        let trace = |world: &World| {
            for (player, route) in routes.iter_mut().enumerate().filter(|_| world.level() == level)
            {
                route.extend(world.party(player).next().map(|it| Region::from(it.rect()).centre()));
            }
        };
        Playback::new(parsed).run(&mut world, None, trace).ok()?;
        is_done(&world).then(|| Self { inputs, ticks: world.tick(), routes })
    }
}
