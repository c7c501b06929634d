//! A rate limit for each key, by the generic cell rate algorithm.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use creature::care::RateLimit;

pub(super) struct Limiter<Key> {
    /// How long one use takes to be earned back.
    cost: Duration,
    /// How far ahead a key may spend.
    credit: Duration,
    /// When each key will have earned everything back.
    settled_at: Mutex<HashMap<Key, Instant>>,
}

impl<Key: Hash + Eq> Limiter<Key> {
    pub(super) fn new(limit: RateLimit) -> Self {
        let cost = Duration::from_secs(60) / limit.per_minute;
        Self { cost, credit: cost * limit.burst, settled_at: Mutex::default() }
    }

    /// Counts one use, or says how long to wait.
    pub(super) fn admit(&self, key: Key, now: Instant) -> Result<(), Duration> {
        let mut keys = self.settled_at.lock().unwrap_or_else(PoisonError::into_inner);
        if keys.len() == keys.capacity() {
            // Forgets the idle before growing, and leaves room so that this stays rare.
            keys.retain(|_, settled| *settled > now);
            let busy = keys.len();
            keys.reserve(busy + 1);
        }
        let settled = keys.entry(key).or_insert(now);
        let debt = settled.saturating_duration_since(now) + self.cost;
        if debt > self.credit {
            return Err(debt - self.credit);
        }
        *settled = now + debt;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: RateLimit = RateLimit { burst: 3, per_minute: 60 };
    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_burst_passes_and_then_the_steady_rate() {
        let (limiter, start) = (Limiter::new(LIMIT), Instant::now());
        let tries = |now| [(); 4].map(|()| limiter.admit('a', now));
        assert_eq!(tries(start), [Ok(()), Ok(()), Ok(()), Err(SECOND)]);
        assert_eq!(limiter.admit('b', start), Ok(()));
        assert_eq!(tries(start + SECOND), [Ok(()), Err(SECOND), Err(SECOND), Err(SECOND)]);
        assert_eq!(tries(start + 100 * SECOND), [Ok(()), Ok(()), Ok(()), Err(SECOND)]);
    }

    #[test]
    fn idle_keys_are_forgotten() {
        let (limiter, start) = (Limiter::new(LIMIT), Instant::now());
        for key in 0..10_000 {
            assert_eq!(limiter.admit(key, start + key * SECOND), Ok(()));
        }
        assert!(limiter.settled_at.lock().unwrap().len() < 100);
    }
}
