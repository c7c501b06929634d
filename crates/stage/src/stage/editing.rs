//! What an editor needs, to keep a play going while its game changes.

use sim::World;

use super::restart::by_name;
use super::{Mode, Stage};
use crate::cue::Cue;
use crate::run::Run;

impl Stage {
    /// Goes on in another world, of this game or a changed one, with no fade and no notice. The
    /// music plays on, and a menu stays open. No start leads there, so its recording doesn't replay.
    pub fn replace_world(&mut self, world: World) {
        let music = self.run.jukebox.saved_here(&self.game);
        let old = std::mem::replace(&mut self.game, world.game().clone());
        self.options.start = by_name(&self.options.start, &old, &self.game);
        // The same id may now be another sound.
        if old.sounds != self.game.sounds && self.music.take().is_some() {
            self.cues.push(Cue::Music(None));
        }
        self.run = Run::of(world, &self.options.start);
        self.run.jukebox.resume(music, &self.game);
        self.keeping.watch(&self.game, &self.options.start);
        (self.playback, self.fault) = (None, None);
        self.bind_keys();
        self.open(match self.mode {
            Mode::Title | Mode::Paused => self.mode,
            Mode::Keys { .. } => Mode::Paused,
            Mode::Playing | Mode::Over => Mode::Playing,
        });
    }

    pub fn is_on_title(&self) -> bool {
        self.mode == Mode::Title
    }

    /// Won, lost, stopped by a fault, or at the end of a replay.
    pub fn has_ended(&self) -> bool {
        self.mode == Mode::Over || self.world().outcome() != sim::Outcome::Playing
    }

    pub fn is_replaying(&self) -> bool {
        self.playback.is_some()
    }
}
