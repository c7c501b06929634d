//! What a master can do with a day.

use serde::{Deserialize, Serialize};

use super::opening::name_rule;
use super::{Activity, Request, World, refuse};
use crate::rules::Effect;
use crate::{Choice, CreatureId, Cue, HEALING, Menu, Play, REVIVE, Rules, Side, tidy_name};

struct Action {
    id: &'static str,
    label: &'static str,
    hint: &'static str,
    /// Why it can't be done today.
    refusal: fn(&World, &Rules) -> Option<String>,
    deed: Deed,
}

enum Deed {
    Rules(fn(&mut World, &mut Play) -> Activity),
    FrontEnd(Request),
}

const ACTIONS: &[Action] = &[
    Action {
        id: "heal",
        label: "Heal",
        hint: "Use a healing item on a hurt creature.",
        refusal: |world, rules| world.master.item_refusal(HEALING, rules),
        deed: Deed::Rules(|_, _| Activity::Picking(Purpose::Item(HEALING.into()))),
    },
    Action {
        id: "revive",
        label: "Revive",
        hint: "Use a revive item on a fainted creature.",
        refusal: |world, rules| world.master.item_refusal(REVIVE, rules),
        deed: Deed::Rules(|_, _| Activity::Picking(Purpose::Item(REVIVE.into()))),
    },
    Action {
        id: "release",
        label: "Release",
        hint: "Let a creature go, for good.",
        refusal: |world, _| world.release_refusal(),
        deed: Deed::Rules(|_, _| Activity::Picking(Purpose::Release)),
    },
    Action {
        id: "rename",
        label: "Rename",
        hint: "Give a creature a new name.",
        refusal: |_, _| None,
        deed: Deed::Rules(|_, _| Activity::Picking(Purpose::Rename)),
    },
    Action {
        id: "explore",
        label: "Explore",
        hint: "Go straight on. The best way to meet wild creatures.",
        refusal: |_, _| None,
        deed: Deed::Rules(World::explore),
    },
    Action {
        id: "train",
        label: "Train",
        hint: "Give one creature experience. The quickest way to evolve.",
        refusal: World::training_refusal,
        deed: Deed::Rules(|_, _| Activity::Picking(Purpose::Train)),
    },
    Action {
        id: "rest",
        label: "Rest",
        hint: "Everybody gets back health and moves, even the fainted.",
        refusal: |_, _| None,
        deed: Deed::Rules(World::rest),
    },
    Action {
        id: "shop",
        label: "Shop",
        hint: "Spend coins. Looking is free.",
        refusal: |_, _| None,
        deed: Deed::Rules(|_, _| Activity::Shop { has_bought: false }),
    },
    Action {
        id: "challenge",
        label: "Challenge",
        hint: "Size up the next rival on the ladder, and fight if you dare.",
        refusal: World::challenge_refusal,
        deed: Deed::Rules(|world, play| world.meet_rival(true, play)),
    },
    Action {
        id: "bag",
        label: "Bag",
        hint: "Use an item. Only healing and reviving take the day.",
        refusal: World::bag_refusal,
        deed: Deed::Rules(|_, _| Activity::Bag),
    },
    Action {
        id: "talk",
        label: "Talk",
        hint: "Ask a creature for its catch phrase. Takes no time.",
        refusal: |_, _| None,
        deed: Deed::Rules(|_, _| Activity::Picking(Purpose::Talk)),
    },
    Action {
        id: "pound",
        label: "Pound",
        hint: "Bring along a pet that you have hatched. Looking is free.",
        refusal: |_, _| None,
        deed: Deed::FrontEnd(Request::Pound),
    },
    Action {
        id: "walk",
        label: "Trail",
        hint: "Run and jump through a level as your creatures.",
        refusal: |world, _| world.trail_refusal(),
        deed: Deed::FrontEnd(Request::Trail),
    },
    Action {
        id: "collection",
        label: "Collection",
        hint: "Look over your creatures. Takes no time.",
        refusal: |_, _| None,
        deed: Deed::FrontEnd(Request::Collection),
    },
    Action {
        id: "quit",
        label: "Quit",
        hint: "The game is saved after every step.",
        refusal: |_, _| None,
        deed: Deed::FrontEnd(Request::Quit),
    },
];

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

impl World {
    pub(super) fn request(&self, id: &str, rules: &Rules) -> Option<Request> {
        let action = ACTIONS.iter().find(|action| action.id == id)?;
        match action.deed {
            Deed::FrontEnd(request) if (action.refusal)(self, rules).is_none() => Some(request),
            _ => None,
        }
    }

    pub(super) fn day_menu(&self, rules: &Rules) -> Menu {
        let choices = ACTIONS.iter().map(|action| {
            let choice = Choice::new(action.id, action.label);
            match (action.refusal)(self, rules) {
                Some(refusal) => choice.hint(refusal).open_if(false),
                None => choice.hint(action.hint),
            }
        });
        Menu::new("What will you do today?", choices)
    }

    pub(super) fn act(&mut self, id: &str, play: &mut Play) -> Activity {
        let Some(action) = ACTIONS.iter().find(|action| action.id == id) else {
            return Activity::Day;
        };
        match ((action.refusal)(self, play.rules), &action.deed) {
            (Some(refusal), _) => refuse(refusal, play),
            (None, Deed::Rules(deed)) => deed(self, play),
            (None, Deed::FrontEnd(_)) => Activity::Day,
        }
    }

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

    pub(super) fn pick(&mut self, purpose: Purpose, answer: &str, play: &mut Play) -> Activity {
        let Some(place) = self.master.answered(answer) else { return Activity::Day };
        let creature = &self.master.collection[place];
        match purpose {
            Purpose::Item(id) => self.give_item(&id, place, play),
            Purpose::Release => self.release(place, play),
            Purpose::Rename => Activity::Renaming(creature.id),
            Purpose::Train => match self.pupil_refusal(creature, play.rules) {
                Some(refusal) => refuse(refusal, play),
                None => Activity::Drills(creature.id),
            },
            Purpose::Talk => {
                creature.speak(Side::Home, play);
                Activity::Day
            }
        }
    }

    fn give_item(&mut self, id: &str, place: usize, play: &mut Play) -> Activity {
        let effect = play.rules.items.get(id).map(|item| item.effect);
        let takes_the_day = matches!(effect, Some(Effect::Heal | Effect::Revive));
        if self.master.use_item(id, place, play) && takes_the_day {
            return self.event(false, play);
        }
        Activity::Day
    }

    fn release_refusal(&self) -> Option<String> {
        (self.master.collection.len() < 2).then(|| "You can't release your last creature.".into())
    }

    fn release(&mut self, place: usize, play: &mut Play) -> Activity {
        if let Some(refusal) = self.release_refusal() {
            return refuse(refusal, play);
        }
        let freed = self.master.collection.remove(place);
        let line = format!("You release {}. It looks back once, and is gone.", freed.name);
        play.show(Cue::Leave, Side::Home, &freed, line);
        self.event(false, play)
    }

    pub(super) fn rename(&mut self, id: CreatureId, typed: &str, play: &mut Play) -> Activity {
        let Some(place) = self.master.place_of(id) else { return Activity::Day };
        let creature = &mut self.master.collection[place];
        let name = match tidy_name(typed) {
            Some(name) if name != creature.name => name,
            None if !typed.trim().is_empty() => {
                play.tell(Cue::Refusal, name_rule());
                return Activity::Renaming(id);
            }
            _ => return refuse(format!("{} keeps its name.", creature.name), play),
        };
        let old = std::mem::replace(&mut creature.name, name);
        play.show(
            Cue::Gain,
            Side::Home,
            creature,
            format!("{old} is now called {}.", creature.name),
        );
        self.event(false, play)
    }

    fn explore(&mut self, play: &mut Play) -> Activity {
        let place = self.region(play.rules).map_or("the wilds", |rival| &rival.place);
        play.tell(Cue::Plain, format!("You explore {place}."));
        self.event(true, play)
    }

    fn rest(&mut self, play: &mut Play) -> Activity {
        let rules = play.rules;
        play.tell(Cue::Night, "You make camp, and everybody rests.");
        for creature in &mut self.master.collection {
            let (before, rest) = (creature.health, &rules.rest);
            creature.mend(if before > 0 { rest.heal_percent } else { rest.revive_percent }, rules);
            creature.refresh_moves(rules);
            if before == 0 {
                let line =
                    format!("{} comes round, with {} health.", creature.name, creature.health);
                play.show(Cue::Mend, Side::Home, creature, line);
            }
        }
        self.event(false, play)
    }

    fn bag_refusal(&self, rules: &Rules) -> Option<String> {
        let has_any = self.master.bag(rules).any(|(_, item)| item.effect != Effect::Catch);
        (!has_any).then(|| "There is nothing in your bag to use here.".into())
    }

    pub(super) fn bag_menu(&self, rules: &Rules) -> Menu {
        let choices = self.master.bag_choices(rules, |effect| effect != Effect::Catch);
        Menu::new("Use which item?", choices).with_back()
    }

    pub(super) fn take_from_bag(&self, answer: &str, play: &mut Play) -> Activity {
        let Some(id) = answer.strip_prefix("item:") else { return Activity::Day };
        match self.master.item_refusal(id, play.rules) {
            Some(refusal) => refuse(refusal, play),
            None => Activity::Picking(Purpose::Item(id.into())),
        }
    }
}
