//! What a master can do with a day. Each entry of [`DAY_ACTIONS`] is one item of the day's menu.

use super::picking::Purpose;
use super::{Activity, Campaign, FrontEndAction, refuse};
use crate::{Choice, HEALING, Menu, REVIVE, Rules, Side, StepContext, StoryEvent};

struct DayAction {
    id: &'static str,
    label: &'static str,
    hint: &'static str,
    /// Why it can't be done today.
    refusal: fn(&Campaign, &Rules) -> Option<String>,
    handler: Handler,
}

enum Handler {
    Rules(fn(&mut Campaign, &mut StepContext) -> Activity),
    FrontEnd(FrontEndAction),
}

const DAY_ACTIONS: &[DayAction] = &[
    DayAction {
        id: "heal",
        label: "Heal",
        hint: "Use a healing item on a hurt creature.",
        refusal: |campaign, rules| campaign.master.item_refusal(HEALING, rules),
        handler: Handler::Rules(|_, _| Activity::Picking(Purpose::Item(HEALING.into()))),
    },
    DayAction {
        id: "revive",
        label: "Revive",
        hint: "Use a revive item on a fainted creature.",
        refusal: |campaign, rules| campaign.master.item_refusal(REVIVE, rules),
        handler: Handler::Rules(|_, _| Activity::Picking(Purpose::Item(REVIVE.into()))),
    },
    DayAction {
        id: "release",
        label: "Release",
        hint: "Let a creature go, for good.",
        refusal: |campaign, _| campaign.release_refusal(),
        handler: Handler::Rules(|_, _| Activity::Picking(Purpose::Release)),
    },
    DayAction {
        id: "rename",
        label: "Rename",
        hint: "Give a creature a new name.",
        refusal: |_, _| None,
        handler: Handler::Rules(|_, _| Activity::Picking(Purpose::Rename)),
    },
    DayAction {
        id: "explore",
        label: "Explore",
        hint: "Go straight on. The best way to meet wild creatures.",
        refusal: |_, _| None,
        handler: Handler::Rules(Campaign::explore),
    },
    DayAction {
        id: "train",
        label: "Train",
        hint: "Give one creature experience. The quickest way to evolve.",
        refusal: Campaign::training_refusal,
        handler: Handler::Rules(|_, _| Activity::Picking(Purpose::Train)),
    },
    DayAction {
        id: "rest",
        label: "Rest",
        hint: "Everybody gets back health and moves, even the fainted.",
        refusal: |_, _| None,
        handler: Handler::Rules(Campaign::rest),
    },
    DayAction {
        id: "shop",
        label: "Shop",
        hint: "Spend coins. Looking is free.",
        refusal: |_, _| None,
        handler: Handler::Rules(|_, _| Activity::Shop { has_bought: false }),
    },
    DayAction {
        id: "challenge",
        label: "Challenge",
        hint: "Size up the next rival on the ladder, and fight if you dare.",
        refusal: Campaign::challenge_refusal,
        handler: Handler::Rules(|campaign, context| campaign.meet_rival(true, context)),
    },
    DayAction {
        id: "bag",
        label: "Bag",
        hint: "Use an item. Only healing and reviving take the day.",
        refusal: Campaign::bag_refusal,
        handler: Handler::Rules(|_, _| Activity::Bag),
    },
    DayAction {
        id: "talk",
        label: "Talk",
        hint: "Ask a creature for its catch phrase. Takes no time.",
        refusal: |_, _| None,
        handler: Handler::Rules(|_, _| Activity::Picking(Purpose::Talk)),
    },
    DayAction {
        id: "pound",
        label: "Pound",
        hint: "Bring along a pet that you have hatched. Looking is free.",
        refusal: |_, _| None,
        handler: Handler::FrontEnd(FrontEndAction::Pound),
    },
    DayAction {
        id: "walk",
        label: "Trail",
        hint: "Run and jump through a level as your creatures.",
        refusal: |campaign, _| campaign.trail_refusal(),
        handler: Handler::FrontEnd(FrontEndAction::Trail),
    },
    DayAction {
        id: "collection",
        label: "Collection",
        hint: "Look over your creatures. Takes no time.",
        refusal: |_, _| None,
        handler: Handler::FrontEnd(FrontEndAction::Collection),
    },
    DayAction {
        id: "quit",
        label: "Quit",
        hint: "The game is saved after every step.",
        refusal: |_, _| None,
        handler: Handler::FrontEnd(FrontEndAction::Quit),
    },
];

impl Campaign {
    pub(super) fn request(&self, id: &str, rules: &Rules) -> Option<FrontEndAction> {
        let action = DAY_ACTIONS.iter().find(|action| action.id == id)?;
        match action.handler {
            Handler::FrontEnd(request) if (action.refusal)(self, rules).is_none() => Some(request),
            _ => None,
        }
    }

    pub(super) fn day_menu(&self, rules: &Rules) -> Menu {
        let choices = DAY_ACTIONS.iter().map(|action| {
            let choice = Choice::new(action.id, action.label);
            match (action.refusal)(self, rules) {
                Some(refusal) => choice.hint(refusal).open_if(false),
                None => choice.hint(action.hint),
            }
        });
        Menu::new("What will you do today?", choices)
    }

    pub(super) fn act(&mut self, id: &str, context: &mut StepContext) -> Activity {
        let Some(action) = DAY_ACTIONS.iter().find(|action| action.id == id) else {
            return Activity::Day;
        };
        match ((action.refusal)(self, context.rules), &action.handler) {
            (Some(refusal), _) => refuse(refusal, context),
            (None, Handler::Rules(handler)) => handler(self, context),
            (None, Handler::FrontEnd(_)) => Activity::Day,
        }
    }

    fn explore(&mut self, context: &mut StepContext) -> Activity {
        let place = self.region(context.rules).map_or("the wilds", |rival| &rival.place);
        context.tell(StoryEvent::Plain, format!("You explore {place}."));
        self.event(true, context)
    }

    fn rest(&mut self, context: &mut StepContext) -> Activity {
        let rules = context.rules;
        context.tell(StoryEvent::Night, "You make camp, and everybody rests.");
        for creature in &mut self.master.collection {
            let (before, rest) = (creature.health, &rules.rest);
            creature.mend(if before > 0 { rest.heal_percent } else { rest.revive_percent }, rules);
            creature.refresh_moves(rules);
            if before == 0 {
                let line =
                    format!("{} comes round, with {} health.", creature.name, creature.health);
                context.show(StoryEvent::Mend, Side::Home, creature, line);
            }
        }
        self.event(false, context)
    }
}
