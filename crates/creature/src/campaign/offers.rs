//! The questions that are answered with yes or no.

use serde::{Deserialize, Serialize};

use super::ladder::{Prize, Stakes};
use super::{Activity, Campaign};
use crate::{
    Arena, Creature, CreatureId, Dice, HEALING, Master, Menu, Rules, Side, StepContext, StoryEvent,
    counted,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Offer {
    Wild { wild: Creature, stolen: i64 },
    Match { opponent: Master, stakes: Stakes },
    Trade { wanted: CreatureId, offered: Creature },
    Bargain { item: String, price: i64 },
    Stray(Creature),
    Wish { price: i64 },
}

impl Offer {
    pub(super) fn creature(&self) -> Option<&Creature> {
        match self {
            Self::Wild { wild: one, .. } | Self::Trade { offered: one, .. } | Self::Stray(one) => {
                Some(one)
            }
            Self::Match { opponent, .. } => opponent.collection.last(),
            Self::Bargain { .. } | Self::Wish { .. } => None,
        }
    }
}

impl Campaign {
    pub(super) fn can_take(&self, offer: &Offer, rules: &Rules) -> bool {
        let master = &self.master;
        match offer {
            Offer::Wild { wild, .. } => master.can_fight() && wild.can_fight(),
            Offer::Match { opponent, .. } => master.can_fight() && opponent.can_fight(),
            Offer::Trade { wanted, .. } => master.place_of(*wanted).is_some(),
            Offer::Bargain { item, .. } => rules.items.get(item).is_some(),
            Offer::Stray(_) => master.count(HEALING) > 0,
            Offer::Wish { .. } => true,
        }
    }

    pub(super) fn offer_menu(&self, offer: &Offer, rules: &Rules) -> Menu {
        Menu::yes_or_no(match offer {
            Offer::Wild { wild, .. } => format!("Fight {}?", wild.name),
            Offer::Match { opponent, .. } => format!("Fight {}?", opponent.name),
            Offer::Trade { wanted, offered } => {
                format!("Trade {} for {}?", self.name_of(*wanted), offered.name)
            }
            Offer::Bargain { item, price } => {
                let name = rules.items.get(item).map_or(item, |item| &item.name);
                format!("Buy the {name} for {}?", counted(*price, "coin"))
            }
            Offer::Stray(stray) => format!("Spend a healing item on {}?", stray.name),
            Offer::Wish { price } => {
                format!("Drop in {} and make a wish?", counted(*price, "coin"))
            }
        })
    }

    pub(super) fn accept(&mut self, offer: Offer, context: &mut StepContext) -> Activity {
        let favoured = self.weather(context.rules).map(|weather| &*weather.element);
        match offer {
            Offer::Wild { wild, stolen } => {
                let arena = Arena::wild(wild, &mut self.master, context).favouring(favoured);
                let stakes = Stakes { prize: Prize::Stolen(stolen), is_challenge: false };
                return Activity::Fight(Box::new(arena), stakes);
            }
            Offer::Match { opponent, stakes } => {
                let arena = Arena::rival(opponent, &mut self.master, context).favouring(favoured);
                return Activity::Fight(Box::new(arena), stakes);
            }
            Offer::Trade { wanted, offered } => {
                if let Some(place) = self.master.place_of(wanted) {
                    let gone = self.master.collection.remove(place);
                    context.show(
                        StoryEvent::Leave,
                        Side::Home,
                        &gone,
                        format!("{} goes with the trader.", gone.name),
                    );
                }
                self.master.welcome(offered, context);
            }
            Offer::Bargain { item: id, price } => {
                if let Some(item) = context.rules.items.get(&id) {
                    self.buy(&id, item, price, context);
                }
            }
            Offer::Stray(mut stray) => {
                self.master.add_items(HEALING, -1);
                stray.mend(100, context.rules);
                context.show(
                    StoryEvent::Mend,
                    Side::Away,
                    &stray,
                    format!("{} perks up, and won't leave.", stray.name),
                );
                self.master.welcome(stray, context);
            }
            Offer::Wish { price } => self.wish(price, context),
        }
        self.end_day(context)
    }

    pub(super) fn decline(&mut self, offer: &Offer, context: &mut StepContext) -> Activity {
        if matches!(offer, Offer::Match { stakes, .. } if stakes.is_challenge) {
            return Activity::Day;
        }
        context.tell(StoryEvent::Fled, "You go on your way.");
        self.end_day(context)
    }

    fn wish(&mut self, price: i64, context: &mut StepContext) {
        if !self.pay(price, context) {
            return;
        }
        match context.roll(1, 3) {
            1 => context.tell(StoryEvent::Plain, "Plop. The well burps politely."),
            2 => {
                context.tell(StoryEvent::Plain, "The bucket comes up by itself.");
                self.find_items(2, context);
            }
            _ => {
                context.tell(
                    StoryEvent::Plain,
                    "The well whispers a secret to one of your creatures.",
                );
                let place = self.master.anyone(context);
                self.master.collection[place].gain(price.saturating_mul(2), context);
            }
        }
    }
}
