//! The ways a fight ends, and what each pays.

use super::{Arena, FightOutcome, FightType, Phase};
use crate::arithmetic::{product, share, sum};
use crate::rules::Item;
use crate::{Creature, Dice, Master, Side, StepContext, StoryEvent, counted};

/// How many of the `health_pool` faces of the die catch `wild`.
pub(super) fn catching_faces(wild: &Creature, ball: &Item) -> i64 {
    (wild.health_pool - wild.health + share(wild.health_pool, ball.amount)).min(wild.health_pool)
}

impl Arena {
    /// Throws a ball. False if there was none to throw.
    pub(super) fn throw(
        &mut self,
        ball_id: &str,
        home: &mut Master,
        context: &mut StepContext,
    ) -> bool {
        let (Some(ball), Some(wild)) =
            (context.rules.items.get(ball_id), self.fighter(Side::Away, home))
        else {
            return false;
        };
        if home.count(ball_id) < 1 {
            context.tell(StoryEvent::Refusal, format!("You have no {}s left.", ball.name));
            return false;
        }
        let wild = wild.clone();
        home.add_items(ball_id, -1);
        let is_caught = context.roll(1, wild.health_pool) <= catching_faces(&wild, ball);
        let result = if is_caught { "is caught!" } else { "breaks free." };
        let line = format!("You throw your {}... {} {result}", ball.name, wild.name);
        context.show(StoryEvent::Throw { is_caught }, Side::Away, &wild, line);
        if is_caught {
            let catcher = self.fighter(Side::Home, home).map(|catcher| (catcher.id, wild.level));
            self.victories.extend(catcher);
            self.finish(FightOutcome::Caught, home, context);
            home.welcome(wild, context);
        }
        true
    }

    pub(super) fn run(&mut self, home: &mut Master, context: &mut StepContext) {
        if self.kind == FightType::Wild {
            context.tell(StoryEvent::Fled, "You run away.");
            return self.finish(FightOutcome::Fled, home, context);
        }
        context.tell(StoryEvent::Plain, format!("{} gives up.", self.master(self.turn, home).name));
        self.finish_with_loser(self.turn, home, context);
    }

    pub(super) fn finish_with_loser(
        &mut self,
        loser: Side,
        home: &mut Master,
        context: &mut StepContext,
    ) {
        match (self.kind, loser) {
            (FightType::Duel, _) => {
                let winner = &self.master(loser.other(), home).name;
                context.tell(StoryEvent::Won, format!("{winner} wins the duel!"));
            }
            (_, Side::Away) => context.tell(StoryEvent::Won, "You win the fight!"),
            (_, Side::Home) => {
                let dropped = share(home.coins.max(0), context.rules.fight.loss_percent);
                home.earn(-dropped);
                let cost = format!(", and {} with it", counted(dropped, "coin"));
                let cost = if dropped > 0 { &cost } else { "" };
                context.tell(StoryEvent::Lost, format!("You lose the fight{cost}."));
            }
        }
        self.finish(
            if loser == Side::Home { FightOutcome::Lost } else { FightOutcome::Won },
            home,
            context,
        );
    }

    fn finish(&mut self, outcome: FightOutcome, home: &mut Master, context: &mut StepContext) {
        self.phase = Phase::Over(outcome);
        if self.kind == FightType::Duel {
            return;
        }
        let fight = &context.rules.fight;
        for id in &self.fighters {
            let beaten = self.victories.iter().filter(|(victor, _)| victor == id);
            let earned = beaten.map(|(_, level)| product(fight.experience.roll(context), *level));
            if let (Some(experience), Some(place)) = (earned.reduce(sum), home.place_of(*id)) {
                home.collection[place].gain(experience, context);
            }
        }
        if matches!(outcome, FightOutcome::Won | FightOutcome::Caught) {
            let earned =
                self.victories.iter().map(|(_, level)| product(fight.coins.roll(context), *level));
            let coins = earned.fold(0, sum);
            home.earn(coins);
            context.tell(StoryEvent::Treasure, format!("You earn {}.", counted(coins, "coin")));
        }
    }
}
