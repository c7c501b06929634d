//! Where each thing ends up in a tick.
//!
//! The two functions here give the order. `simple_walk` and `resting_solids` are shortcuts, `indexes`
//! and `tick_start` make searching quick, and the rest are the laws of motion.

mod acceleration;
mod attachments;
mod behaviours;
mod check_budget;
mod collision;
mod crawling;
mod edges;
mod gravity;
mod impulses;
mod indexes;
mod orders;
mod paths;
mod placing;
mod pushing;
mod recovery;
mod resting_solids;
mod simple_walk;
mod surfaces;
mod tick_start;
mod travel;
mod walls;

use super::Tick;
use crate::spatial::drifting::DriftingIndex;
use crate::tables::Flags;
use crate::units;
use check_budget::CheckBudget;
use gravity::fall;
use impulses::obey_stop;
use simple_walk::FloorCache;
use surfaces::Surfaces;
use tick_start::TickStart;

#[derive(Default)]
pub(super) struct MovementScratch {
    start: TickStart,
    /// For each thing, the solid that carries it. Empty while nothing is solid.
    carriers: Vec<u32>,
    solids: DriftingIndex,
    /// Solids that have been put somewhere since they were indexed.
    unindexed_solids: Vec<u32>,
    /// What solids push and carry.
    loose: DriftingIndex,
    floors: FloorCache,
    budget: CheckBudget,
    surfaces: Surfaces,
    /// A stack of short lists of things.
    gathered: Vec<u32>,
}

impl MovementScratch {
    pub(super) fn begin_step(&mut self) {
        self.forget_solids();
        self.budget = CheckBudget::default();
    }

    pub(super) fn forget_solids(&mut self) {
        self.solids.clear();
        self.unindexed_solids.clear();
    }

    pub(super) fn renumber(&mut self, new_places: &[u32]) {
        self.floors.renumber(new_places);
    }
}

impl Tick<'_> {
    /// Solids go first, so that the rest move among them where they end up. Players go last.
    pub(super) fn move_everything(&mut self) {
        self.move_path_movers();
        self.move_solids();
        self.move_the_rest();
        self.move_characters();
        self.follow_parents(true);
        self.scratch.rules.note_movement();
    }

    /// One thing's tick of movement, whoever steers it.
    fn move_thing(&mut self, thing: u32) {
        let is_attached = self.body(thing).is(Flags::ATTACHED);
        if is_attached || self.is_on_path(thing) || self.is_resting_solid(thing) {
            return;
        }
        if self.crawler_speed(thing).is_some_and(|speed| self.crawl(thing, speed)) {
            return;
        }
        let style = self.think(thing);
        let (gravity, max_fall) = self.fall_of(thing);
        let body = self.body_mut(thing);
        let mut way = [units::stride(body.vx), fall(body, gravity, max_fall)];
        obey_stop(body, &mut way);
        let before = *body;
        if self.engine.has_pushables && way[0] != 0 {
            self.push_solids(thing, way[0]);
        }
        self.travel(thing, way, style, gravity > 0);
        if before.is(Flags::ON_SURFACE) {
            self.drift(thing);
        }
        if before.is(Flags::PLAYED) || self.engine.facts(&before).minds_walls {
            self.note_wall(thing, before.vx);
        }
        self.land(thing);
        if style.rebounds {
            self.rebound(thing, before.vy);
        }
        self.count_down_push(thing);
        self.check_for_pit(thing);
    }

    fn move_solids(&mut self) {
        for place in 0..self.tick_start().solids.len() {
            self.move_thing(self.tick_start().solids[place]);
        }
    }

    fn move_characters(&mut self) {
        for number in 0..self.state.players.len() {
            let thing = self.state.players[number].thing;
            if self.is_present(thing) && !self.body(thing).is(Flags::COLLIDABLE) {
                self.move_thing(thing);
            }
        }
    }
}
