//! Which things touch in a tick, and through which side.
//!
//! `meeting` says what a touch is. `of_players`, `by_channels` and `by_sweep` find the pairs that are
//! worth asking it about.

mod by_channels;
mod by_sweep;
mod history;
mod meeting;
mod of_players;
mod reports;

use super::Tick;
use crate::spatial::pairs::Pair;
use crate::tables::{Flags, MoveFlags, TILES, Touch, TouchFlags};
use by_channels::Channels;
use by_sweep::Sweeper;
pub(super) use meeting::first_overlap;

/// Marks a touch whose side is worked out only if a rule needs it.
const SIDE_UNKNOWN: u16 = 4;

#[derive(Default)]
pub(super) struct ContactScratch {
    /// This tick's, sorted.
    touches: Vec<Touch>,
    /// Touches found out of order: presses, and those of players.
    stray_touches: Vec<Touch>,
    kept_touches: Vec<Touch>,
    channels: Channels,
    sweeper: Sweeper,
}

impl ContactScratch {
    pub(super) fn begin_step(&mut self) {
        self.touches.clear();
        self.stray_touches.clear();
    }

    #[inline]
    pub(super) fn touches(&self) -> &[Touch] {
        &self.touches
    }

    pub(super) fn renumber(&mut self, new_places: &[u32]) {
        self.sweeper.renumber(new_places);
    }
}

impl Tick<'_> {
    /// Fills the tick's list of touches, in the order that their objects appeared.
    pub(super) fn find_touches(&mut self) {
        self.find_players_touches();
        let any_remembers = self.find_sought_touches();
        let mut touches = std::mem::take(&mut self.scratch.contact.touches);
        let mut strays = std::mem::take(&mut self.scratch.contact.stray_touches);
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
        (self.scratch.contact.touches, self.scratch.contact.stray_touches) = (touches, strays);
        self.state.players.iter_mut().for_each(|player| player.moves -= MoveFlags::JUST_ARRIVED);
    }

    /// Lists in order the touches between things that no player controls, and says whether any rule
    /// may need their history.
    fn find_sought_touches(&mut self) -> bool {
        self.tick_start().unplayed.intersects(Flags::SEEKS | Flags::BORROWS_RULES)
            && self.find_by_sweep().unwrap_or_else(|| self.find_by_channels())
    }

    /// A fast projectile can meet several things in one tick, and must hit the first.
    pub(super) fn order_by_meeting(&mut self, first: usize) {
        let mut touches = std::mem::take(&mut self.scratch.contact.touches);
        let own = touches[first].own;
        let count = touches[first..].partition_point(|touch| touch.own == own);
        touches[first..][..count].sort_unstable_by_key(|touch| {
            let time = if touch.other < TILES { self.meeting_time(own, touch.other) } else { None };
            (time.unwrap_or(i64::MAX), touch.other)
        });
        self.scratch.contact.touches = touches;
    }

    /// A thing has turned into another, so its touches, past and present, set off nothing more.
    pub(super) fn void_touches_of(&mut self, thing: u32) {
        for touches in [&mut self.state.touches, &mut self.scratch.contact.touches] {
            let first = touches.partition_point(|touch| touch.own < thing);
            let own = touches[first..].iter_mut().take_while(|touch| touch.own == thing);
            own.for_each(|touch| touch.flags |= TouchFlags::VOID);
        }
    }
}

fn key(touch: &Touch) -> Pair {
    Pair::new(touch.own, touch.other)
}

fn overlap(own: u32, other: u32) -> Touch {
    Touch { own, other, phase: 0, side: SIDE_UNKNOWN, flags: TouchFlags::empty() }
}

fn overlaps(pairs: &[Pair]) -> impl Iterator<Item = Touch> {
    pairs.iter().map(|pair| overlap(pair.own(), pair.other()))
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
