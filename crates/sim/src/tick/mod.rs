//! The one step. [`Tick::run`] gives its order, and each folder adds one part of it:
//!
//! - `players`: buttons, parties, levels and the camera
//! - `movement`: where each thing ends up
//! - `contact`: which things touch
//! - `rules`: what authors have said should happen
//!
//! Each keeps its own scratch memory, which the others reach only through its methods.

mod contact;
mod movement;
mod players;
mod rules;
mod shortcuts;
#[cfg(test)]
mod testing;
mod things;

use std::ops::Deref;

use crate::engine::Engine;
use crate::game::{Expr, Game, Level, MAX_PLAYERS};
use crate::state::Snapshot;
use crate::tables::{Body, Flags, Life, NONE, PlayerState, Waiting};
use crate::terrain::Terrain;
use crate::units::{self, Parts};
use crate::{Buttons, Event, FiredRule, Happening, Num, StepError};
use contact::ContactScratch;
use movement::MovementScratch;
use players::PlayersScratch;
use rules::RulesScratch;
use things::ThingsScratch;

/// Memory that a step works in. It is no part of the state, so whatever it keeps between steps is
/// checked before each use.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) events: Vec<Event>,
    pub(crate) effect_values: Vec<rules::EffectValue>,
    pub(crate) story: Vec<creature::StoryLine>,
    /// Where in the story a fight began, if one did.
    pub(crate) fight_opening: Option<usize>,
    /// `None` unless rules are traced.
    pub(crate) trace: Option<Vec<FiredRule>>,
    pub(crate) error: Option<StepError>,
    players: PlayersScratch,
    movement: MovementScratch,
    contact: ContactScratch,
    rules: RulesScratch,
    things: ThingsScratch,
}

/// A world, for reading.
#[derive(Clone, Copy)]
pub(crate) struct WorldRef<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) state: &'a Snapshot,
}

pub(crate) struct Tick<'a> {
    engine: &'a Engine,
    game: &'a Game,
    terrain: Terrain<'a>,
    state: &'a mut Snapshot,
    scratch: &'a mut Scratch,
}

impl<'a> Tick<'a> {
    pub(crate) fn new(
        engine: &'a Engine,
        state: &'a mut Snapshot,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.events.clear();
        scratch.effect_values.clear();
        scratch.story.clear();
        scratch.fight_opening = None;
        scratch.trace.iter_mut().for_each(Vec::clear);
        scratch.players.begin_step();
        scratch.movement.begin_step();
        scratch.contact.begin_step();
        scratch.rules.begin_step();
        scratch.things.begin_step();
        let terrain = engine.terrain(state.header.level);
        Self { engine, game: &engine.game, terrain, state, scratch }
    }

    pub(crate) fn run(&mut self, held: &[Buttons; MAX_PLAYERS]) {
        self.count_time();
        self.count_down_cooldowns();
        self.count_down_waits();
        self.feel_surfaces();
        self.run_starts();
        self.steer_players(held);
        self.run_button_rules();
        self.run_clocks();
        self.run_starts();
        self.follow_orders();
        self.follow_parents(false);
        self.record_tick_start();
        self.count_down_mercy();
        self.move_everything();
        self.find_touches();
        self.run_touch_rules();
        self.take_damage_from_tiles();
        self.run_deaths();
        self.run_triggers();
        self.move_camera();
        self.wear_off_modifiers();
        self.wear_off_grants();
        self.note_refuges();
        if self.engine.has_exits {
            self.look_for_a_start();
            self.look_for_crossing();
        }
        self.finish();
    }

    fn count_time(&mut self) {
        self.state.tick += 1;
        let in_level = &mut self.state.header.level_ticks;
        *in_level = in_level.saturating_add(1).min(self.engine.horizon);
        let in_all = &mut self.state.header.total_ticks;
        *in_all = in_all.saturating_add(self.engine.counts_total_time.into());
    }

    /// Carries out what waits for the end of a tick or an answer.
    fn finish(&mut self) {
        self.run_deaths();
        self.run_starts();
        self.run_deaths();
        self.change_waiting_shapes();
        self.note_health();
        self.replace_lost_characters();
        self.take_crossing();
        self.follow_parents(false);
        self.check_orders();
        self.state.waits.retain(Waiting::is_live);
        self.tidy();
        self.leave_level();
    }

    #[inline]
    fn read(&self) -> WorldRef<'_> {
        WorldRef { engine: self.engine, state: self.state }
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

    fn life(&self, thing: u32) -> &Life {
        &self.state.lives[thing as usize]
    }

    fn life_mut(&mut self, thing: u32) -> &mut Life {
        &mut self.state.lives[thing as usize]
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
        self.scratch.error.get_or_insert(error);
    }

    fn emit(&mut self, what: Happening, thing: u32) {
        let body = self.state.bodies.get(thing as usize).copied().unwrap_or_default();
        let [x, y] = body.area.centre().map(units::pixels);
        self.scratch.events.push(Event {
            what,
            serial: self.state.metadata.get(thing as usize).map_or(NONE, |it| it.serial),
            object: self
                .engine
                .archetypes
                .get(body.archetype as usize)
                .map(|archetype| archetype.object)
                .unwrap_or_default(),
            player: self.state.player_of(thing).map(|player| player as u8),
            x,
            y,
        });
    }

    /// A figure of the level's or the camera's.
    #[inline]
    fn value(&self, expr: Expr) -> Num {
        self.read().figure(expr, NONE)
    }

    fn length(&self, expr: Expr) -> Parts {
        units::length(self.value(expr))
    }
}

impl Deref for WorldRef<'_> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        self.state
    }
}

#[inline]
fn seat_of(players: &[PlayerState], thing: u32) -> Option<usize> {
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
