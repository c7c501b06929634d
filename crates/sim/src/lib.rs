//! The side-scroller's world and its one step.
