//! What a player's buttons do to a character.

use crate::game::{Ability, MAX_PLAYERS, Side, Stat};
use crate::physics::{self, CLIMB_SPEED_DIVISOR, COYOTE_EXTRA_TICKS, JUMP_BUFFER_EXTRA_TICKS};
use crate::tables::{Flags, MoveFlags, NONE, PlayerState};
use crate::tick::Tick;
use crate::units::{self, Parts};
use crate::{Button, Buttons, Num};

impl Tick<'_> {
    pub(crate) fn steer_players(&mut self, buttons: &[Buttons; MAX_PLAYERS]) {
        let is_locked = self.state.is_locked();
        for (number, &held) in (0..self.player_count()).zip(buttons) {
            let held = if is_locked { Buttons::NONE } else { held };
            let player = &mut self.state.players[number as usize];
            let pressed = Buttons(held.0 & !player.held.0);
            player.held = Buttons(held.0 & self.engine.pressable.0);
            #[cfg(test)]
            let pressed = crate::tick::testing::determinism::with_planted_fault(
                pressed,
                self.scratch.players.pressed[number as usize],
                held,
            );
            self.scratch.players.pressed[number as usize] = pressed;
            if player.thing == NONE {
                continue;
            }
            if pressed.has(Button::Switch) && self.game.switching {
                self.switch_character(number);
            }
            let mut player = self.state.players[number as usize];
            self.steer(&mut player, held, pressed);
            self.state.players[number as usize] = player;
        }
    }

    fn steer(&mut self, player: &mut PlayerState, held: Buttons, pressed: Buttons) {
        let thing = player.thing;
        let feel = self.engine.object(self.body(thing)).feel;
        let has_footing = self.body(thing).is(Flags::GROUNDED | Flags::CLIMBING);
        if has_footing || self.body(thing).vy < 0 {
            player.moves -= MoveFlags::DROPPING;
        }
        player.coyote = if has_footing {
            physics::ticks(feel.coyote_time) + COYOTE_EXTRA_TICKS
        } else {
            player.coyote.saturating_sub(1)
        };
        player.jump_buffer = if pressed.has(Button::Jump) {
            physics::ticks(feel.jump_buffer) + JUMP_BUFFER_EXTRA_TICKS
        } else {
            player.jump_buffer.saturating_sub(1)
        };
        if self.read().is_swimming(thing) {
            player.rest();
        }
        if !self.body(thing).is(Flags::PUSHED) {
            if self.read().gravity(thing) == 0 {
                self.fly(player, held);
            } else {
                self.climb(player, held);
                self.jump(player, held, pressed);
            }
            self.run_or_dash(player, held, pressed);
        }
        self.use_weapon(player, held);
    }

    fn fly(&mut self, player: &mut PlayerState, held: Buttons) {
        let thing = player.thing;
        let target = held.axis(Button::Up, Button::Down) * self.steering_speed(thing, held);
        self.body_mut(thing).flags -= Flags::CLIMBING;
        self.body_mut(thing).vy =
            self.steer_towards(thing, self.body(thing).vy, target, &mut player.pace[1]);
    }

    fn steering_speed(&self, thing: u32, held: Buttons) -> Parts {
        let world = self.read();
        if !world.can(thing, Ability::Move) {
            0
        } else if held.has(Button::Run) && world.can(thing, Ability::Run) {
            units::velocity(world.stat(thing, Stat::RunSpeed))
        } else {
            world.speed(thing, None)
        }
    }

    fn run_or_dash(&mut self, player: &mut PlayerState, held: Buttons, pressed: Buttons) {
        if self.dash(player, held, pressed) {
            return;
        }
        if player.wall_kick > 0 {
            player.wall_kick -= 1;
            return;
        }
        let (thing, heading) = (player.thing, held.axis(Button::Left, Button::Right));
        let speed = self.steering_speed(thing, held);
        self.slow_after_dash(player, speed);
        let body = self.body_mut(thing);
        let speed =
            if body.is(Flags::CLIMBING) { speed / CLIMB_SPEED_DIVISOR as Parts } else { speed };
        body.face(heading);
        let vx = body.vx;
        self.body_mut(thing).vx =
            self.steer_towards(thing, vx, heading * speed, &mut player.pace[0]);
    }

    fn climb(&mut self, player: &mut PlayerState, held: Buttons) {
        let (thing, heading) = (player.thing, held.axis(Button::Up, Button::Down));
        let body = *self.body(thing);
        if heading == 0 && !body.is(Flags::CLIMBING) || player.is_darting() {
            return;
        }
        let is_leaping = held.has(Button::Jump) && (body.vy < 0 || heading > 0);
        let reach = if heading > 0 { body.area.beyond(Side::Bottom, 1) } else { body.area };
        let reach = if body.is(Flags::CLIMBING) { reach.union(body.area) } else { reach };
        let holds_on = (body.is(Flags::CLIMBING) || !is_leaping)
            && self.terrain.ladder(reach).is_some()
            && self.read().can(thing, Ability::Climb);
        let speed = self.read().speed(thing, None) / CLIMB_SPEED_DIVISOR as Parts;
        let body = self.body_mut(thing);
        if holds_on {
            body.vy = heading * speed;
            player.moves -= MoveFlags::JUMPING;
            player.rest();
        } else if body.is(Flags::CLIMBING) {
            body.vy = 0;
        }
        body.flags.set(Flags::CLIMBING, holds_on);
    }

    fn use_weapon(&mut self, player: &mut PlayerState, held: Buttons) {
        player.reload = player.reload.saturating_sub(1);
        if held.has(Button::Shoot)
            && player.reload == 0
            && self.read().can(player.thing, Ability::Shoot)
        {
            let weapon = self.engine.object(self.body(player.thing)).weapon;
            player.reload = physics::ticks(weapon.every);
            let [across, upright] = [[Button::Left, Button::Right], [Button::Up, Button::Down]]
                .map(|[less, more]| if weapon.is_aimed { held.axis(less, more) } else { 0 });
            if weapon.is_melee {
                // There is nothing to strike under one who stands.
                let stands = self.body(player.thing).is(Flags::GROUNDED);
                self.strike(
                    player.thing,
                    weapon.object,
                    if stands { upright.min(0) } else { upright },
                );
            } else {
                let angle = (upright != 0).then(|| Num::angle_of([across, upright].map(i64::from)));
                let context = self.context(player.thing, NONE);
                self.shoot(player.thing, weapon.object, weapon.aim, angle, context);
            }
        }
    }
}
