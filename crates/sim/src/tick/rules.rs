//! Deciding which rules fire.

use super::Tick;
use crate::StepError;
use crate::engine::{LATER_GROUPS, RuleFacts};
use crate::event::MAX_WAITING;
use crate::game::RuleId;
use crate::state::Snapshot;
use crate::tables::{Cast, Delayed, Flags, NONE, Pause, TILES, Touch, Traits};

fn find(pauses: &[Pause], thing: u32, rule: RuleId) -> Result<usize, usize> {
    pauses.binary_search_by_key(&(thing, rule.0), |pause| (pause.thing, pause.rule))
}

impl Snapshot {
    pub(crate) fn is_spent(&self, rule: RuleId, owner: u32) -> bool {
        find(&self.spent, owner, rule).is_ok()
    }
}

impl Tick<'_> {
    pub(super) fn run_touch_rules(&mut self) {
        let mut last_own = NONE;
        for place in 0..self.work.touches.len() {
            let own = self.work.touches[place].own;
            if self.body(own).is(Flags::PROJECTILE) && std::mem::replace(&mut last_own, own) != own
            {
                self.order_by_meeting(place);
            }
            for rule in &self.engine.objects[self.sight().rules_of(own).index()].touch_rules {
                let touch = self.work.touches[place];
                if touch.traits.contains(Traits::VOID) | self.body(own).is(Flags::ABSENT) {
                    break;
                }
                if self.is_set_off(rule, touch) {
                    let other = if touch.other < TILES { touch.other } else { NONE };
                    self.fire(
                        rule.id,
                        Cast { side: touch.side.into(), ..self.cast(own, other) },
                        own,
                    );
                    if !self.work.hurts.is_empty() {
                        self.run_hurt_rules();
                    }
                }
            }
        }
    }

    /// A fast projectile can meet several things in one tick, and must hit the first.
    fn order_by_meeting(&mut self, first: usize) {
        let mut touches = std::mem::take(&mut self.work.touches);
        let own = touches[first].own;
        let count = touches[first..].partition_point(|touch| touch.own == own);
        touches[first..][..count].sort_unstable_by_key(|touch| {
            let time = if touch.other < TILES { self.meeting_time(own, touch.other) } else { None };
            (time.unwrap_or(i64::MAX), touch.other)
        });
        self.work.touches = touches;
    }

    #[inline(always)]
    fn is_set_off(&self, facts: &RuleFacts, touch: Touch) -> bool {
        let is_due = match facts.button {
            Some(button) => [touch.other, touch.own]
                .into_iter()
                .find_map(|thing| self.state.player_of(thing))
                .is_some_and(|player| self.work.pressed[player as usize].has(button)),
            None if touch.traits.contains(Traits::MUTED) => false,
            None if facts.every == 1 || touch.traits.contains(Traits::BEGINS) => true,
            None => facts.every > 0 && touch.phase.is_multiple_of(facts.every),
        };
        if !is_due || facts.sides & 1 << touch.side == 0 {
            return false;
        }
        if touch.other >= TILES {
            let with = &self.game[facts.id].with;
            return with.any || with.solid;
        }
        // What holds only from above is solid only to what rests on it.
        let solid =
            if touch.traits.contains(Traits::PRESSES) { Flags::COLLIDABLE } else { Flags::SOLID };
        self.passes(facts, touch.other, touch.traits.contains(Traits::OTHER_IS_PLAYED), solid)
    }

    #[inline(always)]
    pub(super) fn passes(
        &self,
        rule: &RuleFacts,
        other: u32,
        is_played: bool,
        solid: Flags,
    ) -> bool {
        let body = self.body(other);
        let facts = self.engine.facts(body);
        let shared = facts.group_bits & rule.group_bits;
        if shared & !LATER_GROUPS != 0 {
            return true;
        }
        let filter = &self.game[rule.id].with;
        filter.any
            || filter.player && is_played
            || filter.solid && body.is(solid)
            || shared != 0 && facts.groups.iter().any(|group| filter.groups.contains(group))
    }

    /// The player of a rule is the other one's, else its own object's, else that of either's shooter.
    #[inline(always)]
    pub(super) fn cast(&self, own: u32, other: u32) -> Cast {
        let player_behind = |thing: u32| {
            let body = self.state.bodies.get(thing as usize)?;
            if body.is(Flags::PLAYED) {
                self.state.player_of(thing)
            } else if body.is(Flags::PROJECTILE) {
                self.state.player_of(self.state.lives[thing as usize].shooter)
            } else {
                None
            }
        };
        Cast {
            player: player_behind(other).or_else(|| player_behind(own)).unwrap_or(NONE),
            ..Cast::between(own, other)
        }
    }

    /// Runs a rule, now or after its delay, unless something holds it back.
    ///
    /// `once` is counted for `owner`, which is `NONE` for the whole game.
    #[inline(always)]
    pub(super) fn fire(&mut self, rule: RuleId, cast: Cast, owner: u32) {
        if self.engine.rules[rule.index()].is_plain {
            self.perform(rule, cast);
        } else if self.admits(rule, cast, owner) {
            self.perform_in_time(rule, cast);
        }
    }

    pub(super) fn perform_in_time(&mut self, rule: RuleId, cast: Cast) {
        match self.engine.rules[rule.index()].delay {
            0 => self.perform(rule, cast),
            _ if self.state.delayed.len() >= MAX_WAITING => {
                self.fail(StepError::TooMuchWaiting(self.game[rule].label.clone()));
            }
            left => self.state.delayed.push(Delayed { left, rule: rule.0, cast }),
        }
    }

    /// Tests a rule's `once`, `cooldown` and `if`, and uses them up if all allow it.
    pub(super) fn admits(&mut self, id: RuleId, cast: Cast, owner: u32) -> bool {
        let (rule, cooldown) = (&self.game[id], self.engine.rules[id.index()].cooldown);
        let (Err(spent_at), Err(cooling_at)) =
            (find(&self.state.spent, owner, id), find(&self.state.cooldowns, cast.other, id))
        else {
            return false;
        };
        if !rule.condition.as_ref().is_none_or(|condition| self.test(condition, cast)) {
            return false;
        }
        if rule.once {
            self.state.spent.insert(spent_at, Pause { thing: owner, rule: id.0, left: 0 });
        }
        if cooldown > 0 {
            self.state
                .cooldowns
                .insert(cooling_at, Pause { thing: cast.other, rule: id.0, left: cooldown });
        }
        true
    }
}
