//! The limits that `docs/browser.md` states.

use std::time::{Duration, Instant};

pub(crate) const MOST_ROOMS: usize = 256;
pub(crate) const MOST_WATCHERS: usize = 32;
/// In bytes, from a page.
pub(crate) const LARGEST_MESSAGE: usize = 8 * 1024;
const MESSAGES_A_SECOND: f64 = 120.0;
/// What a stalled network may deliver all at once.
const LARGEST_BURST: f64 = 600.0;
/// Frames that a page may have been sent and not yet have owned to seeing.
pub(crate) const MOST_UNSEEN: u64 = 60;
/// A page that sends nothing for this long, not even an answer to a ping, is dropped.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// How long a room waits for a player to come back.
pub(crate) const LONGEST_ABSENCE: Duration = Duration::from_secs(30 * 60);

/// How many more messages a page may send now.
pub(crate) struct Allowance {
    left: f64,
    counted_at: Instant,
}

impl Allowance {
    pub(crate) fn new(now: Instant) -> Self {
        Self { left: LARGEST_BURST, counted_at: now }
    }

    pub(crate) fn spend(&mut self, now: Instant) -> bool {
        let earned = (now - self.counted_at).as_secs_f64() * MESSAGES_A_SECOND;
        (self.left, self.counted_at) = ((self.left + earned).min(LARGEST_BURST) - 1.0, now);
        self.left >= 0.0
    }
}

/// Why a page is turned away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    NoSuchRoom,
    NoRoomLeft,
    TooManyWatchers,
    SeatTaken,
    TooFast,
    Unreadable,
    SaveInUse,
}

impl Refusal {
    /// A WebSocket close code. From 4000 up, a page doesn't try again by itself.
    pub(crate) fn code(self) -> u16 {
        4000 + self as u16
    }

    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::NoSuchRoom => "This room has closed, or the link is not whole.",
            Self::NoRoomLeft => "Every room on this server is in use. Try again in a while.",
            Self::TooManyWatchers => "This room has as many watchers as it can hold.",
            Self::SeatTaken => "This player's link was opened somewhere else.",
            Self::TooFast => "This page sent too many messages.",
            Self::Unreadable => "This page sent a message that is too long or makes no sense.",
            Self::SaveInUse => "This save is being played in another page. Close that one first.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_page_never_runs_out_and_a_long_quiet_earns_one_burst() {
        let start = Instant::now();
        let mut allowance = Allowance::new(start);
        assert!((0..10_000).all(|at| allowance.spend(start + Duration::from_millis(9 * at))));
        let later = start + Duration::from_secs(3600);
        assert_eq!((0..10_000).take_while(|_| allowance.spend(later)).count(), 600);
    }
}
