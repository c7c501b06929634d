//! The collection and the open fight. A world has neither until it needs them, and copies of a
//! world share them until they change.

use creature::{Arena, Chance, Choice, Creature, CreatureId, Fighters, Master, Rules, StoryLine};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::game::{ArenaAnswers, Game, Object};
use crate::{Num, World};

/// The id under which a character that is no creature fights.
pub const STAND_IN: CreatureId = CreatureId(u32::MAX);

/// Its JSON is what is hashed.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct CreatureState {
    pub(crate) master: Master,
    pub(crate) chance: Chance,
    /// The creatures with a higher id than this belong in a party.
    pub(crate) last_left_behind: CreatureId,
    /// Each creature's health as the level was entered, in the collection's order.
    pub(crate) health_on_arrival: Vec<i64>,
    pub(crate) eggs: u32,
    pub(crate) fight: Option<Fight>,
    /// The place of the last answer in any fight. Only the printed state reads it.
    #[serde(skip)]
    pub(crate) last_answer: Option<u32>,
    #[serde(skip)]
    pub(crate) hash: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Fight {
    pub(crate) arena: Arena,
    /// The master, with a stand-in if one is needed.
    pub(crate) team: Master,
    /// The team's health as the fight began, in its order.
    pub(crate) health_before: Vec<i64>,
    pub(crate) player: u32,
    /// The order in which the player's party steps in.
    pub(crate) line_up: Vec<CreatureId>,
}

/// The open fight, for a screen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Battle {
    pub question: String,
    /// Each with its place among the game's [`ArenaAnswers`].
    pub choices: Vec<(u32, Choice)>,
    pub fighters: Fighters,
}

impl CreatureState {
    pub(crate) fn new(master: Master, seed: u64, are_party: bool) -> Self {
        let master = master.within_bounds();
        let mut creatures = Self {
            last_left_behind: if are_party { CreatureId::default() } else { master.last_id },
            master,
            chance: Chance::new(seed),
            health_on_arrival: Vec::new(),
            eggs: 0,
            fight: None,
            last_answer: None,
            hash: 0,
        };
        creatures.chance = Chance::new(creatures.seed_of_the_wild());
        creatures.rehash();
        creatures
    }

    /// It takes in the collection, so that a save meets other wild creatures on each outing. Any
    /// change to this text, or to a master's JSON, changes what a recording meets.
    fn seed_of_the_wild(&self) -> u64 {
        let (master, chance, last) =
            (json(&self.master), json(&self.chance), json(&self.last_left_behind));
        let rest = r#""health_on_arrival":[],"eggs":0,"next_level":null,"fight":null"#;
        let text =
            format!(r#"{{"master":{master},"chance":{chance},"last_left_behind":{last},{rest}}}"#);
        xxh3_64(text.as_bytes())
    }

    pub(crate) fn rehash(&mut self) {
        self.hash = xxh3_64(json(self).as_bytes());
    }

    pub(crate) fn creature(&self, id: CreatureId) -> Option<&Creature> {
        self.master.collection.iter().find(|creature| creature.id == id)
    }

    /// Those that belong in a party and are fit for it.
    pub(crate) fn travellers(&self) -> impl Iterator<Item = &Creature> {
        let travels = |it: &&Creature| it.id > self.last_left_behind && it.can_fight();
        self.master.collection.iter().filter(travels)
    }

    /// The master, with the wounds of this level undone.
    pub(crate) fn as_on_arrival(&self) -> Master {
        let mut master = self.master.clone();
        for (creature, health) in master.collection.iter_mut().zip(&self.health_on_arrival) {
            creature.health = *health;
        }
        master
    }
}

impl Fight {
    fn menu(&self, game: &Game) -> (String, Vec<(u32, Choice)>) {
        let Some((rules, ids)) = arena_of(game) else { return Default::default() };
        let menu = self.arena.menu(&self.team, rules);
        (menu.text, with_places(menu.choices, ids))
    }

    /// What can be answered now: the menu's open choices, and attacks without opening theirs.
    pub(crate) fn open_answers(&self, game: &Game) -> Vec<(u32, Choice)> {
        let Some((rules, ids)) = arena_of(game) else { return Vec::new() };
        let mut answers = with_places(self.arena.attacks(&self.team, rules), ids);
        answers.extend(self.menu(game).1);
        answers.retain(|(_, choice)| choice.is_open);
        answers.sort_by_key(|(place, _)| *place);
        answers.dedup_by_key(|(place, _)| *place);
        answers
    }

    pub(crate) fn choosable(&self, game: &Game) -> Vec<bool> {
        let mut choosable = vec![false; arena_of(game).map_or(0, |(_, all)| all.len())];
        self.open_answers(game).iter().for_each(|(place, _)| choosable[*place as usize] = true);
        choosable
    }
}

/// What a creature's health is worth to the character that it is.
pub(crate) fn health_in_level(game: &Game, character: &Object, health: i64) -> Num {
    let pool = game.creatures.as_ref().map_or(1, |creatures| creatures.rules.levels.hero_pool);
    let exact =
        i128::from(health) * i128::from(character.health.millionths()) / i128::from(pool.max(1));
    Num::from_millionths(exact.clamp(health.min(1).into(), i64::MAX.into()) as i64)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the collection has only text keys")
}

fn arena_of(game: &Game) -> Option<(&Rules, &[String])> {
    let creatures = game.creatures.as_ref()?;
    Some((&creatures.rules, game.arena()?.ids()))
}

fn with_places(choices: Vec<Choice>, ids: &[String]) -> Vec<(u32, Choice)> {
    let mut creature_ids = ArenaAnswers::creature_ids();
    let placed = choices.into_iter().filter_map(|choice| {
        let id = match choice.creature {
            Some(_) => creature_ids.next()?,
            None => choice.id.clone(),
        };
        Some((ids.iter().position(|known| *known == id)? as u32, choice))
    });
    placed.collect()
}

impl World {
    /// The master as it is now. Without a save there is none until the first encounter or egg.
    pub fn collection(&self) -> Option<&Master> {
        self.snapshot().creatures.as_ref().map(|creatures| &creatures.master)
    }

    /// What to try this level again with: all that was gained, and the health that it began with.
    pub fn collection_for_retry(&self) -> Option<Master> {
        self.snapshot().creatures.as_ref().map(|creatures| creatures.as_on_arrival())
    }

    /// How many have been found in this run.
    pub fn eggs(&self) -> u32 {
        self.snapshot().creatures.as_ref().map_or(0, |creatures| creatures.eggs)
    }

    pub fn battle(&self) -> Option<Battle> {
        let fight = self.snapshot().fight()?;
        let (question, choices) = fight.menu(self.game());
        let fighters = fight.arena.fighters(&fight.team);
        Some(Battle { question, choices, fighters })
    }

    /// What the last step had to tell about creatures.
    pub fn story(&self) -> &[StoryLine] {
        &self.scratch.story
    }

    /// If the open fight began in the last step, how many lines at the story's end are its own.
    pub fn opening_lines(&self) -> Option<usize> {
        self.snapshot().fight()?;
        Some(self.scratch.story.len() - self.scratch.fight_opening?)
    }
}

impl crate::Snapshot {
    pub(crate) fn fight(&self) -> Option<&Fight> {
        self.creatures.as_ref()?.fight.as_ref()
    }
}
