//! The ways in which a player comes by another character.

use sim::game::{ObjectId, RuleId};

use super::firing::{Cast, Effects, Who};
use super::ledger::{Actor, EVERYWHERE, Ledger};
use super::{Doubt, Sure};
use crate::geometry::{Area, real};

impl Ledger {
    /// Whether the party can change in a way that is not followed.
    pub(super) fn has_unknown_recruits(&self) -> bool {
        // What a rule takes or copies may by then have become something else.
        let is_unknown = |it: &Actor| it.may_shift && (it.may_be_taken || self.mimics);
        let is_checkpoint =
            |it: &Actor| it.start.is_some_and(|it| self.checkpoints.contains(&it.spot()));
        self.actors.iter().any(is_unknown)
            || self.controlled.is_some_and(|it| self.mimics || is_checkpoint(&self.actors[it]))
    }
}

impl Effects<'_> {
    fn own_size(&self, object: ObjectId) -> [f64; 2] {
        let size = self.game[object].size;
        [size.width, size.height].map(real)
    }

    pub(super) fn recruit(&mut self, object: ObjectId) {
        self.ledger.recruits = true;
        self.ledger.add_to_party(object, self.own_size(object));
    }

    /// It brings along whatever was done to it, of which only its being left alone is known.
    fn take(&mut self, place: usize) -> Sure<(ObjectId, [f64; 2])> {
        let actor = &mut self.ledger.actors[place];
        let body = actor.start.filter(|_| actor.range != [EVERYWHERE]).ok_or(Doubt)?;
        (actor.is_mortal, actor.may_be_taken) = (true, true);
        Ok((actor.object, body.size()))
    }

    pub(super) fn enlist(&mut self, place: usize) -> Sure<()> {
        let (object, size) = self.take(place)?;
        self.ledger.recruits = true;
        self.ledger.add_to_party(object, size);
        Ok(())
    }

    /// With only one thing to control, it is never the one that is left behind.
    pub(super) fn control(&mut self, place: usize) -> Sure<()> {
        let (object, size) = self.take(place)?;
        let is_the_only = *self.ledger.controlled.get_or_insert(place) == place;
        if !is_the_only || !self.ledger.actors[place].moves_like_a_character {
            return Err(Doubt);
        }
        self.ledger.add_character(object, size);
        self.ledger.party.clone().into_iter().for_each(|left_behind| self.spawn(left_behind));
        Ok(())
    }

    pub(super) fn turn_into(&mut self, object: ObjectId, cast: Cast) {
        self.ledger.becomes = true;
        self.recruit(object);
        self.impose(self.own_size(object), cast);
    }

    /// Touch rules run before deaths. Any other may find a dead character, which can't wait for room.
    fn impose(&mut self, size: [f64; 2], cast: Cast) {
        if !cast.is_touch {
            self.ledger.imposed = [0, 1].map(|axis| self.ledger.imposed[axis].max(size[axis]));
        }
    }

    /// `become` without an object.
    pub(super) fn mimic(&mut self, rule: RuleId, cast: Cast) -> Sure<()> {
        let rule = &self.game[rule];
        let actors = &self.ledger.actors;
        let models: Vec<usize> = match (cast.own, cast.other) {
            (_, Who::Nobody) => return Ok(()),
            _ if rule.delay.is_some() => return Err(Doubt),
            (Who::Actor(model), _) | (_, Who::Actor(model)) => vec![model],
            (_, Who::Victim) => {
                let is_victim = |it: &Actor| it.is_hurt && self.passes(&rule.with, it.object);
                self.effort.spend(actors.len())?;
                (0..actors.len()).filter(|it| is_victim(&actors[*it])).collect()
            }
            (_, Who::Player) => Vec::new(),
            (_, Who::Anyone) => return Err(Doubt),
        };
        (self.ledger.becomes, self.ledger.recruits, self.ledger.mimics) = (true, true, true);
        for model in models {
            let Actor { object, start, .. } = self.ledger.actors[model];
            let size = start.map_or_else(|| self.own_size(object), Area::size);
            self.ledger.add_body(object, size);
            self.impose(size, cast);
        }
        // One player may become another.
        if self.world.player_count() > 1 {
            self.ledger.sizes.clone().into_iter().for_each(|size| self.impose(size, cast));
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
        (ledger.heals, ledger.is_anything_hurt) = (true, true);
        let knacks = creatures.rules.elements.iter().flat_map(|(_, element)| &element.abilities);
        knacks.for_each(|knack| ledger.grant((*knack).into()));
        ledger.asked.extend(creatures.arena);
        self.recruit(game.creatures_body(self.world.level()));
    }
}
