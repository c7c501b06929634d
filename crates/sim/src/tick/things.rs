//! Things coming into the level and leaving it.

use super::Tick;
use crate::game::{MAX_LIVE_OBJECTS, ObjectId, ObjectType};
use crate::tables::{Body, Flags, Life, LifeFlags, Metadata, NONE, Return, TILES, Waiting};
use crate::units::Parts;
use crate::{StepError, physics};

#[derive(Default)]
pub(super) struct ThingsScratch {
    /// How many have been removed in this step, and still take up a place.
    gone: usize,
    needs_tidying: bool,
    new_places: Vec<u32>,
}

impl ThingsScratch {
    pub(super) fn begin_step(&mut self) {
        self.gone = 0;
    }
}

/// A player's character counts until the next has taken its place.
fn counts_as_alive(body: &Body) -> bool {
    !body.is(Flags::GONE | Flags::BENCHED) && (body.is(Flags::PLAYED) || !body.is(Flags::DEAD))
}

impl Tick<'_> {
    /// Adds a thing as the last to have appeared.
    pub(super) fn add(&mut self, (body, life): (Body, Life)) -> Option<u32> {
        let state = &mut *self.state;
        if state.bodies.len() >= MAX_LIVE_OBJECTS + self.scratch.things.gone {
            let rule = self.scratch.rules.acting().map(|rule| self.game[rule].label.clone());
            self.fail(StepError::TooManyObjects(self.engine.object(&body).id.clone(), rule));
            return None;
        }
        state.bodies.push(body);
        state.lives.push(life);
        state.metadata.push(Metadata { serial: state.next_serial, placement: NONE, hurt_until: 0 });
        state.next_serial = state.next_serial.wrapping_add(1);
        self.request_tidying();
        self.tally(&body, 1);
        let thing = self.thing_count() - 1;
        self.note_fresh(thing);
        self.reset_refuge(thing);
        Some(thing)
    }

    /// A thing is new, or has turned into another.
    pub(super) fn note_fresh(&mut self, thing: u32) {
        self.start_own_variables(thing);
        self.note_new_place(thing);
        if self.life(thing).is(LifeFlags::UNSTARTED) {
            self.state.starting.push(thing);
        }
    }

    fn tally(&mut self, body: &Body, change: i32) {
        if counts_as_alive(body) {
            for group in &self.engine.facts(body).groups {
                let tally = &mut self.state.group_counts[group.index()];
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
        if counts_as_alive(&body) {
            self.note_new_place(thing);
        }
    }

    pub(super) fn remove(&mut self, thing: u32) {
        self.plan_return(thing);
        self.drop_waits_of(thing);
        self.restate(thing, |body| body.flags |= Flags::GONE);
        self.scratch.things.gone += 1;
        self.request_tidying();
    }

    pub(super) fn plan_return(&mut self, thing: u32) {
        let (body, life) = (self.body(thing), self.state.lives[thing as usize]);
        if let Some(seconds) = self.engine.object(body).returns {
            let left = physics::ticks(seconds).max(1);
            let planned = Return {
                left,
                archetype: self.engine.archetype(body).origin,
                home: life.home,
                faced_left: life.is(LifeFlags::FACED_LEFT).into(),
            };
            self.state.returns.push(planned);
            // One that is collected lives on, and must not share its placement with its successor.
            let placement =
                std::mem::replace(&mut self.state.metadata[thing as usize].placement, NONE);
            self.state.returning_placements.push(placement);
        }
    }

    pub(super) fn spawn(
        &mut self,
        object: ObjectId,
        home: [Parts; 2],
        heading: Parts,
        parent: u32,
    ) -> Option<u32> {
        self.make(object, home, heading, parent).inspect(|thing| self.settle(*thing))
    }

    /// Like [`Self::spawn`], but it has yet to be settled.
    pub(super) fn make(
        &mut self,
        object: ObjectId,
        home: [Parts; 2],
        heading: Parts,
        parent: u32,
    ) -> Option<u32> {
        let thing = self.add(self.engine.new_thing(object.0, home, heading))?;
        if self.engine.objects[object.index()].is_projectile {
            let (body, life) = (self.body(parent), self.state.lives[parent as usize]);
            let (shooter, team) = match self.engine.object(body).r#type {
                _ if body.is(Flags::PLAYED) => (parent, LifeFlags::PLAYERS_TEAM),
                ObjectType::Projectile => (life.shooter, life.flags & LifeFlags::TEAMS),
                ObjectType::Enemy => (parent, LifeFlags::ENEMIES_TEAM),
                ObjectType::Character
                | ObjectType::Obstacle
                | ObjectType::Platform
                | ObjectType::Item
                | ObjectType::Hitbox
                | ObjectType::Decoration => (parent, LifeFlags::empty()),
            };
            let life = self.life_mut(thing);
            life.shooter = shooter;
            life.flags |= team;
        }
        Some(thing)
    }

    pub(super) fn request_tidying(&mut self) {
        self.scratch.things.needs_tidying = true;
    }

    /// Starts the clocks of what is new and drops what is gone, keeping the order of the rest.
    pub(super) fn tidy(&mut self) {
        if !std::mem::take(&mut self.scratch.things.needs_tidying) {
            return self.restart_changed_clocks();
        }
        let state = &mut *self.state;
        let keeps_clocks =
            |owner: u32| !state.bodies[owner as usize].is(Flags::GONE | Flags::NEWBORN);
        state.clocks.retain(|clock| keeps_clocks(clock.owner));
        state.paths.retain(|progress| keeps_clocks(progress.owner));
        self.restart_changed_clocks();
        let mut has_gone = false;
        for thing in 0..self.thing_count() {
            has_gone |= self.body(thing).is(Flags::GONE);
            if self.body(thing).flags & (Flags::NEWBORN | Flags::GONE) == Flags::NEWBORN {
                self.body_mut(thing).flags -= Flags::NEWBORN;
                self.start_clocks(thing);
            }
        }
        if has_gone {
            self.compact();
        }
        self.pack_own_variables();
    }

    fn compact(&mut self) {
        let (state, places) = (&mut *self.state, &mut self.scratch.things.new_places);
        places.clear();
        places.extend(state.bodies.iter().map(|body| if body.is(Flags::GONE) { NONE } else { 0 }));
        // Steps that wait may outlast their things, and still need to know where those were.
        let delayed = state.delayed.iter().map(|delayed| delayed.context);
        let contexts = delayed.chain(state.waits.iter().map(|wait| wait.context));
        for thing in contexts.flat_map(|context| [context.own, context.other]) {
            if thing != NONE {
                places[thing as usize] = 0;
            }
        }
        let mut kept = 0;
        for (old, place) in places.iter_mut().enumerate().filter(|(_, place)| **place != NONE) {
            if kept != old {
                state.bodies[kept] = state.bodies[old];
                state.lives[kept] = state.lives[old];
                state.metadata[kept] = state.metadata[old];
            }
            *place = kept as u32;
            kept += 1;
        }
        state.bodies.truncate(kept);
        state.lives.truncate(kept);
        state.metadata.truncate(kept);
        keep_rows(&mut state.own_starts, places);
        keep_rows(&mut state.refuges, places);
        self.scratch.movement.renumber(places);
        self.scratch.contact.renumber(places);

        let follow = |thing: &mut u32| {
            if *thing >= TILES {
                return true;
            }
            *thing = places[*thing as usize];
            *thing != NONE
        };
        state.lives.iter_mut().for_each(|life| _ = follow(&mut life.shooter));
        state.players.iter_mut().for_each(|player| _ = follow(&mut player.thing));
        state.delayed.retain_mut(|delayed| {
            follow(&mut delayed.context.own) && follow(&mut delayed.context.other)
        });
        state.bench.retain_mut(|spare| follow(&mut spare.thing));
        state.touches.retain_mut(|touch| follow(&mut touch.own) && follow(&mut touch.other));
        state.clocks.retain_mut(|clock| follow(&mut clock.owner));
        state.paths.retain_mut(|progress| follow(&mut progress.owner));
        state.modifiers.retain_mut(|modifier| follow(&mut modifier.owner));
        state.grants.retain_mut(|grant| follow(&mut grant.owner));
        state.creature_links.retain_mut(|link| follow(&mut link.owner));
        state.spent.retain_mut(|lock| follow(&mut lock.thing));
        state.cooldowns.retain_mut(|lock| follow(&mut lock.thing));
        state.changes.retain_mut(|change| follow(&mut change.thing));
        state.starting.retain_mut(follow);
        state.waits.retain_mut(|Waiting { owner, context, .. }| {
            follow(owner) && follow(&mut context.own) && follow(&mut context.other)
        });
        state.orders.retain_mut(|order| follow(&mut order.thing) && follow(&mut order.owner));
        state.attachments.retain_mut(|it| follow(&mut it.thing) && follow(&mut it.parent));
        state.strikes.retain_mut(|[own, other]| follow(own) && follow(other));
    }
}

/// For a table that has a row for each thing, or none at all.
fn keep_rows<T>(table: &mut Vec<T>, new_places: &[u32]) {
    let mut places = new_places.iter();
    table.retain(|_| places.next() != Some(&NONE));
}
