//! The start of a game: a name, and a first creature.

use super::{Activity, World};
use crate::{Breed, Choice, Creature, Cue, LONGEST_NAME, Master, Menu, Play, Rules, tidy_name};

pub(super) fn name_rule() -> String {
    format!("A name is from 1 to {LONGEST_NAME} letters, with no control codes.")
}

pub(super) fn starters(play: &mut Play) -> Activity {
    let mut litter = Master::default();
    for _ in 0..play.rules.master.starters {
        litter.adopt(Creature::roll(Breed::default(), &litter.collection, play.rules, play));
    }
    Activity::Starters(litter.collection)
}

pub(super) fn menu(starters: &[Creature], rules: &Rules) -> Menu {
    let choices = starters.iter().map(|starter| Choice::of_creature(starter, rules));
    Menu::new("Choose your first creature.", choices)
}

impl World {
    pub(super) fn name_master(&mut self, typed: &str, play: &mut Play) -> Activity {
        let Some(name) = tidy_name(typed) else {
            play.tell(Cue::Refusal, name_rule());
            return Activity::Naming;
        };
        play.tell(Cue::Plain, format!("Welcome, {name}. Every master starts with one friend."));
        self.master.name = name;
        starters(play)
    }

    pub(super) fn choose_starter(
        &mut self,
        starters: Vec<Creature>,
        answer: &str,
        play: &mut Play,
    ) -> Activity {
        if let Some(chosen) = starters.into_iter().find(|starter| starter.id.answer() == answer) {
            self.master.welcome(chosen, play);
        }
        self.tell_of_the_ladder(play);
        Activity::Day
    }
}
