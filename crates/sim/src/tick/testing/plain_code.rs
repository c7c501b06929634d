//! Holding a shortcut equal to the plain code beside it.

use std::cell::{Cell, RefCell};

use super::SAMPLES;
use crate::tick::shortcuts::Shortcut;

/// A shortcut that ran less often than this over all the samples was hardly tested.
const LEAST_TIMES_TAKEN: usize = 200;

thread_local! {
    /// `None` allows them all.
    static ALLOWED: Cell<Option<&'static [Shortcut]>> = const { Cell::new(None) };
    /// Those taken while not all are allowed.
    static TAKEN: RefCell<Vec<Shortcut>> = const { RefCell::new(Vec::new()) };
}

impl Shortcut {
    pub(in crate::tick) fn is_allowed(self) -> bool {
        ALLOWED.get().is_none_or(|allowed| allowed.contains(&self))
    }

    pub(in crate::tick) fn note_taken(self) {
        assert!(self.is_allowed(), "{self:?} was taken where the plain code should have run");
        TAKEN.with_borrow_mut(|taken| taken.extend(ALLOWED.get().map(|_| self)));
    }
}

/// Plays every sample with only these shortcuts and with none, and compares each tick.
pub(in crate::tick) fn assert_equal_to_plain_code(shortcuts: &'static [Shortcut]) {
    for sample in SAMPLES.iter() {
        let (mut quick, mut plain) = (sample.world(), sample.world());
        for tick in 0..sample.ticks.len() {
            ALLOWED.set(Some(shortcuts));
            let quick = sample.step(&mut quick, tick);
            ALLOWED.set(Some(&[]));
            let plain = sample.step(&mut plain, tick);
            assert_eq!(quick, plain, "at tick {tick} of {}", sample.text);
        }
    }
    ALLOWED.set(None);
    let taken = TAKEN.take();
    for shortcut in shortcuts {
        let times = taken.iter().filter(|it| *it == shortcut).count();
        assert!(times >= LEAST_TIMES_TAKEN, "{shortcut:?} was taken only {times} times");
    }
}
