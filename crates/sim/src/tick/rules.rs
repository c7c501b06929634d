//! Deciding which rules fire.

use super::{Tick, seat_of};
use crate::engine::{Engine, Kind, LATER_GROUPS, RuleFacts};
use crate::event::MAX_WAITING;
use crate::game::RuleId;
use crate::state::Snapshot;
use crate::tables::{Body, Cast, Delayed, Flags, NONE, Pause, Player, TILES, Touch, Traits};
use crate::{Buttons, StepError};

fn find(pauses: &[Pause], thing: u32, rule: RuleId) -> Result<usize, usize> {
    pauses.binary_search_by_key(&(thing, rule.0), |pause| (pause.thing, pause.rule))
}

/// The kinds of a touch's two things, unless either is out of the ordinary.
#[inline(always)]
fn kinds_in(touch: &Touch, bodies: &[Body]) -> Option<[u32; 2]> {
    let (own, other) = (bodies.get(touch.own as usize)?, bodies.get(touch.other as usize)?);
    let is_odd = own.is(Flags::PROJECTILE | Flags::BORROWS_RULES | Flags::ABSENT)
        || touch.traits.intersects(Traits::VOID | Traits::MUTED);
    (!is_odd).then_some([own.kind, other.kind])
}

impl Snapshot {
    pub(crate) fn is_spent(&self, rule: RuleId, owner: u32) -> bool {
        find(&self.spent, owner, rule).is_ok()
    }
}

/// What decides whether a rule is set off, borrowed apart from the variables that rules change.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    engine: &'a Engine,
    kinds: &'a [Kind],
    bodies: &'a [Body],
    players: &'a [Player],
    pressed: &'a [Buttons],
}

impl Judge<'_> {
    #[inline(never)]
    fn is_set_off(&self, rule: &RuleFacts, touch: Touch) -> bool {
        let is_due = match rule.button {
            Some(button) => [touch.other, touch.own]
                .into_iter()
                .find_map(|thing| seat_of(self.players, thing))
                .is_some_and(|player| self.pressed[player].has(button)),
            None if touch.traits.contains(Traits::MUTED) => false,
            None if rule.every == 1 || touch.traits.contains(Traits::BEGINS) => true,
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
        let solid =
            if touch.traits.contains(Traits::PRESSES) { Flags::COLLIDABLE } else { Flags::SOLID };
        self.passes(rule, other, touch.traits.contains(Traits::OTHER_IS_PLAYED), solid)
    }

    #[inline(always)]
    pub(super) fn passes(
        self,
        rule: &RuleFacts,
        other: &Body,
        is_played: bool,
        solid: Flags,
    ) -> bool {
        let kind = &self.kinds[other.kind as usize];
        let shared = kind.group_bits & rule.group_bits;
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
    pub(super) fn judge(&self) -> Judge<'_> {
        let Snapshot { bodies, players, .. } = &*self.state;
        Judge {
            engine: self.engine,
            kinds: &self.engine.kinds,
            bodies,
            players,
            pressed: &self.work.pressed,
        }
    }

    pub(super) fn run_touch_rules(&mut self) {
        let (mut next, mut last_own) = (0, NONE);
        while let Some((place, first_rule)) = self.run_until_things_may_change(next) {
            let own = self.work.touches[place].own;
            if self.body(own).is(Flags::PROJECTILE) && std::mem::replace(&mut last_own, own) != own
            {
                self.order_by_meeting(place);
            }
            for rule in
                &self.engine.objects[self.sight().rules_of(own).index()].touch_rules[first_rule..]
            {
                let touch = self.work.touches[place];
                if touch.traits.contains(Traits::VOID) | self.body(own).is(Flags::ABSENT) {
                    break;
                }
                if self.judge().is_set_off(rule, touch) {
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
            next = place + 1;
        }
    }

    /// Most touches set off nothing, or only change a variable. While no thing can change, the
    /// tables stay borrowed, which is several times quicker.
    ///
    /// Gives the place of the first touch that may do more, and of the rule to go on from.
    #[inline(never)]
    fn run_until_things_may_change(&mut self, first: usize) -> Option<(usize, usize)> {
        let Snapshot { bodies, players, variables, .. } = &mut *self.state;
        let (engine, kinds, variables) = (self.engine, &self.engine.kinds[..], &mut variables[..]);
        let (bodies, touches) = (&bodies[..], &self.work.touches[..]);
        let judge = Judge { engine, kinds, bodies, players, pressed: &self.work.pressed };
        let mut rest = &touches[first..];
        while let Some(touch) = rest.first() {
            let place = |rest: &[Touch]| touches.len() - rest.len();
            let Some(between) = kinds_in(touch, bodies) else { return Some((place(rest), 0)) };
            let rules = &kinds[between[0] as usize].touch_rules[..];
            let groups = kinds[between[1] as usize].group_bits;
            // A crowd is of few kinds, so the look-ups above serve many touches.
            while let [touch, later @ ..] = rest
                && kinds_in(touch, bodies).is_some_and(|[a, b]| a == between[0] && b == between[1])
            {
                for rule in rules {
                    if rule.always_with & groups == 0 {
                        std::hint::cold_path();
                        if !judge.is_set_off(rule, *touch) {
                            continue;
                        }
                    }
                    let Some(sum) = &rule.only_sum else {
                        return Some((place(rest), rules.element_offset(rule)?));
                    };
                    sum.apply(variables);
                }
                rest = later;
            }
        }
        None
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

    /// The player of a rule is the other one's, else its own object's, else that of either's shooter.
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
