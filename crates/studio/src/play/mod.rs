//! The calls of the Play view, which drives a host as an exported page does, but stores nothing.

mod jump_arcs;
mod opening;
mod session;
mod sounds;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use editor::Result;
use serde::{Deserialize, Serialize};
use sim::{Engine, Game, Num};

use self::jump_arcs::{JumpArc, Rehearsal};
use self::session::{Opening, Played, Session};
use self::sounds::SoundLibrary;
use crate::Studio;
use crate::calls::Calls;

/// In a level's pixels.
type Point = [f64; 2];
/// The same, as the simulation takes it.
type Spot = [Num; 2];

#[derive(Default)]
pub(crate) struct Playing {
    session: Option<Session>,
    sounds: SoundLibrary,
    rehearsal: Option<Rehearsal>,
}

impl Playing {
    fn session(&mut self) -> Result<&mut Session> {
        Ok(self.session.as_mut().ok_or("Nothing is being played.")?)
    }
}

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.json("play", play);
    calls.json("playTicks", play_ticks);
    calls.bytes("playRequest", |studio, (): (), request| {
        let request = serde_json::from_slice(request).map_err(|error| error.to_string())?;
        studio.playing.session()?.handle(&request);
        Ok(Vec::new())
    });
    calls.bytes("playState", |studio, (): (), _| {
        Ok(studio.playing.session()?.presenter.changed_state().map_err(|it| it.to_string())?)
    });
    calls.bytes("playFrame", |studio, (): (), _| Ok(studio.playing.session()?.presenter.frame()));
    calls.bytes("soundPiece", |studio, name: String, _| studio.playing.sounds.next_piece(&name));
    calls.json("jumpArcs", jump_arcs);
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayOrder {
    opening: Opening,
    /// The current level's place in the list.
    level: usize,
    /// Where the hero's feet are to start in it, if not at its own start.
    spot: Option<Point>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PlayOpened {
    /// How far an edit has moved all of the level, by adding cells at its left or top.
    shift: Point,
    /// For each of the game's sounds, a number that no edit gives to another.
    sounds: Vec<usize>,
    /// The game's font or its own words are not those of the last answer.
    has_new_lettering: bool,
}

/// Begins a play of the newest edition, or brings the one under way up to it.
fn play(Studio { editor, playing, .. }: &mut Studio, order: PlayOrder) -> Result<PlayOpened> {
    let edition = editor.edition()?;
    let (game, level) = (&edition.game, edition.level(order.level)?);
    let has_new_lettering = playing.session.as_ref().is_none_or(|session| {
        let (old, new) = (&session.game().interface, &game.interface);
        old.font != new.font || old.words != new.words
    });
    let spot = order.spot.map(in_nums);
    let shift = Session::open(&mut playing.session, game, level, spot, order.opening)?;
    let sounds = playing.sounds.numbers_of(game);
    Ok(PlayOpened { shift: in_pixels(shift), sounds, has_new_lettering })
}

fn play_ticks(studio: &mut Studio, count: u32) -> Result<Played> {
    Ok(studio.playing.session()?.play(count))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct JumpFrom {
    level: usize,
    /// Any point of the cell that the hero jumps from.
    at: Point,
}

fn jump_arcs(Studio { editor, playing, .. }: &mut Studio, from: JumpFrom) -> Result<Vec<JumpArc>> {
    let edition = editor.edition()?;
    let (game, level) = (&edition.game, edition.level(from.level)?);
    let rehearsal = match playing.rehearsal.take() {
        Some(rehearsal) if rehearsal.is_of(game, level) => rehearsal,
        _ => Rehearsal::new(engine_of(game, playing.session.as_ref()), level),
    };
    Ok(playing.rehearsal.insert(rehearsal).arcs_from(in_nums(from.at)))
}

/// Making one reads every level, so the play's own is used if it is up to date.
fn engine_of(game: &Arc<Game>, session: Option<&Session>) -> Arc<Engine> {
    match session.filter(|session| Arc::ptr_eq(session.game(), game)) {
        Some(session) => session.world().engine().clone(),
        None => Arc::new(Engine::new(game.clone())),
    }
}

fn in_pixels(point: [Num; 2]) -> Point {
    point.map(|it| it.millionths() as f64 / 1e6)
}

fn in_nums(point: Point) -> [Num; 2] {
    let furthest = sim::game::MAX_PIXELS as f64;
    point.map(|it| Num::from_millionths((it.clamp(-furthest, furthest) * 1e6) as i64))
}

/// The point of a box that is halfway across it, and this many halves of the way down.
fn point_in(rect: sim::Rect, halves_down: i64) -> Point {
    let [across, down] = [1, halves_down].map(|halves| Num::ratio(halves, 2));
    in_pixels([rect.x + rect.width * across, rect.y + rect.height * down])
}
