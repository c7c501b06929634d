//! How things move by themselves.

use crate::Num;
use crate::game::{Behaviour, Expr, Stat};
use crate::tables::{Flags, LifeFlags};
use crate::tick::Tick;
use crate::units::{self, Parts, RATE};

/// What a thing does on meeting a wall or a ledge.
#[derive(Clone, Copy, Default)]
pub(super) struct WalkStyle {
    pub(super) turns: bool,
    pub(super) minds_ledges: bool,
    /// It turns at floors and ceilings too.
    pub(super) rebounds: bool,
}

impl<'a> Tick<'a> {
    pub(super) fn conduct(&self, thing: u32) -> &'a [Behaviour] {
        let body = self.body(thing);
        if body.is(Flags::HALTED) { &[] } else { &self.game[self.engine.archetype(body).conduct] }
    }

    /// For a thing that `crawl` moves just now, that behaviour's own speed.
    #[inline]
    pub(super) fn crawler_speed(&self, thing: u32) -> Option<Option<Expr>> {
        let body = self.body(thing);
        let is_free = !body.is(Flags::PLAYED | Flags::HALTED | Flags::FALLS | Flags::DIRECTED);
        self.engine.archetype(body).crawls.filter(|_| is_free)
    }

    /// Sets a thing's velocity. Chasing and fleeing win over patrolling while a player is in range.
    pub(super) fn think(&mut self, thing: u32) -> WalkStyle {
        let mut style = WalkStyle::default();
        if self.body(thing).is(Flags::PLAYED | Flags::PUSHED | Flags::DIRECTED) {
            return style;
        }
        let (mut patrol, mut pursuit, mut flight) = (None, None, None);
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
                Behaviour::Bounce { angle, speed } => {
                    flight = Some(self.flight(thing, angle, speed))
                }
                // These act in `move_path_movers` and `crawl`, and when their clocks ring.
                Behaviour::Path { .. }
                | Behaviour::Orbit { .. }
                | Behaviour::Crawl { .. }
                | Behaviour::Hop { .. }
                | Behaviour::Shooter { .. } => {}
            }
        }
        let body = *self.body(thing);
        let is_weightless = self.read().gravity(thing) == 0;
        let flies = self.engine.facts(&body).is_projectile && !body.is(Flags::HALTED);
        let [vx, vy] = if let Some(velocity) = pursuit {
            velocity
        } else if let Some(velocity) = flight {
            (style.turns, style.rebounds) = (true, true);
            velocity
        } else if let Some((turn_at_ledges, speed)) = patrol {
            (style.turns, style.minds_ledges) =
                (true, self.read().figure(turn_at_ledges, thing) != Num::ZERO);
            let vy = if body.is(Flags::DRIVEN) { body.vy } else { 0 };
            [body.heading() * self.read().speed(thing, speed), vy]
        } else if body.is(Flags::DRIVEN) {
            let is_braked = self.read().has_figure(thing, Stat::Friction);
            if is_braked { [0, 0] } else { [body.vx, body.vy] }
        } else if body.is(Flags::THROWN) && (flies || !is_weightless && !body.is(Flags::GROUNDED)) {
            return style;
        } else if flies {
            [body.heading() * self.read().speed(thing, None), 0]
        } else {
            [0, 0]
        };
        let eases = body.is(Flags::MODIFIED) || !self.engine.object(&body).figures.is_empty();
        let ease = |from, to| if eases { self.ease_towards(thing, from, to) } else { to };
        let velocity = (ease(body.vx, vx), if is_weightless { ease(body.vy, vy) } else { body.vy });
        let is_steered = style.turns || pursuit.is_some() || !body.is(Flags::DRIVEN);
        let body = self.body_mut(thing);
        body.flags -= Flags::THROWN;
        body.face(if is_steered { vx } else { 0 });
        (body.vx, body.vy) = velocity;
        style
    }

    /// A bouncer's velocity: its angle, mirrored as it has rebounded.
    fn flight(&self, thing: u32, angle: Expr, speed: Option<Expr>) -> [Parts; 2] {
        let world = self.read();
        let [vx, vy] = units::along(world.figure(angle, thing), world.speed(thing, speed));
        let is_reversed = self.life(thing).is(LifeFlags::REVERSED);
        [self.body(thing).heading() * vx.abs(), if is_reversed { -vy } else { vy }]
    }

    /// `vy` is its velocity before the move. The level's top and bottom turn it back too.
    pub(super) fn rebound(&mut self, thing: u32, vy: Parts) {
        let body = self.body_mut(thing);
        let (area, is_blocked) = (body.area, body.vy == 0);
        let is_leaving = if vy < 0 { area.top <= 0 } else { area.bottom >= self.terrain.height };
        if vy != 0 && (is_blocked || is_leaving) && self.read().gravity(thing) == 0 {
            self.body_mut(thing).vy = 0;
            self.life_mut(thing).flags.toggle(LifeFlags::REVERSED);
        }
    }

    /// The velocity towards the nearest player in range, or away for a `sign` of -1.
    fn pursue(
        &self,
        thing: u32,
        range: Expr,
        speed: Option<Expr>,
        sign: i64,
    ) -> Option<[Parts; 2]> {
        let (_, [dx, dy]) = self.read().nearest_character(thing)?;
        if dx * dx + dy * dy
            > i64::from(units::length(self.read().figure(range, thing)).max(0)).pow(2)
        {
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

    fn is_over_a_player(&self, thing: u32) -> bool {
        let area = self.body(thing).area;
        let mut areas = self.state.characters().map(|character| self.body(character).area);
        areas.any(|other| area.shares_columns(other) && other.bottom > area.bottom)
    }
}
