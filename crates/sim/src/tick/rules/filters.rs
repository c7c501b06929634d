//! Whether a rule is about a touch, and about the other one.

use crate::Buttons;
use crate::engine::{Archetype, Engine, LATER_GROUPS, RuleFacts};
use crate::state::Snapshot;
use crate::tables::{Body, Flags, PlayerState, Touch, TouchFlags};
use crate::tick::{Tick, seat_of};

/// What decides whether a rule is set off, borrowed apart from the variables that rules change.
#[derive(Clone, Copy)]
pub(super) struct TouchMatcher<'a> {
    pub(super) engine: &'a Engine,
    pub(super) archetypes: &'a [Archetype],
    pub(super) bodies: &'a [Body],
    pub(super) players: &'a [PlayerState],
    pub(super) pressed: &'a [Buttons],
}

impl TouchMatcher<'_> {
    #[inline(never)]
    pub(super) fn is_set_off(&self, rule: &RuleFacts, touch: Touch) -> bool {
        let is_due = match rule.button {
            Some(button) => [touch.other, touch.own]
                .into_iter()
                .find_map(|thing| seat_of(self.players, thing))
                .is_some_and(|player| self.pressed[player].has(button)),
            None if touch.flags.contains(TouchFlags::MUTED) => false,
            None if rule.every == 1 || touch.flags.contains(TouchFlags::BEGINS) => true,
            None => rule.every > 0 && touch.phase.is_multiple_of(rule.every),
        };
        if !is_due || u32::from(rule.sides) & 1 << touch.side == 0 {
            return false;
        }
        let Some(other) = self.bodies.get(touch.other as usize) else {
            let with = &self.engine.game[rule.id].with;
            return with.any || with.solid;
        };
        // What holds only from above is solid only to what rests on it.
        let solid = if touch.flags.contains(TouchFlags::PRESSES) {
            Flags::COLLIDABLE
        } else {
            Flags::SOLID
        };
        self.passes(rule, other, touch.flags.contains(TouchFlags::OTHER_IS_PLAYED), solid)
    }

    #[inline(always)]
    pub(super) fn passes(
        self,
        rule: &RuleFacts,
        other: &Body,
        is_played: bool,
        solid: Flags,
    ) -> bool {
        let archetype = &self.archetypes[other.archetype as usize];
        let shared = archetype.group_bits & rule.group_bits;
        if shared & !LATER_GROUPS != 0 {
            return true;
        }
        let filter = &self.engine.game[rule.id].with;
        filter.any
            || filter.player && is_played
            || filter.solid && other.is(solid)
            || shared != 0
                && self.engine.facts(other).groups.iter().any(|group| filter.groups.contains(group))
    }
}

impl Tick<'_> {
    pub(super) fn matcher(&self) -> TouchMatcher<'_> {
        let Snapshot { bodies, players, .. } = &*self.state;
        TouchMatcher {
            engine: self.engine,
            archetypes: &self.engine.archetypes,
            bodies,
            players,
            pressed: self.scratch.players.pressed(),
        }
    }
}
