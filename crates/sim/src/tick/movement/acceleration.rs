//! How quickly a thing comes to the speed that it wants.

use crate::Num;
use crate::game::Stat;
use crate::physics::ACCELERATION_TICKS;
use crate::tables::Flags;
use crate::tick::Tick;
use crate::units::{self, Parts};

impl Tick<'_> {
    /// The share of its acceleration and friction that a thing has where it is.
    fn traction(&self, thing: u32) -> Num {
        if self.body(thing).is(Flags::GROUNDED | Flags::CLIMBING) {
            self.grip(thing)
        } else if self.read().has_figure(thing, Stat::AirControl) && self.read().gravity(thing) != 0
        {
            self.read().stat(thing, Stat::AirControl)
        } else {
            Num::ONE
        }
    }

    /// The most that a velocity changes in a tick, if the thing has a figure for that change.
    fn own_rate(&self, thing: u32, velocity: Parts, target: Parts) -> Option<Parts> {
        let world = self.read();
        let figure = |stat| world.has_figure(thing, stat).then(|| world.stat(thing, stat));
        let rate = if velocity.signum() * target.signum() < 0 {
            // To turn round, it brakes as hard as it can.
            figure(Stat::Acceleration).max(figure(Stat::Friction))
        } else if target.abs() > velocity.abs() {
            figure(Stat::Acceleration)
        } else {
            figure(Stat::Friction)
        };
        rate.map(|rate| units::acceleration(rate * self.traction(thing)))
    }

    /// A velocity one tick nearer to a target. Without a figure, a change takes the same time
    /// however large it is, so `pace` remembers how large the one under way was.
    pub(crate) fn steer_towards(
        &self,
        thing: u32,
        velocity: Parts,
        target: Parts,
        pace: &mut Parts,
    ) -> Parts {
        let gap = target - velocity;
        if gap == 0 {
            *pace = 0;
            return target;
        }
        let most = self.own_rate(thing, velocity, target).unwrap_or_else(|| {
            *pace = (*pace).max(gap.abs()).max(target.abs());
            let usual = pace.unsigned_abs().div_ceil(ACCELERATION_TICKS) as Parts;
            match self.traction(thing) {
                Num::ONE => usual,
                Num::ZERO => 0,
                share => units::velocity(units::pixels(usual) * share).max(1),
            }
        });
        if gap.abs() <= most {
            *pace = 0;
        }
        velocity + gap.clamp(-most, most)
    }

    /// The same for what no player steers, which without a figure changes speed at once.
    pub(super) fn ease_towards(&self, thing: u32, velocity: Parts, target: Parts) -> Parts {
        let most = self.own_rate(thing, velocity, target);
        most.map_or(target, |most| velocity + (target - velocity).clamp(-most, most))
    }
}
