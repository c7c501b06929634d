//! Things that follow a `path` or an `orbit`, whatever is in their way.

use super::pushing::Force;
use crate::game::{Behaviour, Expr, Side};
use crate::tables::{Flags, LifeFlags, PathProgress};
use crate::tick::Tick;
use crate::units::{self, Aabb, FASTEST, Parts, RATE};
use crate::{Num, physics};

impl<'a> Tick<'a> {
    /// One that `is_fresh` circles its place. Any other begins its circle from where it is.
    pub(crate) fn start_path(&mut self, owner: u32, is_fresh: bool) {
        if !self.body(owner).is(Flags::ON_PATH) {
            return;
        }
        let mut progress = PathProgress { owner, ..PathProgress::default() };
        if let Some(Behaviour::Orbit { radius, .. }) = self.path_of(owner) {
            progress.offset[0] = units::length(self.read().figure(*radius, owner));
            let body = self.body_mut(owner);
            if is_fresh && !body.is(Flags::PLAYED | Flags::BENCHED | Flags::ATTACHED) {
                let Aabb { left, top, .. } = body.area;
                body.area =
                    Aabb::at(left + progress.offset[0], top, body.area.width(), body.area.height());
                self.note_placing(owner);
            }
        }
        self.state.paths.push(progress);
    }

    /// The first behaviour that leads anywhere.
    fn path_of(&self, thing: u32) -> Option<&'a Behaviour> {
        let is_empty =
            |it: &Behaviour| matches!(it, Behaviour::Path { points, .. } if points.is_empty());
        self.conduct(thing).iter().find(|it| it.is_a_path() && !is_empty(it))
    }

    #[inline]
    pub(super) fn is_on_path(&self, thing: u32) -> bool {
        let off = Flags::PLAYED | Flags::HALTED | Flags::FALLS | Flags::PUSHED;
        let off = off | Flags::DIRECTED | Flags::ATTACHED;
        self.body(thing).flags & (Flags::ON_PATH | off) == Flags::ON_PATH
    }

    pub(super) fn move_path_movers(&mut self) {
        for place in 0..self.state.paths.len() {
            let mut progress = self.state.paths[place];
            let thing = progress.owner;
            if !self.is_on_path(thing)
                || self.body(thing).is(Flags::ABSENT | Flags::ASLEEP | Flags::NEWBORN)
                || self.life(thing).is(LifeFlags::NEW_CONDUCT)
            {
                continue;
            }
            let [dx, dy] = self.follow_path(&mut progress);
            let moves = [(Side::across(dx), dx.abs()), (Side::upright(dy), dy.abs())];
            let body = self.body_mut(thing);
            let is_stopped =
                moves.iter().any(|&(side, distance)| distance > 0 && body.is(Flags::stopped(side)));
            body.flags -= Flags::STOPPED | Flags::GROUNDED;
            (body.vx, body.vy) = if is_stopped { (0, 0) } else { (dx * RATE, dy * RATE) };
            if is_stopped {
                continue;
            }
            body.face(dx);
            self.state.paths[place] = progress;
            for (side, distance) in moves.into_iter().filter(|(_, distance)| *distance > 0) {
                self.advance(thing, side, distance, Force::Crushing(0));
                let facts = &self.engine.objects[self.read().rules_of(thing).index()];
                if facts.feels_tiles && self.terrain.obstructs(self.body(thing).area) {
                    self.note_tile_touch(thing, side);
                }
            }
        }
    }

    /// Advances a mover's progress by a tick, and gives the move that keeps it there.
    fn follow_path(&mut self, progress: &mut PathProgress) -> [Parts; 2] {
        let offset = match self.path_of(progress.owner) {
            Some(&Behaviour::Path { ref points, speed, loops, pause }) => {
                self.along_legs(progress, points, speed, loops, pause)
            }
            Some(&Behaviour::Orbit { radius, every }) => self.round_orbit(progress, radius, every),
            _ => return [0, 0],
        };
        self.life_mut(progress.owner).flags -= LifeFlags::TURNING_BACK;
        [0, 1].map(|axis| {
            let farthest = units::stride(FASTEST);
            let step = (offset[axis] - progress.offset[axis]).clamp(-farthest, farthest);
            progress.offset[axis] += step;
            step
        })
    }

    /// `leg` is 1 once it has been turned round, and `along` is in millionths of a degree.
    fn round_orbit(&self, progress: &mut PathProgress, radius: Expr, every: Expr) -> [Parts; 2] {
        let [radius, every] = [radius, every].map(|it| self.read().figure(it, progress.owner));
        progress.leg ^= u32::from(self.life(progress.owner).is(LifeFlags::TURNING_BACK));
        let period = i64::from(physics::ticks(every.max(-every))).max(1);
        let step = every.millionths().signum() * if progress.leg == 0 { 1 } else { -1 };
        // Whole ticks of its period, so that each lap is the same as the last.
        let turn = Num::whole(360).millionths();
        let ticks = (progress.along * period + turn / 2) / turn;
        progress.along = (ticks + step).rem_euclid(period) * turn / period;
        units::along(Num::from_millionths(progress.along), units::length(radius))
    }

    fn along_legs(
        &self,
        progress: &mut PathProgress,
        points: &[[Expr; 2]],
        speed: Option<Expr>,
        loops: bool,
        pause: Expr,
    ) -> [Parts; 2] {
        let (world, owner, count) = (self.read(), progress.owner, points.len() as u32);
        // A loop's legs are counted round one way, and then round the other for one that has turned.
        let lap = if loops { count + 1 } else { 2 * count };
        let legs = if loops { 2 * lap } else { lap };
        let corner = |number: u32| match number.min(legs - number).checked_sub(1) {
            Some(place) if place < count => {
                points[place as usize].map(|it| i64::from(units::length(world.figure(it, owner))))
            }
            _ => [0, 0],
        };
        let measure = |leg: u32| {
            let ([x, y], [to_x, to_y]) = (corner(leg), corner(leg + 1));
            ((to_x - x).pow(2) + (to_y - y).pow(2)).isqrt() * i64::from(RATE)
        };
        let after = |leg: u32| leg / lap * lap + (leg + 1) % lap;
        if self.life(owner).is(LifeFlags::TURNING_BACK) {
            progress.along = (measure(progress.leg) - progress.along).max(0);
            progress.leg = legs - 1 - progress.leg;
        }
        let is_resting = progress.resting > 0;
        progress.resting = progress.resting.saturating_sub(1);
        progress.along += if is_resting { 0 } else { world.speed(owner, speed).into() };
        let mut leg_length = measure(progress.leg);
        let pause = physics::ticks(world.figure(pause, owner));
        if progress.along >= leg_length && pause > 0 && !is_resting {
            (progress.leg, progress.along, progress.resting) =
                (after(progress.leg), 0, pause.into());
        } else if progress.along >= leg_length && !is_resting {
            progress.along = progress.along.checked_rem((0..lap).map(measure).sum()).unwrap_or(0);
            while progress.along >= leg_length && progress.along > 0 {
                progress.along -= leg_length;
                progress.leg = after(progress.leg);
                leg_length = measure(progress.leg);
            }
        }
        let (from, to) = (corner(progress.leg), corner(progress.leg + 1));
        [0, 1].map(|axis| {
            let come = i128::from(to[axis] - from[axis])
                * i128::from(progress.along.min(leg_length))
                / i128::from(leg_length.max(1));
            (from[axis] + come as i64) as Parts
        })
    }
}
