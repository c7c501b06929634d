//! What items do, in a fight or out of one.

use crate::arithmetic::sum;
use crate::rules::{Item, ItemEffect};
use crate::story::capitalised;
use crate::{Choice, Creature, Master, Rules, Side, StepContext, StoryEvent};

impl Item {
    pub(crate) fn description(&self) -> String {
        let amount = self.amount;
        match self.effect {
            ItemEffect::Heal if amount >= 100 => "heals to full health".into(),
            ItemEffect::Heal => format!("heals {amount}% of the health pool"),
            ItemEffect::Revive => format!("revives to {amount}% health"),
            ItemEffect::Catch if amount == 0 => "catches a weakened creature".into(),
            ItemEffect::Catch => format!("adds {amount}% to the chance of a catch"),
            ItemEffect::Refresh => "restores the uses of moves".into(),
            ItemEffect::Experience => format!("gives {amount} experience"),
            ItemEffect::HealthPool => format!("health pool +{amount} for good"),
            ItemEffect::AttackRange => format!("attack +{amount} for good"),
            ItemEffect::DefenseRange => format!("defense +{amount} for good"),
            ItemEffect::Teach => "teaches a move, over the oldest if need be".into(),
        }
    }

    pub(crate) fn choice(&self, id: &str, figure: &str) -> Choice {
        let note = format!("{figure}, {}", self.description());
        Choice::new(format!("item:{id}"), capitalised(&self.name)).note(note)
    }

    /// Why this would do nothing for `creature`.
    pub(crate) fn refusal(&self, creature: &Creature, rules: &Rules) -> Option<String> {
        let is_tired = || creature.known_moves(rules).any(|(known, entry)| known.uses < entry.uses);
        let can_learn =
            || rules.creature.most_moves > 0 && creature.unknown_moves(rules).count() > 0;
        let reason = match self.effect {
            ItemEffect::Revive if creature.can_fight() => "has not fainted",
            ItemEffect::Revive => return None,
            ItemEffect::Catch => "is yours already",
            _ if !creature.can_fight() => "has fainted, and needs reviving or rest first",
            ItemEffect::Heal if creature.health >= creature.health_pool => "is at full health",
            ItemEffect::Refresh if !is_tired() => "has every use of its moves",
            ItemEffect::Teach if !can_learn() => "has nothing left to learn",
            _ => return None,
        };
        Some(format!("{} {reason}.", creature.name))
    }

    fn apply(&self, creature: &mut Creature, context: &mut StepContext) {
        let raised = |stat: &mut i64, what: &str| {
            *stat = sum(*stat, self.amount);
            (StoryEvent::Gain, format!("now has {what} {stat}"))
        };
        let (event, result) = match self.effect {
            ItemEffect::Experience => return creature.gain(self.amount, context),
            ItemEffect::Teach => return creature.study(context),
            ItemEffect::Catch => return,
            ItemEffect::Heal | ItemEffect::Revive => {
                let verb = if creature.can_fight() { "is healed" } else { "is revived" };
                creature.mend(self.amount, context.rules);
                (
                    StoryEvent::Mend,
                    format!("{verb} to {}/{} health", creature.health, creature.health_pool),
                )
            }
            ItemEffect::Refresh => {
                creature.refresh_moves(context.rules);
                (StoryEvent::Mend, "has all its moves back".into())
            }
            ItemEffect::HealthPool => {
                creature.health = sum(creature.health, self.amount);
                raised(&mut creature.health_pool, "a health pool of")
            }
            ItemEffect::AttackRange => raised(&mut creature.attack_range, "attack"),
            ItemEffect::DefenseRange => raised(&mut creature.defense_range, "defense"),
        };
        context.show(event, Side::Home, creature, format!("{} {result}.", creature.name));
    }
}

impl Master {
    /// The items in the bag, each with its id, in the order of the rules.
    pub fn bag<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = (&'a str, &'a Item)> {
        rules.items.iter().filter(|(id, _)| self.count(id) > 0)
    }

    pub(crate) fn bag_choices(
        &self,
        rules: &Rules,
        suits: impl Fn(ItemEffect) -> bool,
    ) -> Vec<Choice> {
        let choice = |(id, item): (&str, &Item)| {
            let is_open = self.item_refusal(id, rules).is_none();
            item.choice(id, &format!("{} left", self.count(id))).open_if(is_open)
        };
        self.bag(rules).filter(|(_, item)| suits(item.effect)).map(choice).collect()
    }

    /// Why this item can't be used on anybody.
    pub(crate) fn item_refusal(&self, id: &str, rules: &Rules) -> Option<String> {
        let Some(item) = rules.items.get(id) else { return Some(format!("There is no {id}.")) };
        if self.count(id) < 1 {
            return Some(format!("You have no {}s left.", item.name));
        }
        let refusals = self.collection.iter().map(|creature| item.refusal(creature, rules));
        let refusals: Vec<String> = refusals.collect::<Option<_>>()?;
        Some(match (&refusals[..], item.effect) {
            ([only], _) => only.clone(),
            (_, ItemEffect::Revive) => "None of your creatures has fainted.".into(),
            (_, ItemEffect::Heal) => {
                "Each of your creatures is at full health or has fainted.".into()
            }
            _ => format!("The {} would help none of your creatures.", item.name),
        })
    }

    /// A choice for each creature that the item might be used on.
    pub(crate) fn item_targets(&self, id: &str, rules: &Rules) -> Vec<Choice> {
        let item = rules.items.get(id);
        self.choices(rules, |creature| {
            item.is_some_and(|item| item.refusal(creature, rules).is_none())
        })
    }

    /// Uses an item on the creature at `place`. False if it said why not, and spent nothing.
    pub(crate) fn use_item(&mut self, id: &str, place: usize, context: &mut StepContext) -> bool {
        let rules = context.rules;
        let Some(item) = rules.items.get(id) else { return false };
        let refusal = item.refusal(&self.collection[place], rules);
        if let Some(refusal) = refusal.or_else(|| self.item_refusal(id, rules)) {
            context.tell(StoryEvent::Refusal, refusal);
            return false;
        }
        self.add_items(id, -1);
        item.apply(&mut self.collection[place], context);
        true
    }
}
