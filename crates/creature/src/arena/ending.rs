//! The ways a fight ends, and what each pays.

use super::{Arena, Kind, Outcome, Phase};
use crate::figures::{product, share, sum};
use crate::rules::Item;
use crate::{Creature, Cue, Dice, Master, Play, Side, counted};

/// How many of the `health_pool` faces of the die catch `wild`.
pub(super) fn catching_faces(wild: &Creature, ball: &Item) -> i64 {
    (wild.health_pool - wild.health + share(wild.health_pool, ball.amount)).min(wild.health_pool)
}

impl Arena {
    /// Throws a ball. False if there was none to throw.
    pub(super) fn throw(&mut self, ball_id: &str, home: &mut Master, play: &mut Play) -> bool {
        let (Some(ball), Some(wild)) =
            (play.rules.items.get(ball_id), self.fighter(Side::Away, home))
        else {
            return false;
        };
        if home.count(ball_id) < 1 {
            play.tell(Cue::Refusal, format!("You have no {}s left.", ball.name));
            return false;
        }
        let wild = wild.clone();
        home.add_items(ball_id, -1);
        let is_caught = play.roll(1, wild.health_pool) <= catching_faces(&wild, ball);
        let result = if is_caught { "is caught!" } else { "breaks free." };
        let line = format!("You throw your {}... {} {result}", ball.name, wild.name);
        play.show(Cue::Throw { is_caught }, Side::Away, &wild, line);
        if is_caught {
            let catcher = self.fighter(Side::Home, home).map(|catcher| (catcher.id, wild.level));
            self.victories.extend(catcher);
            self.finish(Outcome::Caught, home, play);
            home.welcome(wild, play);
        }
        true
    }

    pub(super) fn run(&mut self, home: &mut Master, play: &mut Play) {
        if self.kind == Kind::Wild {
            play.tell(Cue::Fled, "You run away.");
            return self.finish(Outcome::Fled, home, play);
        }
        play.tell(Cue::Plain, format!("{} gives up.", self.master(self.turn, home).name));
        self.finish_with_loser(self.turn, home, play);
    }

    pub(super) fn finish_with_loser(&mut self, loser: Side, home: &mut Master, play: &mut Play) {
        match (self.kind, loser) {
            (Kind::Duel, _) => {
                let winner = &self.master(loser.other(), home).name;
                play.tell(Cue::Won, format!("{winner} wins the duel!"));
            }
            (_, Side::Away) => play.tell(Cue::Won, "You win the fight!"),
            (_, Side::Home) => {
                let dropped = share(home.coins.max(0), play.rules.fight.loss_percent);
                home.earn(-dropped);
                let cost = format!(", and {} with it", counted(dropped, "coin"));
                let cost = if dropped > 0 { &cost } else { "" };
                play.tell(Cue::Lost, format!("You lose the fight{cost}."));
            }
        }
        self.finish(if loser == Side::Home { Outcome::Lost } else { Outcome::Won }, home, play);
    }

    fn finish(&mut self, outcome: Outcome, home: &mut Master, play: &mut Play) {
        self.phase = Phase::Over(outcome);
        if self.kind == Kind::Duel {
            return;
        }
        let fight = &play.rules.fight;
        for id in &self.fighters {
            let beaten = self.victories.iter().filter(|(victor, _)| victor == id);
            let earned = beaten.map(|(_, level)| product(fight.experience.roll(play), *level));
            if let (Some(experience), Some(place)) = (earned.reduce(sum), home.place_of(*id)) {
                home.collection[place].gain(experience, play);
            }
        }
        if matches!(outcome, Outcome::Won | Outcome::Caught) {
            let earned =
                self.victories.iter().map(|(_, level)| product(fight.coins.roll(play), *level));
            let coins = earned.fold(0, sum);
            home.earn(coins);
            play.tell(Cue::Treasure, format!("You earn {}.", counted(coins, "coin")));
        }
    }
}
