//! What the players see and hear as they come into a level, or back to life.

use sim::{Entry, Event, Happening};

use super::{FADE_TICKS, Stage};

/// After a lone player's death, the world waits this long, so they can see where they are.
const RESPAWN_PAUSE_TICKS: u32 = 24;
/// Where a death restarts the level they know where they are, and want another try at once.
const RETRY_PAUSE_TICKS: u32 = 6;
/// A level this old no longer shows its name.
const PAST_THE_BANNER: u32 = u32::MAX;

impl Stage {
    /// Call this after each of the world's steps. `is_elsewhere` says that the level is another.
    pub(super) fn follow_arrivals(&mut self, events: &[Event], is_elsewhere: bool) {
        for event in events {
            if event.what == Happening::Respawned && event.player.is_some() {
                self.controllers.unstick(event.player);
                if self.world().player_count() == 1 {
                    (self.respawn_pause, self.fade) = (RESPAWN_PAUSE_TICKS, FADE_TICKS);
                }
            }
        }
        let has = |what| events.iter().any(|event| event.what == what);
        if has(Happening::LevelEntered) {
            let entry = self.world().entry();
            self.enter_level(entry);
            if is_elsewhere && entry == Entry::Level {
                self.sound("level");
            }
            if matches!(entry, Entry::Level | Entry::Exit(_) | Entry::Checkpoint) {
                self.run.has_travelled = true;
                self.autosave();
            }
        }
        if has(Happening::Saved) {
            self.save_here();
        }
    }

    pub(super) fn enter_level(&mut self, entry: Entry) {
        match entry {
            // One room runs into the next, and so does the player.
            Entry::Exit(_) => return self.level_age = PAST_THE_BANNER,
            Entry::Respawn => {
                self.level_age = PAST_THE_BANNER;
                (self.fade, self.respawn_pause) = (RETRY_PAUSE_TICKS, RETRY_PAUSE_TICKS);
            }
            Entry::Checkpoint => {
                self.level_age = PAST_THE_BANNER;
                (self.fade, self.respawn_pause) = (FADE_TICKS, RESPAWN_PAUSE_TICKS);
            }
            Entry::Start | Entry::Level | Entry::Restart => {
                (self.level_age, self.hint_age) = (0, 0);
                (self.fade, self.respawn_pause) = (FADE_TICKS, 0);
            }
        }
        self.controllers.unstick(None);
    }
}
