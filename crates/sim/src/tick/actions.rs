//! Carrying out a rule's actions.

use super::movement::halt_towards;
use super::stats::stat_of;
use super::{Exit, Tick};
use crate::game::{
    Action, Amount, Change, Facing, LevelId, RuleId, Side, Stat, Target, VariableId,
};
use crate::tables::{Cast, Flags, Modifier, NONE};
use crate::units::{self, Area, Parts};
use crate::{Happening, Num};

/// Ticks after a push in which steering can't change the velocity.
const PUSH_TICKS: u32 = 15;

impl Tick<'_> {
    pub(super) fn perform(&mut self, rule: RuleId, cast: Cast) {
        for step in &self.game[rule].steps {
            let variables = &self.state.variables;
            match step.action.get(variables) {
                Action::Add(id, amount) => {
                    self.set_variable(*id, variables[id.index()] + amount.get(variables))
                }
                Action::Set(id, value) => self.set_variable(*id, value.get(variables)),
                action => self.act(action, step.target, rule, cast),
            }
        }
    }

    #[inline]
    pub(crate) fn set_variable(&mut self, id: VariableId, wanted: Num) {
        let value = &mut self.state.variables[id.index()];
        *value = self.game[id].limit(wanted, *value);
    }

    #[inline(never)]
    fn act(&mut self, action: &Action, target: Target, rule: RuleId, cast: Cast) {
        match *action {
            Action::Dialogs(ref dialogs) => self.ask(dialogs, cast),
            Action::Camera(camera) => self.state.header.camera = camera.0,
            Action::Sound(sound) => self.emit(Happening::Sound(sound), cast.own),
            Action::NextLevel => self.request_exit(match self.state.header.level as usize + 1 {
                next if next < self.game.levels.len() => Exit::To(LevelId::new(next), None),
                _ => Exit::Win,
            }),
            Action::GotoLevel { level, at } => self.request_exit(Exit::To(level, at)),
            Action::RestartLevel => self.request_exit(Exit::Restart),
            Action::Win => self.request_exit(Exit::Win),
            Action::Lose => self.request_exit(Exit::Lose),
            Action::Encounter(level) => self.encounter(level, cast),
            Action::FindEgg => self.find_egg(),
            Action::Become { object: None, facing, keep } => {
                self.become_the_other(cast, heading(facing), keep)
            }
            _ => {
                let base = self.work.gathered.len();
                self.gather_targets(target, cast);
                for place in base..self.work.gathered.len() {
                    self.act_on(self.work.gathered[place], action, rule, cast);
                }
                self.work.gathered.truncate(base);
            }
        }
    }

    fn gather_targets(&mut self, target: Target, cast: Cast) {
        let sight = super::Sight { engine: self.engine, state: self.state };
        let one = match target {
            Target::Own => cast.own,
            Target::Other => cast.other,
            Target::Player if cast.player == NONE => {
                return self.work.gathered.extend(sight.characters());
            }
            Target::Player => sight.players[cast.player as usize].thing,
            Target::Group(group) => return self.work.gathered.extend(sight.members(group)),
        };
        self.work.gathered.extend((one != NONE).then_some(one));
    }

    fn act_on(&mut self, thing: u32, action: &Action, rule: RuleId, cast: Cast) {
        let body = *self.body(thing);
        let amount = |amount: Amount| amount.get(&self.state.variables);
        match *action {
            // These need only the place where the target is, or was.
            Action::Shoot(object) => self.shoot(thing, object),
            Action::Spawn { object, x, y, facing } => {
                let home = [body.area.left + self.length(x), body.area.top + self.length(y)];
                if let Some(spawned) = self.spawn(object, home, heading(facing), thing) {
                    self.emit(Happening::Spawned, spawned);
                }
            }
            Action::Checkpoint => self.set_checkpoint(thing, cast),
            Action::Collect(Some(object)) => self.collect_another(thing, object, cast),
            Action::Become { object: Some(object), facing, keep }
                if !body.is(Flags::GONE | Flags::BENCHED) =>
            {
                self.change_kind(thing, object.0, object, heading(facing), keep);
            }
            _ if body.is(Flags::GONE | Flags::DEAD) => {}

            // These reach a character on the bench too.
            Action::Heal(most) => self.heal(thing, most.map(amount)),
            Action::SetImage(sprite) => self.state.lives[thing as usize].image = sprite.0,
            Action::Modify { stat, change, seconds } => {
                self.modify(thing, stat, change, seconds, rule)
            }
            Action::Allow { ability, allowed, seconds } => {
                self.emit(
                    if allowed { Happening::PoweredUp } else { Happening::PoweredDown },
                    thing,
                );
                self.add_modifier(
                    self.modifier(thing, stat_of(ability), Num::ZERO, allowed.into(), seconds),
                    rule,
                );
            }
            _ if body.is(Flags::BENCHED) => {}

            Action::Damage(damage) => self.damage(thing, amount(damage), cast),
            Action::Kill => self.kill(thing, cast),
            Action::Remove => {
                let is_picked_up = thing == cast.own
                    && cast.side != NONE
                    && self.state.player_of(cast.other).is_some();
                self.emit(
                    if is_picked_up { Happening::PickedUp } else { Happening::Removed },
                    thing,
                );
                self.remove(thing);
            }
            Action::Collect(None) => self.collect(thing, cast),
            Action::Control => self.take_control(thing, cast),
            _ => self.move_by_rule(thing, action, cast),
        }
    }

    fn move_by_rule(&mut self, thing: u32, action: &Action, cast: Cast) {
        match *action {
            Action::Jump(height) => {
                let height = height
                    .map_or_else(|| self.sight().jump_height(thing), |height| self.length(height));
                self.launch(thing, height);
                self.forget_jump(thing);
                self.emit(Happening::Bounced, thing);
            }
            Action::Stop => self.stop(thing, cast),
            Action::Turn => {
                let body = self.body_mut(thing);
                body.flags ^= Flags::FACES_LEFT
                    | if body.is(Flags::ON_PATH) { Flags::TURNING_BACK } else { Flags::empty() };
                body.vx = -body.vx;
            }
            Action::Fall => {
                let body = self.body_mut(thing);
                body.flags = (body.flags | Flags::FALLS) - (Flags::INERT | Flags::ASLEEP);
            }
            Action::Push { x, y } => {
                let [vx, vy] = [x, y].map(|part| units::velocity(part.get(&self.state.variables)));
                self.push(thing, vx, vy);
            }
            Action::Teleport { x, y } => {
                let area = self.body(thing).area;
                let [x, y] = [(x, area.left), (y, area.top)]
                    .map(|(to, now)| to.map_or(now, |to| self.length(to)));
                self.body_mut(thing).area = Area::at(x, y, area.width(), area.height());
                self.settle(thing);
                self.state.header.lead =
                    self.state.player_of(thing).unwrap_or(self.state.header.lead);
                self.emit(Happening::Teleported, thing);
            }
            _ => {}
        }
    }

    fn push(&mut self, thing: u32, vx: Parts, vy: Parts) {
        self.state.lives[thing as usize].pushed = PUSH_TICKS;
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

    fn stop(&mut self, thing: u32, cast: Cast) {
        let touched = Side::ALL.get(cast.side as usize).copied();
        let body = self.body_mut(thing);
        match touched {
            Some(side) if thing == cast.own || thing == cast.other => {
                let side = if thing == cast.own { side } else { side.opposite() };
                halt_towards(body, side);
                body.flags |= Flags::stopped(side);
            }
            _ => {
                (body.vx, body.vy) = (0, 0);
                body.flags |= Flags::HALTED;
            }
        }
    }

    fn modify(
        &mut self,
        thing: u32,
        stat: Stat,
        change: Change,
        seconds: Option<Amount>,
        rule: RuleId,
    ) {
        let variables = &self.state.variables;
        let (times, plus) = match change {
            Change::Times(times) => (times.get(variables), Num::ZERO),
            Change::Plus(plus) => (Num::ONE, plus.get(variables)),
            Change::To(value) => (Num::ZERO, value.get(variables)),
        };
        let before = self.sight().stat(thing, stat);
        let rises = before * times + plus >= before;
        let is_good = rises != matches!(stat, Stat::Gravity | Stat::DamageTaken);
        self.emit(if is_good { Happening::PoweredUp } else { Happening::PoweredDown }, thing);
        self.add_modifier(self.modifier(thing, stat as u32, times, plus, seconds), rule);
    }

    fn modifier(
        &self,
        owner: u32,
        stat: u32,
        times: Num,
        plus: Num,
        seconds: Option<Amount>,
    ) -> Modifier {
        // The tick in which it is gained is not one of its own.
        let left = seconds.map_or(0, |seconds| u64::from(self.ticks(seconds)) + 1);
        Modifier { owner, stat, left, times, plus }
    }
}

fn heading(facing: Option<Facing>) -> Parts {
    facing.map_or(0, Facing::heading)
}
