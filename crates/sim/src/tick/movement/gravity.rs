//! Being thrown up, falling and landing.

use crate::Happening;
use crate::game::Side;
use crate::tables::{Body, Flags, MoveFlags};
use crate::tick::Tick;
use crate::units::{self, FASTEST, Parts, RATE};

impl Tick<'_> {
    pub(super) fn max_fall(&self) -> Parts {
        units::velocity(self.value(self.level().max_fall)).max(0)
    }

    /// Throws a thing up so that it peaks at a height.
    pub(crate) fn launch(&mut self, thing: u32, height: Parts) {
        let gravity = self.read().gravity(thing);
        if gravity > 0 && height > 0 {
            let squared = 2 * RATE as u128 * gravity as u128 * height as u128;
            let body = self.body_mut(thing);
            body.vy = -(squared.isqrt().min(FASTEST as u128) as Parts);
            body.flags -= Flags::GROUNDED | Flags::CLIMBING;
        }
    }

    /// The speed that it gains in this tick. A ladder holds it up.
    #[inline]
    pub(super) fn pull_on(&self, thing: u32) -> Parts {
        if self.body(thing).is(Flags::CLIMBING) { 0 } else { self.read().gravity(thing) }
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
            self.state.players[number as usize].moves -=
                MoveFlags::USED_DOUBLE_JUMP | MoveFlags::USED_DASH;
            self.note_footing(number);
            if !body.is(Flags::GROUNDED) {
                self.emit(Happening::Landed, thing);
            }
        }
    }

    #[inline]
    pub(super) fn check_for_pit(&mut self, thing: u32) {
        if self.body(thing).area.top >= self.terrain.height {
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
