//! What items do, in a fight or out of one.

use crate::figures::sum;
use crate::rules::{Effect, Item};
use crate::story::capitalised;
use crate::{Choice, Creature, Cue, Master, Play, Rules, Side};

impl Item {
    pub(crate) fn description(&self) -> String {
        let amount = self.amount;
        match self.effect {
            Effect::Heal if amount >= 100 => "heals to full health".into(),
            Effect::Heal => format!("heals {amount}% of the health pool"),
            Effect::Revive => format!("revives to {amount}% health"),
            Effect::Catch if amount == 0 => "catches a weakened creature".into(),
            Effect::Catch => format!("adds {amount}% to the chance of a catch"),
            Effect::Refresh => "restores the uses of moves".into(),
            Effect::Experience => format!("gives {amount} experience"),
            Effect::HealthPool => format!("health pool +{amount} for good"),
            Effect::AttackRange => format!("attack +{amount} for good"),
            Effect::DefenseRange => format!("defense +{amount} for good"),
            Effect::Teach => "teaches a move, over the oldest if need be".into(),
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
            Effect::Revive if creature.can_fight() => "has not fainted",
            Effect::Revive => return None,
            Effect::Catch => "is yours already",
            _ if !creature.can_fight() => "has fainted, and needs reviving or rest first",
            Effect::Heal if creature.health >= creature.health_pool => "is at full health",
            Effect::Refresh if !is_tired() => "has every use of its moves",
            Effect::Teach if !can_learn() => "has nothing left to learn",
            _ => return None,
        };
        Some(format!("{} {reason}.", creature.name))
    }

    fn apply(&self, creature: &mut Creature, play: &mut Play) {
        let raised = |stat: &mut i64, what: &str| {
            *stat = sum(*stat, self.amount);
            (Cue::Gain, format!("now has {what} {stat}"))
        };
        let (cue, result) = match self.effect {
            Effect::Experience => return creature.gain(self.amount, play),
            Effect::Teach => return creature.study(play),
            Effect::Catch => return,
            Effect::Heal | Effect::Revive => {
                let verb = if creature.can_fight() { "is healed" } else { "is revived" };
                creature.mend(self.amount, play.rules);
                (
                    Cue::Mend,
                    format!("{verb} to {}/{} health", creature.health, creature.health_pool),
                )
            }
            Effect::Refresh => {
                creature.refresh_moves(play.rules);
                (Cue::Mend, "has all its moves back".into())
            }
            Effect::HealthPool => {
                creature.health = sum(creature.health, self.amount);
                raised(&mut creature.health_pool, "a health pool of")
            }
            Effect::AttackRange => raised(&mut creature.attack_range, "attack"),
            Effect::DefenseRange => raised(&mut creature.defense_range, "defense"),
        };
        play.show(cue, Side::Home, creature, format!("{} {result}.", creature.name));
    }
}

impl Master {
    /// The items in the bag, each with its id, in the order of the rules.
    pub fn bag<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = (&'a str, &'a Item)> {
        rules.items.iter().filter(|(id, _)| self.count(id) > 0)
    }

    pub(crate) fn bag_choices(&self, rules: &Rules, suits: impl Fn(Effect) -> bool) -> Vec<Choice> {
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
            (_, Effect::Revive) => "None of your creatures has fainted.".into(),
            (_, Effect::Heal) => "Each of your creatures is at full health or has fainted.".into(),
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
    pub(crate) fn use_item(&mut self, id: &str, place: usize, play: &mut Play) -> bool {
        let rules = play.rules;
        let Some(item) = rules.items.get(id) else { return false };
        let refusal = item.refusal(&self.collection[place], rules);
        if let Some(refusal) = refusal.or_else(|| self.item_refusal(id, rules)) {
            play.tell(Cue::Refusal, refusal);
            return false;
        }
        self.add_items(id, -1);
        item.apply(&mut self.collection[place], play);
        true
    }
}
