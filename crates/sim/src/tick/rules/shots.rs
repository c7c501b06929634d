//! Bringing a thing in beside another: shots, melee weapons and `spawn`.

use crate::game::{Aim, ObjectId, Spawn};
use crate::tables::{Flags, LifeFlags, NONE, RuleContext};
use crate::tick::Tick;
use crate::units::{self, Aabb, Parts};
use crate::{Happening, Num};

impl Tick<'_> {
    /// `held` is the angle of the buttons, for a weapon that they aim.
    pub(crate) fn shoot(
        &mut self,
        shooter: u32,
        object: ObjectId,
        aim: Aim,
        held: Option<Num>,
        context: RuleContext,
    ) {
        let angle = held.or_else(|| self.angle_of(aim, shooter, context));
        let speed = aim.speed.map(|speed| units::velocity(self.amount(speed, context)).max(0));
        let body = *self.body(shooter);
        let [width, height] = self.engine.archetypes[object.index()].size;
        // The shot starts inside its shooter, so it is never through a wall.
        let [middle, centre] = body.area.centre();
        let across =
            angle.map_or(body.heading(), |angle| angle.cos().millionths().signum() as Parts);
        let x =
            [body.area.left, middle - width / 2, body.area.right - width][(across + 1) as usize];
        let y = (centre - height / 2).min(body.area.bottom - height);
        let heading = if across == 0 { body.heading() } else { across };
        let Some(shot) = self.spawn(object, [x, y], heading, shooter) else { return };
        if angle.is_some() || speed.is_some() {
            let speed = speed.unwrap_or_else(|| self.read().speed(shot, None));
            let angle = match aim.toward.filter(|_| held.is_none() && aim.angle.is_none()) {
                // From where the shot itself starts, it can't miss what stands still.
                Some(_) => self.angle_of(aim, shot, context).or(angle),
                None => angle,
            };
            let velocity = angle.map_or([heading * speed, 0], |angle| units::along(angle, speed));
            self.drive(shot, velocity.map(Some));
        }
        self.emit(Happening::Shot, shot);
        self.emit(Happening::Attacked, shooter);
    }

    /// With both `toward` and `angle`, the angle is measured from the way to the target.
    fn angle_of(&mut self, aim: Aim, from: u32, context: RuleContext) -> Option<Num> {
        let prey = aim.toward.map(|who| self.who(who, context)).filter(|prey| *prey != NONE);
        let way = prey.map(|prey| self.read().way_between(from, prey)).filter(|way| *way != [0, 0]);
        let turn = aim.angle.map(|angle| self.amount(angle, context));
        way.map(|way| Num::angle_of(way) + turn.unwrap_or_default()).or(turn)
    }

    /// `upright` is -1 to strike up, 1 to strike down, and 0 to strike ahead.
    pub(crate) fn strike(&mut self, wielder: u32, object: ObjectId, upright: Parts) {
        let body = *self.body(wielder);
        let ([x, y], [length, breadth]) =
            (body.area.centre(), self.engine.archetypes[object.index()].size);
        let area = match (upright, body.heading()) {
            (0, 1) => Aabb::at(body.area.right, y - breadth / 2, length, breadth),
            (0, _) => Aabb::at(body.area.left - length, y - breadth / 2, length, breadth),
            (1, _) => Aabb::at(x - breadth / 2, body.area.bottom, breadth, length),
            _ => Aabb::at(x - breadth / 2, body.area.top - length, breadth, length),
        };
        let (mut blade, mut life) =
            self.engine.new_thing(object.0, [area.left, area.top], body.heading());
        // Whatever its type, it spares its wielder's side and earns its wielder the kill.
        (blade.area, blade.flags) = (area, blade.flags | Flags::PROJECTILE);
        life.shooter = wielder;
        life.flags |= LifeFlags::MELEE | LifeFlags::PLAYERS_TEAM;
        life.flags.set(LifeFlags::POINTS_UP, upright < 0);
        life.flags.set(LifeFlags::POINTS_DOWN, upright > 0);
        if let Some(blade) = self.add((blade, life)) {
            self.attach(blade, wielder);
            self.note_placing(blade);
            self.emit(Happening::Shot, blade);
            self.emit(Happening::Attacked, wielder);
        }
    }

    pub(super) fn spawn_beside(&mut self, parent: u32, spawn: &Spawn, context: RuleContext) {
        let Spawn { object, x, y, ahead, facing, attach } = *spawn;
        let [x, y] = [x, y].map(|offset| units::length(self.amount(offset, context)));
        let ahead = ahead.map(|offset| units::length(self.amount(offset, context)));
        let (body, [width, _]) = (*self.body(parent), self.engine.archetypes[object.index()].size);
        let left = match ahead {
            Some(ahead) if body.heading() < 0 => (body.area.right - width).saturating_sub(ahead),
            ahead => body.area.left + ahead.unwrap_or(0),
        };
        let follows = if ahead.is_some() || attach { body.heading() } else { 0 };
        let heading = facing.map_or(follows, |facing| facing.heading());
        let home = [left.saturating_add(x), body.area.top + y];
        let Some(spawned) = self.make(object, home, heading, parent) else { return };
        if attach {
            self.attach(spawned, parent);
        }
        self.settle(spawned);
        self.emit(Happening::Spawned, spawned);
    }
}
