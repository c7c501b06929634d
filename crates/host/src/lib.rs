//! Hosts a game for any screen: reloads it, and stores its progress, its recording and its save.
//!
//! A [`Host`] has no clock, file, thread or socket. Whoever drives it (the terminal, a room or an
//! exported page) does the same few things:
//!
//! 1. Make it with [`Host::new`], and call [`Host::load_progress`].
//! 2. Give keys to [`Host::stage_mut`], tick that 60 times a second, and show what it gives.
//! 3. After each batch of ticks, call [`Host::store`]. Call [`Host::reload`] when the game changes.
//! 4. Call [`Host::close`] when the player leaves.
//!
//! The driver owns the [`Storage`], and lends it to each call that needs it.

mod host;
mod identity;
mod progress;
mod record;
mod storage;

pub use host::{Host, Reload};
pub use identity::{is_stand_in_id, lasting_hash, stand_in_id};
pub use record::PROGRESS_FORMAT;
pub use storage::{Storage, StorageError, Unstored};
