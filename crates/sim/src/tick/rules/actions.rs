//! Carrying out a rule's actions.

use crate::game::{Action, Expr, Facing, ObjectId, RuleId, Target, VariableId};
use crate::tables::{Flags, NONE, RuleContext};
use crate::tick::players::Exit;
use crate::tick::{Tick, WorldRef};
use crate::units::Parts;
use crate::{FiredRule, Happening, Num};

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
    pub(super) fn perform(&mut self, rule: RuleId, context: RuleContext) {
        // The run has stopped, and the rules that are left may each have a whole crowd to go through.
        if self.scratch.error.is_some() {
            return;
        }
        if let Some(trace) = &mut self.scratch.trace {
            let [own, other] = [context.own, context.other].map(|thing| {
                Some(self.engine.archetype(self.state.bodies.get(thing as usize)?).object)
            });
            trace.push(FiredRule { rule, own, other });
        }
        for step in &self.game[rule].steps {
            self.act(step.action.get(&self.state.variables), step.target, rule, context);
        }
    }

    /// What every action does. A new one gets its arm here.
    fn act(&mut self, action: &Action, target: Target, rule: RuleId, context: RuleContext) {
        let mut each =
            |reach, act: &dyn Fn(&mut Self, u32)| self.each_target(target, context, reach, act);
        match *action {
            Action::Damage(amount) => {
                each(Reach::PRESENT, &|tick, it| tick.damage(it, tick.value(amount), context))
            }
            Action::Heal(most) => {
                each(Reach::LIVING, &|tick, it| tick.heal(it, most.map(|most| tick.value(most))))
            }
            Action::Kill => each(Reach::PRESENT, &|tick, it| tick.kill(it, context)),
            Action::Remove => each(Reach::PRESENT, &|tick, it| tick.remove_by_rule(it, context)),

            Action::Jump(height) => each(Reach::PRESENT, &|tick, it| tick.bounce(it, height)),
            Action::Stop => each(Reach::PRESENT, &|tick, it| tick.stop(it, context)),
            Action::Turn => each(Reach::PRESENT, &Self::turn),
            Action::Fall => each(Reach::PRESENT, &Self::start_falling),
            Action::Push { x, y } => each(Reach::PRESENT, &|tick, it| tick.push(it, x, y)),
            Action::Teleport { x, y } => each(Reach::PRESENT, &|tick, it| tick.teleport(it, x, y)),

            Action::Shoot(object) => each(Reach::ANY, &|tick, it| tick.shoot(it, object)),
            Action::Spawn { object, x, y, facing } => {
                each(Reach::ANY, &|tick, it| tick.spawn_beside(it, object, [x, y], heading(facing)))
            }
            Action::SetImage(sprite) => {
                each(Reach::LIVING, &|tick, it| tick.state.lives[it as usize].image = sprite.0)
            }
            Action::Modify { stat, change, seconds } => {
                each(Reach::LIVING, &|tick, it| tick.modify(it, stat, change, seconds, rule))
            }
            Action::Allow { ability, allowed, seconds } => {
                each(Reach::LIVING, &|tick, it| tick.grant(it, ability, allowed, seconds, rule))
            }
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
                self.set_variable(id, self.state.variables[id.index()] + self.value(amount))
            }
            Action::Set(id, value) => self.set_variable(id, self.value(value)),
            Action::Dialogs(ref dialogs) => {
                dialogs.iter().for_each(|dialog| self.ask(*dialog, context))
            }
            Action::Camera(camera) => self.state.header.camera = camera.0,
            Action::Sound(sound) => self.emit(Happening::Sound(sound), context.own),

            Action::NextLevel => self.request_exit(self.exit_to_next_level()),
            Action::GotoLevel { level, at } => self.request_exit(Exit::To(level, at)),
            Action::RestartLevel => self.request_exit(Exit::Restart),
            Action::Win => self.request_exit(Exit::Win),
            Action::Lose => self.request_exit(Exit::Lose),

            Action::Encounter(level) => self.encounter(level, rule, context),
            Action::FindEgg => self.find_egg(),
        }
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

    fn spawn_beside(&mut self, parent: u32, object: ObjectId, [x, y]: [Expr; 2], heading: Parts) {
        let area = self.body(parent).area;
        let home = [area.left + self.length(x), area.top + self.length(y)];
        if let Some(spawned) = self.spawn(object, home, heading, parent) {
            self.emit(Happening::Spawned, spawned);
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
