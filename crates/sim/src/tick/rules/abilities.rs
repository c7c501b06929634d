//! What a thing can do, with its grants applied.

use crate::game::{Ability, RuleId};
use crate::tables::{Grant, rows_of};
use crate::tick::{Tick, WorldRef};
use crate::{Happening, Num, StepError};

impl WorldRef<'_> {
    pub(crate) fn can(self, thing: u32, ability: Ability) -> bool {
        let grants = &self.grants[rows_of(&self.grants, thing)];
        match grants.iter().rfind(|grant| grant.ability == ability as u16) {
            Some(latest) => latest.is_allowed != 0,
            None => self.engine.object(&self.bodies[thing as usize]).abilities.contains(&ability),
        }
    }
}

impl Tick<'_> {
    /// The action `grant`, or `revoke`.
    pub(super) fn grant(
        &mut self,
        thing: u32,
        ability: Ability,
        is_allowed: bool,
        seconds: Option<Num>,
        rule: RuleId,
    ) {
        self.emit(if is_allowed { Happening::PoweredUp } else { Happening::PoweredDown }, thing);
        self.allow(thing, ability, is_allowed, super::stats::duration(seconds), rule);
    }

    /// Grants or revokes an ability for so many ticks, or with 0 for good.
    pub(crate) fn allow(
        &mut self,
        owner: u32,
        ability: Ability,
        is_allowed: bool,
        left: u32,
        rule: RuleId,
    ) {
        let new = Grant { owner, ability: ability as u16, is_allowed: is_allowed.into(), left };
        let (own, is_full) = (rows_of(&self.state.grants, owner), self.has_too_many_modifiers());
        match self.state.grants[own.clone()].iter_mut().rfind(|old| old.ability == new.ability) {
            // A rule that fires each tick must not grow the table for ever.
            Some(old) if left == 0 || (1..=left).contains(&old.left) => *old = new,
            _ if is_full => {
                return self.fail(StepError::TooMuchWaiting(self.game[rule].label.clone()));
            }
            _ => self.state.grants.insert(own.end, new),
        }
        self.mark_as_modified(owner);
    }

    /// Grants run down at the end of their last tick, on the bench too.
    pub(crate) fn wear_off_grants(&mut self) {
        let gathered = &mut self.scratch.rules.gathered;
        let base = gathered.len();
        self.state.grants.retain_mut(|grant| {
            let ends = grant.left == 1;
            grant.left = grant.left.saturating_sub(1);
            gathered.extend(ends.then_some(grant.owner));
            !ends
        });
        gathered.drain(base..).for_each(|owner| self.state.recheck_modified(owner));
    }
}
