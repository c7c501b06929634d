//! A rate limit for each key, which forgets the keys that have gone quiet.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use creature::care::RateLimit;
use governor::clock::{Clock, MonotonicClock};
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};

pub(super) struct Limiter<Key: Hash + Eq + Clone, C: Clock = MonotonicClock> {
    keys: RateLimiter<Key, HashMapStateStore<Key>, C, NoOpMiddleware<C::Instant>>,
    /// How many keys were left by the last sweep.
    busy_keys: AtomicUsize,
}

impl<Key: Hash + Eq + Clone, C: Clock> Limiter<Key, C> {
    pub(super) fn new(limit: RateLimit, clock: C) -> Self {
        let positive = |figure| NonZeroU32::new(figure).expect("the rules are checked");
        let quota =
            Quota::per_minute(positive(limit.per_minute)).allow_burst(positive(limit.burst));
        Self { keys: RateLimiter::hashmap_with_clock(quota, clock), busy_keys: AtomicUsize::new(0) }
    }

    /// Counts one use, or says how long to wait.
    pub(super) fn admit(&self, key: Key) -> Result<(), Duration> {
        // A sweep reads every key, so it waits until they have doubled.
        if self.keys.len() > 2 * self.busy_keys.load(Relaxed) {
            self.keys.retain_recent();
            self.busy_keys.store(self.keys.len(), Relaxed);
        }
        self.keys.check_key(&key).map_err(|refusal| refusal.wait_time_from(self.keys.clock().now()))
    }
}

#[cfg(test)]
mod tests {
    use governor::clock::FakeRelativeClock;

    use super::*;

    const LIMIT: RateLimit = RateLimit { burst: 3, per_minute: 60 };
    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_burst_passes_and_then_the_steady_rate() {
        let limiter = Limiter::new(LIMIT, FakeRelativeClock::default());
        let tries_after = |wait| {
            limiter.keys.clock().advance(wait);
            [(); 4].map(|()| limiter.admit('a'))
        };
        assert_eq!(tries_after(Duration::ZERO), [Ok(()), Ok(()), Ok(()), Err(SECOND)]);
        assert_eq!(limiter.admit('b'), Ok(()));
        assert_eq!(tries_after(SECOND), [Ok(()), Err(SECOND), Err(SECOND), Err(SECOND)]);
        assert_eq!(tries_after(100 * SECOND), [Ok(()), Ok(()), Ok(()), Err(SECOND)]);
    }

    #[test]
    fn idle_keys_are_forgotten() {
        let limiter = Limiter::new(LIMIT, FakeRelativeClock::default());
        for key in 0..10_000 {
            limiter.keys.clock().advance(SECOND);
            assert_eq!(limiter.admit(key), Ok(()));
        }
        assert!(limiter.keys.len() < 100);
    }
}
