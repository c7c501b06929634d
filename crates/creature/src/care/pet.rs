use super::{CERTAIN, CareRules, Life, Mood};
use crate::{Chance, Dice};

/// A length of time, or a moment since 1970, in microseconds.
pub type Micros = i64;

pub const SECOND: Micros = 1_000_000;

/// A page that vanishes costs its pet this many intervals, at any pace that a person can follow.
const VISIT_INTERVALS: Micros = 3;
/// A page could not renew a shorter hold in time.
const SHORTEST_VISIT: Micros = SECOND;
/// A renewal that is later than this comes from a page that nobody may be looking at any more.
const LATEST_RENEWAL: Micros = 10 * SECOND;

impl CareRules {
    /// How long a `wake` holds a pet awake.
    pub fn wake_hold(&self) -> Micros {
        Micros::from(self.awake_seconds) * SECOND
    }

    /// How long a page holds a pet awake, at this pace.
    pub fn visit_hold(&self, interval: Micros) -> Micros {
        (VISIT_INTERVALS * interval).clamp(SHORTEST_VISIT, self.wake_hold())
    }
}

/// A pet as it was at [`Clock::since`]. Its state at any later moment follows from this alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pet {
    /// The secret from which its chances are drawn.
    pub seed: u64,
    pub life: Life,
    pub clock: Clock,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    /// The time from one age to the next.
    pub interval: Micros,
    pub since: Micros,
    /// The part of an interval that had already run at `since`.
    pub progress: Micros,
    /// Time passes up to this moment. It is 0 for a pet that was put to sleep.
    pub awake_until: Micros,
    /// When it died, or will die before `awake_until` if nothing is done.
    pub dies_at: Option<Micros>,
}

impl Pet {
    /// A sleeping egg.
    pub fn new(seed: u64, now: Micros, interval: Micros, rules: &CareRules) -> Self {
        let clock = Clock { interval, since: now, progress: 0, awake_until: 0, dies_at: None };
        Self { seed, life: Life::new(rules), clock }
    }

    /// Lets time pass up to `now`. A moment in its past changes nothing.
    pub fn advance(&mut self, now: Micros, rules: &CareRules) {
        let clock = &mut self.clock;
        if !self.life.alive || now < clock.since {
            return;
        }
        let death = clock.dies_at.filter(|moment| *moment <= now);
        let end = death.unwrap_or(now).min(clock.awake_until);
        let run = clock.progress + (end - clock.since).max(0);
        for _ in 0..run / clock.interval {
            self.life.grow(rules);
        }
        clock.progress = run % clock.interval;
        clock.since = death.unwrap_or(now);
        self.life.alive = death.is_none();
    }

    pub fn is_awake(&self, now: Micros) -> bool {
        self.life.alive && now.max(self.clock.since) < self.clock.awake_until
    }

    pub fn mood(&self, now: Micros, rules: &CareRules) -> Mood {
        if self.life.alive && !self.is_awake(now) { Mood::Asleep } else { self.life.mood(rules) }
    }

    /// Starts the clock of a pet that has been advanced to `now`, or renews its hold.
    pub fn wake(&mut self, now: Micros, hold: Micros) {
        // A clock that has been set back must not freeze the pet until it has caught up.
        self.clock.since = now;
        self.clock.awake_until = now + hold;
    }

    /// Like [`Self::wake`], but a pet that was put to sleep, or dozed off a while ago, sleeps on.
    pub fn keep_awake(&mut self, now: Micros, hold: Micros) {
        let Clock { since, awake_until, .. } = self.clock;
        if awake_until != 0 && since < awake_until + LATEST_RENEWAL {
            self.wake(now, hold);
        }
    }

    /// Stops the clock of a pet that has been advanced to the present.
    pub fn sleep(&mut self) {
        self.clock.awake_until = 0;
    }

    /// Ends every change: takes up the interval in force, and works out the pet's fate anew.
    pub fn settle(&mut self, interval: Micros, rules: &CareRules) {
        let clock = &mut self.clock;
        let scaled = i128::from(clock.progress) * i128::from(interval) / i128::from(clock.interval);
        (clock.progress, clock.interval) = (scaled as Micros, interval);
        self.clock.dies_at = if self.life.alive { self.fate(rules) } else { Some(clock.since) };
    }

    /// Hunger only rises here, so this takes no more steps than the fatal hunger.
    fn fate(&self, rules: &CareRules) -> Option<Micros> {
        let mut life = self.life;
        let mut moment = self.clock.since - self.clock.progress + self.clock.interval;
        while moment <= self.clock.awake_until {
            life.grow(rules);
            if self.roll(life.age) < life.death_chance(rules) {
                return Some(moment);
            }
            moment += self.clock.interval;
        }
        None
    }

    /// Each age has one roll, below [`CERTAIN`], so that asking again never rerolls.
    fn roll(&self, age: u32) -> u32 {
        let mut dice = Chance::new(self.seed ^ Chance::new(age.into()).word());
        dice.roll(0, (CERTAIN - 1).into()) as u32
    }
}
