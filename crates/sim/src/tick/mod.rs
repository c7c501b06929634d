//! The one step. Each module here adds its part of it to [`Tick`].

mod actions;
mod arena;
mod behaviours;
mod camera;
mod channels;
mod clocks;
mod collision;
mod conditions;
mod creatures;
mod dialogs;
mod effort;
mod health;
mod levels;
mod movement;
mod neighbours;
mod party;
mod pushing;
mod rules;
mod shapes;
mod stats;
mod steering;
mod strolling;
mod survey;
mod things;
mod touches;
mod triggers;

use std::collections::VecDeque;
use std::ops::Deref;

use levels::Exit;

use crate::engine::Engine;
use crate::game::{Game, Level, MAX_PLAYERS, RuleId};
use crate::state::Snapshot;
use crate::tables::{Body, Cast, Flags, NONE, Player, Question, Touch};
use crate::terrain::Terrain;
use crate::units::{self, Parts};
use crate::{Buttons, Event, Happening, StepError};

/// Memory that a step works in. What it keeps between steps is checked before each use.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) events: Vec<Event>,
    pub(crate) story: Vec<creature::Beat>,
    pub(crate) error: Option<StepError>,
    pressed: [Buttons; MAX_PLAYERS],
    survey: survey::Survey,
    floors: strolling::Floors,
    solids: collision::DriftingIndex,
    /// Solids that have been put somewhere since they were indexed.
    unindexed_solids: Vec<u32>,
    loose: collision::DriftingIndex,
    effort: effort::Effort,
    /// A stack of short lists of things.
    gathered: Vec<u32>,
    neighbours: neighbours::Neighbours,
    touches: Vec<Touch>,
    /// Touches found out of order: presses, and those of players.
    stray_touches: Vec<Touch>,
    kept_touches: Vec<Touch>,
    hurts: VecDeque<health::Blow>,
    deaths: VecDeque<health::Blow>,
    players_deaths: VecDeque<health::Blow>,
    reactions: usize,
    suspects: Vec<RuleId>,
    due: Vec<(RuleId, Cast)>,
    /// The dialogs that wait while a response runs.
    put_off: Vec<Question>,
    exit: Option<Exit>,
    gone: usize,
    needs_tidying: bool,
    new_places: Vec<u32>,
}

/// A world, for reading.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) state: &'a Snapshot,
}

pub(crate) struct Tick<'a> {
    engine: &'a Engine,
    game: &'a Game,
    terrain: Terrain<'a>,
    state: &'a mut Snapshot,
    work: &'a mut Scratch,
}

impl<'a> Tick<'a> {
    pub(crate) fn new(engine: &'a Engine, state: &'a mut Snapshot, work: &'a mut Scratch) -> Self {
        work.events.clear();
        work.story.clear();
        work.touches.clear();
        work.stray_touches.clear();
        work.solids.clear();
        work.unindexed_solids.clear();
        work.suspects.clear();
        work.effort = effort::Effort::default();
        (work.reactions, work.gone) = (0, 0);
        let terrain = Terrain::new(&engine.game.levels[state.header.level as usize].ground);
        Self { engine, game: &engine.game, terrain, state, work }
    }

    pub(crate) fn run(&mut self, held: &[Buttons; MAX_PLAYERS]) {
        self.state.tick += 1;
        self.state.header.level_ticks =
            self.state.header.level_ticks.saturating_add(1).min(self.engine.horizon);
        self.count_down();
        self.steer_players(held);
        self.run_clocks();
        self.move_everything();
        self.find_touches();
        self.run_touch_rules();
        self.run_deaths();
        self.run_triggers();
        self.move_camera();
        self.wear_off_modifiers();
        self.finish();
    }

    /// Carries out what waits for the end of a tick or an answer.
    fn finish(&mut self) {
        self.run_deaths();
        self.change_waiting_shapes();
        self.note_health();
        self.replace_lost_characters();
        self.tidy();
        self.leave_level();
    }

    #[inline]
    fn sight(&self) -> Sight<'_> {
        Sight { engine: self.engine, state: self.state }
    }

    fn level(&self) -> &'a Level {
        &self.game.levels[self.state.header.level as usize]
    }

    #[inline]
    fn body(&self, thing: u32) -> &Body {
        &self.state.bodies[thing as usize]
    }

    #[inline]
    fn body_mut(&mut self, thing: u32) -> &mut Body {
        &mut self.state.bodies[thing as usize]
    }

    fn thing_count(&self) -> u32 {
        self.state.bodies.len() as u32
    }

    fn player_count(&self) -> u32 {
        self.state.players.len() as u32
    }

    fn is_present(&self, thing: u32) -> bool {
        thing != NONE && !self.body(thing).is(Flags::ABSENT)
    }

    fn fail(&mut self, error: StepError) {
        self.work.error.get_or_insert(error);
    }

    fn emit(&mut self, what: Happening, thing: u32) {
        let body = self.state.bodies.get(thing as usize).copied().unwrap_or_default();
        let [x, y] = body.area.centre().map(units::pixels);
        self.work.events.push(Event {
            what,
            serial: self.state.marks.get(thing as usize).map_or(NONE, |mark| mark.serial),
            object: self
                .engine
                .kinds
                .get(body.kind as usize)
                .map(|kind| kind.object)
                .unwrap_or_default(),
            player: self.state.player_of(thing).map(|player| player as u8),
            x,
            y,
        });
    }

    fn length(&self, amount: crate::game::Amount) -> Parts {
        units::length(amount.get(&self.state.variables))
    }

    fn ticks(&self, amount: crate::game::Amount) -> u32 {
        units::ticks(amount.get(&self.state.variables))
    }
}

impl Deref for Sight<'_> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        self.state
    }
}

#[inline]
fn seat_of(players: &[Player], thing: u32) -> Option<usize> {
    players.iter().position(|player| player.thing == thing && thing != NONE)
}

impl Snapshot {
    #[inline]
    pub(crate) fn player_of(&self, thing: u32) -> Option<u32> {
        seat_of(&self.players, thing).map(|place| place as u32)
    }

    /// The characters in play that are alive.
    pub(crate) fn characters(&self) -> impl Iterator<Item = u32> {
        let things = self.players.iter().map(|player| player.thing);
        things.filter(|&thing| thing != NONE && !self.bodies[thing as usize].is(Flags::ABSENT))
    }
}
