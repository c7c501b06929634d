//! Running a rule's steps in order: calls, waits, and locks on the players' buttons.

use crate::event::MAX_WAITING;
use crate::game::{Action, RuleId, Step};
use crate::state::Snapshot;
use crate::tables::{DEEPEST_CALL, Flags, LifeFlags, NONE, RuleContext, WaitFlags, Waiting};
use crate::tick::Tick;
use crate::{FiredRule, StepError};

/// What a step means for those after it.
pub(super) enum Flow {
    Next,
    Call(RuleId),
    Wait(u32),
    /// Until all that it has ordered to move have arrived or are blocked.
    AwaitMoves,
    Lock,
    Unlock,
}

impl Snapshot {
    fn find_wait(&self, owner: u32, rule: u32) -> Result<usize, usize> {
        self.waits.binary_search_by_key(&(owner, rule), |wait| (wait.owner, wait.rule))
    }

    /// The place of the steps of a rule that are held back, if any are.
    pub(crate) fn live_wait(&self, owner: u32, rule: u32) -> Option<usize> {
        self.find_wait(owner, rule).ok().filter(|place| self.waits[*place].is_live())
    }

    /// Whether a `lock` has taken the players' buttons.
    pub(crate) fn is_locked(&self) -> bool {
        self.waits.iter().any(|wait| wait.is_live() && wait.locked_at != 0)
    }
}

impl Tick<'_> {
    /// Who waits with a rule, and which rule then doesn't fire again.
    pub(super) fn wait_key(&self, rule: RuleId, context: RuleContext) -> (u32, u32) {
        let facts = &self.engine.rules[rule.index()];
        (if facts.is_the_games { NONE } else { context.own }, facts.whole.0)
    }

    pub(super) fn perform(&mut self, rule: RuleId, context: RuleContext) {
        // The run has stopped, and the rules that are left may each have a whole crowd to go through.
        if self.scratch.error.is_some() {
            return;
        }
        if self.engine.rules[rule.index()].may_wait {
            return self.begin_run(rule, context);
        }
        self.trace(rule, context);
        for step in &self.game[rule].steps {
            self.take_step(step, rule, rule, context);
        }
    }

    #[inline(never)]
    fn begin_run(&mut self, rule: RuleId, context: RuleContext) {
        let (owner, whole) = self.wait_key(rule, context);
        if self.state.live_wait(owner, whole).is_none() {
            let mut run = Waiting { owner, rule: whole, context, depth: 1, ..Waiting::default() };
            run.calls[0] = [rule.0, 0];
            self.trace(rule, context);
            self.go_on(run);
        }
    }

    #[inline]
    fn trace(&mut self, rule: RuleId, context: RuleContext) {
        if let Some(trace) = &mut self.scratch.trace {
            let [own, other] = [context.own, context.other].map(|thing| {
                Some(self.engine.archetype(self.state.bodies.get(thing as usize)?).object)
            });
            trace.push(FiredRule { rule, own, other });
        }
    }

    /// `whole` is the rule that fired, and `rule` the one that has the step.
    #[inline]
    fn take_step(
        &mut self,
        step: &Step,
        rule: RuleId,
        whole: RuleId,
        context: RuleContext,
    ) -> Flow {
        if step.condition.as_ref().is_some_and(|condition| !self.test(condition, context)) {
            return Flow::Next;
        }
        let action = step.action.get(&self.state.variables);
        if let Action::Move { x, y, speed } = *action {
            let key = self.wait_key(whole, context);
            let has_set_off = self.order_moves(step.target, [x, y], speed, key, context);
            return if has_set_off { Flow::AwaitMoves } else { Flow::Next };
        }
        let outer = self.scratch.rules.acting.replace(rule);
        let flow = self.act(action, step.target, rule, context);
        self.scratch.rules.acting = outer;
        flow
    }

    /// Takes steps until there is none left, or one holds the rest back.
    fn go_on(&mut self, mut run: Waiting) {
        while run.depth > 0 && self.scratch.error.is_none() {
            let [rule, next] = &mut run.calls[run.depth as usize - 1];
            let (rule, steps) = (RuleId(*rule), &self.game[RuleId(*rule)].steps);
            let Some(step) = steps.get(*next as usize) else {
                run.end_call();
                continue;
            };
            *next += 1;
            let is_last = *next as usize == steps.len();
            match self.take_step(step, rule, RuleId(run.rule), run.context) {
                Flow::Next => {}
                Flow::Call(script) => self.call(&mut run, script, is_last),
                Flow::Wait(left) => return self.hold_back(Waiting { left, ..run }),
                Flow::AwaitMoves => {
                    return self.hold_back(Waiting { awaits_moves: 1, left: 1, ..run });
                }
                Flow::Lock if run.locked_at == 0 => run.locked_at = run.depth,
                Flow::Lock => {}
                Flow::Unlock => {
                    run.locked_at = 0;
                    self.state.waits.iter_mut().for_each(|wait| wait.locked_at = 0);
                }
            }
        }
    }

    /// A call that ends a list takes that list's place, so a script can call itself for ever.
    fn call(&mut self, run: &mut Waiting, script: RuleId, is_last: bool) {
        let called = &self.game[script];
        let holds = called.condition.as_ref().is_none_or(|it| self.test(it, run.context));
        let Some(script) = (if holds { Some(script) } else { called.otherwise }) else { return };
        if !is_last && run.depth as usize == DEEPEST_CALL {
            return self.fail(StepError::CallsTooDeep(self.game[script].label.clone()));
        }
        if self.count_reaction(script) {
            run.depth += u8::from(!is_last);
            run.calls[run.depth as usize - 1] = [script.0, 0];
            self.trace(script, run.context);
        }
    }

    fn hold_back(&mut self, mut run: Waiting) {
        // What is already dead or gone has come to that by these steps, or they are its `onDeath`.
        let outlives = |own: u32| !self.is_present(own) || self.life(own).is(LifeFlags::DYING);
        if run.owner != NONE && outlives(run.owner) {
            run.flags |= WaitFlags::OUTLIVES_OWNER;
        }
        run.flags -= WaitFlags::DUE;
        match self.state.find_wait(run.owner, run.rule) {
            // These steps led to a change of state that has set their own rule off afresh.
            Ok(place) if self.state.waits[place].is_live() => {}
            Ok(place) => self.state.waits[place] = run,
            Err(_) if self.state.waits.len() >= MAX_WAITING => {
                self.fail(StepError::TooMuchWaiting(self.game[RuleId(run.rule)].label.clone()));
            }
            Err(place) => self.state.waits.insert(place, run),
        }
    }

    /// Notes the steps whose wait ends in this tick, before any rule can begin another.
    #[inline]
    pub(crate) fn count_down_waits(&mut self) {
        let due = &mut self.scratch.rules.due_waits;
        due.clear();
        for wait in self.state.waits.iter_mut().filter(|wait| wait.awaits_moves == 0) {
            if wait.left > 1 {
                wait.left -= 1;
            } else {
                wait.flags |= WaitFlags::DUE;
                due.push((wait.owner, wait.rule));
            }
        }
    }

    pub(super) fn resume_waits(&mut self) {
        for number in 0..self.scratch.rules.due_waits.len() {
            let (owner, rule) = self.scratch.rules.due_waits[number];
            let Some(place) = self.state.live_wait(owner, rule) else { continue };
            let run = self.state.waits[place];
            if run.flags.contains(WaitFlags::DUE) {
                self.end_wait(place);
                self.go_on(run);
                self.run_hurt_rules();
            }
        }
    }

    /// Its row stays until the tick is tidied, since taking rows out one by one is slow in a crowd.
    fn end_wait(&mut self, place: usize) {
        let wait = &mut self.state.waits[place];
        wait.left = 0;
        let is_gone =
            |thing: u32| thing != NONE && self.state.bodies[thing as usize].is(Flags::GONE);
        if is_gone(wait.context.own) || is_gone(wait.context.other) {
            self.request_tidying();
        }
    }

    /// Steps that are running just now have no live row, so they survive what they do themselves.
    #[inline]
    pub(crate) fn drop_waits_of(&mut self, thing: u32) {
        let first = self.state.waits.partition_point(|wait| wait.owner < thing);
        for place in first..self.state.waits.partition_point(|wait| wait.owner <= thing) {
            if !self.state.waits[place].flags.contains(WaitFlags::OUTLIVES_OWNER) {
                self.end_wait(place);
            }
        }
    }
}

impl Waiting {
    pub(crate) fn is_live(&self) -> bool {
        self.left > 0
    }

    /// A lock ends with its list of steps.
    fn end_call(&mut self) {
        self.locked_at = if self.locked_at == self.depth { 0 } else { self.locked_at };
        self.depth -= 1;
        self.calls[self.depth as usize] = [0, 0];
    }
}
