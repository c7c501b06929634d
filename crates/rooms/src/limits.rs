//! The limits that `docs/reference/browser.md` states.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::Quota;

pub(crate) const MOST_ROOMS: usize = 256;
pub(crate) const MOST_WATCHERS: usize = 32;
/// In bytes, from a page.
pub(crate) const LARGEST_MESSAGE: usize = 8 * 1024;
/// One that carries progress, each byte of which may have to be escaped.
pub(crate) const LARGEST_WITH_PROGRESS: usize = LARGEST_MESSAGE + 2 * wire::LARGEST_PROGRESS;
/// Towards the quota, a long message counts as one more for each this many bytes.
pub(crate) const BYTES_A_MESSAGE: usize = 32 * 1024;
const MESSAGES_A_SECOND: NonZeroU32 = NonZeroU32::new(120).unwrap();
/// What a stalled network may deliver all at once.
const LARGEST_BURST: NonZeroU32 = NonZeroU32::new(600).unwrap();
/// How often a page may send.
pub(crate) const MESSAGE_QUOTA: Quota =
    Quota::per_second(MESSAGES_A_SECOND).allow_burst(LARGEST_BURST);
/// Frames that a page may have been sent and not yet have owned to seeing.
pub(crate) const MOST_UNSEEN: u64 = 60;
/// A page that sends nothing for this long, not even an answer to a ping, is dropped.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// How long a room waits for a player to come back.
pub(crate) const LONGEST_ABSENCE: Duration = Duration::from_secs(30 * 60);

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
    use governor::RateLimiter;
    use governor::clock::FakeRelativeClock;

    use super::*;

    #[test]
    fn a_steady_page_never_runs_out_and_a_long_quiet_earns_one_burst() {
        let limiter = RateLimiter::direct_with_clock(MESSAGE_QUOTA, FakeRelativeClock::default());
        let passes_after = |milliseconds| {
            limiter.clock().advance(Duration::from_millis(milliseconds));
            limiter.check().is_ok()
        };
        assert!((0..10_000).all(|_| passes_after(9)));
        limiter.clock().advance(Duration::from_secs(3600));
        assert_eq!((0..10_000).take_while(|_| passes_after(0)).count(), 600);
    }
}
