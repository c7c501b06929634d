//! Other masters: the ladder of rivals, and wanderers met on the road.

use serde::{Deserialize, Serialize};

use super::offers::Offer;
use super::{Activity, Campaign};
use crate::rules::Rival;
use crate::{
    Arena, Chance, Creature, CreatureSpec, Dice, FightOutcome, Master, Rules, Side, StepContext,
    StoryEvent, counted,
};

/// What a fight is for, beside the arena's own experience and coins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stakes {
    pub(super) prize: Prize,
    /// A challenge is the day's action, so the event is still to come.
    pub(super) is_challenge: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Prize {
    /// Coins that a wild creature took.
    Stolen(i64),
    /// For each creature that fought.
    Experience(i64),
    /// The rival with this id.
    Badge(String),
}

impl Campaign {
    pub fn has_beaten(&self, rival_id: &str) -> bool {
        self.progress.badges.iter().any(|badge| badge == rival_id)
    }

    /// The lowest rival not yet beaten, with their id.
    pub fn next_rival<'a>(&self, rules: &'a Rules) -> Option<(&'a str, &'a Rival)> {
        rules.rivals.iter().find(|(id, _)| !self.has_beaten(id))
    }

    /// The rival whose country the master is in: the next, or at the end the last.
    pub fn region<'a>(&self, rules: &'a Rules) -> Option<&'a Rival> {
        self.next_rival(rules).or(rules.rivals.iter().next_back()).map(|(_, rival)| rival)
    }

    pub(super) fn tell_of_the_ladder(&self, context: &mut StepContext) {
        let rules = context.rules;
        if let Some((_, first)) = self.next_rival(rules) {
            let rivals = counted(rules.rivals.iter().len() as i64, "rival");
            context.tell(
                StoryEvent::Plain,
                format!("Catch a team, train it, and beat {rivals} to become champion."),
            );
            context.tell(
                StoryEvent::Plain,
                format!("The first is {}, here in {}.", first.name, first.place),
            );
        }
    }

    pub(super) fn challenge_refusal(&self, rules: &Rules) -> Option<String> {
        if self.region(rules).is_none() {
            return Some("There is nobody to challenge.".into());
        }
        (!self.master.can_fight()).then(|| "None of your creatures can fight.".into())
    }

    /// The next rival, or a rematch with the last, who keeps up with the master.
    pub(super) fn meet_rival(&mut self, is_challenge: bool, context: &mut StepContext) -> Activity {
        let rules = context.rules;
        let Some(rival) = self.region(rules) else { return Activity::Day };
        let (prize, least_level) = match self.next_rival(rules) {
            Some((id, _)) => (Prize::Badge(id.into()), 1),
            None => (Prize::Experience(rival.experience), self.master.best_level()),
        };
        context.tell(StoryEvent::Plain, format!("{}: \"{}\"", rival.name, rival.greeting));
        self.offer_match(
            team_of(rival, least_level, rules),
            Stakes { prize, is_challenge },
            context,
        )
    }

    pub(super) fn meet_wanderer(&mut self, experience: i64, context: &mut StepContext) -> Activity {
        let rules = context.rules;
        let name = context.pick(&rules.names).cloned().unwrap_or_default();
        let mut opponent = Master { name, ..Master::default() };
        let largest = rules.fight.wanderer_team.min(self.master.collection.len() as i64);
        for _ in 0..context.roll(1, largest) {
            let spec = self.master.wild_spec(context);
            let rolled = Creature::roll(spec, &opponent.collection, rules, context);
            opponent.adopt(rolled.renamed(&opponent.collection, rules));
        }
        self.offer_match(
            opponent,
            Stakes { prize: Prize::Experience(experience), is_challenge: false },
            context,
        )
    }

    fn offer_match(
        &mut self,
        mut opponent: Master,
        stakes: Stakes,
        context: &mut StepContext,
    ) -> Activity {
        let rules = context.rules;
        for creature in &mut opponent.collection {
            *creature = self.introduce(creature.clone(), rules);
        }
        let describe =
            |one: &Creature| format!("{} {}", rules.element_name(&one.element), one.level);
        let team: Vec<_> = opponent.collection.iter().map(describe).collect();
        if let Some(ace) = opponent.collection.last() {
            let line =
                format!("{}'s team, by element and level: {}.", opponent.name, team.join(", "));
            context.show(StoryEvent::Enter, Side::Away, ace, line);
        }
        Activity::Offer(Offer::Match { opponent, stakes })
    }

    /// Pays the stakes of a fight that is over, and goes on with the day.
    pub(super) fn settle(
        &mut self,
        arena: &Arena,
        stakes: &Stakes,
        context: &mut StepContext,
    ) -> Activity {
        if matches!(arena.outcome(), Some(FightOutcome::Won | FightOutcome::Caught)) {
            match &stakes.prize {
                Prize::Stolen(0) => {}
                Prize::Stolen(coins) => {
                    self.master.earn(*coins);
                    context.tell(
                        StoryEvent::Treasure,
                        format!("You get your {} back.", counted(*coins, "coin")),
                    );
                }
                Prize::Experience(experience) => self.reward_fighters(arena, *experience, context),
                Prize::Badge(id) => self.win_badge(id, arena, context),
            }
        }
        if stakes.is_challenge { self.event(false, context) } else { self.end_day(context) }
    }

    fn reward_fighters(&mut self, arena: &Arena, experience: i64, context: &mut StepContext) {
        context.tell(StoryEvent::Plain, "There is much to learn from beating a master.");
        for creature in &mut self.master.collection {
            if arena.participants().contains(&creature.id) {
                creature.gain(experience, context);
            }
        }
    }

    fn win_badge(&mut self, id: &str, arena: &Arena, context: &mut StepContext) {
        let rules = context.rules;
        let Some(rival) = rules.rivals.get(id) else { return };
        self.progress.badges.push(id.into());
        self.master.earn(rival.coins);
        self.master.receive(&rival.prize, 1);
        let prize = rules.items.get(&rival.prize).map_or("", |item| &item.name);
        let (element, coins) = (rules.element_name(&rival.element), counted(rival.coins, "coin"));
        context.tell(StoryEvent::Plain, format!("{}: \"{}\"", rival.name, rival.parting));
        context.tell(
            StoryEvent::Badge,
            format!("You win the {element} badge, {coins} and 1 {prize}!"),
        );
        self.reward_fighters(arena, rival.experience, context);
        if let Some((_, next)) = self.next_rival(rules) {
            return context.tell(
                StoryEvent::Plain,
                format!("The road leads on to {}, and {}.", next.place, next.name),
            );
        }
        let (name, days) = (&self.master.name, counted(self.day, "day"));
        context.tell(StoryEvent::Champion, format!("After {days}, {name} is the champion!"));
        context.tell(
            StoryEvent::Plain,
            format!("The road stays open, and {} will always take a rematch.", rival.name),
        );
    }
}

/// A rival brings the same team every time, so a master can plan for it. Every other creature,
/// counting from the last, is of the rival's own element.
fn team_of(rival: &Rival, least_level: i64, rules: &Rules) -> Master {
    let dice = &mut Chance::from_text(&rival.name);
    let least_rarity = rules.rarities.position(&rival.rarity).unwrap_or(0);
    let mut team = Master { name: rival.name.clone(), ..Master::default() };
    for (place, level) in rival.team.iter().enumerate() {
        let element = ((rival.team.len() - place) % 2 == 1).then_some(&*rival.element);
        let spec = CreatureSpec { level: least_level.max(*level), element, least_rarity };
        team.adopt(Creature::roll(spec, &team.collection, rules, dice));
    }
    team
}
