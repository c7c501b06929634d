//! How things move by themselves.

use super::Tick;
use super::movement::Manner;
use crate::Num;
use crate::game::{Amount, Behaviour};
use crate::tables::{Flags, Journey};
use crate::units::{self, FASTEST, Parts, RATE};

impl<'a> Tick<'a> {
    fn conduct(&self, thing: u32) -> &'a [Behaviour] {
        let body = self.body(thing);
        if body.is(Flags::HALTED) { &[] } else { &self.game[self.engine.kind(body).conduct] }
    }

    /// Sets a thing's velocity. Chasing and fleeing win over patrolling while a player is in range.
    pub(super) fn think(&mut self, thing: u32) -> Manner {
        let mut manner = Manner::default();
        if self.body(thing).is(Flags::PUSHED) {
            return manner;
        }
        let (mut patrol, mut pursuit) = (None, None);
        for behaviour in self.conduct(thing) {
            match *behaviour {
                Behaviour::Patrol { turn_at_ledges, speed } => {
                    patrol = Some((turn_at_ledges, speed))
                }
                Behaviour::Chase { range, speed } => {
                    pursuit = pursuit.or_else(|| self.pursue(thing, range, speed, 1))
                }
                Behaviour::Flee { range, speed } => {
                    pursuit = pursuit.or_else(|| self.pursue(thing, range, speed, -1))
                }
                Behaviour::Drop if self.is_over_a_player(thing) => {
                    self.body_mut(thing).flags |= Flags::FALLS
                }
                _ => {}
            }
        }
        let body = *self.body(thing);
        let is_weightless = self.sight().gravity(thing) == 0;
        let flies = self.engine.facts(&body).is_projectile && !body.is(Flags::HALTED);
        let [vx, vy] = if let Some(velocity) = pursuit {
            velocity
        } else if let Some((turn_at_ledges, speed)) = patrol {
            manner = Manner {
                turns: true,
                minds_ledges: turn_at_ledges.get(&self.state.variables) != Num::ZERO,
            };
            [body.heading() * self.sight().speed(thing, speed), 0]
        } else if body.is(Flags::THROWN) && (flies || !is_weightless && !body.is(Flags::GROUNDED)) {
            return manner;
        } else if flies {
            [body.heading() * self.sight().speed(thing, None), 0]
        } else {
            [0, 0]
        };
        let body = self.body_mut(thing);
        body.flags -= Flags::THROWN;
        body.face(vx);
        (body.vx, body.vy) = (vx, if is_weightless { vy } else { body.vy });
        manner
    }

    /// The velocity towards the nearest player in range, or away for a `sign` of -1.
    fn pursue(
        &self,
        thing: u32,
        range: Amount,
        speed: Option<Amount>,
        sign: i64,
    ) -> Option<[Parts; 2]> {
        let (_, [dx, dy]) = self.nearest_character(thing)?;
        if dx * dx + dy * dy > i64::from(self.length(range).max(0)).pow(2) {
            return None;
        }
        let dy = if self.sight().gravity(thing) == 0 { dy } else { 0 };
        let (distance, speed) =
            ((dx * dx + dy * dy).isqrt(), i64::from(self.sight().speed(thing, speed)));
        if distance == 0 {
            return Some([
                if sign < 0 { self.body(thing).heading() * speed as Parts } else { 0 },
                0,
            ]);
        }
        // A chaser slows to arrive exactly, or it would shake about its prey.
        let speed = if sign > 0 { speed.min(distance * i64::from(RATE)) } else { speed };
        Some([dx, dy].map(|part| (sign * speed * part / distance) as Parts))
    }

    /// The nearest player's character, and the way from this thing's centre to its own.
    pub(super) fn nearest_character(&self, thing: u32) -> Option<(u32, [i64; 2])> {
        let [x, y] = self.body(thing).area.centre();
        let ways = self.state.characters().map(|character| {
            let [to_x, to_y] = self.body(character).area.centre();
            (character, [i64::from(to_x - x), i64::from(to_y - y)])
        });
        ways.min_by_key(|(_, [dx, dy])| dx * dx + dy * dy)
    }

    fn is_over_a_player(&self, thing: u32) -> bool {
        let area = self.body(thing).area;
        let mut areas = self.state.characters().map(|character| self.body(character).area);
        areas.any(|other| area.shares_columns(other) && other.bottom > area.bottom)
    }

    /// Advances a `path` mover's journey by a tick, and gives the move that keeps it there.
    pub(super) fn follow_path(&mut self, journey: &mut Journey) -> [Parts; 2] {
        let path = self.conduct(journey.owner).iter().find_map(|behaviour| match behaviour {
            Behaviour::Path { points, speed } if !points.is_empty() => Some((points, *speed)),
            _ => None,
        });
        let Some((points, speed)) = path else { return [0, 0] };
        let legs = 2 * points.len() as u32;
        let corner = |number: u32| match number.min(legs - number).checked_sub(1) {
            Some(place) => points[place as usize].map(|offset| i64::from(self.length(offset))),
            None => [0, 0],
        };
        let measure = |leg: u32| {
            let ([x, y], [to_x, to_y]) = (corner(leg), corner(leg + 1));
            ((to_x - x).pow(2) + (to_y - y).pow(2)).isqrt() * i64::from(RATE)
        };
        if self.body(journey.owner).is(Flags::TURNING_BACK) {
            journey.along = (measure(journey.leg) - journey.along).max(0);
            journey.leg = legs - 1 - journey.leg;
        }
        journey.along += i64::from(self.sight().speed(journey.owner, speed));
        let mut leg_length = measure(journey.leg);
        if journey.along >= leg_length {
            journey.along = journey.along.checked_rem((0..legs).map(measure).sum()).unwrap_or(0);
            while journey.along >= leg_length && journey.along > 0 {
                journey.along -= leg_length;
                journey.leg = (journey.leg + 1) % legs;
                leg_length = measure(journey.leg);
            }
        }
        let (from, to) = (corner(journey.leg), corner(journey.leg + 1));
        self.body_mut(journey.owner).flags -= Flags::TURNING_BACK;
        [0, 1].map(|axis| {
            let come = i128::from(to[axis] - from[axis]) * i128::from(journey.along)
                / i128::from(leg_length.max(1));
            let farthest = units::stride(FASTEST);
            let step = ((from[axis] + come as i64) as Parts - journey.offset[axis])
                .clamp(-farthest, farthest);
            journey.offset[axis] += step;
            step
        })
    }
}
