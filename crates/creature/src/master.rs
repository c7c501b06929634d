//! A master: a collection, a bag of items and a purse.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::arithmetic::{LARGEST, sum};
use crate::names::unused_phrase;
use crate::{
    Choice, Creature, CreatureId, CreatureSpec, Dice, Rules, Side, StepContext, StoryEvent,
};

/// The ids of the three items that every save counts.
pub const HEALING: &str = "healing";
pub const REVIVE: &str = "revive";
pub const BALL: &str = "ball";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Master {
    pub name: String,
    pub collection: Vec<Creature>,
    /// How many of each item, by id. What has run out is left out.
    pub items: BTreeMap<String, i64>,
    pub coins: i64,
    /// The highest id given so far. Ids are never used twice.
    pub last_id: CreatureId,
}

impl Master {
    /// A master with the starting items and no creature.
    pub fn new(name: &str, rules: &Rules) -> Self {
        let mut master = Self { name: name.into(), coins: rules.master.coins, ..Self::default() };
        rules.master.items.iter().for_each(|(id, count)| master.add_items(id, *count));
        master
    }

    /// As a save would be read, for one that comes from text that anybody can edit: each figure is
    /// within bounds, and each creature has an id of its own.
    pub fn within_bounds(mut self) -> Self {
        let bound = |figure: &mut i64, least| *figure = (*figure).clamp(least, LARGEST);
        self.items.values_mut().chain([&mut self.coins]).for_each(|it| bound(it, -LARGEST));
        self.last_id = self.collection.iter().map(|it| it.id).fold(self.last_id, Ord::max);
        let mut ids = BTreeSet::new();
        for mut it in std::mem::take(&mut self.collection) {
            let stats =
                [&mut it.level, &mut it.experience, &mut it.attack_range, &mut it.defense_range];
            let uses = it.moves.iter_mut().map(|known| &mut known.uses);
            stats.into_iter().chain(uses).for_each(|figure| bound(figure, -LARGEST));
            [&mut it.health, &mut it.health_pool].into_iter().for_each(|figure| bound(figure, 0));
            it.hunger = it.hunger.clamp(0, 100);
            if ids.insert(it.id) {
                self.collection.push(it);
            } else {
                self.adopt(it);
            }
        }
        self
    }

    pub fn count(&self, item: &str) -> i64 {
        self.items.get(item).copied().unwrap_or(0)
    }

    pub fn add_items(&mut self, item: &str, count: i64) {
        match sum(self.count(item), count) {
            0 => self.items.remove(item),
            total => self.items.insert(item.into(), total),
        };
    }

    /// Unlike [`Self::add_items`], this forgives the debt that another program's save may bring.
    pub(crate) fn receive(&mut self, item: &str, count: i64) {
        self.add_items(item, count - self.count(item).min(0));
    }

    pub(crate) fn earn(&mut self, coins: i64) {
        self.coins = sum(self.coins, coins);
    }

    pub fn can_fight(&self) -> bool {
        self.collection.iter().any(Creature::can_fight)
    }

    pub fn place_of(&self, id: CreatureId) -> Option<usize> {
        self.collection.iter().position(|creature| creature.id == id)
    }

    /// The place of the creature that a menu's answer names.
    pub(crate) fn answered(&self, answer: &str) -> Option<usize> {
        self.place_of(CreatureId(answer.strip_prefix("creature:")?.parse().ok()?))
    }

    /// Adds a creature under a new id.
    pub fn adopt(&mut self, creature: Creature) {
        self.last_id.0 = self.last_id.0.wrapping_add(1);
        self.collection.push(Creature { id: self.last_id, ..creature });
    }

    /// Adopts a creature, makes its catch phrase unique, and has it say hello.
    pub fn welcome(&mut self, mut creature: Creature, context: &mut StepContext) {
        let is_taken =
            |phrase: &str| self.collection.iter().any(|other| other.catch_phrase == phrase);
        if is_taken(&creature.catch_phrase) {
            creature.catch_phrase = unused_phrase(context.rules, is_taken, context);
        }
        self.adopt(creature);
        if let Some(newest) = self.collection.last() {
            context.show(
                StoryEvent::Join,
                Side::Home,
                newest,
                format!("{} joins you.", newest.name),
            );
            newest.speak(Side::Home, context);
        }
    }

    pub(crate) fn best_level(&self) -> i64 {
        self.collection.iter().map(|creature| creature.level).fold(1, i64::max)
    }

    /// A wild level that follows this master's.
    pub fn wild_spec<'a>(&self, context: &mut StepContext) -> CreatureSpec<'a> {
        CreatureSpec {
            level: self.best_level() + context.rules.fight.wild_levels.roll(context),
            ..CreatureSpec::default()
        }
    }

    pub(crate) fn choices(
        &self,
        rules: &Rules,
        is_open: impl Fn(&Creature) -> bool,
    ) -> Vec<Choice> {
        let choice = |creature| Choice::of_creature(creature, rules).open_if(is_open(creature));
        self.collection.iter().map(choice).collect()
    }

    /// The place of any creature, awake if one is.
    pub(crate) fn anyone(&self, dice: &mut impl Dice) -> usize {
        let awake = self.collection.iter().map(|creature| i64::from(creature.can_fight()));
        dice.weighted(awake.enumerate()).unwrap_or(0)
    }
}
