//! The list of shortcuts: code for speed that must give exactly what plainer code beside it does.
//!
//! A test can forbid each, and count how often it was taken. In any other build these functions
//! compile to nothing.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcut {
    WalkAlone,
    FallAlone,
    WalkInBatches,
    RestingSolids,
    ProbeNearPlayers,
    Sweep,
    TouchSums,
    NearestTree,
    QuietClocks,
}

#[cfg(not(test))]
impl Shortcut {
    #[inline(always)]
    pub(super) fn is_allowed(self) -> bool {
        true
    }

    #[inline(always)]
    pub(super) fn note_taken(self) {}
}
