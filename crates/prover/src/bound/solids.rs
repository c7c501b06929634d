//! Solid things: those that are as good as walls, and those that move what they meet.

use sim::game::{Behaviour, Collidable, Expr, ObjectType};

use super::GiveUp;
use super::analysis::Analysis;
use super::ledger::{Actor, EVERYWHERE};
use super::powers::{EPSILON, LIMITLESS, SPEED_ROUNDING, TICK_SECONDS};
use crate::geometry::Region;

impl Analysis<'_> {
    pub(super) fn is_collidable(&self, actor: &Actor) -> bool {
        self.game[actor.object].collidable != Collidable::No
    }

    /// Those that block from every side.
    pub(super) fn solids(&self) -> impl Iterator<Item = &Actor> {
        self.ledger.actors.iter().filter(|it| self.game[it.object].collidable == Collidable::Yes)
    }

    pub(super) fn moving_solids(&self) -> impl Iterator<Item = &Actor> {
        self.ledger.actors.iter().filter(|it| self.is_collidable(it) && it.fixed_area().is_none())
    }

    /// Solid things that nothing can move or take away.
    pub(super) fn doors(&self) -> impl Iterator<Item = (&Actor, Region)> {
        self.solids().filter(|it| !it.is_mortal).filter_map(|it| Some((it, it.fixed_area()?)))
    }

    pub(super) fn spots_in_doors(&self) -> Vec<Region> {
        self.doors().map(|(_, area)| self.powers.surely_inside(area)).collect()
    }

    /// Forgets the range of whatever a moving solid or a changed variable can take elsewhere.
    pub(super) fn loosen_actors(&mut self) -> Result<(), GiveUp> {
        let widest_link = self.widest_link();
        for place in 0..self.ledger.actors.len() {
            let actor = &self.ledger.actors[place];
            let has_new_figures = actor.rests_on.iter().any(|it| !self.ledger.is_constant(*it));
            let mut is_moved = has_new_figures;
            if actor.is_loose && actor.range != [EVERYWHERE] {
                self.initial.work_limit.spend(self.ledger.actors.len() / 8)?;
                let is_solid = self.game[actor.object].collidable == Collidable::Yes;
                let is_pushed_through_another =
                    |it: &Actor| is_solid && it.is_on_path && it.comes_within(actor, widest_link);
                let mut others = self.moving_solids().filter(|it| !std::ptr::eq(*it, actor));
                is_moved |= others.any(|it| it.may_meet(actor) || is_pushed_through_another(it));
            }
            let actor = &mut self.ledger.actors[place];
            if is_moved {
                actor.set_loose();
            }
            // It keeps to its path, and so jumps when that is moved.
            if has_new_figures && actor.is_on_path {
                actor.flung = [LIMITLESS; 2];
            }
        }
        Ok(())
    }

    /// The longest side of anything that may stand between a `path` mover and a solid that it pushes.
    fn widest_link(&self) -> f64 {
        let of_actor = |it: &Actor| match it.size {
            // Its size may have been changed.
            _ if it.flung[1] >= LIMITLESS => f64::INFINITY,
            _ if !it.is_loose && it.range != [EVERYWHERE] => 0.0,
            [width, height] => {
                let now = it.start.map_or([0.0; 2], Region::size);
                width.max(height).max(now[0]).max(now[1])
            }
        };
        let of_characters = self.powers.width[1].max(self.powers.height[1]);
        self.ledger.actors.iter().map(of_actor).fold(of_characters, f64::max) + 2.0 * EPSILON
    }

    /// The furthest that solids can take a character of some size in a tick, across and upright.
    pub(super) fn carried(&self, size: f64) -> Result<[f64; 2], GiveUp> {
        let movers: Vec<_> = self.moving_solids().map(|it| (it, self.top_speed(it))).collect();
        self.initial.work_limit.spend(movers.len() * movers.len() / 8)?;
        // Those that are near each other may stand on one another, or take a character in turn.
        let together = |actor: &Actor, axis: usize| -> f64 {
            let near = movers.iter().filter(|(other, _)| other.comes_within(actor, size));
            near.map(|(_, speed)| speed[axis] * TICK_SECONDS).sum()
        };
        Ok([0, 1].map(|axis| movers.iter().map(|(it, _)| together(it, axis)).fold(0.0, f64::max)))
    }

    /// Across and upright, by its own behaviour or by a rule.
    fn top_speed(&self, actor: &Actor) -> [f64; 2] {
        let (object, level) = (&self.game[actor.object], &self.game[self.initial.world.level()]);
        let most =
            |amount: Expr| self.ledger.range(amount).map(f64::abs).into_iter().fold(0.0, f64::max);
        let flies = object.r#type == ObjectType::Projectile;
        let (mut own, mut hop) = (if flies { most(object.speed) } else { 0.0 }, 0.0);
        for behaviour in &self.game[actor.conduct] {
            match *behaviour {
                Behaviour::Patrol { speed, .. }
                | Behaviour::Chase { speed, .. }
                | Behaviour::Flee { speed, .. }
                | Behaviour::Path { speed, .. } => {
                    own = most(speed.unwrap_or(object.speed)).max(own) + SPEED_ROUNDING;
                }
                Behaviour::Hop { .. } => {
                    let gravity = most(object.gravity).max(1.0) * most(level.gravity);
                    hop = (2.0 * gravity * most(object.jump_height)).sqrt().min(LIMITLESS);
                }
                Behaviour::Shooter { .. } | Behaviour::Drop => {}
            }
        }
        if actor.is_on_path && actor.range != [EVERYWHERE] {
            let (path, body) = (actor.range[0].size(), actor.start.map_or([0.0; 2], Region::size));
            let from_end_to_end = |axis: usize| (path[axis] - body[axis]) / TICK_SECONDS;
            return [0, 1].map(|axis| own.max(actor.flung[axis]).min(from_end_to_end(axis)));
        }
        let in_the_air = most(level.max_fall).max(hop);
        let across = own.max(actor.flung[0]);
        // Any number of the spawned may ride on each other.
        let across = if actor.start.is_none() && across > 0.0 { LIMITLESS } else { across };
        [across, own.max(in_the_air).max(actor.flung[1])].map(|speed| speed.min(LIMITLESS))
    }
}
