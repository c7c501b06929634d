//! Carrying out a rule's actions.

use super::steps::Flow;
use crate::game::{Action, Assignable, Expr, Facing, RuleId, Target, VariableId};
use crate::tables::{Flags, NONE, RuleContext};
use crate::tick::players::Exit;
use crate::tick::{Tick, WorldRef};
use crate::units::{self, Parts};
use crate::{Happening, Num, physics};

/// Which of its targets an action reaches, as the flags that put one out of its reach.
#[derive(Clone, Copy)]
struct Reach(Flags);

impl Reach {
    /// It needs only the place where the target is, or was.
    const ANY: Self = Self(Flags::empty());
    /// In the level or on the bench.
    const LIVING: Self = Self(Flags::GONE.union(Flags::DEAD));
    /// Alive in the level.
    const PRESENT: Self = Self(Flags::ABSENT);
    /// In the level, even if it has just died.
    const IN_LEVEL: Self = Self(Flags::GONE.union(Flags::BENCHED));
}

impl Tick<'_> {
    /// What every action does. A new one gets its arm here.
    pub(super) fn act(
        &mut self,
        action: &Action,
        target: Target,
        rule: RuleId,
        context: RuleContext,
    ) -> Flow {
        let game = self.game;
        let of = |tick: &mut Self, expr: Option<Expr>| expr.map(|it| tick.amount(it, context));
        let mut each =
            |reach, act: &dyn Fn(&mut Self, u32)| self.each_target(target, context, reach, act);
        match *action {
            Action::Damage(amount) => each(Reach::PRESENT, &|tick, it| {
                let amount = tick.amount(amount, context);
                tick.damage(it, amount, context)
            }),
            Action::Heal(most) => each(Reach::LIVING, &|tick, it| {
                let most = of(tick, most);
                tick.heal(it, most)
            }),
            Action::Kill => each(Reach::PRESENT, &|tick, it| tick.kill(it, context)),
            Action::Remove => each(Reach::PRESENT, &|tick, it| tick.remove_by_rule(it, context)),

            Action::Jump(height) => each(Reach::PRESENT, &|tick, it| {
                let height = of(tick, height);
                tick.bounce(it, height)
            }),
            Action::Stop => each(Reach::PRESENT, &|tick, it| tick.stop(it, context)),
            Action::Turn => each(Reach::PRESENT, &Self::turn),
            Action::Fall => each(Reach::PRESENT, &Self::start_falling),
            Action::Push { x, y, away } => each(Reach::PRESENT, &|tick, it| {
                let (velocity, away) = ([x, y].map(|it| tick.amount(it, context)), of(tick, away));
                tick.push(it, velocity, away, context)
            }),
            Action::Teleport { x, y } => each(Reach::PRESENT, &|tick, it| {
                let corner = [x, y].map(|it| of(tick, it));
                tick.teleport(it, corner)
            }),
            Action::Refill => each(Reach::PRESENT, &Self::refill),
            Action::Recover => each(Reach::PRESENT, &Self::recover),

            Action::Shoot(object, aim) => {
                each(Reach::ANY, &|tick, it| tick.shoot(it, object, aim, None, context))
            }
            Action::Spawn(ref spawn) => {
                each(Reach::ANY, &|tick, it| tick.spawn_beside(it, spawn, context))
            }
            Action::State(state) => each(Reach::LIVING, &|tick, it| tick.change_state(it, state)),
            Action::SetImage(sprite) => {
                each(Reach::LIVING, &|tick, it| tick.state.lives[it as usize].image = sprite.0)
            }
            Action::Modify { stat, change, seconds } => each(Reach::LIVING, &|tick, it| {
                let (change, seconds) = (tick.terms_of(change, context), of(tick, seconds));
                tick.modify(it, stat, change, seconds, rule)
            }),
            Action::Allow { ability, allowed, seconds } => each(Reach::LIVING, &|tick, it| {
                let seconds = of(tick, seconds);
                tick.grant(it, ability, allowed, seconds, rule)
            }),
            Action::Become { object: Some(object), facing, keep } => {
                each(Reach::IN_LEVEL, &|tick, it| {
                    tick.change_archetype(it, object.0, object, heading(facing), keep)
                })
            }
            Action::Become { object: None, facing, keep } => {
                self.become_the_other(context, heading(facing), keep)
            }

            Action::Collect(None) => each(Reach::PRESENT, &|tick, it| tick.collect(it, context)),
            Action::Collect(Some(object)) => {
                each(Reach::ANY, &|tick, it| tick.collect_another(it, object, context))
            }
            Action::Control => each(Reach::PRESENT, &|tick, it| tick.take_control(it, context)),
            Action::Checkpoint => each(Reach::ANY, &Self::set_checkpoint),

            Action::Add(id, amount) => {
                let amount = self.amount(amount, context);
                self.set_variable(id, self.state.variables[id.index()] + amount)
            }
            Action::Set(id, value) => {
                let value = self.amount(value, context);
                self.set_variable(id, value)
            }
            Action::Assign { who, what, value, adds } => {
                let (value, thing) = (self.amount(value, context), self.who(who, context));
                let before =
                    if adds { self.read().property(thing, what.into()) } else { Num::ZERO };
                self.assign(thing, what, before + value)
            }
            Action::Dialogs(ref dialogs) => {
                dialogs.iter().for_each(|dialog| self.ask(*dialog, context))
            }
            Action::Camera(camera) => self.state.header.camera = camera.0,
            Action::Sound(sound) => self.emit(Happening::Sound(sound), context.own),
            Action::Effect(effect) => match game[effect].has_target() {
                true => each(Reach::ANY, &|tick, it| tick.show_effect(effect, it, context)),
                false => self.show_effect(effect, context.own, context),
            },
            Action::Save => self.emit(Happening::Saved, context.own),

            Action::NextLevel => self.request_exit(self.exit_to_next_level()),
            Action::GotoLevel { level, at } => self.request_exit(Exit::To(level, at)),
            Action::RestartLevel => self.request_exit(Exit::Restart),
            Action::Win => self.request_exit(Exit::Win),
            Action::Lose => self.request_exit(Exit::Lose),

            Action::Encounter(level) => {
                let level = of(self, level);
                self.encounter(level, rule, context)
            }
            Action::FindEgg => self.find_egg(),

            Action::Wait(seconds) => {
                return Flow::Wait(physics::ticks(self.amount(seconds, context)).max(1));
            }
            Action::Call(script) => return Flow::Call(script),
            Action::Lock => return Flow::Lock,
            Action::Unlock => return Flow::Unlock,
            // It needs to know whose steps wait for it, so `take_step` has seen to it.
            Action::Move { .. } => {}
        }
        Flow::Next
    }

    pub(crate) fn each_present(
        &mut self,
        target: Target,
        context: RuleContext,
        act: &dyn Fn(&mut Self, u32),
    ) {
        self.each_target(target, context, Reach::PRESENT, act);
    }

    /// The targets are listed first, so what an action spawns is not one of them.
    fn each_target(
        &mut self,
        target: Target,
        context: RuleContext,
        reach: Reach,
        act: &dyn Fn(&mut Self, u32),
    ) {
        let base = self.scratch.rules.gathered.len();
        self.gather_targets(target, context);
        for place in base..self.scratch.rules.gathered.len() {
            let thing = self.scratch.rules.gathered[place];
            if !self.body(thing).is(reach.0) {
                act(self, thing);
            }
        }
        self.scratch.rules.gathered.truncate(base);
    }

    fn gather_targets(&mut self, target: Target, context: RuleContext) {
        let world = WorldRef { engine: self.engine, state: self.state };
        let one = match target {
            Target::Own => context.own,
            Target::Other => context.other,
            Target::Player if context.player == NONE => {
                return self.scratch.rules.gathered.extend(world.characters());
            }
            Target::Player => world.players[context.player as usize].thing,
            Target::Group(group) => {
                self.scratch.rules.looked_through += world.bodies.len();
                return self.scratch.rules.gathered.extend(world.members(group));
            }
        };
        self.scratch.rules.gathered.extend((one != NONE).then_some(one));
    }

    fn remove_by_rule(&mut self, thing: u32, context: RuleContext) {
        let is_picked_up = thing == context.own
            && context.side != NONE
            && self.state.player_of(context.other).is_some();
        self.emit(if is_picked_up { Happening::PickedUp } else { Happening::Removed }, thing);
        self.remove(thing);
    }

    fn assign(&mut self, thing: u32, what: Assignable, value: Num) {
        match what {
            _ if thing == NONE => {}
            Assignable::Own(name) => self.set_own_variable(thing, name, value),
            _ if !self.is_present(thing) => {}
            Assignable::Vx => self.drive(thing, [Some(units::velocity(value)), None]),
            Assignable::Vy => self.drive(thing, [None, Some(units::velocity(value))]),
            Assignable::Facing => self.face(thing, value.millionths().signum() as Parts),
        }
    }

    #[inline]
    pub(crate) fn set_variable(&mut self, id: VariableId, wanted: Num) {
        let value = &mut self.state.variables[id.index()];
        *value = self.game[id].limit(wanted, *value);
    }
}

fn heading(facing: Option<Facing>) -> Parts {
    facing.map_or(0, Facing::heading)
}
