//! What chance brings after the day's action.

use super::offers::Offer;
use super::{Activity, World};
use crate::figures::{share, sum};
use crate::rules::{Event, EventKind};
use crate::{Arena, Breed, Creature, Cue, Dice, HEALING, Play, Rules, Side, counted};

impl World {
    /// Rolls the day's event. The day ends unless it leaves a question open.
    pub(super) fn event(&mut self, is_exploring: bool, play: &mut Play) -> Activity {
        let rules = play.rules;
        let events = rules.events.iter().map(|(_, event)| event);
        let possible = events.filter(|event| self.is_possible(event, rules));
        let weight = |event: &Event| if is_exploring { event.exploring } else { event.weight };
        let Some(event) = play.weighted(possible.map(|event| (event, weight(event)))) else {
            play.tell(Cue::Event(EventKind::Nothing), "Nothing happens.");
            return self.end_day(play);
        };
        let star = self.master.anyone(play);
        if let Some(line) = play.pick(&event.lines) {
            let creature = &self.master.collection[star];
            let told = line.replace("{creature}", &creature.name);
            if told == *line {
                play.tell(Cue::Event(event.kind), told);
            } else {
                play.show(Cue::Event(event.kind), Side::Home, creature, told);
            }
        }
        let amount = event.amount.roll(play);
        self.happen(event.kind, amount, star, play).unwrap_or_else(|| self.end_day(play))
    }

    fn is_possible(&self, event: &Event, rules: &Rules) -> bool {
        let master = &self.master;
        match event.kind {
            EventKind::Rival => master.can_fight() && self.next_rival(rules).is_some(),
            EventKind::Wanderer | EventKind::Lesson => master.can_fight(),
            EventKind::Thief => master.can_fight() && master.coins > 0,
            EventKind::Trader => master.collection.len() > 1,
            EventKind::Weather => self.progress.weather.is_none(),
            EventKind::Well | EventKind::Peddler => master.coins > 0,
            _ => true,
        }
    }

    /// The question that the event leaves open, if any. `star` is the creature that its line named.
    fn happen(
        &mut self,
        kind: EventKind,
        amount: i64,
        star: usize,
        play: &mut Play,
    ) -> Option<Activity> {
        match kind {
            EventKind::Nothing => {}
            EventKind::Wild => return self.meet_wild(0, play),
            EventKind::Lair => return self.meet_wild(amount as usize, play),
            EventKind::Trader => return self.meet_trader(play),
            EventKind::Peddler => return self.meet_peddler(amount, play),
            EventKind::Rival => return Some(self.meet_rival(false, play)),
            EventKind::Wanderer => return Some(self.meet_wanderer(amount, play)),
            EventKind::Stray => return self.meet_stray(play),
            EventKind::Thief => return self.meet_thief(amount, play),
            EventKind::Well => return Some(Activity::Offer(Offer::Wish { price: amount })),
            EventKind::Item => self.find_items(amount, play),
            EventKind::Weather => self.change_weather(amount, play),
            EventKind::Lesson => self.master.collection[star].gain(amount, play),
            EventKind::Coins => {
                self.master.earn(amount);
                play.tell(Cue::Treasure, format!("You get {}.", counted(amount, "coin")));
            }
            EventKind::Spring => {
                for creature in &mut self.master.collection {
                    creature.mend(amount, play.rules);
                    creature.refresh_moves(play.rules);
                }
                play.tell(Cue::Mend, "Your creatures feel much better.");
            }
        }
        None
    }

    fn roll_wild(&self, least_rarity: usize, play: &mut Play) -> Creature {
        let rules = play.rules;
        let weather = self.weather(rules).map(|weather| &*weather.element);
        let local = weather.or(self.region(rules).map(|rival| &*rival.element));
        let element = local.filter(|_| play.percent(rules.fight.local_percent));
        let breed = Breed { element, least_rarity, ..self.master.wild_breed(play) };
        Creature::roll(breed, &self.master.collection, rules, play)
    }

    fn meet_wild(&self, least_rarity: usize, play: &mut Play) -> Option<Activity> {
        let wild = self.roll_wild(least_rarity, play);
        Arena::announce(&wild, play);
        if !self.master.can_fight() {
            play.tell(Cue::Fled, "None of your creatures can fight, so you creep away.");
            return None;
        }
        Some(Activity::Offer(Offer::Wild { wild, stolen: 0 }))
    }

    fn meet_thief(&mut self, amount: i64, play: &mut Play) -> Option<Activity> {
        let wild = self.roll_wild(0, play);
        let stolen = amount.min(self.master.coins);
        self.master.earn(-stolen);
        Arena::announce(&wild, play);
        play.tell(
            Cue::Plain,
            format!("It has {} of yours in its cheeks.", counted(stolen, "coin")),
        );
        Some(Activity::Offer(Offer::Wild { wild, stolen }))
    }

    fn meet_trader(&self, play: &mut Play) -> Option<Activity> {
        let (rules, collection) = (play.rules, &self.master.collection);
        let wanted = play.pick(collection)?;
        let least_rarity = rules.rarities.position(&wanted.rarity).unwrap_or(0) + 1;
        let breed = Breed { level: wanted.level, element: None, least_rarity };
        let offered = Creature::roll(breed, collection, rules, play);
        play.show(
            Cue::Plain,
            Side::Home,
            wanted,
            format!("The trader likes the look of {}.", wanted.name),
        );
        let line =
            format!("In return you could have {} ({}).", offered.name, offered.summary(rules));
        play.show(Cue::Enter, Side::Away, &offered, line);
        Some(Activity::Offer(Offer::Trade { wanted: wanted.id, offered }))
    }

    fn meet_peddler(&self, percent: i64, play: &mut Play) -> Option<Activity> {
        let wares: Vec<_> = play.rules.items.iter().filter(|(_, item)| item.price > 0).collect();
        let (id, item) = *play.pick(&wares)?;
        let line = format!("\"One {}, going cheap!\" ({})", item.name, item.description());
        play.tell(Cue::Plain, line);
        Some(Activity::Offer(Offer::Bargain { item: id.into(), price: share(item.price, percent) }))
    }

    fn meet_stray(&self, play: &mut Play) -> Option<Activity> {
        let stray = Creature { health: 1, ..self.roll_wild(0, play) };
        let line = format!("It is {}, and it is hurt ({}).", stray.name, stray.summary(play.rules));
        play.show(Cue::Enter, Side::Away, &stray, line);
        if self.master.count(HEALING) < 1 {
            play.show(
                Cue::Leave,
                Side::Away,
                &stray,
                "You have nothing to heal it with, and it limps off.".into(),
            );
            return None;
        }
        Some(Activity::Offer(Offer::Stray(stray)))
    }

    pub(super) fn find_items(&mut self, count: i64, play: &mut Play) {
        let items = play.rules.items.iter().map(|entry| (entry, entry.1.found));
        if let Some((id, item)) = play.weighted(items) {
            self.master.receive(id, count);
            play.tell(
                Cue::Treasure,
                format!("You get {} ({}).", counted(count, &item.name), item.description()),
            );
        }
    }

    fn change_weather(&mut self, days: i64, play: &mut Play) {
        let rules = play.rules;
        if let Some((id, weather)) = play.weighted(rules.weather.iter().map(|entry| (entry, 1))) {
            self.progress.weather = Some((id.into(), sum(self.day, days)));
            let (element, days) = (rules.element_name(&weather.element), counted(days, "day"));
            let line =
                format!("A {} sets in: {element} moves hit harder for {days}.", weather.name);
            play.tell(Cue::Plain, line);
        }
    }
}
