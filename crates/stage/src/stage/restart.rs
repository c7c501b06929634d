//! Starting over: from a menu, after a reload, or for the next visitor. Each begins a new world,
//! and so a new recording.

use std::sync::Arc;

use sim::game::VariableId;
use sim::{Entry, Game, Num, Playback, Saved, Start};

use super::keeping::outlasting_variables;
use super::{Mode, Options, Stage};
use crate::cue::{Cue, SoundRef};
use crate::progress::NamedValues;
use crate::run::Run;

type Values = Vec<(VariableId, Num)>;

/// Where a new world begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Restart {
    /// At the game's start, or at the level that the stage was opened at.
    NewGame,
    Continue,
    /// As this level was entered.
    Level,
    /// The same, with full health and lives.
    Retry,
    /// As the stage opened, with the replay in place of the keys.
    Replay,
}

impl Stage {
    /// Goes on with a changed game, from the entry of the same level.
    pub fn reload(&mut self, game: Arc<Game>) {
        self.settle_progress();
        let saved = self.world().saved_at_entry();
        let entry = self.same_start().unwrap_or_else(|| self.carrying(saved.clone()));
        let music = self.run.jukebox.saved_at_entry(&self.game);
        let old = std::mem::replace(&mut self.game, game);
        self.options.start = by_name(&self.options.start, &old, &self.game);
        (self.problem, self.warnings) = (None, None);
        // The same id may now be another sound.
        if self.music.as_ref().is_some_and(|music| matches!(music.sound, SoundRef::Game(_))) {
            self.music = None;
            self.cues.push(Cue::Music(None));
        }
        let is_gone = self.mode != Mode::Title && saved.level_in(&self.game).is_none();
        match self.playback {
            Some(_) => self.restart(Restart::Replay),
            None => self.begin(by_name(&entry, &old, &self.game)),
        }
        self.run.jukebox.resume(music.filter(|_| self.playback.is_none()), &self.game);
        self.open(if self.mode == Mode::Title { Mode::Title } else { Mode::Playing });
        self.notify(match is_gone {
            true => "Reloaded. The level that you were in is gone",
            false => "Reloaded",
        });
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
        self.settle_progress();
        let music = match from {
            Restart::NewGame | Restart::Replay => None,
            Restart::Continue => self.progress().music.clone(),
            Restart::Level | Restart::Retry => self.run.jukebox.saved_at_entry(&self.game),
        };
        self.begin(match from {
            Restart::NewGame => self.with_collection(new_game(&self.options, &self.game)),
            Restart::Continue => self.with_collection(continued(&self.options, &self.game)),
            Restart::Level => self.carrying(self.world().saved_at_entry()),
            Restart::Retry => self.carrying(self.world().saved_for_retry()),
            Restart::Replay => self.options.start.clone(),
        });
        self.run.jukebox.resume(music, &self.game);
        if from == Restart::Replay {
            self.playback = self.options.replay.clone().map(Playback::new);
        }
    }

    pub(super) fn begin(&mut self, start: Start) {
        self.run = Run::new(&self.game, &start);
        self.keeping.watch(&self.game, &start);
        (self.playback, self.fault) = (None, None);
        self.bind_keys();
        self.enter_level(Entry::Start);
    }

    fn carrying(&self, saved: Saved) -> Start {
        let Start { seed, players, .. } = self.options.start;
        let resume = Some(Arc::new(saved));
        self.with_collection(Start { seed, players, resume, ..Start::default() })
    }

    /// This world's own start, if that would lose nothing. Then an author who edits the party or an
    /// `assume` sees the change on a reload.
    fn same_start(&self) -> Option<Start> {
        let (world, began) = (self.world(), &self.run.start);
        let assumed = self.game.dialogs.iter().map(|dialog| dialog.assumed);
        let has_earned = began.resume.is_some()
            || self.run.has_travelled
            || !assumed.eq(world.answers())
            || !self.has_save() && world.collection() != began.collection.as_ref();
        let now = outlasting_variables(&self.game).map(|id| (id, world.variables()[id.index()]));
        // One that was left alone follows its new default.
        let settings = now.filter(|(id, value)| self.game[*id].start != *value).collect();
        let players = self.options.start.players;
        (!has_earned).then(|| self.with_collection(Start { settings, players, ..began.clone() }))
    }

    /// A save keeps all that it has gained, and gets back the health that the level began with.
    fn with_collection(&self, start: Start) -> Start {
        if !self.has_save() {
            return start;
        }
        let healed = self.world().collection_for_retry();
        Start { collection: healed.or_else(|| self.options.start.collection.clone()), ..start }
    }
}

/// How the first world begins.
pub(super) fn opening(options: &Options, game: &Game) -> Start {
    if options.replay.is_some() { options.start.clone() } else { new_game(options, game) }
}

/// It keeps only the player's settings and records.
pub(super) fn new_game(options: &Options, game: &Game) -> Start {
    let mut settings = chosen_settings(options, game);
    settings.extend(stored(&options.progress.records, game, |id| game.records.contains(&id)));
    Start { settings, resume: None, ..options.start.clone() }
}

fn continued(options: &Options, game: &Game) -> Start {
    let (progress, new) = (&options.progress, new_game(options, game));
    let is_setting = |id: VariableId| game[id].setting.is_some();
    // Every setting is given, so that one that was left alone follows the author's default.
    let defaults = outlasting_variables(game).filter(|id| is_setting(*id));
    let mut settings: Values = defaults.map(|id| (id, game[id].start)).collect();
    settings.extend(new.settings);
    let is_flag = |id| options.start.settings.iter().any(|(other, _)| *other == id);
    let lasts = |id| game.lasting.contains(&id) || is_setting(id) && !is_flag(id);
    settings.extend(stored(&progress.lasting, game, lasts));
    let assumed = progress.level.as_ref().filter(|_| progress.saved.is_none());
    Start {
        level: assumed.and_then(|id| game.level_named(id)),
        at: None,
        resume: progress.saved.clone(),
        settings: latest_of_each(settings),
        ..new
    }
}

/// The player's stored choices, and over those the ones that the stage was opened with.
pub(super) fn chosen_settings(options: &Options, game: &Game) -> Values {
    let is_setting = |id: VariableId| game[id].setting.is_some();
    let mut settings = stored(&options.progress.settings, game, is_setting);
    settings.extend(options.start.settings.iter().filter(|(id, _)| is_setting(*id)));
    latest_of_each(settings)
}

/// What a variable begins with, if a world is given these.
pub(super) fn value_in(values: &[(VariableId, Num)], id: VariableId, game: &Game) -> Num {
    values.iter().rfind(|(other, _)| *other == id).map_or(game[id].start, |(_, value)| *value)
}

/// A variable that is gone, or can no longer hold its value, is dropped.
fn stored(values: &NamedValues, game: &Game, is_wanted: impl Fn(VariableId) -> bool) -> Values {
    let wanted = outlasting_variables(game).filter(|id| is_wanted(*id));
    let read =
        |id: VariableId| Some((id, game[id].parse(values.get(&game[id].full_name())?).ok()?));
    wanted.filter_map(read).collect()
}

fn latest_of_each(values: Values) -> Values {
    let mut latest = Values::new();
    for (id, value) in values {
        latest.retain(|(other, _)| *other != id);
        latest.push((id, value));
    }
    latest
}

/// The same start in a changed game, less whatever that no longer has.
pub(super) fn by_name(start: &Start, old: &Game, new: &Game) -> Start {
    let settings = start.settings.iter().filter_map(|&(id, value)| {
        let same = new.variable_by_full_name(&old[id].full_name())?;
        Some((same, new[same].parse(&old[id].show(value)).ok()?))
    });
    let level = start.level.and_then(|level| new.level_named(&old[level].id));
    let at = start.at.filter(|_| level.is_some()).and_then(|at| {
        new.groups.iter().position(|group| group.name == old[at].name).map(sim::game::GroupId::new)
    });
    Start { level, at, settings: settings.collect(), ..start.clone() }
}
