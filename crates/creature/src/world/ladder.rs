//! Other masters: the ladder of rivals, and wanderers met on the road.

use serde::{Deserialize, Serialize};

use super::offers::Offer;
use super::{Activity, World};
use crate::rules::Rival;
use crate::{
    Arena, Breed, Chance, Creature, Cue, Dice, Master, Outcome, Play, Rules, Side, counted,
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

impl World {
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

    pub(super) fn tell_of_the_ladder(&self, play: &mut Play) {
        let rules = play.rules;
        if let Some((_, first)) = self.next_rival(rules) {
            let rivals = counted(rules.rivals.iter().len() as i64, "rival");
            play.tell(
                Cue::Plain,
                format!("Catch a team, train it, and beat {rivals} to become champion."),
            );
            play.tell(Cue::Plain, format!("The first is {}, here in {}.", first.name, first.place));
        }
    }

    pub(super) fn challenge_refusal(&self, rules: &Rules) -> Option<String> {
        if self.region(rules).is_none() {
            return Some("There is nobody to challenge.".into());
        }
        (!self.master.can_fight()).then(|| "None of your creatures can fight.".into())
    }

    /// The next rival, or a rematch with the last, who keeps up with the master.
    pub(super) fn meet_rival(&self, is_challenge: bool, play: &mut Play) -> Activity {
        let rules = play.rules;
        let Some(rival) = self.region(rules) else { return Activity::Day };
        let (prize, least_level) = match self.next_rival(rules) {
            Some((id, _)) => (Prize::Badge(id.into()), 1),
            None => (Prize::Experience(rival.experience), self.master.best_level()),
        };
        play.tell(Cue::Plain, format!("{}: \"{}\"", rival.name, rival.greeting));
        offer_match(team_of(rival, least_level, rules), Stakes { prize, is_challenge }, play)
    }

    pub(super) fn meet_wanderer(&self, experience: i64, play: &mut Play) -> Activity {
        let rules = play.rules;
        let name = play.pick(&rules.names).cloned().unwrap_or_default();
        let mut opponent = Master { name, ..Master::default() };
        let largest = rules.fight.wanderer_team.min(self.master.collection.len() as i64);
        for _ in 0..play.roll(1, largest) {
            let breed = self.master.wild_breed(play);
            opponent.adopt(Creature::roll(breed, &opponent.collection, rules, play));
        }
        offer_match(
            opponent,
            Stakes { prize: Prize::Experience(experience), is_challenge: false },
            play,
        )
    }

    /// Pays the stakes of a fight that is over, and goes on with the day.
    pub(super) fn settle(&mut self, arena: &Arena, stakes: &Stakes, play: &mut Play) -> Activity {
        if matches!(arena.outcome(), Some(Outcome::Won | Outcome::Caught)) {
            match &stakes.prize {
                Prize::Stolen(0) => {}
                Prize::Stolen(coins) => {
                    self.master.earn(*coins);
                    play.tell(
                        Cue::Treasure,
                        format!("You get your {} back.", counted(*coins, "coin")),
                    );
                }
                Prize::Experience(experience) => self.reward_fighters(arena, *experience, play),
                Prize::Badge(id) => self.win_badge(id, arena, play),
            }
        }
        if stakes.is_challenge { self.event(false, play) } else { self.end_day(play) }
    }

    fn reward_fighters(&mut self, arena: &Arena, experience: i64, play: &mut Play) {
        play.tell(Cue::Plain, "There is much to learn from beating a master.");
        for creature in &mut self.master.collection {
            if arena.fighters().contains(&creature.id) {
                creature.gain(experience, play);
            }
        }
    }

    fn win_badge(&mut self, id: &str, arena: &Arena, play: &mut Play) {
        let rules = play.rules;
        let Some(rival) = rules.rivals.get(id) else { return };
        self.progress.badges.push(id.into());
        self.master.earn(rival.coins);
        self.master.receive(&rival.prize, 1);
        let prize = rules.items.get(&rival.prize).map_or("", |item| &item.name);
        let (element, coins) = (rules.element_name(&rival.element), counted(rival.coins, "coin"));
        play.tell(Cue::Plain, format!("{}: \"{}\"", rival.name, rival.parting));
        play.tell(Cue::Badge, format!("You win the {element} badge, {coins} and 1 {prize}!"));
        self.reward_fighters(arena, rival.experience, play);
        if let Some((_, next)) = self.next_rival(rules) {
            return play.tell(
                Cue::Plain,
                format!("The road leads on to {}, and {}.", next.place, next.name),
            );
        }
        let (name, days) = (&self.master.name, counted(self.day, "day"));
        play.tell(Cue::Champion, format!("After {days}, {name} is the champion!"));
        play.tell(
            Cue::Plain,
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
        let breed = Breed { level: least_level.max(*level), element, least_rarity };
        team.adopt(Creature::roll(breed, &team.collection, rules, dice));
    }
    team
}

fn offer_match(opponent: Master, stakes: Stakes, play: &mut Play) -> Activity {
    let rules = play.rules;
    let describe = |one: &Creature| format!("{} {}", rules.element_name(&one.element), one.level);
    let team: Vec<_> = opponent.collection.iter().map(describe).collect();
    if let Some(ace) = opponent.collection.last() {
        let line = format!("{}'s team, by element and level: {}.", opponent.name, team.join(", "));
        play.show(Cue::Enter, Side::Away, ace, line);
    }
    Activity::Offer(Offer::Match { opponent, stakes })
}
