//! The ways in which a player comes by another character.

use sim::game::{ObjectId, RuleId};

use super::GiveUp;
use super::firing::{Effects, Firing, Participant};
use super::ledger::{Actor, EVERYWHERE, Ledger};
use crate::geometry::real;

impl Ledger {
    /// Whether the party can change in a way that is not followed.
    pub(super) fn has_unknown_recruits(&self) -> bool {
        // What a rule takes or copies may by then have become something else.
        let is_unknown = |it: &Actor| !it.becomes.is_empty() && (it.may_be_taken || self.mimics);
        let is_checkpoint =
            |it: &Actor| it.start.is_some_and(|it| self.checkpoints.contains(&it.spot()));
        self.actors.iter().any(is_unknown)
            || self.controlled.is_some_and(|it| self.mimics || is_checkpoint(&self.actors[it]))
    }
}

impl Effects<'_> {
    pub(super) fn own_size(&self, object: ObjectId) -> [f64; 2] {
        let size = self.game[object].size;
        [size.width, size.height].map(real)
    }

    pub(super) fn recruit(&mut self, object: ObjectId) {
        self.ledger.recruits = true;
        self.ledger.add_to_party(object, self.own_size(object));
    }

    /// It brings along whatever was done to it, of which only its being left alone is known.
    fn take(&mut self, place: usize) -> Result<(ObjectId, [f64; 2]), GiveUp> {
        let actor = &mut self.ledger.actors[place];
        let body =
            actor.start.filter(|_| actor.range != [EVERYWHERE] && !actor.is_urged).ok_or(GiveUp)?;
        (actor.is_mortal, actor.is_used, actor.may_be_taken) = (true, true, true);
        Ok((actor.object, body.size()))
    }

    pub(super) fn enlist(&mut self, place: usize) -> Result<(), GiveUp> {
        let (object, size) = self.take(place)?;
        self.ledger.recruits = true;
        self.ledger.add_to_party(object, size);
        Ok(())
    }

    /// With only one thing to control, it is never the one that is left behind.
    pub(super) fn control(&mut self, place: usize) -> Result<(), GiveUp> {
        let (object, size) = self.take(place)?;
        let is_the_only = *self.ledger.controlled.get_or_insert(place) == place;
        if !is_the_only || !self.ledger.actors[place].moves_like_a_character {
            return Err(GiveUp);
        }
        self.ledger.add_character(object, size);
        let [across, upright] = self.ledger.actors[place].flung;
        self.ledger.shove = self.ledger.shove.max(across);
        self.ledger.note_upright_speed([-upright, upright]);
        self.ledger.party.clone().into_iter().for_each(|left_behind| self.spawn(left_behind));
        Ok(())
    }

    pub(super) fn turn_into(&mut self, object: ObjectId, firing: Firing) {
        self.ledger.becomes = true;
        self.recruit(object);
        self.impose(self.own_size(object), firing);
    }

    /// Touch rules run before deaths. Any other may find a dead character, which can't wait for room.
    fn impose(&mut self, size: [f64; 2], firing: Firing) {
        if !firing.is_touch {
            self.ledger.imposed = [0, 1].map(|axis| self.ledger.imposed[axis].max(size[axis]));
        }
    }

    /// `become` without an object.
    pub(super) fn mimic(&mut self, rule: RuleId, firing: Firing) -> Result<(), GiveUp> {
        let rule = &self.game[rule];
        let actors = &self.ledger.actors;
        let models: Vec<usize> = match (firing.own, firing.other) {
            (_, Participant::Nobody) => return Ok(()),
            _ if firing.is_delayed => return Err(GiveUp),
            (Participant::Actor(model), _) | (_, Participant::Actor(model)) => vec![model],
            (_, Participant::Victim) => {
                let is_victim = |it: &Actor| it.is_hurt && self.passes(&rule.with, it.object);
                self.work_limit.spend(actors.len())?;
                (0..actors.len()).filter(|it| is_victim(&actors[*it])).collect()
            }
            (_, Participant::Player) => Vec::new(),
            (_, Participant::Anyone) => return Err(GiveUp),
        };
        (self.ledger.becomes, self.ledger.recruits, self.ledger.mimics) = (true, true, true);
        for model in models {
            let Actor { object, size, .. } = self.ledger.actors[model];
            self.ledger.add_body(object, size);
            self.impose(size, firing);
        }
        // One player may become another.
        if self.world.player_count() > 1 {
            self.ledger.sizes.clone().into_iter().for_each(|size| self.impose(size, firing));
        }
        Ok(())
    }

    /// A fight can hurt or heal, and a catch is a hero with the best that any creature brings.
    pub(super) fn encounter(&mut self) {
        let (game, ledger) = (self.game, &mut *self.ledger);
        let Some(creatures) = &game.creatures else { return };
        let levels = &creatures.rules.levels;
        let percents = [levels.most_speed_percent, levels.most_jump_percent];
        ledger.creature_gain = percents.map(|percent| (percent - 100).max(0) as f64 / 100.0);
        (ledger.meets_creatures, ledger.heals, ledger.is_anything_hurt) = (true, true, true);
        let abilities = creatures.rules.elements.iter().flat_map(|(_, element)| &element.abilities);
        abilities.for_each(|ability| ledger.grant((*ability).into()));
        self.recruit(game.creatures_body(self.world.level()));
    }
}
