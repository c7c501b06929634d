//! The collection's trips into levels.

use super::Campaign;
use crate::{Master, Rules, StoryEvent, StoryLine};

impl Campaign {
    pub(super) fn trail_refusal(&self) -> Option<String> {
        (!self.master.can_fight()).then(|| "Everybody has fainted. Rest first.".into())
    }

    /// Takes what a level has made of the master, and logs what was told there.
    pub fn keep_from_level(&mut self, master: Master, story: &[String]) {
        self.master = master;
        self.overhear(story);
        self.log_shown(story);
    }

    /// Goes on with the day after [`FrontEndAction::Trail`](crate::FrontEndAction::Trail).
    pub fn return_from_trail(&mut self, rules: &Rules) -> Vec<StoryLine> {
        self.logged_step(rules, |campaign, context| {
            context.tell(StoryEvent::Plain, "You come back from the trail.");
            campaign.progress.activity = campaign.event(false, context);
        })
    }
}
