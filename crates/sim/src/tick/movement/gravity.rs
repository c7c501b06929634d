//! Being thrown up, falling and landing.

use crate::game::{Ability, Side, Stat};
use crate::physics::LIQUID_DIVISOR;
use crate::tables::{Body, Flags};
use crate::tick::Tick;
use crate::units::{self, FASTEST, Parts, RATE};
use crate::{Button, Happening, Num};

impl Tick<'_> {
    pub(super) fn max_fall(&self) -> Parts {
        units::velocity(self.value(self.level().max_fall)).max(0)
    }

    /// Throws a thing up so that it peaks at a height.
    pub(crate) fn launch(&mut self, thing: u32, height: Parts) {
        self.launch_under(thing, height, self.in_medium(thing, self.read().gravity(thing)));
    }

    /// A pull or a fastest fall, which is less in a liquid but never nothing.
    fn in_medium(&self, thing: u32, in_air: Parts) -> Parts {
        match self.read().is_swimming(thing) {
            true => in_air.signum() * (in_air.abs() / LIQUID_DIVISOR as Parts).max(1),
            false => in_air,
        }
    }

    pub(crate) fn launch_under(&mut self, thing: u32, height: Parts, gravity: Parts) {
        if gravity > 0 && height > 0 {
            let squared = 2 * RATE as u128 * gravity as u128 * height as u128;
            let body = self.body_mut(thing);
            body.vy = -(squared.isqrt().min(FASTEST as u128) as Parts);
            body.flags -= Flags::GROUNDED | Flags::CLIMBING;
        }
    }

    /// The speed that it gains in this tick, and its fastest fall. A ladder holds it up.
    #[inline]
    pub(super) fn fall_of(&self, thing: u32) -> (Parts, Parts) {
        let (body, world) = (self.body(thing), self.read());
        let mut gravity = if body.is(Flags::CLIMBING) { 0 } else { world.gravity(thing) };
        let mut max_fall = self.max_fall();
        if body.is(Flags::MODIFIED) || !self.engine.object(body).figures.is_empty() {
            max_fall = units::velocity(world.stat(thing, Stat::MaxFall));
            let factor = world.stat(thing, Stat::FallGravity);
            if body.vy.signum() * gravity.signum() >= 0 && factor != Num::ONE {
                gravity = units::velocity(units::pixels(gravity) * factor);
            }
        }
        if body.is(Flags::ON_SURFACE) {
            (gravity, max_fall) = (self.in_medium(thing, gravity), self.in_medium(thing, max_fall));
        }
        let Some(number) = body.is(Flags::PLAYED).then(|| world.player_of(thing)).flatten() else {
            return (gravity, max_fall);
        };
        let player = &world.players[number as usize];
        let brakes = [
            (Ability::WallSlide, Stat::SlideSpeed, world.pressed_wall(thing) != 0),
            (Ability::Glide, Stat::GlideSpeed, player.held.has(Button::Jump)),
        ];
        for (ability, stat, is_on) in brakes {
            if is_on && world.can(thing, ability) {
                max_fall = max_fall.min(units::velocity(world.stat(thing, stat)));
            }
        }
        (if player.is_darting() { 0 } else { gravity }, max_fall)
    }

    /// Finds what it rests on, now that it has moved.
    pub(super) fn land(&mut self, thing: u32) {
        let body = *self.body(thing);
        let can_rest = if body.is(Flags::CLIMBING) { body.vy == 0 } else { body.vy >= 0 };
        let flies_level = self.engine.facts(&body).is_projectile && self.read().gravity(thing) == 0;
        let stands = can_rest && !flies_level && self.press(thing, Side::Bottom);
        self.body_mut(thing).flags.set(Flags::GROUNDED, stands);
        if !stands {
            return;
        }
        self.body_mut(thing).flags -= Flags::CLIMBING;
        self.body_mut(thing).vy = 0;
        if let Some(number) = self.state.player_of(thing) {
            self.state.players[number as usize].rest();
            self.note_footing(number);
            if !body.is(Flags::GROUNDED) {
                self.emit(Happening::Landed, thing);
            }
        }
    }

    #[inline]
    pub(super) fn check_for_pit(&mut self, thing: u32) {
        if self.body(thing).area.top >= self.terrain.height && self.way_out(thing).is_none() {
            self.kill_by_nobody(thing);
        }
    }
}

/// Applies a tick of gravity, and gives the distance along the exact parabola.
#[inline]
pub(super) fn fall(body: &mut Body, gravity: Parts, max_fall: Parts) -> Parts {
    let before = body.vy;
    if gravity == 0 {
        return units::stride(before);
    }
    if before < 0 && before + gravity > 0 {
        // Stopping at the top for the rest of the tick makes the peak exact under any gravity.
        body.vy = 0;
        return -(i64::from(before).pow(2) / (2 * i64::from(RATE) * i64::from(gravity))) as Parts;
    }
    let most = if body.is(Flags::PUSHED) { max_fall.max(before.abs()) } else { max_fall };
    body.vy =
        if gravity > 0 { (before + gravity).min(most) } else { (before + gravity).max(-most) };
    units::stride((before + body.vy) / 2)
}
