//! What a rule can do to a thing's motion.

use crate::game::Side;
use crate::physics::PUSH_TICKS;
use crate::tables::{Body, Flags, LifeFlags, NONE, RuleContext};
use crate::tick::Tick;
use crate::units::{self, Aabb, Parts};
use crate::{Happening, Num};

impl Tick<'_> {
    /// `None` is its own jump height.
    pub(crate) fn bounce(&mut self, thing: u32, height: Option<Num>) {
        self.forget_jump(thing);
        self.launch(thing, height.map_or_else(|| self.read().jump_height(thing), units::length));
        self.emit(Happening::Bounced, thing);
    }

    pub(crate) fn turn(&mut self, thing: u32) {
        let body = self.body_mut(thing);
        body.flags.toggle(Flags::FACES_LEFT);
        body.vx = -body.vx;
        if body.is(Flags::ON_PATH) {
            self.life_mut(thing).flags.toggle(LifeFlags::TURNING_BACK);
        } else if self.crawler_speed(thing).is_some() {
            self.life_mut(thing).flags.toggle(LifeFlags::REVERSED);
        }
    }

    /// Unlike `turn`, it leaves its velocity alone. Zero changes nothing.
    pub(crate) fn face(&mut self, thing: u32, heading: Parts) {
        let body = self.body_mut(thing);
        if body.heading() == -heading {
            let vx = body.vx;
            self.turn(thing);
            self.body_mut(thing).vx = vx;
        }
    }

    /// Sets its velocity on one axis or both. Steering and behaviours can change that at once.
    pub(crate) fn drive(&mut self, thing: u32, [vx, vy]: [Option<Parts>; 2]) {
        let body = *self.body(thing);
        if body.is(Flags::PLAYED) {
            // A rule that leaves a jump as it is must also leave the player able to cut it short.
            if vy.is_some_and(|vy| vy < body.vy.min(0)) {
                self.forget_jump(thing);
            }
        } else {
            let has_yet_to_fly = body.is(Flags::PROJECTILE)
                && !body.is(Flags::DRIVEN | Flags::THROWN | Flags::HALTED);
            let ahead = body.heading() * self.read().speed(thing, None);
            let body = self.body_mut(thing);
            body.vx = if has_yet_to_fly { ahead } else { body.vx };
            body.flags = (body.flags | Flags::DRIVEN) - (Flags::INERT | Flags::ASLEEP);
            body.face(vx.unwrap_or(0));
        }
        let body = self.body_mut(thing);
        (body.vx, body.vy) = (vx.unwrap_or(body.vx), vy.unwrap_or(body.vy));
        if vy.is_some_and(|vy| vy < 0) {
            body.flags -= Flags::GROUNDED | Flags::CLIMBING;
        }
    }

    pub(crate) fn start_falling(&mut self, thing: u32) {
        let body = self.body_mut(thing);
        body.flags = (body.flags | Flags::FALLS) - (Flags::INERT | Flags::ASLEEP);
    }

    /// An axis left out stays as it is.
    pub(crate) fn teleport(&mut self, thing: u32, [x, y]: [Option<Num>; 2]) {
        let area = self.body(thing).area;
        let [x, y] = [(x, area.left), (y, area.top)].map(|(to, now)| to.map_or(now, units::length));
        self.body_mut(thing).area = Aabb::at(x, y, area.width(), area.height());
        self.settle(thing);
        self.state.header.lead = self.state.player_of(thing).unwrap_or(self.state.header.lead);
        self.emit(Happening::Teleported, thing);
    }

    pub(crate) fn push(
        &mut self,
        thing: u32,
        [x, y]: [Num; 2],
        away: Option<Num>,
        context: RuleContext,
    ) {
        let angle = away.map_or(Num::ZERO, |_| self.angle_away(thing, context));
        let away = [angle.cos(), angle.sin()].map(|share| share * away.unwrap_or_default());
        let [vx, vy] = [x + away[0], y + away[1]].map(units::velocity);
        self.interrupt_steering(thing);
        self.life_mut(thing).pushed = PUSH_TICKS;
        let body = self.body_mut(thing);
        (body.vx, body.vy) = (vx, vy);
        body.flags = (body.flags | Flags::PUSHED)
            - (Flags::INERT | Flags::ASLEEP | Flags::CLIMBING | Flags::DRIVEN);
        body.flags.set(Flags::THROWN, !body.is(Flags::PLAYED));
        if vy < 0 {
            body.flags -= Flags::GROUNDED;
        }
    }

    /// From `self` to a thing, or from `other` if the thing is `self`. Failing that, it is backwards.
    fn angle_away(&self, thing: u32, context: RuleContext) -> Num {
        let source = if thing == context.own { context.other } else { context.own };
        // A long blade's middle may be beyond what it strikes.
        let is_a_blade = source != NONE && self.life(source).is(LifeFlags::MELEE);
        let source = if is_a_blade { self.life(source).shooter } else { source };
        let way = if source == NONE { [0, 0] } else { self.read().way_between(source, thing) };
        Num::angle_of(if way == [0, 0] { [(-self.body(thing).heading()).into(), 0] } else { way })
    }

    /// Ends whatever a player's buttons had begun.
    pub(crate) fn interrupt_steering(&mut self, thing: u32) {
        self.forget_jump(thing);
        if let Some(number) = self.state.player_of(thing) {
            let player = &mut self.state.players[number as usize];
            player.end_dash();
            player.wall_kick = 0;
        }
    }

    pub(super) fn count_down_push(&mut self, thing: u32) {
        if self.body(thing).is(Flags::PUSHED) {
            let pushed = &mut self.state.lives[thing as usize].pushed;
            *pushed -= 1;
            self.state.bodies[thing as usize].flags.set(Flags::PUSHED, *pushed > 0);
        }
    }

    /// After a touch it stops only towards what it touched, and for one move. Otherwise, for good.
    pub(crate) fn stop(&mut self, thing: u32, context: RuleContext) {
        let touched = Side::ALL.get(context.side as usize).copied();
        let body = self.body_mut(thing);
        match touched {
            Some(side) if thing == context.own || thing == context.other => {
                let side = if thing == context.own { side } else { side.opposite() };
                halt_towards(body, side);
                body.flags |= Flags::stopped(side);
            }
            _ => {
                (body.vx, body.vy) = (0, 0);
                body.flags |= Flags::HALTED;
            }
        }
    }
}

/// Cancels the part of a move that leads to a side on which the body was stopped.
#[inline]
pub(super) fn obey_stop(body: &mut Body, way: &mut [Parts; 2]) {
    if body.is(Flags::STOPPED) {
        for (axis, side) in [Side::across(way[0]), Side::upright(way[1])].into_iter().enumerate() {
            if body.is(Flags::stopped(side)) {
                way[axis] = 0;
                halt_towards(body, side);
            }
        }
        body.flags -= Flags::STOPPED;
    }
}

/// Cancels whatever of a body's velocity leads towards a side.
fn halt_towards(body: &mut Body, side: Side) {
    match side {
        Side::Top => body.vy = body.vy.max(0),
        Side::Bottom => body.vy = body.vy.min(0),
        Side::Left => body.vx = body.vx.max(0),
        Side::Right => body.vx = body.vx.min(0),
    }
}
