//! What ties a game to the two other places: pets from the pound, and outings into levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Activity, World, opening, refuse};
use crate::figures::{share, sum};
use crate::{
    Beat, Breed, Chance, Choice, Creature, CreatureId, Cue, Looks, Master, Menu, Play, Rules, Side,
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

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Ties {
    /// Every pet that was ever brought along.
    pets: Vec<Tie>,
    pub memorials: Vec<Memorial>,
    /// The keys of the eggs that are not known to have reached the pound.
    pub eggs: Vec<String>,
    /// The id of the level that the action Trail plays next.
    pub trail: Option<String>,
}

/// Two pounds use the same ids, so a pet is known by its looks too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Tie {
    pet: i64,
    looks: Looks,
    creature: CreatureId,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memorial {
    pub name: String,
    pub level: i64,
    pub looks: Looks,
    /// When the news came.
    pub day: i64,
}

impl Ties {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn creature_of(&self, pet: &PoundPet) -> Option<CreatureId> {
        let tie = self.pets.iter().find(|tie| (tie.pet, tie.looks) == (pet.id, pet.looks));
        tie.map(|tie| tie.creature)
    }
}

impl PoundPet {
    fn hunger(&self, rules: &Rules) -> i64 {
        if self.hunger >= rules.care.hungry_at { rules.pets.hunger_percent } else { 0 }
    }

    /// Its rolls follow from its looks, so asking again changes nothing, and only care does.
    fn as_creature(&self, rules: &Rules) -> Creature {
        let element = rules.elements.iter().nth(self.looks.family()).map(|(id, _)| id);
        let breed = Breed { element, ..Breed::default() };
        let rolled = Creature::roll(breed, &[], rules, &mut Chance::new(self.looks.0.into()));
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

impl World {
    pub fn ties(&self) -> &Ties {
        &self.progress.ties
    }

    pub fn ties_mut(&mut self) -> &mut Ties {
        &mut self.progress.ties
    }

    /// The pound's ids of the pets that are in the collection.
    pub fn pets_along(&self) -> Vec<i64> {
        let ties = self.ties().pets.iter();
        ties.filter(|tie| self.master.place_of(tie.creature).is_some()).map(|tie| tie.pet).collect()
    }

    /// Takes news of pets. A death closes any question that is open, since it may be about the pet.
    pub fn hear_of(&mut self, pets: &[PoundPet], rules: &Rules) -> Vec<Beat> {
        self.telling(rules, |world, play| {
            let before = world.master.collection.len();
            pets.iter().for_each(|pet| world.follow_pet(pet, play));
            match world.master.collection.len() {
                left if left == before => {}
                0 => world.progress.activity = opening::starters(play),
                _ => world.progress.activity = Activity::Day,
            }
        })
    }

    fn follow_pet(&mut self, pet: &PoundPet, play: &mut Play) {
        let Some(place) = self.ties().creature_of(pet).and_then(|id| self.master.place_of(id))
        else {
            return;
        };
        if !pet.is_alive {
            let lost = self.master.collection.remove(place);
            let line = format!("{} has died in the pound. You raise a memorial.", lost.name);
            play.show(Cue::Leave, Side::Home, &lost, line);
            let Creature { name, level, looks, .. } = lost;
            return self.progress.ties.memorials.push(Memorial {
                name,
                level,
                looks,
                day: self.day,
            });
        }
        let (creature, hunger) = (&mut self.master.collection[place], pet.hunger(play.rules));
        let news = match (std::mem::replace(&mut creature.hunger, hunger), hunger) {
            (0, 1..) => "is hungry, and fights worse until it is fed in the pound",
            (1.., 0) => "has been fed, and fights at its best again",
            _ => return,
        };
        play.show(Cue::Plain, Side::Home, creature, format!("{} {news}.", creature.name));
    }

    /// Carries out [`Request::Pound`](crate::Request::Pound), given all of the player's pets.
    pub fn visit_pound(&mut self, mut pets: Vec<PoundPet>, rules: &Rules) -> Vec<Beat> {
        let mut story = self.hear_of(&pets, rules);
        if self.is_day_menu() {
            pets.retain(|pet| pet.is_alive && pet.age >= rules.care.stages.baby);
            story.extend(self.telling(rules, |world, play| {
                let none = "No pet has hatched yet. `broodling serve` opens the pound.";
                world.progress.activity =
                    if pets.is_empty() { refuse(none.into(), play) } else { Activity::Pound(pets) };
            }));
        }
        story
    }

    pub(super) fn pound_menu(&self, pets: &[PoundPet], rules: &Rules) -> Menu {
        let ties = self.ties().pets.iter();
        let brought: BTreeMap<_, _> = ties.map(|tie| (tie.pet, tie.looks)).collect();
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

    pub(super) fn bring_pet(&mut self, pets: &[PoundPet], id: &str, play: &mut Play) -> Activity {
        let Some(pet) = pets.iter().find(|pet| format!("pet:{}", pet.id) == id) else {
            return Activity::Day;
        };
        if self.ties().creature_of(pet).is_some() {
            return refuse(format!("{} has already been brought along.", pet.name), play);
        }
        self.master.welcome(pet.as_creature(play.rules), play);
        let tie = Tie { pet: pet.id, looks: pet.looks, creature: self.master.last_id };
        self.progress.ties.pets.push(tie);
        self.event(false, play)
    }

    pub(super) fn trail_refusal(&self) -> Option<String> {
        (!self.master.can_fight()).then(|| "Everybody has fainted. Rest first.".into())
    }

    /// Takes what a level has made of the master, and logs what was told there.
    pub fn keep_from_level(&mut self, master: Master, story: &[String]) {
        self.master = master;
        self.log.extend(story.iter().map(|line| format!("Day {}: {line}", self.day)));
    }

    /// Goes on with the day after [`Request::Trail`](crate::Request::Trail).
    pub fn return_from_trail(&mut self, rules: &Rules) -> Vec<Beat> {
        self.telling(rules, |world, play| {
            play.tell(Cue::Plain, "You come back from the trail.");
            world.progress.activity = world.event(false, play);
        })
    }

    /// Logs a line that a front end has to tell.
    pub fn tell(&mut self, cue: Cue, line: &str, rules: &Rules) -> Vec<Beat> {
        self.telling(rules, |_, play| play.tell(cue, line))
    }
}
