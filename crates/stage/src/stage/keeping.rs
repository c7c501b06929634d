//! When a play changes the progress, and when it must leave that alone.

use std::sync::Arc;

use sim::game::VariableId;
use sim::{Command, Game, Num, Outcome, Saved, Start};

use super::restart::{chosen_settings, new_game, value_in};
use super::{Mode, Stage};
use crate::progress::{NamedValues, Progress, SoundChoices, is_same};

/// A variable that changes again within this many ticks is taken for a clock.
const RESTLESS_TICKS: u64 = 12;
/// A clock is stored this often. Anything else is stored at once.
const CLOCK_INTERVAL: u64 = 60;

/// How the play under way stands to the progress.
#[derive(Default)]
pub(super) struct Keeping {
    /// Whether it may replace what Continue goes back to: it began with Continue or Start, or there
    /// was nothing to replace. A play that skipped the title has asked nobody.
    owns_continue: bool,
    has_told_of_sparing: bool,
    /// What it last saved, or went on from. Another tab may have saved since.
    place: Option<Arc<Saved>>,
    watched: Vec<Watched>,
    /// By the stage's clock.
    stored_at: u64,
}

/// A variable that is stored as it changes: a setting, a record or a lasting one.
struct Watched {
    id: VariableId,
    value: Num,
    changed_at: Option<u64>,
    is_unstored: bool,
}

impl Keeping {
    /// Call this for each new world.
    pub(super) fn watch(&mut self, game: &Game, start: &Start) {
        let watched = |id| {
            let value = value_in(&start.settings, id, game);
            Watched { id, value, changed_at: None, is_unstored: false }
        };
        self.watched = outlasting_variables(game).map(watched).collect();
    }
}

/// Those that no restart puts back.
pub(super) fn outlasting_variables(game: &Game) -> impl Iterator<Item = VariableId> {
    (0..game.variables.len()).map(VariableId::new).filter(|id| {
        game[*id].setting.is_some() || game.lasting.contains(id) || game.records.contains(id)
    })
}

impl Stage {
    pub fn progress(&self) -> &Progress {
        &self.options.progress
    }

    /// Takes what an earlier play left, or what another that is under way has just stored.
    pub fn set_progress(&mut self, progress: Progress) {
        let could_continue = self.can_continue();
        let before = new_game(&self.options, &self.game);
        let old = std::mem::replace(&mut self.options.progress, progress);
        let after = new_game(&self.options, &self.game);
        if self.progress().sound != old.sound {
            self.use_stored_sound();
        }
        let is_unplayed = self.clock == 0 && self.options.replay.is_none();
        if is_unplayed && self.run.start.resume.is_none() && before != after {
            self.begin(Start { settings: after.settings, ..self.run.start.clone() });
        } else if self.playback.is_none() {
            self.take_up_values(&before, &after);
        }
        self.bind_keys();
        if self.mode == Mode::Title && self.can_continue() != could_continue {
            self.open(Mode::Title);
        }
    }

    /// Keeps a notice up on the title and in the pause menu, where a player decides to leave. Call it
    /// after every tick.
    pub fn remind(&mut self, notice: impl FnOnce() -> String) {
        if matches!(self.mode, Mode::Title | Mode::Paused) && self.notice.1 <= 1 {
            self.notice = (text::printable(&notice()), 1);
        }
    }

    /// Brings the progress up to date now. Call it when the player may be leaving.
    pub fn settle_progress(&mut self) {
        if !self.keeping.watched.iter().any(|it| it.is_unstored) {
            return;
        }
        self.keeping.stored_at = self.clock;
        let keeps_records = self.may_move_continue() || self.is_from_the_start();
        for watched in &mut self.keeping.watched {
            let variable = &self.game[watched.id];
            let is_record = self.game.records.contains(&watched.id);
            if std::mem::take(&mut watched.is_unstored) && is_record && keeps_records {
                let records = &mut self.options.progress.records;
                records.insert(variable.full_name(), variable.show(watched.value));
                self.changes.has_new_progress = true;
            }
        }
        self.keep_lasting();
    }

    /// Call this after each of the world's steps.
    pub(super) fn follow_variables(&mut self) {
        if self.playback.is_some() {
            return;
        }
        let mut is_due = self.clock >= self.keeping.stored_at + CLOCK_INTERVAL;
        for watched in &mut self.keeping.watched {
            let value = self.run.world.variables()[watched.id.index()];
            if value != watched.value {
                is_due |= watched.changed_at.is_none_or(|then| self.clock >= then + RESTLESS_TICKS);
                (watched.value, watched.changed_at) = (value, Some(self.clock));
                watched.is_unstored = true;
            }
        }
        if is_due {
            self.settle_progress();
        }
    }

    /// Call this when the players have come to another level.
    pub(super) fn autosave(&mut self) {
        if self.game.autosave && self.world().outcome() != Outcome::Lost && self.claim_continue() {
            self.keep_entry();
        }
    }

    /// The action `save`.
    pub(super) fn save_here(&mut self) {
        if self.world().outcome() != Outcome::Lost && self.claim_continue() {
            self.keep_place(self.world().saved_here(), self.run.jukebox.saved_here(&self.game));
            self.changes.is_promised = true;
            self.notify("Saved");
        }
    }

    pub(super) fn can_continue(&self) -> bool {
        let Progress { level, saved, .. } = self.progress();
        saved.is_some() || level.as_ref().is_some_and(|id| self.game.level_named(id).is_some())
    }

    pub(super) fn owns_continue(&self) -> bool {
        self.keeping.owns_continue
    }

    /// The player has chosen Continue.
    pub(super) fn take_over_continue(&mut self) {
        self.keeping.owns_continue = true;
        self.keeping.place.clone_from(&self.options.progress.saved);
    }

    /// The player has chosen Start, and agreed to lose whatever there was.
    pub(super) fn forget_place(&mut self) {
        let progress = &mut self.options.progress;
        self.changes.has_new_progress |= progress.level.is_some() || !progress.lasting.is_empty();
        (progress.level, progress.saved, progress.music, progress.lasting) = Default::default();
        self.take_over_continue();
    }

    /// A choice in the pause menu. It replaces any that the play was opened with.
    pub(super) fn choose_setting(&mut self, id: VariableId, value: Num) {
        self.options.start.settings.retain(|(other, _)| *other != id);
        let (variable, settings) = (&self.game[id], &mut self.options.progress.settings);
        // A setting that is put back follows its default, should the author change that.
        if value == variable.start {
            settings.remove(&variable.full_name());
        } else {
            settings.insert(variable.full_name(), variable.show(value));
        }
        self.remember();
        self.command(Command::Set(id, value));
        self.settle_progress();
    }

    /// Call this after a player has changed their sound. Only the first player's is kept.
    pub(super) fn remember_sound(&mut self) {
        let stored = self.progress().sound;
        // `--mute` is for this play only, until the player turns the sound on.
        self.options.is_muted &= self.muted[0];
        let muted = if self.options.is_muted { stored.muted } else { self.muted[0] };
        self.options.progress.sound = SoundChoices { muted, volumes: self.volumes[0] };
        self.changes.has_new_progress |= self.progress().sound != stored;
    }

    pub(super) fn use_stored_sound(&mut self) {
        let SoundChoices { muted, volumes } = self.progress().sound;
        self.muted[0] = muted || self.options.is_muted;
        self.volumes[0] = volumes;
    }

    pub(super) fn remember(&mut self) {
        self.changes.has_new_progress = true;
    }

    fn may_move_continue(&self) -> bool {
        self.playback.is_none() && (self.keeping.owns_continue || !self.can_continue())
    }

    /// A record counts only if no level was skipped for it.
    fn is_from_the_start(&self) -> bool {
        let level = self.options.start.level;
        self.options.replay.is_none() && level.is_none_or(|level| level == self.game.first_level())
    }

    /// Whether this play may save. If it may not, the player is told once.
    fn claim_continue(&mut self) -> bool {
        let may = self.may_move_continue();
        if !may
            && self.playback.is_none()
            && !std::mem::replace(&mut self.keeping.has_told_of_sparing, true)
        {
            self.notify("Not saved: Continue keeps your earlier game");
        }
        may
    }

    fn keep_entry(&mut self) {
        self.keep_place(self.world().saved_at_entry(), self.run.jukebox.saved_at_entry(&self.game));
    }

    fn keep_place(&mut self, saved: Saved, music: Option<String>) {
        self.options.progress.music = music;
        self.options.progress.level = Some(saved.level().to_owned());
        self.options.progress.saved = Some(Arc::new(saved));
        self.options.progress.lasting = self.lasting_now();
        self.take_over_continue();
        self.remember();
    }

    fn keep_lasting(&mut self) {
        let lasting = self.lasting_now();
        if lasting == self.progress().lasting || !self.may_move_continue() {
            return;
        }
        if !self.can_continue() {
            // Deaths in the first level count too, and only Continue could bring them back.
            let has_moved =
                |id: &VariableId| self.world().variables()[id.index()] != self.game[*id].start;
            if self.game.autosave && self.game.lasting.iter().any(has_moved) {
                self.keep_entry();
            }
        } else if is_same(&self.progress().saved, &self.keeping.place) {
            self.options.progress.lasting = lasting;
            self.remember();
        }
    }

    fn lasting_now(&self) -> NamedValues {
        let (game, chosen) = (&self.game, chosen_settings(&self.options, &self.game));
        let mut lasting = NamedValues::new();
        for id in outlasting_variables(game).filter(|id| !game.records.contains(id)) {
            let value = self.world().variables()[id.index()];
            if game[id].setting.is_none() || value != value_in(&chosen, id, game) {
                lasting.insert(game[id].full_name(), game[id].show(value));
            }
        }
        lasting
    }

    /// Gives the world the settings and records that another play has changed. Only the game's rules
    /// know which of two records is the better, so they must see the newest.
    fn take_up_values(&mut self, before: &Start, after: &Start) {
        let game = self.game.clone();
        for id in outlasting_variables(&game) {
            let [old, new] = [before, after].map(|start| value_in(&start.settings, id, &game));
            if old != new && self.mode != Mode::Title && !self.world().is_over() {
                self.command(Command::Set(id, new));
            }
        }
    }
}
