//! The start of a game: a name, and a first creature.

use super::{Activity, Campaign};
use crate::{
    Choice, Creature, CreatureSpec, LONGEST_NAME, Master, Menu, Rules, StepContext, StoryEvent,
    tidy_name,
};

pub(super) fn name_rule() -> String {
    format!("A name is from 1 to {LONGEST_NAME} letters, with no control codes.")
}

pub(super) fn menu(starters: &[Creature], rules: &Rules) -> Menu {
    let choices = starters.iter().map(|starter| Choice::of_creature(starter, rules));
    Menu::new("Choose your first creature.", choices)
}

impl Campaign {
    pub(super) fn starters(&mut self, context: &mut StepContext) -> Activity {
        let (rules, mut litter) = (context.rules, Master::default());
        for _ in 0..rules.master.starters {
            let rolled =
                Creature::roll(CreatureSpec::default(), &litter.collection, rules, context);
            let starter = rolled.renamed_apart(&litter.collection, rules);
            litter.adopt(self.introduce(starter, rules));
        }
        Activity::Starters(litter.collection)
    }

    pub(super) fn name_master(&mut self, typed: &str, context: &mut StepContext) -> Activity {
        let Some(name) = tidy_name(typed) else {
            context.tell(StoryEvent::Refusal, name_rule());
            return Activity::Naming;
        };
        context.tell(
            StoryEvent::Plain,
            format!("Welcome, {name}. Every master starts with one friend."),
        );
        self.master.name = name;
        self.starters(context)
    }

    pub(super) fn choose_starter(
        &mut self,
        starters: Vec<Creature>,
        answer: &str,
        context: &mut StepContext,
    ) -> Activity {
        if let Some(chosen) = starters.into_iter().find(|starter| starter.id.answer() == answer) {
            self.master.welcome(chosen, context);
        }
        self.tell_of_the_ladder(context);
        Activity::Day
    }
}
