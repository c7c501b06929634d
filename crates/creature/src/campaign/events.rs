//! What chance brings after the day's action.

use super::offers::Offer;
use super::{Activity, Campaign};
use crate::arithmetic::{share, sum};
use crate::rules::{DayEvent, DayEventType};
use crate::{
    Arena, Creature, CreatureSpec, Dice, HEALING, Rules, Side, StepContext, StoryEvent, counted,
};

impl Campaign {
    /// Rolls the day's event. The day ends unless it leaves a question open.
    pub(super) fn event(&mut self, is_exploring: bool, context: &mut StepContext) -> Activity {
        let rules = context.rules;
        let events = rules.events.iter().map(|(_, event)| event);
        let possible = events.filter(|event| self.is_possible(event, rules));
        let weight = |event: &DayEvent| if is_exploring { event.exploring } else { event.weight };
        let Some(event) = context.weighted(possible.map(|event| (event, weight(event)))) else {
            context.tell(StoryEvent::DayEvent(DayEventType::Nothing), "Nothing happens.");
            return self.end_day(context);
        };
        let star = self.master.anyone(context);
        if let Some(line) = context.pick(&event.lines) {
            let creature = &self.master.collection[star];
            let told = line.replace("{creature}", &creature.name);
            if told == *line {
                context.tell(StoryEvent::DayEvent(event.kind), told);
            } else {
                context.show(StoryEvent::DayEvent(event.kind), Side::Home, creature, told);
            }
        }
        let amount = event.amount.roll(context);
        self.happen(event.kind, amount, star, context).unwrap_or_else(|| self.end_day(context))
    }

    fn is_possible(&self, event: &DayEvent, rules: &Rules) -> bool {
        let master = &self.master;
        match event.kind {
            DayEventType::Rival => master.can_fight() && self.next_rival(rules).is_some(),
            DayEventType::Wanderer | DayEventType::Lesson => master.can_fight(),
            DayEventType::Thief => master.can_fight() && master.coins > 0,
            DayEventType::Trader => master.collection.len() > 1,
            DayEventType::Weather => self.progress.weather.is_none(),
            DayEventType::Well | DayEventType::Peddler => master.coins > 0,
            _ => true,
        }
    }

    /// The question that the event leaves open, if any. `star` is the creature that its line named.
    fn happen(
        &mut self,
        kind: DayEventType,
        amount: i64,
        star: usize,
        context: &mut StepContext,
    ) -> Option<Activity> {
        match kind {
            DayEventType::Nothing => {}
            DayEventType::Wild => return self.meet_wild(0, context),
            DayEventType::Lair => return self.meet_wild(amount as usize, context),
            DayEventType::Trader => return self.meet_trader(context),
            DayEventType::Peddler => return self.meet_peddler(amount, context),
            DayEventType::Rival => return Some(self.meet_rival(false, context)),
            DayEventType::Wanderer => return Some(self.meet_wanderer(amount, context)),
            DayEventType::Stray => return self.meet_stray(context),
            DayEventType::Thief => return self.meet_thief(amount, context),
            DayEventType::Well => return Some(Activity::Offer(Offer::Wish { price: amount })),
            DayEventType::Item => self.find_items(amount, context),
            DayEventType::Weather => self.change_weather(amount, context),
            DayEventType::Lesson => self.master.collection[star].gain(amount, context),
            DayEventType::Coins => {
                self.master.earn(amount);
                context.tell(StoryEvent::Treasure, format!("You get {}.", counted(amount, "coin")));
            }
            DayEventType::Spring => {
                for creature in &mut self.master.collection {
                    creature.mend(amount, context.rules);
                    creature.refresh_moves(context.rules);
                }
                context.tell(StoryEvent::Mend, "Your creatures feel much better.");
            }
        }
        None
    }

    fn roll_wild(&mut self, least_rarity: usize, context: &mut StepContext) -> Creature {
        let rules = context.rules;
        let weather = self.weather(rules).map(|weather| &*weather.element);
        let local = weather.or(self.region(rules).map(|rival| &*rival.element));
        let element = local.filter(|_| context.percent(rules.fight.local_percent));
        let spec = CreatureSpec { element, least_rarity, ..self.master.wild_spec(context) };
        self.roll_stranger(spec, context)
    }

    fn roll_stranger(&mut self, spec: CreatureSpec, context: &mut StepContext) -> Creature {
        let (rules, collection) = (context.rules, &self.master.collection);
        let stranger = Creature::roll(spec, collection, rules, context).renamed(collection, rules);
        self.introduce(stranger, rules)
    }

    fn meet_wild(&mut self, least_rarity: usize, context: &mut StepContext) -> Option<Activity> {
        let wild = self.roll_wild(least_rarity, context);
        Arena::announce(&wild, context);
        if !self.master.can_fight() {
            context.tell(StoryEvent::Fled, "None of your creatures can fight, so you creep away.");
            return None;
        }
        Some(Activity::Offer(Offer::Wild { wild, stolen: 0 }))
    }

    fn meet_thief(&mut self, amount: i64, context: &mut StepContext) -> Option<Activity> {
        let wild = self.roll_wild(0, context);
        let stolen = amount.min(self.master.coins);
        self.master.earn(-stolen);
        Arena::announce(&wild, context);
        context.tell(
            StoryEvent::Plain,
            format!("It has {} of yours in its cheeks.", counted(stolen, "coin")),
        );
        Some(Activity::Offer(Offer::Wild { wild, stolen }))
    }

    fn meet_trader(&mut self, context: &mut StepContext) -> Option<Activity> {
        let rules = context.rules;
        let wanted = &context.pick(&self.master.collection)?.clone();
        let least_rarity = rules.rarities.position(&wanted.rarity).unwrap_or(0) + 1;
        let spec = CreatureSpec { level: wanted.level, element: None, least_rarity };
        let offered = self.roll_stranger(spec, context);
        context.show(
            StoryEvent::Plain,
            Side::Home,
            wanted,
            format!("The trader likes the look of {}.", wanted.name),
        );
        let line =
            format!("In return you could have {} ({}).", offered.name, offered.summary(rules));
        context.show(StoryEvent::Enter, Side::Away, &offered, line);
        Some(Activity::Offer(Offer::Trade { wanted: wanted.id, offered }))
    }

    fn meet_peddler(&self, percent: i64, context: &mut StepContext) -> Option<Activity> {
        let wares: Vec<_> = context.rules.items.iter().filter(|(_, item)| item.price > 0).collect();
        let (id, item) = *context.pick(&wares)?;
        let line = format!("\"One {}, going cheap!\" ({})", item.name, item.description());
        context.tell(StoryEvent::Plain, line);
        Some(Activity::Offer(Offer::Bargain { item: id.into(), price: share(item.price, percent) }))
    }

    fn meet_stray(&mut self, context: &mut StepContext) -> Option<Activity> {
        let stray = Creature { health: 1, ..self.roll_wild(0, context) };
        let line =
            format!("It is {}, and it is hurt ({}).", stray.name, stray.summary(context.rules));
        context.show(StoryEvent::Enter, Side::Away, &stray, line);
        if self.master.count(HEALING) < 1 {
            context.show(
                StoryEvent::Leave,
                Side::Away,
                &stray,
                "You have nothing to heal it with, and it limps off.".into(),
            );
            return None;
        }
        Some(Activity::Offer(Offer::Stray(stray)))
    }

    pub(super) fn find_items(&mut self, count: i64, context: &mut StepContext) {
        let items = context.rules.items.iter().map(|entry| (entry, entry.1.found));
        if let Some((id, item)) = context.weighted(items) {
            self.master.receive(id, count);
            context.tell(
                StoryEvent::Treasure,
                format!("You get {} ({}).", counted(count, &item.name), item.description()),
            );
        }
    }

    fn change_weather(&mut self, days: i64, context: &mut StepContext) {
        let rules = context.rules;
        if let Some((id, weather)) = context.weighted(rules.weather.iter().map(|entry| (entry, 1)))
        {
            self.progress.weather = Some((id.into(), sum(self.day, days)));
            let (element, days) = (rules.element_name(&weather.element), counted(days, "day"));
            let line =
                format!("A {} sets in: {element} moves hit harder for {days}.", weather.name);
            context.tell(StoryEvent::Plain, line);
        }
    }
}
