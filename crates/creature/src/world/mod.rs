//! The game of days, as a machine: [`World::menu`] asks and [`World::answer`] plays one step.
//!
//! A day is one of the [`actions`], then one of the [`events`], which may make an offer or start a
//! fight. Every open question is part of the state, so a game can be saved after any step.

mod actions;
mod away;
mod events;
mod ladder;
mod offers;
mod opening;
mod shop;
mod training;

use serde::{Deserialize, Serialize};

use crate::figures::sum;
use crate::rules::Weather;
use crate::{Arena, Beat, Chance, Creature, CreatureId, Cue, Master, Menu, Play, Rules};
use actions::Purpose;
pub use away::{Memorial, PoundPet, Ties};
use ladder::Stakes;
use offers::Offer;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct World {
    pub master: Master,
    pub day: i64,
    pub log: Vec<String>,
    pub progress: Progress,
}

/// All of a game that the classic layout has no place for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    chance: Chance,
    /// The ids of the rivals beaten.
    #[serde(default)]
    badges: Vec<String>,
    /// The weather's id and its last day.
    #[serde(default)]
    weather: Option<(String, i64)>,
    #[serde(default)]
    activity: Activity,
    #[serde(default, skip_serializing_if = "Ties::is_empty")]
    ties: Ties,
}

impl Progress {
    /// The start of a day, with nothing achieved yet.
    pub fn new(seed: u64) -> Self {
        Self {
            chance: Chance::new(seed),
            badges: Vec::new(),
            weather: None,
            activity: Activity::Day,
            ties: Ties::default(),
        }
    }
}

/// The open question.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Activity {
    Naming,
    Starters(Vec<Creature>),
    #[default]
    Day,
    Picking(Purpose),
    Renaming(CreatureId),
    Drills(CreatureId),
    Shop {
        has_bought: bool,
    },
    Bag,
    /// The pets on offer are not saved, since they would be stale by the next load.
    Pound(#[serde(skip)] Vec<PoundPet>),
    Offer(Offer),
    Fight(Box<Arena>, Stakes),
}

/// What came of an answer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reply {
    pub story: Vec<Beat>,
    pub request: Option<Request>,
}

/// A daily action that only a front end can carry out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Pound,
    Trail,
    Collection,
    Quit,
}

impl World {
    /// A new game, which begins by asking the master's name.
    pub fn new(seed: u64, rules: &Rules) -> Self {
        let progress = Progress { activity: Activity::Naming, ..Progress::new(seed) };
        Self { master: Master::new("", rules), day: 1, log: Vec::new(), progress }
    }

    /// Readies a loaded game. A question that no longer fits it, because the file was edited or
    /// the rules have changed, gives way to the day's menu.
    pub fn resume(&mut self, rules: &Rules) {
        let master = &self.master;
        let fits = match &self.progress.activity {
            Activity::Naming | Activity::Starters(_) | Activity::Pound(_) => false,
            Activity::Renaming(id) | Activity::Drills(id) => master.place_of(*id).is_some(),
            Activity::Offer(offer) => self.can_take(offer, rules),
            Activity::Fight(arena, _) => arena.fits(master),
            _ => true,
        };
        if master.collection.is_empty() {
            let mut chance = self.progress.chance;
            self.progress.activity = opening::starters(&mut Play::new(rules, &mut chance));
            self.progress.chance = chance;
        } else if !fits {
            self.progress.activity = Activity::Day;
        }
    }

    /// False until the first creature is chosen. Before that there is nothing to save.
    pub fn has_begun(&self) -> bool {
        !self.master.collection.is_empty() || !self.ties().memorials.is_empty()
    }

    pub fn is_day_menu(&self) -> bool {
        self.progress.activity == Activity::Day
    }

    pub fn is_shopping(&self) -> bool {
        matches!(self.progress.activity, Activity::Shop { .. })
    }

    pub fn arena(&self) -> Option<&Arena> {
        match &self.progress.activity {
            Activity::Fight(arena, _) => Some(arena),
            _ => None,
        }
    }

    /// The creature that the open question is about, if it isn't the master's.
    pub fn stranger(&self) -> Option<&Creature> {
        match &self.progress.activity {
            Activity::Offer(offer) => offer.creature(),
            _ => None,
        }
    }

    pub fn weather<'a>(&self, rules: &'a Rules) -> Option<&'a Weather> {
        self.progress.weather.as_ref().and_then(|(id, _)| rules.weather.get(id))
    }

    pub fn menu(&self, rules: &Rules) -> Menu {
        match &self.progress.activity {
            Activity::Naming => Menu::new("What is your name, master?", []),
            Activity::Starters(starters) => opening::menu(starters, rules),
            Activity::Day => self.day_menu(rules),
            Activity::Picking(purpose) => self.picking_menu(purpose, rules),
            Activity::Renaming(id) => {
                Menu::new(format!("What is {}'s new name?", self.name_of(*id)), [])
            }
            Activity::Drills(id) => self.drills_menu(*id, rules),
            Activity::Shop { .. } => self.shop_menu(rules),
            Activity::Bag => self.bag_menu(rules),
            Activity::Pound(pets) => self.pound_menu(pets, rules),
            Activity::Offer(offer) => self.offer_menu(offer, rules),
            Activity::Fight(arena, _) => arena.menu(&self.master, rules),
        }
    }

    /// Plays a choice's id, or a typed name. None, with nothing changed, for a choice not on offer.
    pub fn answer(&mut self, answer: &str, rules: &Rules) -> Option<Reply> {
        let menu = self.menu(rules);
        if !menu.choices.is_empty() && !menu.offers(answer) {
            return None;
        }
        let request = self.is_day_menu().then(|| self.request(answer, rules)).flatten();
        let story = self.telling(rules, |world, play| {
            let activity = std::mem::take(&mut world.progress.activity);
            world.progress.activity = world.step(activity, answer, play);
        });
        Some(Reply { story, request })
    }

    /// Plays one step with the world's chance, and logs its story.
    fn telling(&mut self, rules: &Rules, step: impl FnOnce(&mut Self, &mut Play)) -> Vec<Beat> {
        let mut chance = self.progress.chance;
        let mut play = Play::new(rules, &mut chance);
        let mut day = self.day;
        step(self, &mut play);
        let story = play.story;
        self.progress.chance = chance;
        for beat in &story {
            if beat.cue == Cue::Dawn {
                day = self.day;
            }
            self.log.push(format!("Day {day}: {}", beat.line));
        }
        story
    }

    /// Takes the answer to one question, and gives the next.
    fn step(&mut self, activity: Activity, answer: &str, play: &mut Play) -> Activity {
        match activity {
            Activity::Naming => self.name_master(answer, play),
            Activity::Starters(starters) => self.choose_starter(starters, answer, play),
            Activity::Day => self.act(answer, play),
            Activity::Picking(purpose) => self.pick(purpose, answer, play),
            Activity::Renaming(id) => self.rename(id, answer, play),
            Activity::Drills(id) => self.drill(id, answer, play),
            Activity::Shop { has_bought } => self.shop(has_bought, answer, play),
            Activity::Bag => self.take_from_bag(answer, play),
            Activity::Pound(pets) => self.bring_pet(&pets, answer, play),
            Activity::Offer(offer) if answer == "yes" => self.accept(offer, play),
            Activity::Offer(offer) => self.decline(&offer, play),
            Activity::Fight(mut arena, stakes) => {
                arena.answer(answer, &mut self.master, play);
                match arena.outcome() {
                    Some(_) => self.settle(&arena, &stakes, play),
                    None => Activity::Fight(arena, stakes),
                }
            }
        }
    }

    fn end_day(&mut self, play: &mut Play) -> Activity {
        self.day = sum(self.day, 1);
        let weather = self.weather(play.rules);
        let has_cleared = self.progress.weather.take_if(|(_, last)| *last < self.day).is_some();
        let news = weather
            .filter(|_| has_cleared)
            .map(|weather| format!(" The {} is over.", weather.name));
        play.tell(Cue::Dawn, format!("A new day begins.{}", news.unwrap_or_default()));
        Activity::Day
    }

    fn name_of(&self, id: CreatureId) -> &str {
        self.master.place_of(id).map_or("", |place| &self.master.collection[place].name)
    }
}

/// Says why something can't be done, and leaves the day unspent.
fn refuse(reason: String, play: &mut Play) -> Activity {
    play.tell(Cue::Refusal, reason);
    Activity::Day
}
