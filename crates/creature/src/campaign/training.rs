//! Training: experience for one creature, paid for in health, coins or time.

use super::{Activity, Campaign, refuse};
use crate::arithmetic::share;
use crate::rules::{Drill, RollRange};
use crate::{Choice, Creature, CreatureId, Menu, Rules, Side, StepContext, StoryEvent, counted};

fn health_cost(drill: &Drill, pupil: &Creature) -> i64 {
    share(pupil.health_pool, drill.health_percent)
}

impl Campaign {
    /// Why nobody can train today.
    pub(super) fn training_refusal(&self, rules: &Rules) -> Option<String> {
        let refusals = self.master.collection.iter().map(|pupil| self.pupil_refusal(pupil, rules));
        refusals.collect::<Option<Vec<_>>>()?.into_iter().next()
    }

    /// The cap sends a master up the ladder, and spreads the training over a team.
    pub(super) fn pupil_refusal(&self, pupil: &Creature, rules: &Rules) -> Option<String> {
        if !pupil.can_fight() {
            return Some(format!("{} has fainted, and can't train.", pupil.name));
        }
        let (_, rival) = self.next_rival(rules)?;
        let cap = rival.team.iter().max()? + rules.training.levels_above_rival;
        let reason = format!("{} can't train further until you beat {}.", pupil.name, rival.name);
        (pupil.level >= cap).then_some(reason)
    }

    pub(super) fn drills_menu(&self, id: CreatureId, rules: &Rules) -> Menu {
        let pupil = self.master.place_of(id).map(|place| &self.master.collection[place]);
        let choices = rules.training.drills.iter().map(|(id, drill)| {
            let RollRange { low, high } = drill.experience;
            let health = pupil.map_or(0, |pupil| health_cost(drill, pupil));
            let mut note = format!("{low}-{high} experience");
            if health > 0 {
                note += &format!(", costs {health} health");
            }
            if drill.price > 0 {
                note += &format!(", costs {}", counted(drill.price, "coin"));
            }
            let is_fit = pupil.is_some_and(|pupil| pupil.health > health);
            let choice = Choice::new(format!("drill:{id}"), &drill.name).note(note);
            choice.open_if(is_fit && drill.price <= self.master.coins.max(0))
        });
        Menu::new(format!("How will {} train?", self.name_of(id)), choices).with_back()
    }

    pub(super) fn drill(
        &mut self,
        id: CreatureId,
        answer: &str,
        context: &mut StepContext,
    ) -> Activity {
        let drill =
            answer.strip_prefix("drill:").and_then(|id| context.rules.training.drills.get(id));
        let (Some(drill), Some(place)) = (drill, self.master.place_of(id)) else {
            return Activity::Day;
        };
        let pupil = &self.master.collection[place];
        let cost = health_cost(drill, pupil);
        if pupil.health <= cost {
            return refuse(format!("{} is too tired for that.", pupil.name), context);
        }
        if !self.pay(drill.price, context) {
            return Activity::Day;
        }
        let pupil = &mut self.master.collection[place];
        pupil.hurt(cost);
        context.show(
            StoryEvent::Plain,
            Side::Home,
            pupil,
            format!("{} trains all morning.", pupil.name),
        );
        pupil.gain(drill.experience.roll(context), context);
        // A creature from another program's save comes with no moves.
        if pupil.moves.is_empty() && context.rules.creature.most_moves > 0 {
            pupil.study(context);
        }
        self.event(false, context)
    }
}
