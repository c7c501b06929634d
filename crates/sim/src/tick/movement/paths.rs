//! Things that follow a `path`, whatever is in their way.

use super::pushing::Force;
use crate::game::{Behaviour, Side};
use crate::tables::{Flags, LifeFlags, PathProgress};
use crate::tick::Tick;
use crate::units::{self, FASTEST, Parts, RATE};

impl Tick<'_> {
    pub(crate) fn start_path(&mut self, owner: u32) {
        if self.body(owner).is(Flags::ON_PATH) {
            self.state.paths.push(PathProgress { owner, ..PathProgress::default() });
        }
    }

    #[inline]
    pub(super) fn is_on_path(&self, thing: u32) -> bool {
        let off = Flags::PLAYED | Flags::HALTED | Flags::FALLS | Flags::PUSHED;
        self.body(thing).flags & (Flags::ON_PATH | off) == Flags::ON_PATH
    }

    pub(super) fn move_path_movers(&mut self) {
        for place in 0..self.state.paths.len() {
            let mut progress = self.state.paths[place];
            let thing = progress.owner;
            if !self.is_on_path(thing)
                || self.body(thing).is(Flags::ABSENT | Flags::ASLEEP | Flags::NEWBORN)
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

    /// Advances a `path` mover's progress by a tick, and gives the move that keeps it there.
    fn follow_path(&mut self, progress: &mut PathProgress) -> [Parts; 2] {
        let mut paths = self.conduct(progress.owner).iter().filter_map(Behaviour::path);
        let Some((points, speed)) = paths.find(|(points, _)| !points.is_empty()) else {
            return [0, 0];
        };
        let legs = 2 * points.len() as u32;
        let corner = |number: u32| match number.min(legs - number).checked_sub(1) {
            Some(place) => points[place as usize].map(|offset| i64::from(self.length(offset))),
            None => [0, 0],
        };
        let measure = |leg: u32| {
            let ([x, y], [to_x, to_y]) = (corner(leg), corner(leg + 1));
            ((to_x - x).pow(2) + (to_y - y).pow(2)).isqrt() * i64::from(RATE)
        };
        if self.life(progress.owner).is(LifeFlags::TURNING_BACK) {
            progress.along = (measure(progress.leg) - progress.along).max(0);
            progress.leg = legs - 1 - progress.leg;
        }
        progress.along += i64::from(self.read().speed(progress.owner, speed));
        let mut leg_length = measure(progress.leg);
        if progress.along >= leg_length {
            progress.along = progress.along.checked_rem((0..legs).map(measure).sum()).unwrap_or(0);
            while progress.along >= leg_length && progress.along > 0 {
                progress.along -= leg_length;
                progress.leg = (progress.leg + 1) % legs;
                leg_length = measure(progress.leg);
            }
        }
        let (from, to) = (corner(progress.leg), corner(progress.leg + 1));
        self.life_mut(progress.owner).flags -= LifeFlags::TURNING_BACK;
        [0, 1].map(|axis| {
            let come = i128::from(to[axis] - from[axis]) * i128::from(progress.along)
                / i128::from(leg_length.max(1));
            let farthest = units::stride(FASTEST);
            let step = ((from[axis] + come as i64) as Parts - progress.offset[axis])
                .clamp(-farthest, farthest);
            progress.offset[axis] += step;
            step
        })
    }
}
