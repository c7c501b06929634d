//! What a player's buttons do to a character.

use crate::game::{Ability, MAX_PLAYERS, Side};
use crate::physics::{
    self, ACCELERATION_TICKS, CLIMB_SPEED_DIVISOR, COYOTE_EXTRA_TICKS, DASH_SPEED_FACTOR,
    DASH_TICKS, JUMP_BUFFER_EXTRA_TICKS, JUMP_CUT_PERCENT, WALL_JUMP_REACH_PIXELS, WALL_KICK_TICKS,
};
use crate::tables::{Flags, MoveFlags, NONE, PlayerState};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{FASTEST, PIXEL, Parts};
use crate::{Button, Buttons, Happening};

const WALL_REACH: Parts = WALL_JUMP_REACH_PIXELS as Parts * PIXEL;

impl Tick<'_> {
    pub(crate) fn steer_players(&mut self, buttons: &[Buttons; MAX_PLAYERS]) {
        for (number, &held) in (0..self.player_count()).zip(buttons) {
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
        let speed = self.steering_speed(player.thing);
        let body = self.body_mut(player.thing);
        body.flags -= Flags::CLIMBING;
        approach(&mut body.vy, held.axis(Button::Up, Button::Down) * speed, &mut player.pace[1]);
    }

    fn steering_speed(&self, thing: u32) -> Parts {
        if self.read().can(thing, Ability::Move) { self.read().speed(thing, None) } else { 0 }
    }

    fn run_or_dash(&mut self, player: &mut PlayerState, held: Buttons, pressed: Buttons) {
        let thing = player.thing;
        let heading = held.axis(Button::Left, Button::Right);
        let is_ready = player.dash <= 1 && !player.moves.contains(MoveFlags::USED_DASH);
        if pressed.has(Button::Dash) && is_ready && self.read().can(thing, Ability::Dash) {
            (player.dash, player.wall_kick) = (DASH_TICKS as u8 + 1, 0);
            player.moves.set(MoveFlags::USED_DASH, self.read().gravity(thing) != 0);
            self.body_mut(thing).face(heading);
            self.emit(Happening::Dashed, thing);
        }
        let speed = self.steering_speed(thing);
        if player.dash > 1 {
            player.dash -= 1;
            let dash_speed =
                (self.read().speed(thing, None) * DASH_SPEED_FACTOR as Parts).min(FASTEST);
            let body = self.body_mut(thing);
            body.vx = body.heading() * dash_speed;
        } else if player.wall_kick > 0 {
            player.wall_kick -= 1;
        } else {
            let body = self.body_mut(thing);
            if std::mem::take(&mut player.dash) == 1 {
                body.vx = body.vx.clamp(-speed, speed);
            }
            let speed =
                if body.is(Flags::CLIMBING) { speed / CLIMB_SPEED_DIVISOR as Parts } else { speed };
            body.face(heading);
            approach(&mut body.vx, heading * speed, &mut player.pace[0]);
        }
    }

    fn climb(&mut self, player: &mut PlayerState, held: Buttons) {
        let (thing, heading) = (player.thing, held.axis(Button::Up, Button::Down));
        let body = *self.body(thing);
        if heading == 0 && !body.is(Flags::CLIMBING) {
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
            player.moves -= MoveFlags::USED_DOUBLE_JUMP | MoveFlags::USED_DASH | MoveFlags::JUMPING;
        } else if body.is(Flags::CLIMBING) {
            body.vy = 0;
        }
        body.flags.set(Flags::CLIMBING, holds_on);
    }

    fn jump(&mut self, player: &mut PlayerState, held: Buttons, pressed: Buttons) {
        let thing = player.thing;
        if player.jump_buffer > 0 {
            if held.has(Button::Down) && self.drop_through(thing) {
                (player.jump_buffer, player.coyote) = (0, 0);
                player.moves |= MoveFlags::DROPPING;
            } else if self.finds_jump(player, pressed) {
                (player.jump_buffer, player.coyote) = (0, 0);
                self.launch(thing, self.read().jump_height(thing));
                player.moves |= MoveFlags::JUMPING;
                self.emit(Happening::Jumped, thing);
            }
        }
        let body = self.body_mut(thing);
        if player.moves.contains(MoveFlags::JUMPING) && (body.vy >= 0 || !held.has(Button::Jump)) {
            player.moves -= MoveFlags::JUMPING;
            body.vy =
                body.vy.max((i64::from(body.vy) * i64::from(JUMP_CUT_PERCENT) / 100) as Parts);
        }
    }

    /// Spends the first kind of jump that is to be had.
    fn finds_jump(&mut self, player: &mut PlayerState, pressed: Buttons) -> bool {
        let thing = player.thing;
        if player.coyote > 0 && self.read().can(thing, Ability::Jump) {
            return true;
        }
        if self.body(thing).is(Flags::GROUNDED) {
            return false;
        }
        if self.read().can(thing, Ability::WallJump) {
            self.index_solids();
            let is_near = |side: &Side| {
                self.room(thing, self.body(thing).area, *side, WALL_REACH + 1, Passing::Nothing)
                    <= WALL_REACH
            };
            let ahead = Side::across(self.body(thing).heading());
            if let Some(wall) = [ahead, ahead.opposite()].into_iter().find(is_near) {
                let away = -wall.direction()[0];
                self.body_mut(thing).vx = away * self.read().speed(thing, None);
                self.body_mut(thing).face(away);
                (player.wall_kick, player.dash) = (WALL_KICK_TICKS as u8, 0);
                return true;
            }
        }
        let has_second = pressed.has(Button::Jump)
            && !player.moves.contains(MoveFlags::USED_DOUBLE_JUMP)
            && self.read().can(thing, Ability::DoubleJump);
        if has_second {
            player.moves |= MoveFlags::USED_DOUBLE_JUMP;
        }
        has_second
    }

    fn drop_through(&mut self, thing: u32) -> bool {
        if !self.body(thing).is(Flags::GROUNDED) {
            return false;
        }
        self.index_solids();
        let area = self.body(thing).area;
        let can_drop = self.room(thing, area, Side::Bottom, 1, Passing::AllButSolid) > 0;
        if can_drop {
            // What holds from above lets go of a box that is the least bit into it.
            let body = self.body_mut(thing);
            body.area = area.moved(Side::Bottom, 1);
            body.flags -= Flags::GROUNDED;
        }
        can_drop
    }

    /// After a rule has thrown a character, its player's jump must not undo or shorten that.
    pub(crate) fn forget_jump(&mut self, thing: u32) {
        if let Some(number) = self.state.player_of(thing) {
            let player = &mut self.state.players[number as usize];
            player.coyote = 0;
            player.moves -= MoveFlags::JUMPING;
        }
    }

    fn use_weapon(&mut self, player: &mut PlayerState, held: Buttons) {
        player.reload = player.reload.saturating_sub(1);
        if held.has(Button::Shoot)
            && player.reload == 0
            && self.read().can(player.thing, Ability::Shoot)
        {
            let weapon = self.engine.object(self.body(player.thing)).weapon;
            player.reload = physics::ticks(weapon.every);
            self.shoot(player.thing, weapon.object);
        }
    }
}

/// Moves a velocity towards a target, at a rate that gets there in time however far off it began.
fn approach(velocity: &mut Parts, target: Parts, pace: &mut Parts) {
    let gap = target - *velocity;
    *pace = (*pace).max(gap.abs()).max(target.abs());
    let most = pace.unsigned_abs().div_ceil(ACCELERATION_TICKS) as Parts;
    *velocity += gap.clamp(-most, most);
    if *velocity == target {
        *pace = 0;
    }
}
