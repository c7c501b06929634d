//! The names that progress has for levels and placements, and how they are found again.

use std::collections::{BTreeMap, BTreeSet};

use super::Saved;
use crate::Engine;
use crate::game::{Game, Level, LevelId};
use crate::inserted::Inserted;

/// A level's id. One that is only a place in the list has the level's fingerprint after it.
pub(super) fn level_key(level: &Level) -> String {
    level.fingerprint.map_or_else(|| level.id.clone(), |it| format!("{}#{it:08x}", level.id))
}

pub(super) fn split_level_key(key: &str) -> (&str, Option<u32>) {
    let parts = key.split_once('#').filter(|(id, it)| id.parse::<u32>().is_ok() && it.len() == 8);
    let parts = parts.and_then(|(id, it)| Some((id, Some(u32::from_str_radix(it, 16).ok()?))));
    parts.unwrap_or((key, None))
}

/// The levels of a game, by the keys that some progress has for them.
pub(super) struct Levels<'a> {
    by_id: BTreeMap<&'a str, LevelId>,
    by_fingerprint: BTreeMap<u32, LevelId>,
    game: &'a Game,
    /// The fingerprints of all the levels that the progress knows.
    known: BTreeSet<u32>,
    has_lost_levels: bool,
}

impl<'a> Levels<'a> {
    pub(super) fn new(game: &'a Game, saved: &Saved) -> Self {
        let levels =
            || game.levels.iter().enumerate().rev().map(|(it, level)| (level, LevelId::new(it)));
        Self {
            by_id: levels().map(|(level, id)| (&*level.id, id)).inserted(),
            by_fingerprint: levels().filter_map(|(it, id)| Some((it.fingerprint?, id))).inserted(),
            game,
            known: saved.rooms.keys().filter_map(|key| split_level_key(key).1).inserted(),
            has_lost_levels: game.levels.len() < saved.level_count as usize,
        }
    }

    /// A level without an id is the one that is written the same. Failing that it has been edited,
    /// unless it seems that another has moved into its place. One that has since been given its
    /// old place as an id, as the studio does before it deletes a level, is the same level.
    pub(super) fn get(&self, key: &str) -> Option<LevelId> {
        let (id, Some(fingerprint)) = split_level_key(key) else {
            return self.by_id.get(key).copied();
        };
        let in_its_place = self.by_id.get(id).copied();
        let has = |level: LevelId| self.game[level].fingerprint;
        let is_edited = |level: &LevelId| {
            has(*level).is_none_or(|it| !self.has_lost_levels && !self.known.contains(&it))
        };
        (self.by_id.get(key).copied())
            .or(in_its_place.filter(|level| has(*level) == Some(fingerprint)))
            .or(self.by_fingerprint.get(&fingerprint).copied())
            .or(in_its_place.filter(is_edited))
    }
}

/// A placement's object and starting place, as in `coin@32,48`.
pub(super) fn placement_key(engine: &Engine, level: LevelId, place: u32) -> String {
    let placement = &engine.game[level].placements[place as usize];
    let key = format!("{}@{},{}", engine.game[placement.object].id, placement.x, placement.y);
    match engine.twins.get(&(level, place)) {
        Some(earlier) => format!("{key}#{}", earlier + 1),
        None => key,
    }
}

pub(super) fn placements_by_key(engine: &Engine, level: LevelId) -> BTreeMap<String, u32> {
    let places = (0..engine.game[level].placements.len() as u32).rev();
    places.map(|place| (placement_key(engine, level, place), place)).inserted()
}
