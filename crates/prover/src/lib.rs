//! Proves that a level can be beaten, or that it can't.
