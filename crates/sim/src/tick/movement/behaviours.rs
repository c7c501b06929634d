//! How things move by themselves.

use crate::Num;
use crate::game::{Behaviour, Expr};
use crate::tables::Flags;
use crate::tick::Tick;
use crate::units::{Parts, RATE};

/// What a thing does on meeting a wall or a ledge.
#[derive(Clone, Copy, Default)]
pub(super) struct WalkStyle {
    pub(super) turns: bool,
    pub(super) minds_ledges: bool,
}

impl<'a> Tick<'a> {
    pub(super) fn conduct(&self, thing: u32) -> &'a [Behaviour] {
        let body = self.body(thing);
        if body.is(Flags::HALTED) { &[] } else { &self.game[self.engine.archetype(body).conduct] }
    }

    /// Sets a thing's velocity. Chasing and fleeing win over patrolling while a player is in range.
    pub(super) fn think(&mut self, thing: u32) -> WalkStyle {
        let mut style = WalkStyle::default();
        if self.body(thing).is(Flags::PLAYED | Flags::PUSHED) {
            return style;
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
                Behaviour::Drop => {}
                // These act in `move_path_movers`, and when their clocks ring.
                Behaviour::Path { .. } | Behaviour::Hop { .. } | Behaviour::Shooter { .. } => {}
            }
        }
        let body = *self.body(thing);
        let is_weightless = self.read().gravity(thing) == 0;
        let flies = self.engine.facts(&body).is_projectile && !body.is(Flags::HALTED);
        let [vx, vy] = if let Some(velocity) = pursuit {
            velocity
        } else if let Some((turn_at_ledges, speed)) = patrol {
            style =
                WalkStyle { turns: true, minds_ledges: self.value(turn_at_ledges) != Num::ZERO };
            [body.heading() * self.read().speed(thing, speed), 0]
        } else if body.is(Flags::THROWN) && (flies || !is_weightless && !body.is(Flags::GROUNDED)) {
            return style;
        } else if flies {
            [body.heading() * self.read().speed(thing, None), 0]
        } else {
            [0, 0]
        };
        let body = self.body_mut(thing);
        body.flags -= Flags::THROWN;
        body.face(vx);
        (body.vx, body.vy) = (vx, if is_weightless { vy } else { body.vy });
        style
    }

    /// The velocity towards the nearest player in range, or away for a `sign` of -1.
    fn pursue(
        &self,
        thing: u32,
        range: Expr,
        speed: Option<Expr>,
        sign: i64,
    ) -> Option<[Parts; 2]> {
        let (_, [dx, dy]) = self.nearest_character(thing)?;
        if dx * dx + dy * dy > i64::from(self.length(range).max(0)).pow(2) {
            return None;
        }
        let dy = if self.read().gravity(thing) == 0 { dy } else { 0 };
        let (distance, speed) =
            ((dx * dx + dy * dy).isqrt(), i64::from(self.read().speed(thing, speed)));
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
    pub(crate) fn nearest_character(&self, thing: u32) -> Option<(u32, [i64; 2])> {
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
}
