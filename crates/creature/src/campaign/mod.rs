//! The game of days, as a machine: [`Campaign::menu`] asks and [`Campaign::answer`] plays one step.
//!
//! A day is an action from the [`day_menu`], then one of the [`events`], which may make an offer or start a
//! fight. Every open question is part of the state, so a game can be saved after any step.

mod day_menu;
mod events;
mod ladder;
mod links;
mod offers;
mod opening;
mod pets;
mod phrases;
mod picking;
mod shop;
mod trail;
mod training;

use serde::{Deserialize, Serialize};

use crate::arithmetic::sum;
use crate::rules::Weather;
use crate::{
    Arena, Chance, Creature, CreatureId, Master, Menu, Rules, StepContext, StoryEvent, StoryLine,
};
use ladder::Stakes;
pub use links::{Links, Memorial};
use offers::Offer;
pub use pets::PoundPet;
use phrases::MetPhrases;
use picking::Purpose;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Campaign {
    pub master: Master,
    pub day: i64,
    pub log: Vec<String>,
    pub progress: CampaignProgress,
}

/// All of a game that the classic layout has no place for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CampaignProgress {
    chance: Chance,
    /// The ids of the rivals beaten.
    #[serde(default)]
    badges: Vec<String>,
    /// The weather's id and its last day.
    #[serde(default)]
    weather: Option<(String, i64)>,
    #[serde(default)]
    activity: Activity,
    #[serde(rename = "ties", default, skip_serializing_if = "Links::is_empty")]
    links: Links,
    #[serde(default, skip_serializing_if = "MetPhrases::is_empty")]
    phrases: MetPhrases,
}

impl CampaignProgress {
    /// The start of a day, with nothing achieved yet.
    pub fn new(seed: u64) -> Self {
        Self {
            chance: Chance::new(seed),
            badges: Vec::new(),
            weather: None,
            activity: Activity::Day,
            links: Links::default(),
            phrases: MetPhrases::default(),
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
    pub story: Vec<StoryLine>,
    pub request: Option<FrontEndAction>,
}

/// A daily action that only a front end can carry out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrontEndAction {
    Pound,
    Trail,
    Collection,
    Quit,
}

impl Campaign {
    /// A new game, which begins by asking the master's name.
    pub fn new(seed: u64, rules: &Rules) -> Self {
        let progress =
            CampaignProgress { activity: Activity::Naming, ..CampaignProgress::new(seed) };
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
            self.progress.activity = self.starters(&mut StepContext::new(rules, &mut chance));
            self.progress.chance = chance;
        } else if !fits {
            self.progress.activity = Activity::Day;
        }
    }

    /// False until the first creature is chosen. Before that there is nothing to save.
    pub fn has_begun(&self) -> bool {
        !self.master.collection.is_empty() || !self.links().memorials.is_empty()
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
        let story = self.logged_step(rules, |campaign, context| {
            let activity = std::mem::take(&mut campaign.progress.activity);
            campaign.progress.activity = campaign.step(activity, answer, context);
        });
        Some(Reply { story, request })
    }

    /// Logs a line that a front end has to tell.
    pub fn tell(&mut self, event: StoryEvent, line: &str, rules: &Rules) -> Vec<StoryLine> {
        self.logged_step(rules, |_, context| context.tell(event, line))
    }

    /// Logs lines that a front end has shown apart from the story.
    pub fn log_shown(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            let text = line.as_ref().replace(char::is_control, "");
            self.log.extend((!text.is_empty()).then(|| format!("Day {}: {text}", self.day)));
        }
    }

    /// Plays one step with the campaign's chance, and logs its story.
    fn logged_step(
        &mut self,
        rules: &Rules,
        step: impl FnOnce(&mut Self, &mut StepContext),
    ) -> Vec<StoryLine> {
        let mut chance = self.progress.chance;
        let mut context = StepContext::new(rules, &mut chance);
        let mut day = self.day;
        step(self, &mut context);
        let story = context.story;
        self.progress.chance = chance;
        for line in &story {
            if line.event == StoryEvent::Dawn {
                day = self.day;
            }
            self.log.push(format!("Day {day}: {}", line.text));
        }
        story
    }

    /// Takes the answer to one question, and gives the next.
    fn step(&mut self, activity: Activity, answer: &str, context: &mut StepContext) -> Activity {
        match activity {
            Activity::Naming => self.name_master(answer, context),
            Activity::Starters(starters) => self.choose_starter(starters, answer, context),
            Activity::Day => self.act(answer, context),
            Activity::Picking(purpose) => self.pick(purpose, answer, context),
            Activity::Renaming(id) => self.rename(id, answer, context),
            Activity::Drills(id) => self.drill(id, answer, context),
            Activity::Shop { has_bought } => self.shop(has_bought, answer, context),
            Activity::Bag => self.take_from_bag(answer, context),
            Activity::Pound(pets) => self.bring_pet(&pets, answer, context),
            Activity::Offer(offer) if answer == "yes" => self.accept(offer, context),
            Activity::Offer(offer) => self.decline(&offer, context),
            Activity::Fight(mut arena, stakes) => {
                arena.answer(answer, &mut self.master, context);
                match arena.outcome() {
                    Some(_) => self.settle(&arena, &stakes, context),
                    None => Activity::Fight(arena, stakes),
                }
            }
        }
    }

    fn end_day(&mut self, context: &mut StepContext) -> Activity {
        self.day = sum(self.day, 1);
        let weather = self.weather(context.rules);
        let has_cleared = self.progress.weather.take_if(|(_, last)| *last < self.day).is_some();
        let news = weather
            .filter(|_| has_cleared)
            .map(|weather| format!(" The {} is over.", weather.name));
        context.tell(StoryEvent::Dawn, format!("A new day begins.{}", news.unwrap_or_default()));
        Activity::Day
    }

    fn name_of(&self, id: CreatureId) -> &str {
        self.master.place_of(id).map_or("", |place| &self.master.collection[place].name)
    }
}

/// Says why something can't be done, and leaves the day unspent.
fn refuse(reason: String, context: &mut StepContext) -> Activity {
    context.tell(StoryEvent::Refusal, reason);
    Activity::Day
}
