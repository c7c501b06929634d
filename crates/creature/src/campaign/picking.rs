//! The actions for which the player picks an item or a creature, and what each then does.

use serde::{Deserialize, Serialize};

use super::opening::name_rule;
use super::{Activity, Campaign, refuse};
use crate::rules::ItemEffect;
use crate::{Choice, CreatureId, Menu, Rules, Side, StepContext, StoryEvent, tidy_name};

/// What a creature is being picked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Purpose {
    Item(String),
    Release,
    Rename,
    Train,
    Talk,
}

impl Campaign {
    pub(super) fn picking_menu(&self, purpose: &Purpose, rules: &Rules) -> Menu {
        let everyone = || self.master.choices(rules, |_| true);
        let menu = match purpose {
            Purpose::Item(id) => {
                let name = rules.items.get(id).map_or(id, |item| &item.name);
                Menu::new(format!("Who gets the {name}?"), self.master.item_targets(id, rules))
            }
            Purpose::Release => {
                let choices =
                    everyone().into_iter().map(|choice| Choice { is_final: true, ..choice });
                Menu::new("Release whom?", choices)
            }
            Purpose::Rename => Menu::new("Rename whom?", everyone()),
            Purpose::Talk => Menu::new("Talk to whom?", everyone()),
            Purpose::Train => {
                let can_train = |pupil: &_| self.pupil_refusal(pupil, rules).is_none();
                Menu::new("Train whom?", self.master.choices(rules, can_train))
            }
        };
        menu.with_back()
    }

    pub(super) fn pick(
        &mut self,
        purpose: Purpose,
        answer: &str,
        context: &mut StepContext,
    ) -> Activity {
        let Some(place) = self.master.answered(answer) else { return Activity::Day };
        let creature = &self.master.collection[place];
        match purpose {
            Purpose::Item(id) => self.give_item(&id, place, context),
            Purpose::Release => self.release(place, context),
            Purpose::Rename => Activity::Renaming(creature.id),
            Purpose::Train => match self.pupil_refusal(creature, context.rules) {
                Some(refusal) => refuse(refusal, context),
                None => Activity::Drills(creature.id),
            },
            Purpose::Talk => {
                creature.speak(Side::Home, context);
                Activity::Day
            }
        }
    }

    fn give_item(&mut self, id: &str, place: usize, context: &mut StepContext) -> Activity {
        let effect = context.rules.items.get(id).map(|item| item.effect);
        let takes_the_day = matches!(effect, Some(ItemEffect::Heal | ItemEffect::Revive));
        if self.master.use_item(id, place, context) && takes_the_day {
            return self.event(false, context);
        }
        Activity::Day
    }

    pub(super) fn release_refusal(&self) -> Option<String> {
        (self.master.collection.len() < 2).then(|| "You can't release your last creature.".into())
    }

    fn release(&mut self, place: usize, context: &mut StepContext) -> Activity {
        if let Some(refusal) = self.release_refusal() {
            return refuse(refusal, context);
        }
        let freed = self.master.collection.remove(place);
        let line = format!("You release {}. It looks back once, and is gone.", freed.name);
        context.show(StoryEvent::Leave, Side::Home, &freed, line);
        self.event(false, context)
    }

    pub(super) fn rename(
        &mut self,
        id: CreatureId,
        typed: &str,
        context: &mut StepContext,
    ) -> Activity {
        let Some(place) = self.master.place_of(id) else { return Activity::Day };
        let creature = &mut self.master.collection[place];
        let name = match tidy_name(typed) {
            Some(name) if name != creature.name => name,
            None if !typed.trim().is_empty() => {
                context.tell(StoryEvent::Refusal, name_rule());
                return Activity::Renaming(id);
            }
            _ => return refuse(format!("{} keeps its name.", creature.name), context),
        };
        let old = std::mem::replace(&mut creature.name, name);
        context.show(
            StoryEvent::Gain,
            Side::Home,
            creature,
            format!("{old} is now called {}.", creature.name),
        );
        self.event(false, context)
    }

    pub(super) fn bag_refusal(&self, rules: &Rules) -> Option<String> {
        let has_any = self.master.bag(rules).any(|(_, item)| item.effect != ItemEffect::Catch);
        (!has_any).then(|| "There is nothing in your bag to use here.".into())
    }

    pub(super) fn bag_menu(&self, rules: &Rules) -> Menu {
        let choices = self.master.bag_choices(rules, |effect| effect != ItemEffect::Catch);
        Menu::new("Use which item?", choices).with_back()
    }

    pub(super) fn take_from_bag(&self, answer: &str, context: &mut StepContext) -> Activity {
        let Some(id) = answer.strip_prefix("item:") else { return Activity::Day };
        match self.master.item_refusal(id, context.rules) {
            Some(refusal) => refuse(refusal, context),
            None => Activity::Picking(Purpose::Item(id.into())),
        }
    }
}
