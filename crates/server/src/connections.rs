//! Keeps the open connections within the system's limit on files, so that idle ones shut nobody out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Instant;

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

/// The limit on open files that is asked for. The usual ones are 256 and 1024.
const WANTED_FILES: u64 = 65_536;

pub(crate) struct Connections {
    free: Arc<Semaphore>,
    /// Those that have closed are weeded out now and then.
    open: Vec<Weak<Slot>>,
    started: Instant,
}

/// One connection's share of the limit, for as long as it is held.
pub(crate) struct Slot {
    _permit: OwnedSemaphorePermit,
    started: Instant,
    /// In microseconds from `started`.
    used_at: AtomicU64,
    eviction: Notify,
}

impl Slot {
    pub(crate) fn mark_used(&self) {
        self.used_at.store(self.started.elapsed().as_micros() as u64, Relaxed);
    }

    /// Comes when the connection must make room for others.
    pub(crate) async fn evicted(&self) {
        self.eviction.notified().await;
    }
}

impl Connections {
    /// Half of the files are left for the database, and for the sockets of games.
    pub(crate) fn within_file_limit() -> Self {
        let files = rlimit::increase_nofile_limit(WANTED_FILES).unwrap_or(WANTED_FILES);
        let free = Arc::new(Semaphore::new((files.min(16 * WANTED_FILES) / 2) as usize));
        Self { free, open: Vec::new(), started: Instant::now() }
    }

    /// A slot for a new connection, at the cost of older ones if need be.
    pub(crate) async fn admit(&mut self) -> Arc<Slot> {
        if self.free.available_permits() == 0 {
            self.evict_idlest();
        }
        let permit = self.free.clone().acquire_owned().await.expect("it is never closed");
        let slot = Arc::new(Slot {
            _permit: permit,
            started: self.started,
            used_at: AtomicU64::new(0),
            eviction: Notify::new(),
        });
        slot.mark_used();
        if self.open.len() == self.open.capacity() {
            self.open.retain(|slot| slot.strong_count() > 0);
            self.open.reserve(self.open.len());
        }
        self.open.push(Arc::downgrade(&slot));
        slot
    }

    /// Asks the half that have gone longest without a request to close.
    pub(crate) fn evict_idlest(&self) {
        let mut open: Vec<_> = self.open.iter().filter_map(Weak::upgrade).collect();
        open.sort_by_cached_key(|slot| slot.used_at.load(Relaxed));
        for slot in &open[..open.len().div_ceil(2)] {
            slot.eviction.notify_one();
        }
    }
}
