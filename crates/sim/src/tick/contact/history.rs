//! What lasts of a touch from one tick to the next: its side and its age.

use super::{SIDE_UNKNOWN, key};
use crate::tables::{Flags, MoveFlags, TILES, Touch, TouchFlags};
use crate::tick::Tick;

impl Tick<'_> {
    /// Carries over each lasting touch's side and age, and keeps this tick's for the next.
    pub(super) fn recall(&mut self, touches: &mut [Touch]) {
        let mut kept = std::mem::take(&mut self.scratch.contact.kept_touches);
        kept.clear();
        let mut earlier = self
            .state
            .touches
            .iter()
            .filter(|touch| !touch.flags.contains(TouchFlags::VOID))
            .peekable();
        for touch in touches {
            let facts = &self.engine.objects[self.read().rules_of(touch.own).index()];
            let is_played = touch.other < TILES && self.body(touch.other).is(Flags::PLAYED);
            if !facts.remembers && !is_played && !self.body(touch.own).is(Flags::PLAYED) {
                continue;
            }
            while earlier.next_if(|old| key(old) < key(touch)).is_some() {}
            if let Some(old) = earlier.next_if(|old| key(old) == key(touch)) {
                (touch.side, touch.phase) = (old.side, (old.phase + 1) % facts.period);
                touch.flags |= old.flags & TouchFlags::MUTED;
            } else {
                touch.flags |= TouchFlags::BEGINS;
                if touch.side == SIDE_UNKNOWN {
                    touch.side = self.side_met(touch.own, touch.other) as u16;
                    touch.flags.set(
                        TouchFlags::MUTED,
                        self.has_just_arrived(touch.own) || self.has_just_arrived(touch.other),
                    );
                }
            }
            kept.push(Touch { flags: touch.flags & TouchFlags::MUTED, ..*touch });
            touch.flags.set(TouchFlags::OTHER_IS_PLAYED, is_played);
        }
        self.scratch.contact.kept_touches = std::mem::replace(&mut self.state.touches, kept);
    }

    fn has_just_arrived(&self, thing: u32) -> bool {
        self.state
            .players
            .iter()
            .any(|player| player.thing == thing && player.moves.contains(MoveFlags::JUST_ARRIVED))
    }
}
