//! A game being played.

use std::sync::Arc;

use crate::engine::Engine;
use crate::game::{Game, LevelId, VariableId};
use crate::state::Snapshot;
use crate::tick::{Scratch, Sight, Tick};
use crate::{Command, Event, Num, Outcome, StepError};

/// How a run begins. The default is the game as its author wrote it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Start {
    pub seed: u64,
    /// Starts a level directly, with what it assumes.
    pub level: Option<LevelId>,
    pub players: Option<u8>,
    pub settings: Vec<(VariableId, Num)>,
    /// A save's master. A game without creatures passes it over.
    pub collection: Option<creature::Master>,
}

pub struct World {
    engine: Arc<Engine>,
    state: Snapshot,
    pub(crate) work: Box<Scratch>,
}

impl World {
    pub fn new(game: Arc<Game>, start: &Start) -> Self {
        let mut world = Self {
            engine: Arc::new(Engine::new(game)),
            state: Snapshot::empty(start.seed),
            work: Box::default(),
        };
        let mut tick = Tick::new(&world.engine, &mut world.state, &mut world.work);
        tick.begin(start);
        tick.fail_if_search_was_cut();
        world
    }

    /// The only way that a world changes. Once the game is over, nothing does.
    pub fn step(&mut self, command: Command) -> Result<&[Event], StepError> {
        let is_stuck = self.work.error.is_some();
        let (is_playing, is_asking) =
            (self.state.outcome == Outcome::Playing, !self.state.questions.is_empty());
        let mut tick = Tick::new(&self.engine, &mut self.state, &mut self.work);
        match command {
            _ if is_stuck || !is_playing => {}
            Command::Tick(_) if is_asking => {}
            Command::Tick(held) => tick.run(&held),
            Command::Answer(choice) => tick.answer(choice)?,
            Command::Set(setting, value) => tick.set_variable(setting, value),
        }
        tick.begin_waiting_fight();
        tick.fail_if_search_was_cut();
        self.failure().map_or(Ok(&self.work.events), Err)
    }

    /// Why the run can't go on. Placing the first level can fail too, before any step.
    pub(crate) fn failure(&self) -> Option<StepError> {
        self.work.error.clone()
    }

    /// Covers all that affects later ticks. It is the same on every platform, within one version.
    pub fn hash(&self) -> u64 {
        self.state.hash()
    }

    /// Clone it to keep it.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    /// Returns to a snapshot of this game's world, allocating nothing once it has grown to fit.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(snapshot);
        self.work.error = None;
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.engine.game
    }

    pub(crate) fn sight(&self) -> Sight<'_> {
        Sight { engine: &self.engine, state: &self.state }
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut work = Box::<Scratch>::default();
        work.error.clone_from(&self.work.error);
        Self { engine: Arc::clone(&self.engine), state: self.state.clone(), work }
    }
}
