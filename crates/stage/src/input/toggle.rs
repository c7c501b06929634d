//! A key that turns something on and off, on a keyboard whose repeats look like presses.

/// No finger presses a key twice within this many ticks.
const REPEAT_TICKS: u8 = 6;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Toggle {
    pub(super) is_on: bool,
    /// The ticks left in which another press is a repeat.
    recent: u8,
    is_repeating: bool,
}

impl Toggle {
    /// A key that is held down counts once. Its first repeat comes after a pause and passes for a
    /// press, so the second repeat takes that back.
    pub(super) fn press(&mut self) {
        let is_repeat = self.recent > 0;
        self.is_on ^= !(is_repeat && self.is_repeating);
        (self.recent, self.is_repeating) = (REPEAT_TICKS, is_repeat);
    }

    pub(super) fn tick(&mut self) {
        self.recent = self.recent.saturating_sub(1);
    }
}
