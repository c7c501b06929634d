//! A save's dealings with the pound.
//!
//! Neither side ever waits on the other's write. A pet joins in one write of the save, and the pound
//! is only read. An egg is in the save, under a key, before it is sent, and leaves only once the
//! pound has it; the pound takes each key once. So a crash at any point loses and doubles nothing.

use std::time::{Duration, Instant};

use creature::{Campaign, PoundPet, Rules, StoryEvent, StoryLine, counted};

/// A pound that was this slow to fail is left alone for a while, unless the player asks for it.
const SLOW: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_secs(120);

/// The way to a pound. Each error says why it can't be reached.
pub trait PoundClient: Send {
    /// All of the player's pets.
    fn pets(&mut self) -> Result<Vec<PoundPet>, String>;

    fn pet(&mut self, id: i64) -> Result<Option<PoundPet>, String>;

    /// Once this succeeds, the egg is on the pound's disk.
    fn deliver_egg(&mut self, key: &str) -> Result<(), String>;
}

pub(crate) struct PoundSync {
    pound: Box<dyn PoundClient>,
    slow_at: Option<Instant>,
}

impl PoundSync {
    pub(crate) fn new(pound: Box<dyn PoundClient>) -> Self {
        Self { pound, slow_at: None }
    }

    /// Sends the eggs that wait and fetches news of the pets, as far as the pound can be reached.
    pub(crate) fn exchange(&mut self, campaign: &mut Campaign, rules: &Rules) -> Vec<StoryLine> {
        if self.slow_at.is_some_and(|at| at.elapsed() < PAUSE) {
            return Vec::new();
        }
        let start = Instant::now();
        let news: Result<Vec<_>, _> = campaign
            .pets_along()
            .into_iter()
            .filter_map(|id| self.pound.pet(id).transpose())
            .collect();
        let mut story = Vec::new();
        let outcome = news.and_then(|pets| {
            story = campaign.hear_of(&pets, rules);
            self.deliver_eggs(campaign, rules, &mut story)
        });
        self.slow_at = (outcome.is_err() && start.elapsed() >= SLOW).then(Instant::now);
        story
    }

    /// The daily action. It gives the story, and what went wrong.
    pub(crate) fn visit(
        &mut self,
        campaign: &mut Campaign,
        rules: &Rules,
    ) -> (Vec<StoryLine>, Vec<String>) {
        let pets = match self.pound.pets() {
            Ok(pets) => pets,
            Err(cause) => {
                return (Vec::new(), vec![format!("The pound can't be reached: {cause}.")]);
            }
        };
        self.slow_at = None;
        let mut story = Vec::new();
        let refusal = self.deliver_eggs(campaign, rules, &mut story).err();
        let names: Vec<&str> =
            campaign.links().memorials.iter().map(|it| it.name.as_str()).collect();
        if !names.is_empty() {
            let line = format!("You pass the memorial to {}.", names.join(", "));
            story.extend(campaign.tell(StoryEvent::Plain, &line, rules));
        }
        story.extend(campaign.visit_pound(pets, rules));
        (story, Vec::from_iter(refusal.map(|cause| format!("Your eggs stay with you: {cause}."))))
    }

    fn deliver_eggs(
        &mut self,
        campaign: &mut Campaign,
        rules: &Rules,
        story: &mut Vec<StoryLine>,
    ) -> Result<(), String> {
        let mut sent = 0;
        let outcome = (campaign.links().eggs.iter())
            .try_for_each(|key| self.pound.deliver_egg(key).map(|()| sent += 1));
        campaign.links_mut().eggs.drain(..sent);
        if sent > 0 {
            let line =
                format!("The pound takes in {} that you found.", counted(sent as i64, "egg"));
            story.extend(campaign.tell(StoryEvent::Treasure, &line, rules));
        }
        outcome
    }
}
