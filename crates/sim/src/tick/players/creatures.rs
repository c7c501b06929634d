//! Creatures as characters: heroes whose lasting modifiers carry their stats.

use std::collections::BTreeSet;
use std::sync::Arc;

use creature::rules::LevelRules;
use creature::{Creature, CreatureId, Master, StepContext};

use crate::arrival::Traveller;
use crate::creature_state::{CreatureState, health_in_level};
use crate::game::{LevelId, ObjectId, ObjectType, RuleId, Stat};
use crate::inserted::Inserted;
use crate::tables::{CreatureLink, Flags, Modifier, NONE, replace_rows};
use crate::tick::{Tick, WorldRef};
use crate::{Happening, Num, Start};

/// A rule can give one each tick, and they all end up in someone's pound.
const MOST_EGGS: u32 = 99;

impl<'a> WorldRef<'a> {
    fn link(self, thing: u32) -> Option<usize> {
        self.creature_links.binary_search_by_key(&thing, |link| link.owner).ok()
    }

    pub(super) fn creature_id(self, thing: u32) -> Option<CreatureId> {
        Some(CreatureId(self.creature_links[self.link(thing)?].creature))
    }

    pub(crate) fn creature(self, thing: u32) -> Option<&'a Creature> {
        self.state.creatures.as_ref()?.creature(self.creature_id(thing)?)
    }
}

impl<'a> Tick<'a> {
    /// Changes the collection, which is made if there is none yet. The story is kept for the screen.
    pub(super) fn with_creatures<T>(
        &mut self,
        change: impl FnOnce(&mut CreatureState, &mut StepContext) -> T,
    ) -> Option<T> {
        let rules = &self.game.creatures.as_ref()?.rules;
        let seed = self.state.chance.state();
        let newborn = || Arc::new(CreatureState::new(Master::new("Player", rules), seed, false));
        let creatures = Arc::make_mut(self.state.creatures.get_or_insert_with(newborn));
        let mut chance = creatures.chance;
        let mut play = StepContext::new(rules, &mut chance);
        let result = change(creatures, &mut play);
        self.scratch.story.append(&mut play.story);
        creatures.chance = chance;
        creatures.rehash();
        Some(result)
    }

    /// A player who will get a creature starts without the game's spare heroes.
    pub(super) fn bring_collection(&mut self, start: &Start, party: &mut Vec<Traveller>) {
        let (Some(master), Some(options)) = (&start.collection, &self.game.creatures) else {
            return;
        };
        let creatures = CreatureState::new(master.clone(), start.seed, options.are_party);
        let count = creatures.travellers().count();
        let has_creature = |it: &Traveller| (it.player as usize) < count;
        party.retain(|it| !(has_creature(it) && self.engine.object(&it.body).is_hero));
        for traveller in party.iter_mut().filter(|it| has_creature(it)) {
            traveller.body.flags |= Flags::BENCHED;
        }
        self.state.creatures = Some(Arc::new(creatures));
    }

    pub(super) fn note_arrival(&mut self) {
        if self.state.creatures.is_some() {
            self.with_creatures(|creatures, _| {
                let healths = creatures.master.collection.iter().map(|creature| creature.health);
                creatures.health_on_arrival = healths.collect();
            });
        }
    }

    /// As a level is entered, fresh heroes turn into creatures, and the rest are dealt out in turn.
    pub(super) fn deploy_creatures(&mut self) {
        if self.state.creatures.is_none() {
            return;
        }
        self.with_creatures(|creatures, _| creatures.master = creatures.as_on_arrival());
        // After a restart, a character may be older than its creature's last evolution.
        (0..self.thing_count()).for_each(|thing| self.follow_pool(thing));
        let (mut waiting, hero) = (self.without_a_body().into_iter(), self.hero());
        for player in 0..self.player_count() {
            let thing = self.state.players[player as usize].thing;
            let is_fresh_hero = thing != NONE && self.body(thing).is(Flags::NEWBORN) && {
                let object = self.engine.archetype(self.body(thing)).object;
                object == hero || self.game[object].is_hero
            };
            if is_fresh_hero && let Some(creature) = waiting.next() {
                self.fit(thing, &creature);
            }
        }
        for (creature, player) in waiting.zip((0..self.player_count()).cycle()) {
            self.bench_creature(&creature, player);
        }
    }

    pub(super) fn without_a_body(&self) -> Vec<Creature> {
        let present = (0..self.thing_count()).filter(|thing| !self.body(*thing).is(Flags::GONE));
        let embodied: BTreeSet<_> = present.filter_map(|it| self.read().creature_id(it)).inserted();
        let travellers = self.state.creatures.iter().flat_map(|creatures| creatures.travellers());
        travellers.filter(|creature| !embodied.contains(&creature.id)).cloned().collect()
    }

    fn hero(&self) -> ObjectId {
        self.game.creatures_body(LevelId(self.state.header.level))
    }

    pub(super) fn bench_creature(&mut self, creature: &Creature, player: u32) {
        let place = self.thing_count();
        self.unpack_to_bench(&self.engine.recruit(self.hero(), player));
        if self.thing_count() > place {
            self.fit(place, creature);
        }
    }

    fn level_rules(&self) -> Option<&'a LevelRules> {
        self.game.creatures.as_ref().map(|creatures| &creatures.rules.levels)
    }

    fn lasting(&mut self, owner: u32, stat: Stat, times: Num, plus: Num) {
        self.add_modifier(
            Modifier { owner, stat: stat as u32, left: 0, times, plus },
            RuleId::default(),
        );
    }

    /// It is never slower or lower than the hero, so what the hero can reach, it can.
    fn fit(&mut self, thing: u32, creature: &Creature) {
        let Some(creatures) = &self.game.creatures else { return };
        let rules = &creatures.rules.levels;
        let bonus = |stat: i64, each: i64, most: i64| {
            Num::ratio(stat.saturating_mul(each).saturating_add(100).min(most).max(100), 100)
        };
        let speed =
            bonus(creature.attack_range, rules.speed_percent_per_attack, rules.most_speed_percent);
        let jump =
            bonus(creature.defense_range, rules.jump_percent_per_defense, rules.most_jump_percent);
        let link = CreatureLink {
            owner: thing,
            creature: creature.id.0,
            health_pool: creature.health_pool,
        };
        replace_rows(&mut self.state.creature_links, thing, &[link]);
        self.lasting(thing, Stat::Speed, speed, Num::ZERO);
        self.lasting(thing, Stat::JumpHeight, jump, Num::ZERO);
        let most = self.in_level(thing, creature.health_pool);
        self.lasting(thing, Stat::Health, Num::ZERO, most);
        self.life_mut(thing).health = self.in_level(thing, creature.health);
        let element = creatures.rules.elements.get(&creature.element);
        for ability in element.iter().flat_map(|element| &element.abilities) {
            self.allow(thing, (*ability).into(), true, 0, RuleId::default());
        }
    }

    /// The hero's health in millionths, and the health pool that is worth as much.
    fn exchange_rate(&self, thing: u32) -> [i64; 2] {
        let health = self.engine.object(self.body(thing)).health.millionths();
        [health, self.level_rules().map_or(1, |rules| rules.hero_pool)]
    }

    fn in_level(&self, thing: u32, health: i64) -> Num {
        health_in_level(self.game, self.engine.object(self.body(thing)), health)
    }

    /// Raises a character's maximum by what its creature has gained in evolving.
    fn follow_pool(&mut self, thing: u32) {
        let world = self.read();
        let (Some(link), Some(creature)) = (world.link(thing), world.creature(thing)) else {
            return;
        };
        let pool = creature.health_pool;
        let before = std::mem::replace(&mut self.state.creature_links[link].health_pool, pool);
        if pool > before {
            let plus = self.in_level(thing, pool.saturating_sub(before));
            self.lasting(thing, Stat::Health, Num::ONE, plus);
            self.emit(Happening::PoweredUp, thing);
        }
    }

    /// Gives a character the health that its creature now has, if that differs from `before`.
    pub(super) fn follow_creature(&mut self, thing: u32, before: i64) {
        self.follow_pool(thing);
        match self.read().creature(thing).map(|creature| creature.health) {
            Some(health) if health != before => {
                self.set_health(thing, self.in_level(thing, health))
            }
            _ => {}
        }
    }

    pub(super) fn set_health(&mut self, thing: u32, health: Num) {
        if health > Num::ZERO {
            self.life_mut(thing).health = health.min(self.read().max_health(thing));
        } else if self.body(thing).is(Flags::BENCHED) {
            self.state.bench.retain(|spare| spare.thing != thing);
            self.remove(thing);
        } else {
            self.kill_by_nobody(thing);
        }
    }

    /// Writes the health of the characters in play to their creatures. One that is lost has fainted.
    #[inline]
    pub(crate) fn note_health(&mut self) {
        if self.state.creatures.is_some() {
            for player in 0..self.state.players.len() {
                self.note_health_of(self.state.players[player].thing);
            }
        }
    }

    fn note_health_of(&mut self, thing: u32) {
        let Some(creature) = self.read().creature(thing) else { return };
        let [level, pool] = self.exchange_rate(thing);
        let left = self.life(thing).health.millionths();
        let least = i64::from(self.is_leaving());
        let health = match self.body(thing).is(Flags::GONE) {
            true => 0,
            false => rescaled(left, [level, pool]).min(creature.health_pool).max(least),
        };
        if health != creature.health {
            let id = creature.id;
            self.with_creature(id, |creature, _| creature.health = health);
        }
    }

    fn with_creature(
        &mut self,
        id: CreatureId,
        change: impl FnOnce(&mut Creature, &mut StepContext),
    ) {
        self.with_creatures(|creatures, play| {
            if let Some(place) = creatures.master.place_of(id) {
                change(&mut creatures.master.collection[place], play);
            }
        });
    }

    /// An enemy is worth as much experience as a wild creature of level 1.
    #[inline]
    pub(crate) fn reward(&mut self, killer: u32, victim: u32) {
        let Some(id) = self.read().creature_id(killer) else { return };
        if self.engine.object(self.body(victim)).r#type != ObjectType::Enemy {
            return;
        }
        self.note_health_of(killer);
        let before = self.read().creature(killer).map_or(0, |creature| creature.health);
        self.with_creature(id, |creature, play| {
            creature.gain(play.rules.fight.experience.roll(play), play);
        });
        self.follow_creature(killer, before);
    }

    pub(crate) fn find_egg(&mut self) {
        self.with_creatures(|creatures, _| creatures.eggs = MOST_EGGS.min(creatures.eggs + 1));
    }
}

/// `value` out of `from`, as so many out of `to`, rounded up.
pub(super) fn rescaled(value: i64, [from, to]: [i64; 2]) -> i64 {
    let [value, from, to] = [value, from.max(1), to].map(|figure| figure.max(0) as u128);
    (value * to).div_ceil(from).min(i64::MAX as u128) as i64
}
