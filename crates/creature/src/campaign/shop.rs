//! The shop. A visit uses the day only if something was bought.

use super::{Activity, Campaign};
use crate::rules::Item;
use crate::{Choice, Menu, Rules, StepContext, StoryEvent, counted};

impl Campaign {
    pub(super) fn shop_menu(&self, rules: &Rules) -> Menu {
        let master = &self.master;
        let wares = rules.items.iter().filter(|(_, item)| item.price > 0).map(|(id, item)| {
            item.choice(id, &counted(item.price, "coin"))
                .hint(format!("You have {}.", master.count(id)))
                .open_if(item.price <= master.coins)
        });
        let text = format!("You have {}. What will you buy?", counted(master.coins, "coin"));
        Menu::new(text, wares.chain([Choice::new("back", "Leave")]))
    }

    pub(super) fn shop(
        &mut self,
        has_bought: bool,
        answer: &str,
        context: &mut StepContext,
    ) -> Activity {
        let ware =
            answer.strip_prefix("item:").and_then(|id| Some((id, context.rules.items.get(id)?)));
        match ware {
            Some((id, item)) => {
                Activity::Shop { has_bought: self.buy(id, item, item.price, context) || has_bought }
            }
            None if has_bought => self.event(false, context),
            None => Activity::Day,
        }
    }

    /// False if the master can't pay.
    pub(super) fn buy(
        &mut self,
        id: &str,
        item: &Item,
        price: i64,
        context: &mut StepContext,
    ) -> bool {
        let is_paid = self.pay(price, context);
        if is_paid {
            self.master.receive(id, 1);
            context.tell(
                StoryEvent::Treasure,
                format!("You buy 1 {} for {}.", item.name, counted(price, "coin")),
            );
        }
        is_paid
    }

    /// Takes the coins, or says that there aren't enough.
    pub(super) fn pay(&mut self, price: i64, context: &mut StepContext) -> bool {
        let coins = self.master.coins;
        if price > coins.max(0) {
            context.tell(
                StoryEvent::Refusal,
                format!("That costs {}, and you have {coins}.", counted(price, "coin")),
            );
            return false;
        }
        self.master.earn(-price);
        true
    }
}
