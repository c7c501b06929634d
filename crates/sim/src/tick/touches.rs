//! Finding which things touch, and through which side.

use super::Tick;
use crate::game::Side;
use crate::lanes::Probe;
use crate::pairs::Pair;
use crate::tables::{Body, Flags, Moves, TILES, Touch, Traits};
use crate::units::Parts;

/// Marks a touch whose side is worked out only if a rule needs it.
const SIDE_UNKNOWN: u16 = 4;
/// The fractions into which a tick is divided when two things pass through each other.
const WHOLE_TICK: i64 = 1 << 24;

fn key(touch: &Touch) -> Pair {
    Pair::new(touch.own, touch.other)
}

pub(super) fn overlap(own: u32, other: u32) -> Touch {
    Touch { own, other, phase: 0, side: SIDE_UNKNOWN, traits: Traits::empty() }
}

impl Tick<'_> {
    /// Fills the tick's list of touches, in the order that their objects appeared.
    pub(super) fn find_touches(&mut self) {
        self.find_players_touches();
        let any_remembers = self.find_sought_touches();
        let mut touches = std::mem::take(&mut self.work.touches);
        let mut strays = std::mem::take(&mut self.work.stray_touches);
        // Of two reports of one touch the first is kept, and a press knows its side.
        strays.sort_unstable_by_key(|touch| (key(touch), touch.side));
        strays.dedup_by_key(|touch| key(touch));
        if any_remembers {
            merge(&mut touches, &mut strays);
            self.recall(&mut touches);
        } else {
            self.recall(&mut strays);
            merge(&mut touches, &mut strays);
        }
        (self.work.touches, self.work.stray_touches) = (touches, strays);
        self.state.players.iter_mut().for_each(|player| player.moves -= Moves::JUST_ARRIVED);
    }

    pub(super) fn can_touch(&self, thing: u32) -> bool {
        let body = self.body(thing);
        !body.is(Flags::ABSENT)
            && (body.is(Flags::PLAYED) || !self.engine.facts(body).touches_nothing)
    }

    fn has_touch_rules(&self, thing: u32) -> bool {
        !self.engine.objects[self.sight().rules_of(thing).index()].touch_rules.is_empty()
            && !self.body(thing).is(Flags::ASLEEP)
    }

    pub(super) fn note_press(&mut self, thing: u32, other: u32, side: Side) {
        let pressing = |own, other, side: Side| Touch {
            side: side as u16,
            traits: Traits::PRESSES,
            ..overlap(own, other)
        };
        self.note_both([pressing(thing, other, side), pressing(other, thing, side.opposite())]);
    }

    fn note_both(&mut self, pair: [Touch; 2]) {
        if self.can_touch(pair[0].own) && self.can_touch(pair[1].own) {
            for touch in pair {
                if self.has_touch_rules(touch.own) {
                    self.work.stray_touches.push(touch);
                }
            }
        }
    }

    fn find_players_touches(&mut self) {
        for number in 0..self.state.players.len() {
            let character = self.state.players[number].thing;
            if !self.is_present(character) {
                continue;
            }
            // Nothing has come further than the farthest mover, so most things fail one cheap test.
            let reach = Probe::new(self.swept_area(character).grown(self.work.loose.drift));
            let mut next = 0;
            while let Some(other) = first_hit(reach, &self.state.bodies, next) {
                next = other + 1;
                let other = other as u32;
                if other != character && self.meet(character, other) {
                    self.note_both([overlap(character, other), overlap(other, character)]);
                }
            }
        }
    }

    /// Whether two things overlap now, or passed through each other during this tick.
    #[cold]
    pub(super) fn meet(&self, a: u32, b: u32) -> bool {
        let did_meet = self.body(a).area.overlaps(self.body(b).area) || self.passed_through(a, b);
        did_meet && !self.spares(a, b) && !self.spares(b, a)
    }

    fn passed_through(&self, a: u32, b: u32) -> bool {
        if self.area_at_start(a).overlaps(self.area_at_start(b)) {
            // Otherwise this is the end of a touch that the last tick had.
            return [a, b]
                .iter()
                .any(|thing| self.work.survey.just_placed.binary_search(thing).is_ok());
        }
        self.swept_area(a).overlaps(self.swept_area(b)) && self.meeting_time(a, b).is_some()
    }

    /// How far through the tick two boxes first overlapped, if they did.
    pub(super) fn meeting_time(&self, a: u32, b: u32) -> Option<i64> {
        let (from, other_from) = (self.area_at_start(a), self.area_at_start(b));
        let (to, other_to) = (self.body(a).area, self.body(b).area);
        let axis = |low: Parts, high: Parts, closing: Parts| {
            let (low, high, closing) =
                (i64::from(low) * WHOLE_TICK, i64::from(high) * WHOLE_TICK, i64::from(closing));
            match closing {
                0 if low < 0 && high > 0 => (0, WHOLE_TICK),
                0 => (0, 0),
                1.. => (low / closing, high / closing),
                _ => (high / closing, low / closing),
            }
        };
        let closing_x = (to.left - from.left).saturating_sub(other_to.left - other_from.left);
        let closing_y = (to.top - from.top).saturating_sub(other_to.top - other_from.top);
        let across = axis(other_from.left - from.right, other_from.right - from.left, closing_x);
        let upright = axis(other_from.top - from.bottom, other_from.bottom - from.top, closing_y);
        let begins = across.0.max(upright.0).max(0);
        (begins < across.1.min(upright.1).min(WHOLE_TICK)).then_some(begins)
    }

    fn side_met(&self, own: u32, other: u32) -> Side {
        let (a, b) = (self.area_at_start(own), self.area_at_start(other));
        // How deep each side of `own` is in the other. At or below zero, they were apart there.
        let depths = [b.bottom - a.top, a.bottom - b.top, b.right - a.left, a.right - b.left];
        let apart = Side::ALL.into_iter().find(|side| depths[*side as usize] <= 0);
        let shallowest = |side: &Side| {
            (depths[*side as usize], side.is_across(), (*side as u32 & 1 == 0) == (own < other))
        };
        apart.or_else(|| Side::ALL.into_iter().min_by_key(shallowest)).unwrap_or(Side::Top)
    }

    /// Carries over each lasting touch's side and age, and keeps this tick's for the next.
    fn recall(&mut self, touches: &mut [Touch]) {
        let mut kept = std::mem::take(&mut self.work.kept_touches);
        kept.clear();
        let mut earlier = self
            .state
            .touches
            .iter()
            .filter(|touch| !touch.traits.contains(Traits::VOID))
            .peekable();
        for touch in touches {
            let facts = &self.engine.objects[self.sight().rules_of(touch.own).index()];
            let is_played = touch.other < TILES && self.body(touch.other).is(Flags::PLAYED);
            if !facts.remembers && !is_played && !self.body(touch.own).is(Flags::PLAYED) {
                continue;
            }
            while earlier.next_if(|old| key(old) < key(touch)).is_some() {}
            if let Some(old) = earlier.next_if(|old| key(old) == key(touch)) {
                (touch.side, touch.phase) = (old.side, (old.phase + 1) % facts.period);
                touch.traits |= old.traits & Traits::MUTED;
            } else {
                touch.traits |= Traits::BEGINS;
                if touch.side == SIDE_UNKNOWN {
                    touch.side = self.side_met(touch.own, touch.other) as u16;
                    touch.traits.set(
                        Traits::MUTED,
                        self.has_just_arrived(touch.own) || self.has_just_arrived(touch.other),
                    );
                }
            }
            kept.push(Touch { traits: touch.traits & Traits::MUTED, ..*touch });
            touch.traits.set(Traits::OTHER_IS_PLAYED, is_played);
        }
        self.work.kept_touches = std::mem::replace(&mut self.state.touches, kept);
    }

    fn has_just_arrived(&self, thing: u32) -> bool {
        self.state
            .players
            .iter()
            .any(|player| player.thing == thing && player.moves.contains(Moves::JUST_ARRIVED))
    }
}

/// Things that appeared together are mostly together, so a few at a time are passed over.
#[inline(never)]
fn first_hit(probe: Probe, bodies: &[Body], first: usize) -> Option<usize> {
    const FEW: usize = 8;
    let (fews, rest) = bodies[first..].as_chunks::<FEW>();
    let place_in = |few: &[Body]| few.iter().position(|body| probe.hits_around([body.area]));
    let mut near = (first..)
        .step_by(FEW)
        .zip(fews)
        .filter(|(_, few)| probe.hits_around(few.iter().map(|body| body.area)));
    near.find_map(|(start, few)| Some(start + place_in(few)?))
        .or_else(|| Some(bodies.len() - rest.len() + place_in(rest)?))
}

/// Both are sorted. A stray replaces a touch of the same two.
fn merge(touches: &mut Vec<Touch>, strays: &mut Vec<Touch>) {
    if touches.is_empty() {
        return touches.append(strays);
    }
    strays.retain(|stray| {
        touches.binary_search_by_key(&key(stray), key).map(|at| touches[at] = *stray).is_err()
    });
    let mut unmoved = touches.len();
    touches.extend_from_slice(strays);
    for (earlier_strays, stray) in strays.iter().enumerate().rev() {
        let place = touches[..unmoved].partition_point(|touch| key(touch) < key(stray));
        touches.copy_within(place..unmoved, place + earlier_strays + 1);
        touches[place + earlier_strays] = *stray;
        unmoved = place;
    }
}
