//! What a rule can do to a thing's motion.

use crate::Happening;
use crate::game::{Expr, Side};
use crate::physics::PUSH_TICKS;
use crate::tables::{Body, Flags, LifeFlags, RuleContext};
use crate::tick::Tick;
use crate::units::{self, Aabb, Parts};

impl Tick<'_> {
    /// `None` is its own jump height.
    pub(crate) fn bounce(&mut self, thing: u32, height: Option<Expr>) {
        let height = height.map_or_else(|| self.read().jump_height(thing), |it| self.length(it));
        self.launch(thing, height);
        self.forget_jump(thing);
        self.emit(Happening::Bounced, thing);
    }

    pub(crate) fn turn(&mut self, thing: u32) {
        let body = self.body_mut(thing);
        body.flags.toggle(Flags::FACES_LEFT);
        body.vx = -body.vx;
        if body.is(Flags::ON_PATH) {
            self.life_mut(thing).flags.toggle(LifeFlags::TURNING_BACK);
        }
    }

    pub(crate) fn start_falling(&mut self, thing: u32) {
        let body = self.body_mut(thing);
        body.flags = (body.flags | Flags::FALLS) - (Flags::INERT | Flags::ASLEEP);
    }

    /// An axis left out stays as it is.
    pub(crate) fn teleport(&mut self, thing: u32, x: Option<Expr>, y: Option<Expr>) {
        let area = self.body(thing).area;
        let [x, y] =
            [(x, area.left), (y, area.top)].map(|(to, now)| to.map_or(now, |to| self.length(to)));
        self.body_mut(thing).area = Aabb::at(x, y, area.width(), area.height());
        self.settle(thing);
        self.state.header.lead = self.state.player_of(thing).unwrap_or(self.state.header.lead);
        self.emit(Happening::Teleported, thing);
    }

    pub(crate) fn push(&mut self, thing: u32, x: Expr, y: Expr) {
        let [vx, vy] = [x, y].map(|part| units::velocity(self.value(part)));
        self.life_mut(thing).pushed = PUSH_TICKS;
        let body = self.body_mut(thing);
        (body.vx, body.vy) = (vx, vy);
        body.flags =
            (body.flags | Flags::PUSHED) - (Flags::INERT | Flags::ASLEEP | Flags::CLIMBING);
        body.flags.set(Flags::THROWN, !body.is(Flags::PLAYED));
        if vy < 0 {
            body.flags -= Flags::GROUNDED;
        }
        if let Some(number) = self.state.player_of(thing) {
            let player = &mut self.state.players[number as usize];
            (player.dash, player.wall_kick) = (0, 0);
        }
        self.forget_jump(thing);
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
