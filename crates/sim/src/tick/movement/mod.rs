//! Where each thing ends up in a tick.
//!
//! The two functions here give the order. `simple_walk` and `resting_solids` are shortcuts, `indexes`
//! and `tick_start` make searching quick, and the rest are the laws of motion.

mod behaviours;
mod check_budget;
mod collision;
mod gravity;
mod impulses;
mod indexes;
mod paths;
mod placing;
mod pushing;
mod resting_solids;
mod simple_walk;
mod tick_start;
mod travel;

use super::Tick;
use crate::spatial::drifting::DriftingIndex;
use crate::tables::Flags;
use crate::units;
use check_budget::CheckBudget;
use gravity::fall;
use impulses::obey_stop;
use simple_walk::FloorCache;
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
    }

    /// One thing's tick of movement, whoever steers it.
    fn move_thing(&mut self, thing: u32) {
        if self.is_on_path(thing) || self.is_resting_solid(thing) {
            return;
        }
        let style = self.think(thing);
        let (gravity, max_fall) = (self.pull_on(thing), self.max_fall());
        let body = self.body_mut(thing);
        let mut way = [units::stride(body.vx), fall(body, gravity, max_fall)];
        obey_stop(body, &mut way);
        self.travel(thing, way, style, gravity > 0);
        self.land(thing);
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
