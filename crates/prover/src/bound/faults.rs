//! Mistakes that a test can plant in the bound, to show that the soundness test would find them.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Fault {
    /// A flight never goes down before it goes up.
    NoLateJump,
    NoWallJumpOffSlopes,
    /// A dying character's last tick is no faster than a plain fall or jump.
    SlowLastTick,
    JumpsAQuarterLower,
    EveryAddCountsOnce,
    /// Setting `vy` throws nobody up.
    NoRiseFromASetSpeed,
    CharactersKeepTheirState,
    /// A liquid or a wind is no launch spot.
    NoLiftFromSurfaces,
    ExitsAreWalls,
    DeathsRestartNothing,
}

#[cfg(test)]
thread_local! {
    pub(super) static PLANTED: std::cell::Cell<Option<Fault>> = const { std::cell::Cell::new(None) };
}

impl Fault {
    #[cfg(test)]
    pub(super) fn is_planted(self) -> bool {
        PLANTED.get() == Some(self)
    }

    #[cfg(not(test))]
    pub(super) fn is_planted(self) -> bool {
        false
    }
}
