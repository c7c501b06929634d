//! Appearing in a state, and changing to another.

use crate::game::{RuleId, StateId};
use crate::tables::{Flags, LifeFlags, NONE};
use crate::tick::Tick;

/// The most changes of state that can be under way at once, each from the last one's `onEnter`.
const DEEPEST_ENTRY: usize = 32;
/// The flags that a state decides.
const OF_THE_STATE: Flags = Flags::COLLIDABLE.union(Flags::ON_PATH).union(Flags::SEEKS);

/// How long a chain of things can be in one tick, each made as the one before it starts.
const MOST_GENERATIONS: u32 = 1_000;

impl Tick<'_> {
    /// A thing that is in that state already, or has none of that name, is left alone.
    pub(super) fn change_state(&mut self, thing: u32, state: StateId) {
        let before = *self.body(thing);
        let (old, states) =
            (self.engine.archetype(&before), self.engine.states_of(before.archetype));
        let Some(&(_, archetype)) = states.iter().find(|(name, _)| *name == state) else { return };
        if archetype == before.archetype {
            return;
        }
        let new = &self.engine.archetypes[archetype as usize];
        self.restate(thing, |body| {
            body.archetype = archetype;
            body.flags -= OF_THE_STATE | Flags::HALTED | Flags::FALLS | (Flags::INERT - new.flags);
            body.flags |= new.flags & OF_THE_STATE | Flags::ENTERING;
        });
        if new.conduct != old.conduct {
            self.life_mut(thing).flags |= LifeFlags::NEW_CONDUCT;
        }
        self.note_change_of_state(thing, before.archetype);
        self.drop_waits_of(thing);
        let (most, is_new_art) = (
            self.read().max_health(thing),
            self.game[new.object].sprite != self.game[old.object].sprite,
        );
        let life = self.life_mut(thing);
        life.health = life.health.min(most);
        life.image = if is_new_art { NONE } else { life.image };
        if !before.is(Flags::BORROWS_RULES) {
            life.rules = new.object.0;
        }
        if new.size != old.size {
            self.resize(thing);
        }
        if new.flags.intersects(Flags::COLLIDABLE) && !before.is(Flags::COLLIDABLE) {
            self.note_placing(thing);
        }
        self.run_on_enter(thing);
    }

    fn run_on_enter(&mut self, thing: u32) {
        let archetype = self.body(thing).archetype;
        if self.body(thing).is(Flags::BORROWS_RULES) {
            return;
        }
        for &rule in &self.engine.object(self.body(thing)).on_enter {
            // An earlier rule may have sent it on to another state.
            if self.body(thing).archetype != archetype || !self.count_reaction(rule) {
                break;
            }
            self.scratch.rules.entering.push(rule);
            if self.scratch.rules.entering.len() > DEEPEST_ENTRY {
                let last_half: Vec<RuleId> =
                    self.scratch.rules.entering[DEEPEST_ENTRY / 2..].into();
                self.fail_as_endless(last_half);
            }
            self.fire(rule, self.context(thing, NONE), thing);
            self.scratch.rules.entering.pop();
        }
    }

    /// Runs `onStart`, and the first state's `onEnter`, for all that have appeared and are awake.
    #[inline]
    pub(crate) fn run_starts(&mut self) {
        if self.state.starting.is_empty() {
            return;
        }
        let (mut place, mut kept) = (0, 0);
        let (mut generation, mut its_end) = (0, self.state.starting.len());
        while let Some(&thing) = self.state.starting.get(place) {
            if place == its_end {
                (generation, its_end) = (generation + 1, self.state.starting.len());
            }
            place += 1;
            if generation > MOST_GENERATIONS && self.scratch.error.is_none() {
                let object = &self.game[self.read().rules_of(thing)];
                self.fail_as_endless([&object.on_start[..], &object.on_enter].concat());
            }
            if self.body(thing).is(Flags::BENCHED | Flags::ASLEEP)
                && !self.body(thing).is(Flags::GONE)
            {
                self.state.starting[kept] = thing;
                kept += 1;
            } else if self.life(thing).is(LifeFlags::UNSTARTED) {
                self.life_mut(thing).flags -= LifeFlags::UNSTARTED;
                let before = self.state.bodies.len();
                self.scratch.rules.looked_through = 0;
                self.start(thing);
                let rules = &mut self.scratch.rules;
                rules.offspring += self.state.bodies.len() - before;
                // Each link of a chain may act on all the links before it.
                rules.reactions += if generation > 1 { rules.looked_through / 4 } else { 0 };
            }
        }
        self.state.starting.truncate(kept);
    }

    fn start(&mut self, thing: u32) {
        let archetype = self.body(thing).archetype;
        let has_entered = self.life(thing).is(LifeFlags::HAS_ENTERED);
        self.life_mut(thing).flags -= LifeFlags::HAS_ENTERED;
        for &rule in &self.game[self.read().rules_of(thing)].on_start {
            if self.is_present(thing) && self.count_reaction(rule) {
                self.fire(rule, self.context(thing, NONE), thing);
            }
        }
        if self.is_present(thing) && self.body(thing).archetype == archetype && !has_entered {
            self.run_on_enter(thing);
        }
        self.run_hurt_rules();
    }
}
