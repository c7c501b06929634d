//! One play beside the level: how it begins, and what an edit does to it.

use std::sync::Arc;

use editor::Result;
use host::Host;
use serde::{Deserialize, Serialize};
use sim::game::LevelId;
use sim::{Game, Happening, Start, World};
use stage::{Options, Stage, Stroke};
use wire::{PageRequest, Presenter};

use super::opening::{players_choices, replaying, shift_between};
use super::{Point, Spot, in_pixels, point_in};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayOpening"))]
#[serde(rename_all = "camelCase")]
pub(super) enum Opening {
    /// The level, with what it assumes.
    Level,
    Title,
    /// The text of an inputs file, which says where it starts.
    Watch(String),
    /// The play goes on if it can, and otherwise begins again as it stands.
    AfterEdit,
}

pub(super) struct Session {
    pub(super) presenter: Presenter,
    /// The level that the players were last seen playing. A replay that wins one ends in the next.
    level: LevelId,
    /// Where the author has chosen to start that level.
    spot: Option<Spot>,
    /// Whether the author has pressed a key or chosen from a menu. Until then there is nothing to keep.
    has_begun: bool,
    /// The world's, when it was last looked at.
    tick: u64,
    marks: Vec<TrailMark>,
}

/// How a play stands after some ticks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Played {
    /// The place of the level that is being played, unless the title is on show.
    pub(super) level: Option<usize>,
    /// The middle of each character in play there.
    pub(super) heroes: Vec<Point>,
    pub(super) has_begun: bool,
    pub(super) is_replaying: bool,
    pub(super) marks: Vec<TrailMark>,
}

/// A point of the first player's way, or a place where a player died.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TrailMark {
    pub(super) kind: TrailMarkKind,
    pub(super) level: usize,
    pub(super) at: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum TrailMarkKind {
    /// The first of a run.
    Start,
    Move,
    /// It was put there, by a door or after a death.
    Arrival,
    Death,
}

impl Session {
    /// Gives how far an edit has moved the level. If it is refused, the play is left as it was.
    pub(super) fn open(
        session: &mut Option<Self>,
        game: &Arc<Game>,
        level: LevelId,
        spot: Option<Spot>,
        opening: Opening,
    ) -> Result<Spot> {
        let is_edit = matches!(opening, Opening::AfterEdit);
        let edited = session.as_mut().filter(|it| is_edit && it.is_in(game, level));
        let shift = edited.as_ref().map(|it| shift_between(&it.game()[it.level], &game[level]));
        let shift = shift.unwrap_or_default();
        let spot = spot.map(|spot| [spot[0] + shift[0], spot[1] + shift[1]]);
        if let Some(it) = edited.filter(|it| it.is_under_way()) {
            let world = it.world().carried_into(game.clone(), level, shift);
            it.presenter.host.stage_mut().replace_world(world);
            (it.level, it.spot) = (level, spot);
            return Ok(shift);
        }
        let stays_on_title = is_edit && session.as_ref().is_some_and(|it| it.stage().is_on_title());
        let mut options = match opening {
            Opening::Watch(inputs) => replaying(&inputs, game)?,
            Opening::Title => Options::default(),
            Opening::AfterEdit if stays_on_title => Options::default(),
            Opening::Level | Opening::AfterEdit => Options {
                start: Start { level: Some(level), ..Start::default() },
                skips_title: true,
                ..Options::default()
            },
        };
        options.progress = players_choices(session.as_ref().map(|it| it.stage().progress()), game);
        let spot = spot.filter(|_| options.skips_title);
        let presenter = Presenter::new(Host::new(game.clone(), options));
        let level = presenter.host.stage().world().level();
        let new = Self { presenter, level, spot, has_begun: false, tick: 0, marks: Vec::new() };
        session.insert(new).go_to_spot();
        Ok(shift)
    }

    pub(super) fn game(&self) -> &Arc<Game> {
        self.stage().game()
    }

    pub(super) fn world(&self) -> &World {
        self.stage().world()
    }

    fn stage(&self) -> &Stage {
        self.presenter.host.stage()
    }

    /// Whether a level of a changed game is the one that is being played. Its id may have been
    /// renamed, or may be only its place in a list that has changed.
    fn is_in(&self, game: &Game, level: LevelId) -> bool {
        let (old, new) = (&self.game()[self.level], &game[level]);
        let has_same_list = game.levels.len() == self.game().levels.len();
        let has_same_name = old.id == new.id && old.fingerprint.is_none();
        let is_written_alike = old.ground == new.ground && old.placements == new.placements;
        has_same_list && (level == self.level || old.id == new.id)
            || has_same_name
            || is_written_alike && (level == self.level || !has_same_list)
    }

    fn is_under_way(&self) -> bool {
        let stage = self.stage();
        let is_apart = stage.is_on_title() || stage.has_ended() || stage.is_replaying();
        self.has_begun && !is_apart && self.world().level() == self.level
    }

    fn go_to_spot(&mut self) {
        if let Some(spot) = self.spot.filter(|_| self.world().level() == self.level) {
            let world = self.world().entered_at(spot);
            self.presenter.host.stage_mut().replace_world(world);
        }
    }

    pub(super) fn handle(&mut self, request: &PageRequest) {
        self.has_begun |= matches!(
            request,
            PageRequest::Key { stroke: Stroke::Press, .. } | PageRequest::Choose(_)
        );
        self.presenter.handle(None, request);
        // One of the game's own menus has begun another run.
        if self.world().tick() < self.tick {
            self.tick = 0;
            self.go_to_spot();
        }
    }

    pub(super) fn play(&mut self, ticks: u32) -> Played {
        for _ in 0..ticks {
            let level = self.world().level();
            self.presenter.host.stage_mut().tick();
            if self.world().tick() != self.tick {
                self.follow_step(level);
            }
        }
        // A door or a dialog may hold the players at the very start of a level.
        if !self.stage().is_replaying() {
            self.follow_level(self.world().level());
        }
        let (world, is_on_title) = (self.world(), self.stage().is_on_title());
        let seats = (0..world.player_count()).filter(|_| world.level() == self.level);
        let heroes = seats.filter_map(|seat| world.party(seat).next());
        Played {
            level: (!is_on_title).then_some(self.level.index()),
            heroes: heroes.map(|hero| point_in(hero.rect(), 1)).collect(),
            has_begun: self.has_begun,
            is_replaying: self.stage().is_replaying(),
            marks: std::mem::take(&mut self.marks),
        }
    }

    fn follow_level(&mut self, level: LevelId) {
        if std::mem::replace(&mut self.level, level) != level {
            self.spot = None;
        }
    }

    /// `level` is the one that the step began in.
    fn follow_step(&mut self, level: LevelId) {
        self.follow_level(level);
        let world = self.presenter.host.stage().world();
        let mut kind = if self.tick == 0 { TrailMarkKind::Start } else { TrailMarkKind::Move };
        self.tick = world.tick();
        let mut mark = |kind, level: LevelId, at| {
            self.marks.push(TrailMark { kind, level: level.index(), at });
        };
        for event in world.events().iter().filter(|event| event.player.is_some()) {
            let is_arrival = matches!(
                event.what,
                Happening::Respawned | Happening::Teleported | Happening::LevelEntered
            );
            if event.what == Happening::Died {
                mark(TrailMarkKind::Death, level, in_pixels([event.x, event.y]));
            } else if is_arrival && event.player == Some(0) && kind == TrailMarkKind::Move {
                kind = TrailMarkKind::Arrival;
            }
        }
        if let Some(hero) = world.party(0).next() {
            mark(kind, world.level(), point_in(hero.rect(), 1));
        }
    }
}
