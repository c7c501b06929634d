//! Starting over: from a menu, after a reload, or for the next visitor. Each begins a new world,
//! and so a new recording.

use std::sync::Arc;

use sim::game::LevelId;
use sim::{Game, Playback, Start};

use super::{Mode, Options, Stage};
use crate::cue::{Cue, SoundRef};
use crate::run::Run;

/// Where a new world begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Restart {
    /// At this level as `--level` starts it, or else at the game's own start.
    At(Option<LevelId>),
    /// As the stage opened, with the replay in place of the keys.
    Replay,
}

impl Stage {
    /// Goes on with a changed game, from the start of the same level and with the same settings.
    pub fn reload(&mut self, game: Arc<Game>) {
        let old = std::mem::replace(&mut self.game, game);
        // A setting that the players left alone follows its new default.
        let start = without_defaults(self.options.start.clone(), &old);
        self.options.start = by_name(&start, &old, &self.game);
        (self.problem, self.warnings) = (None, None);
        // The same id may now be another sound.
        if self.music.as_ref().is_some_and(|music| matches!(music.sound, SoundRef::Game(_))) {
            self.music = None;
            self.cues.push(Cue::Music(None));
        }
        self.restart(match self.playback {
            Some(_) => Restart::Replay,
            None => Restart::At(self.game.level_named(&old[self.world().level()].id)),
        });
        self.open(if self.mode == Mode::Title { Mode::Title } else { Mode::Playing });
        self.notify("Reloaded");
    }

    /// Another stage, opened with `options` but with this one's game, errors, progress and
    /// collection. The ids in `options` are of `made_for`, which may be an earlier game.
    pub fn reopened(&self, options: &Options, made_for: &Game) -> Self {
        let start = self.with_collection(by_name(&options.start, made_for, &self.game));
        let options = Options { start, progress: self.options.progress.clone(), ..options.clone() };
        let mut stage = Self::new(self.game.clone(), options);
        // It is compared with the world's, to learn what the save lacks.
        stage.options.start.collection.clone_from(&self.options.start.collection);
        Self { problem: self.problem.clone(), warnings: self.warnings.clone(), ..stage }
    }

    pub(super) fn restart(&mut self, from: Restart) {
        let start = self.with_collection(self.options.start.clone());
        let (start, replay) = match from {
            Restart::At(level) => (without_defaults(Start { level, ..start }, &self.game), None),
            Restart::Replay => (start, self.options.replay.clone()),
        };
        self.run = Run::new(&self.game, &start);
        self.playback = replay.map(Playback::new);
        self.fault = None;
        self.bind_keys();
        self.enter_level();
    }

    /// A save keeps all that it has gained, and gets back the health that the level began with.
    fn with_collection(&self, start: Start) -> Start {
        let healed = self.world().collection_for_retry().filter(|_| self.has_save());
        Start { collection: healed.or_else(|| self.options.start.collection.clone()), ..start }
    }
}

fn without_defaults(mut start: Start, game: &Game) -> Start {
    start.settings.retain(|(id, value)| game[*id].start != *value);
    start
}

/// The same start in a changed game, less any level or setting that it no longer has.
fn by_name(start: &Start, old: &Game, new: &Game) -> Start {
    let settings = start.settings.iter().filter_map(|&(id, value)| {
        let setting = new.setting_named(&old[id].name)?;
        Some((setting, new[setting].parse(&old[id].show(value)).ok()?))
    });
    let level = start.level.and_then(|level| new.level_named(&old[level].id));
    Start { level, settings: settings.collect(), ..start.clone() }
}
