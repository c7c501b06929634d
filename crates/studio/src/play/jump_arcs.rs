//! The ways that a level's hero can jump from a cell, found by playing each in the simulation.

use std::sync::Arc;

use serde::Serialize;
use sim::game::{Collidable, LevelId, MAX_PLAYERS, ObjectType};
use sim::{Button, Buttons, Command, Engine, Game, Happening, Num, Start, Thing, World};

use super::{Point, point_in};

/// The most commands that are spent on an opening scene, on a run-up and on a jump.
const LONGEST_OPENING: u32 = 1200;
const LONGEST_RUN_UP: u32 = 180;
const LONGEST_JUMP: u32 = 300;
/// An arc ends this many cells below where it began.
const DEEPEST_FALL: i64 = 3;
/// From a cell in the ground, the jump begins on top of that, if it is no more cells up than this.
const DEEPEST_GROUND: i64 = 2;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct JumpArc {
    pub(super) kind: JumpKind,
    /// The hero's feet at each tick.
    pub(super) points: Vec<Point>,
    pub(super) lands: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum JumpKind {
    /// The button is down for one tick.
    Hop,
    Held,
    /// From the top of the held jump, with each jump that the hero has in the air.
    Again,
}

/// A level that is ready for jumps: its opening scene is over, and only what is solid is left.
pub(super) struct Rehearsal {
    world: World,
    level: LevelId,
}

impl Rehearsal {
    pub(super) fn new(engine: Arc<Engine>, level: LevelId) -> Self {
        let mut world =
            World::with_engine(engine, &Start { level: Some(level), ..Start::default() });
        for _ in 0..LONGEST_OPENING {
            let command = match world.prompt() {
                Some(prompt) => {
                    Command::Answer(prompt.choosable.iter().position(|it| *it).map(|it| it as u32))
                }
                // The first ticks run the rules that give a hero its abilities.
                None if world.tick() < 2 || world.is_locked() => holding(Buttons::NONE),
                None => break,
            };
            if world.step(command).is_err() || world.is_over() {
                break;
            }
        }
        let is_ground = |thing: &Thing| {
            let object = &world.game()[thing.object()];
            object.collidable != Collidable::No && object.r#type != ObjectType::Enemy
        };
        let mut others =
            Vec::from_iter(world.things().filter(|it| !is_ground(it)).map(|it| it.serial()));
        others.sort_unstable();
        world.set_aside(&others);
        Self { world, level }
    }

    pub(super) fn is_of(&self, game: &Arc<Game>, level: LevelId) -> bool {
        Arc::ptr_eq(self.world.game(), game) && self.level == level
    }

    /// As if there were ground under the cell. There are none if the hero can't jump from there.
    pub(super) fn arcs_from(&self, at: [Num; 2]) -> Vec<JumpArc> {
        let Some((world, spot)) = self.standing_in(at) else { return Vec::new() };
        let mut arcs = Vec::new();
        for way in [Button::Left, Button::Right] {
            let running = Buttons::NONE.with(way).with(Button::Run);
            let Some(world) = self.run_up(world.clone(), spot, running) else { continue };
            let jump = |kind| self.jump(world.clone(), running, kind);
            let [hop, held, again] = [JumpKind::Hop, JumpKind::Held, JumpKind::Again].map(jump);
            // Where the length of a press makes no difference, a hop is no other jump.
            let hop = hop.filter(|hop| held.as_ref().is_none_or(|held| held.points != hop.points));
            arcs.extend([hop, held, again].into_iter().flatten());
        }
        arcs
    }

    fn cell(&self) -> i64 {
        self.world.game()[self.level].ground.cell_size.into()
    }

    fn standing_in(&self, at: [Num; 2]) -> Option<(World, [Num; 2])> {
        let (mut world, cell) = (self.world.clone(), self.cell());
        let [column, row] = at.map(|it| it.floor().round().div_euclid(cell));
        let ground = &world.game()[self.level].ground;
        let is_inside =
            (0..ground.columns.into()).contains(&column) && (0..ground.rows.into()).contains(&row);
        if !is_inside || world.level() != self.level {
            return None;
        }
        let middle = Num::ratio((2 * column + 1) * cell, 2);
        let mut spots = (0..=DEEPEST_GROUND).map(|up| [middle, Num::whole((row + 1 - up) * cell)]);
        let spot = spots.find(|spot| world.hold_players(*spot))?;
        world.place_players(spot);
        Some((world, spot))
    }

    /// Runs on the spot until the hero gets no faster.
    fn run_up(&self, mut world: World, spot: [Num; 2], running: Buttons) -> Option<World> {
        let mut speed = None;
        for _ in 0..LONGEST_RUN_UP {
            world.hold_players(spot);
            let now = Some(self.step(&mut world, running)?.velocity()[0]);
            if std::mem::replace(&mut speed, now) == now {
                break;
            }
        }
        world.hold_players(spot);
        Some(world)
    }

    fn jump(&self, mut world: World, running: Buttons, kind: JumpKind) -> Option<JumpArc> {
        let hero = world.party(0).next()?;
        if kind == JumpKind::Again && hero.air_jumps_left() == 0 {
            return None;
        }
        let mut arc = JumpArc { kind, points: vec![point_in(hero.rect(), 2)], lands: false };
        let lowest = arc.points[0][1] + (DEEPEST_FALL * self.cell()) as f64;
        let (mut is_down, mut jumps) = (true, 0);
        for _ in 0..LONGEST_JUMP {
            let buttons = if is_down { running.with(Button::Jump) } else { running };
            let Some(hero) = self.step(&mut world, buttons) else { break };
            let feet = point_in(hero.rect(), 2);
            let is_at_top = hero.velocity()[1] >= Num::ZERO && hero.air_jumps_left() > 0;
            is_down = match kind {
                JumpKind::Hop => false,
                JumpKind::Held => true,
                // It must be let go for a tick before it can be pressed again.
                JumpKind::Again => !(is_down && is_at_top),
            };
            arc.lands = hero.is_standing();
            let has_jumped = world
                .events()
                .iter()
                .any(|it| it.what == Happening::Jumped && it.player == Some(0));
            jumps += u32::from(has_jumped);
            if kind == JumpKind::Again && has_jumped && jumps == 2 {
                arc.points.drain(..arc.points.len() - 1);
            }
            arc.points.push(feet);
            if arc.lands || feet[1] > lowest || jumps == 0 {
                break;
            }
        }
        (jumps > u32::from(kind == JumpKind::Again)).then_some(arc)
    }

    /// Gives the hero, unless it has died, been put elsewhere or been stopped.
    fn step<'w>(&self, world: &'w mut World, buttons: Buttons) -> Option<Thing<'w>> {
        let is_cut_short = world.step(holding(buttons)).ok()?.iter().any(|event| {
            let ends = [Happening::Died, Happening::Teleported, Happening::LevelEntered];
            event.player == Some(0) && ends.contains(&event.what)
        });
        let goes_on = !is_cut_short && !world.is_over() && world.prompt().is_none();
        world.party(0).next().filter(|_| goes_on && world.level() == self.level)
    }
}

/// Every player does the same, so that none holds the view back.
fn holding(buttons: Buttons) -> Command {
    Command::Tick([buttons; MAX_PLAYERS])
}
