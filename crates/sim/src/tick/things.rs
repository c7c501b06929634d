//! Things coming into the level and leaving it.

use super::Tick;
use crate::game::{MAX_LIVE_OBJECTS, ObjectId, ObjectType};
use crate::tables::{Body, Flags, Life, Mark, NONE, Return, TILES};
use crate::units::{self, Parts};
use crate::{Happening, StepError};

/// A player's character counts until the next has taken its place.
fn counts_as_alive(body: &Body) -> bool {
    !body.is(Flags::GONE | Flags::BENCHED) && (body.is(Flags::PLAYED) || !body.is(Flags::DEAD))
}

impl Tick<'_> {
    /// Adds a thing as the last to have appeared.
    pub(super) fn add(&mut self, (body, life): (Body, Life)) -> Option<u32> {
        let state = &mut *self.state;
        if state.bodies.len() >= MAX_LIVE_OBJECTS + self.work.gone {
            self.fail(StepError::TooManyObjects(self.engine.object(&body).id.clone()));
            return None;
        }
        state.bodies.push(body);
        state.lives.push(life);
        state.marks.push(Mark { serial: state.next_serial, hurt_until: 0 });
        state.next_serial = state.next_serial.wrapping_add(1);
        self.work.needs_tidying = true;
        self.tally(&body, 1);
        Some(self.thing_count() - 1)
    }

    fn tally(&mut self, body: &Body, change: i32) {
        if counts_as_alive(body) {
            for group in &self.engine.facts(body).groups {
                let tally = &mut self.state.tallies[group.index()];
                tally.alive = tally.alive.wrapping_add_signed(change);
                tally.was_seen = 1;
            }
        }
    }

    /// Changes a body in a way that may change whether, or as what, it counts as alive.
    pub(super) fn restate(&mut self, thing: u32, change: impl FnOnce(&mut Body)) {
        let mut body = *self.body(thing);
        self.tally(&body, -1);
        change(&mut body);
        self.tally(&body, 1);
        *self.body_mut(thing) = body;
    }

    pub(super) fn remove(&mut self, thing: u32) {
        self.plan_return(thing);
        self.restate(thing, |body| body.flags |= Flags::GONE);
        self.work.gone += 1;
        self.work.needs_tidying = true;
    }

    pub(super) fn plan_return(&mut self, thing: u32) {
        let (body, life) = (self.body(thing), self.state.lives[thing as usize]);
        if let Some(seconds) = self.engine.object(body).returns {
            let left = units::ticks(seconds).max(1);
            let planned = Return {
                left,
                kind: body.kind,
                home: life.home,
                faced_left: life.faced_left.into(),
            };
            self.state.returns.push(planned);
        }
    }

    pub(super) fn spawn(
        &mut self,
        object: ObjectId,
        home: [Parts; 2],
        heading: Parts,
        parent: u32,
    ) -> Option<u32> {
        let thing = self.add(self.engine.newborn(object.0, home, heading))?;
        if self.engine.objects[object.index()].is_projectile {
            let (body, life) = (self.body(parent), self.state.lives[parent as usize]);
            let (shooter, team) = match self.engine.object(body).r#type {
                _ if body.is(Flags::PLAYED) => (parent, Life::PLAYERS_TEAM),
                ObjectType::Projectile => (life.shooter, life.team),
                ObjectType::Enemy => (parent, Life::ENEMIES_TEAM),
                _ => (parent, 0),
            };
            let life = &mut self.state.lives[thing as usize];
            (life.shooter, life.team) = (shooter, team);
        }
        self.settle(thing);
        Some(thing)
    }

    /// The shot starts inside its shooter's front edge, so it is never through a wall.
    pub(super) fn shoot(&mut self, shooter: u32, object: ObjectId) {
        let body = *self.body(shooter);
        let [width, height] = self.engine.kinds[object.index()].size;
        let x = if body.heading() < 0 { body.area.left } else { body.area.right - width };
        let y = (body.area.centre()[1] - height / 2).min(body.area.bottom - height);
        if let Some(shot) = self.spawn(object, [x, y], body.heading(), shooter) {
            self.emit(Happening::Shot, shot);
        }
    }

    /// Starts the clocks of what is new and drops what is gone, keeping the order of the rest.
    pub(super) fn tidy(&mut self) {
        if !std::mem::take(&mut self.work.needs_tidying) {
            return;
        }
        let state = &mut *self.state;
        let keeps_clocks =
            |owner: u32| !state.bodies[owner as usize].is(Flags::GONE | Flags::NEWBORN);
        state.clocks.retain(|clock| keeps_clocks(clock.owner));
        state.journeys.retain(|journey| keeps_clocks(journey.owner));
        let mut has_gone = false;
        for thing in 0..self.thing_count() {
            has_gone |= self.body(thing).is(Flags::GONE);
            if self.body(thing).flags & (Flags::NEWBORN | Flags::GONE) == Flags::NEWBORN {
                self.body_mut(thing).flags -= Flags::NEWBORN;
                self.start_clocks(thing);
            }
        }
        if has_gone {
            self.close_up();
        }
    }

    fn close_up(&mut self) {
        let (state, places) = (&mut *self.state, &mut self.work.new_places);
        places.clear();
        places.extend(state.bodies.iter().map(|body| if body.is(Flags::GONE) { NONE } else { 0 }));
        // A delayed rule outlasts its things, and still needs to know where they were.
        for thing in state.delayed.iter().flat_map(|delayed| [delayed.cast.own, delayed.cast.other])
        {
            if thing != NONE {
                places[thing as usize] = 0;
            }
        }
        let mut kept = 0;
        for (old, place) in places.iter_mut().enumerate().filter(|(_, place)| **place != NONE) {
            if kept != old {
                state.bodies[kept] = state.bodies[old];
                state.lives[kept] = state.lives[old];
                state.marks[kept] = state.marks[old];
            }
            *place = kept as u32;
            kept += 1;
        }
        state.bodies.truncate(kept);
        state.lives.truncate(kept);
        state.marks.truncate(kept);
        self.work.floors.renumber(places);
        self.work.neighbours.renumber(places);

        let follow = |thing: &mut u32| {
            if *thing >= TILES {
                return true;
            }
            *thing = places[*thing as usize];
            *thing != NONE
        };
        state.lives.iter_mut().for_each(|life| _ = follow(&mut life.shooter));
        state.players.iter_mut().for_each(|player| _ = follow(&mut player.thing));
        state
            .delayed
            .retain_mut(|delayed| follow(&mut delayed.cast.own) && follow(&mut delayed.cast.other));
        state.bench.retain_mut(|spare| follow(&mut spare.thing));
        state.touches.retain_mut(|touch| follow(&mut touch.own) && follow(&mut touch.other));
        state.clocks.retain_mut(|clock| follow(&mut clock.owner));
        state.journeys.retain_mut(|journey| follow(&mut journey.owner));
        state.modifiers.retain_mut(|modifier| follow(&mut modifier.owner));
        state.spent.retain_mut(|pause| follow(&mut pause.thing));
        state.cooldowns.retain_mut(|pause| follow(&mut pause.thing));
        state.changes.retain_mut(|change| follow(&mut change.thing));
    }
}
