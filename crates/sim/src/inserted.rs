//! Collecting into an ordered map or set without a sort.

pub(crate) trait Inserted: Iterator + Sized {
    /// `collect` would sort first, and each type that is sorted adds 8 KB to the exported player.
    fn inserted<C: Default + Extend<Self::Item>>(self) -> C {
        let mut collection = C::default();
        collection.extend(self);
        collection
    }
}

impl<I: Iterator> Inserted for I {}
