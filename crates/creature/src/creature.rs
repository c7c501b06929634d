//! One creature: its stats, and how it comes to be, heals, learns and evolves.

use serde::{Deserialize, Serialize};

use crate::arithmetic::{product, share, sum};
use crate::names::{spliced_name, unused_phrase};
use crate::rules::{Move, RollRange};
use crate::{Chance, Dice, Looks, Rules, Side, StepContext, StoryEvent};

/// Evolving takes three rolls a level, so it stops somewhere.
const TOP_LEVEL: i64 = 100_000;

/// Names a creature within its master's collection, for good. 0 until it has a master.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct CreatureId(pub u32);

impl CreatureId {
    /// The id of this creature's choice in a menu.
    pub fn answer(self) -> String {
        format!("creature:{}", self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Creature {
    pub id: CreatureId,
    pub name: String,
    pub level: i64,
    pub experience: i64,
    pub attack_range: i64,
    pub defense_range: i64,
    pub health_pool: i64,
    pub health: i64,
    pub catch_phrase: String,
    pub looks: Looks,
    /// These three hold ids from the rules. One that today's rules lack is kept, and does nothing.
    pub rarity: String,
    pub element: String,
    pub moves: Vec<KnownMove>,
    /// The percent of its attack that it lacks, because it is hungry in the pound.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub hunger: i64,
}

fn is_zero(figure: &i64) -> bool {
    *figure == 0
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KnownMove {
    pub id: String,
    /// How many uses are left.
    pub uses: i64,
}

/// What is fixed about a new creature. The rest is left to chance.
#[derive(Debug, Clone, Copy, Default)]
pub struct CreatureSpec<'a> {
    /// Anything below 1 is 1.
    pub level: i64,
    pub element: Option<&'a str>,
    /// The commonest that it may be, as a place among the rarities from 0.
    pub least_rarity: usize,
}

impl Creature {
    /// A new creature, whose name and phrase differ from those of `others`.
    pub fn roll(spec: CreatureSpec, others: &[Self], rules: &Rules, dice: &mut impl Dice) -> Self {
        let skipped = spec.least_rarity.min(rules.rarities.iter().len() - 1);
        let mut rarities = rules.rarities.iter().skip(skipped);
        let (rarity_id, rarity) = dice
            .weighted(rarities.clone().map(|entry| (entry, entry.1.weight)))
            .or_else(|| rarities.next())
            .expect("checked rules have a rarity");
        let mut best =
            |span: RollRange| (0..rarity.rolls).map(|_| span.roll(dice)).fold(span.low, i64::max);
        let attack_range = best(rules.creature.attack_range);
        let defense_range = best(rules.creature.defense_range);
        let health_pool = best(rules.creature.health_pool);
        let (looks, element) = roll_looks(spec.element, rules, dice);
        let is_taken = |phrase: &str| others.iter().any(|other| other.catch_phrase == phrase);
        let mut creature = Self {
            id: CreatureId::default(),
            name: spliced_name(rules, others, dice),
            level: 1,
            experience: 0,
            attack_range,
            defense_range,
            health_pool,
            health: health_pool,
            catch_phrase: unused_phrase(rules, is_taken, dice),
            looks,
            rarity: rarity_id.into(),
            element,
            moves: Vec::new(),
            hunger: 0,
        };
        let levels_gained = spec.level.clamp(1, TOP_LEVEL) - 1;
        creature.experience = levels_gained * rules.evolving.experience_per_level;
        creature.evolve(rules, dice);
        for _ in 0..(rarity.moves + levels_gained).min(rules.creature.most_moves) {
            creature.learn(rules, dice);
        }
        creature
    }

    /// A common creature with no moves, all of it following from `seed`. A save from another
    /// program, which has only names and stats, fills in the rest from this.
    pub fn from_seed(seed: &str, rules: &Rules) -> Self {
        let rolled = Self::roll(CreatureSpec::default(), &[], rules, &mut Chance::from_text(seed));
        let commonest = rules.rarities.iter().next().map_or("", |(id, _)| id);
        Self { rarity: commonest.into(), moves: Vec::new(), ..rolled }
    }

    pub fn can_fight(&self) -> bool {
        self.health > 0
    }

    /// The top of its attack roll.
    pub fn reach(&self) -> i64 {
        let full = product(self.attack_range, self.level);
        if self.hunger > 0 { full - share(full, self.hunger) } else { full }.max(1)
    }

    /// The experience at which it next evolves.
    pub fn next_evolution(&self, rules: &Rules) -> i64 {
        product(self.level, rules.evolving.experience_per_level)
    }

    /// "rare fire".
    pub fn kind(&self, rules: &Rules) -> String {
        let rarity = rules.rarities.get(&self.rarity).map_or(&self.rarity, |rarity| &rarity.name);
        format!("{rarity} {}", rules.element_name(&self.element))
    }

    pub(crate) fn summary(&self, rules: &Rules) -> String {
        let Self { level, health, health_pool, attack_range, defense_range, .. } = self;
        let state = match (self.can_fight(), self.hunger > 0) {
            (false, _) => "fainted, ",
            (true, true) => "hungry, ",
            (true, false) => "",
        };
        format!(
            "{state}level {level}, {}, health {health}/{health_pool}, attack {attack_range}, \
             defense {defense_range}",
            self.kind(rules)
        )
    }

    /// Its moves that these rules know, each with its entry there.
    pub fn known_moves<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&KnownMove, &'a Move)> {
        self.moves.iter().filter_map(|known| Some((known, rules.moves.get(&known.id)?)))
    }

    pub(crate) fn speak(&self, side: Side, context: &mut StepContext) {
        context.show(
            StoryEvent::Speak,
            side,
            self,
            format!("{}: \"{}\"", self.name, self.catch_phrase),
        );
    }

    pub(crate) fn hurt(&mut self, damage: i64) {
        self.health = (self.health - damage).max(0);
    }

    /// Gives back `percent` of the health pool, rounded up.
    pub(crate) fn mend(&mut self, percent: i64, rules: &Rules) {
        // Some programs store only the current health, so their fainted have no pool at all.
        if self.health_pool < 1 {
            self.health_pool = rules.creature.health_pool.low;
        }
        self.health = sum(self.health, share(self.health_pool, percent)).min(self.health_pool);
    }

    pub(crate) fn refresh_moves(&mut self, rules: &Rules) {
        for known in &mut self.moves {
            known.uses = rules.moves.get(&known.id).map_or(known.uses, |entry| entry.uses);
        }
    }

    /// Adds experience, and evolves as often as that allows.
    pub fn gain(&mut self, experience: i64, context: &mut StepContext) {
        let (rules, before) = (context.rules, self.clone());
        self.experience = sum(self.experience, experience);
        let goal = self.next_evolution(rules);
        let line =
            format!("{} gains {experience} experience ({}/{goal}).", self.name, self.experience);
        context.show(StoryEvent::Gain, Side::Home, self, line);
        self.evolve(rules, context);
        if self.level == before.level {
            return;
        }
        let line = format!(
            "{} evolves to level {}! Attack +{}, defense +{}, health +{}.",
            self.name,
            self.level,
            self.attack_range - before.attack_range,
            self.defense_range - before.defense_range,
            self.health_pool - before.health_pool,
        );
        self.refresh_moves(rules);
        context.show(StoryEvent::Evolve { from_level: before.level }, Side::Home, self, line);
        if (self.moves.len() as i64) < rules.creature.most_moves {
            self.study(context);
        }
    }

    fn evolve(&mut self, rules: &Rules, dice: &mut impl Dice) {
        while self.experience >= self.next_evolution(rules) && self.level < TOP_LEVEL {
            let [attack, defense, health] = [(); 3].map(|()| rules.evolving.gain.roll(dice));
            self.level = self.level.max(0) + 1;
            self.attack_range = sum(self.attack_range, attack);
            self.defense_range = sum(self.defense_range, defense);
            self.health_pool = sum(self.health_pool, health);
            if self.can_fight() {
                self.health = sum(self.health, health);
            }
        }
    }

    /// Learns a move, in place of its oldest if it has no room, and tells of it.
    pub(crate) fn study(&mut self, context: &mut StepContext) {
        let rules = context.rules;
        let Some(learnt) = self.learn(rules, context) else { return };
        let mut line = format!("{} learns {}", self.name, learnt.name);
        if self.moves.len() as i64 > rules.creature.most_moves {
            let oldest = self.moves.remove(0).id;
            let name = rules.moves.get(&oldest).map_or(&oldest, |entry| &entry.name);
            line += &format!(" and forgets {name}");
        }
        context.show(StoryEvent::Gain, Side::Home, self, line + "!");
    }

    pub(crate) fn unknown_moves<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&'a str, &'a Move)> + Clone {
        rules.moves.iter().filter(|(id, _)| self.moves.iter().all(|known| known.id != *id))
    }

    /// The first move is of its own element, and later ones are about half the time.
    fn learn<'a>(&mut self, rules: &'a Rules, dice: &mut impl Dice) -> Option<&'a Move> {
        let own = |entry: &Move| i64::from(entry.element == self.element);
        let has_own = self.unknown_moves(rules).any(|(_, entry)| own(entry) > 0);
        let any = i64::from(!(has_own && self.moves.is_empty()));
        let own_weight = rules.elements.iter().len() as i64;
        let weighed =
            self.unknown_moves(rules).map(|entry| (entry, any + own(entry.1) * own_weight));
        let (id, entry) = dice.weighted(weighed)?;
        self.moves.push(KnownMove { id: id.into(), uses: entry.uses });
        Some(entry)
    }
}

/// Each element has its own family of colours, so a creature's element shows at a glance.
fn roll_looks(element: Option<&str>, rules: &Rules, dice: &mut impl Dice) -> (Looks, String) {
    let last = rules.elements.iter().len() as i64 - 1;
    let wanted = element.and_then(|id| rules.elements.position(id));
    let place = wanted.unwrap_or_else(|| dice.roll(0, last) as usize);
    let id = rules.elements.iter().nth(place).map_or("", |(id, _)| id);
    let Looks(seed) = Looks::roll(dice);
    (Looks(seed - seed % Looks::FAMILIES + place as u32 % Looks::FAMILIES), id.into())
}
