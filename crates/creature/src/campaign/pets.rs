//! Pets that are brought from the pound into the collection, and the news of them.

use std::collections::BTreeMap;

use super::links::PetLink;
use super::{Activity, Campaign, Memorial, refuse};
use crate::arithmetic::{share, sum};
use crate::{
    Chance, Choice, Creature, CreatureSpec, Looks, Menu, Rules, Side, StepContext, StoryEvent,
    StoryLine,
};

/// A pet as the pound shows it now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PoundPet {
    pub id: i64,
    pub name: String,
    pub looks: Looks,
    pub is_alive: bool,
    pub age: u32,
    pub hunger: u32,
    pub care_percent: u32,
}

impl PoundPet {
    fn hunger(&self, rules: &Rules) -> i64 {
        if self.hunger >= rules.care.hungry_at { rules.pets.hunger_percent } else { 0 }
    }

    /// Its rolls follow from its looks, so asking again changes nothing, and only care does.
    fn as_creature(&self, rules: &Rules) -> Creature {
        let element = rules.elements.iter().nth(self.looks.family()).map(|(id, _)| id);
        let spec = CreatureSpec { element, ..CreatureSpec::default() };
        let rolled = Creature::roll(spec, &[], rules, &mut Chance::new(self.looks.0.into()));
        let bonus = rules.pets.care_percent * i64::from(self.care_percent.min(100)) / 100;
        let raised = |stat| sum(stat, share(stat, bonus));
        Creature {
            name: self.name.clone(),
            looks: self.looks,
            attack_range: raised(rolled.attack_range),
            defense_range: raised(rolled.defense_range),
            health_pool: raised(rolled.health_pool),
            health: raised(rolled.health_pool),
            hunger: self.hunger(rules),
            ..rolled
        }
    }
}

impl Campaign {
    /// The pound's ids of the pets that are in the collection.
    pub fn pets_along(&self) -> Vec<i64> {
        let links = self.links().pets.iter();
        links
            .filter(|link| self.master.place_of(link.creature).is_some())
            .map(|link| link.pet)
            .collect()
    }

    /// Takes news of pets. A death closes any question that is open, since it may be about the pet.
    pub fn hear_of(&mut self, pets: &[PoundPet], rules: &Rules) -> Vec<StoryLine> {
        self.logged_step(rules, |campaign, context| {
            let before = campaign.master.collection.len();
            pets.iter().for_each(|pet| campaign.follow_pet(pet, context));
            match campaign.master.collection.len() {
                left if left == before => {}
                0 => campaign.progress.activity = campaign.starters(context),
                _ => campaign.progress.activity = Activity::Day,
            }
        })
    }

    fn follow_pet(&mut self, pet: &PoundPet, context: &mut StepContext) {
        let Some(place) = self.links().creature_of(pet).and_then(|id| self.master.place_of(id))
        else {
            return;
        };
        if !pet.is_alive {
            let lost = self.master.collection.remove(place);
            let line = format!("{} has died in the pound. You raise a memorial.", lost.name);
            context.show(StoryEvent::Leave, Side::Home, &lost, line);
            let Creature { name, level, looks, .. } = lost;
            return self.progress.links.memorials.push(Memorial {
                name,
                level,
                looks,
                day: self.day,
            });
        }
        let (creature, hunger) = (&mut self.master.collection[place], pet.hunger(context.rules));
        let news = match (std::mem::replace(&mut creature.hunger, hunger), hunger) {
            (0, 1..) => "is hungry, and fights worse until it is fed in the pound",
            (1.., 0) => "has been fed, and fights at its best again",
            _ => return,
        };
        context.show(StoryEvent::Plain, Side::Home, creature, format!("{} {news}.", creature.name));
    }

    /// Carries out [`FrontEndAction::Pound`](crate::FrontEndAction::Pound), given all of the player's pets.
    pub fn visit_pound(&mut self, mut pets: Vec<PoundPet>, rules: &Rules) -> Vec<StoryLine> {
        let mut story = self.hear_of(&pets, rules);
        if self.is_day_menu() {
            pets.retain(|pet| pet.is_alive && pet.age >= rules.care.stages.baby);
            story.extend(self.logged_step(rules, |campaign, context| {
                let none = "No pet has hatched yet. `broodling serve` opens the pound.";
                campaign.progress.activity = if pets.is_empty() {
                    refuse(none.into(), context)
                } else {
                    Activity::Pound(pets)
                };
            }));
        }
        story
    }

    pub(super) fn pound_menu(&self, pets: &[PoundPet], rules: &Rules) -> Menu {
        let links = self.links().pets.iter();
        let brought: BTreeMap<_, _> = links.map(|link| (link.pet, link.looks)).collect();
        let choices = pets.iter().map(|pet| {
            let choice = Choice::of_creature(&pet.as_creature(rules), rules);
            let choice = Choice { id: format!("pet:{}", pet.id), ..choice };
            if brought.get(&pet.id) == Some(&pet.looks) {
                choice.note("already brought along").open_if(false)
            } else {
                choice.hint(format!("Care {}%. It stays in the pound too.", pet.care_percent))
            }
        });
        Menu::new("Bring which pet along?", choices).with_back()
    }

    pub(super) fn bring_pet(
        &mut self,
        pets: &[PoundPet],
        id: &str,
        context: &mut StepContext,
    ) -> Activity {
        let Some(pet) = pets.iter().find(|pet| format!("pet:{}", pet.id) == id) else {
            return Activity::Day;
        };
        if self.links().creature_of(pet).is_some() {
            return refuse(format!("{} has already been brought along.", pet.name), context);
        }
        let newcomer = self.introduce(pet.as_creature(context.rules), context.rules);
        self.master.welcome(newcomer, context);
        let link = PetLink { pet: pet.id, looks: pet.looks, creature: self.master.last_id };
        self.progress.links.pets.push(link);
        self.event(false, context)
    }
}
