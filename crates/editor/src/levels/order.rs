//! Changing the order of the levels without changing which level anything means.

use std::ops::Range;

use serde::Deserialize;
use serde_json::Value;
use sim::Game;
use sim::game::ObjectType;

use crate::tree::Tree;
use crate::{Draft, KeyPath, Result, path};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveLevel {
    pub from: usize,
    pub to: usize,
}

pub fn move_level(draft: &mut Draft, MoveLevel { from, to }: MoveLevel) -> Result<()> {
    let edition = draft.present_edition()?;
    edition.level(from.max(to))?;
    if from == to {
        return Ok(());
    }
    let game = &*edition.game;
    keep_meanings(draft, game, from.min(to)..from.max(to) + 1)?;
    draft.move_item(&path!["levels"], from, to)?;
    let mut order = Vec::from_iter(&game.levels);
    let moved = order.remove(from);
    order.insert(to, moved);
    let first =
        order.iter().find(|it| !it.is_side).filter(|it| it.id != game[game.first_level()].id);
    let is_playable = |it: &sim::game::Placement| {
        it.player.is_some()
            || game[it.object].is_hero
            || game[it.object].r#type == ObjectType::Character
    };
    if first.is_some_and(|level| !level.placements.iter().any(is_playable)) {
        draft.notify("The game now starts in a level with no hero. Place one there.".to_owned());
    }
    Ok(())
}

/// Writes out what depends on the places of these levels, which are about to change.
pub(super) fn keep_meanings(draft: &mut Draft, game: &Game, places: Range<usize>) -> Result<()> {
    if places.contains(&0) {
        let locations = locations_without_level(&Tree::of(&*draft.document()?));
        let id = id_value(&game.levels[0].id);
        draft.set_first("level", locations.into_iter().map(|it| (it, id.clone())).collect())?;
    }
    write_ids(draft, &path!["levels"], "id", places)
}

/// Gives the items at these places of a list the ids that they have had by their places.
pub(crate) fn write_ids(
    draft: &mut Draft,
    list: &KeyPath,
    key: &str,
    places: impl Iterator<Item = usize>,
) -> Result<()> {
    let document = draft.document()?;
    let tree = Tree::of(&document);
    let unnamed = places.filter(|place| tree.at(&list.join(*place)).get(key).given().is_none());
    draft.set_first(key, unnamed.map(|place| (list.join(place), (place + 1).into())).collect())
}

/// These are in the first level of the list, whichever that is.
pub(crate) fn locations_without_level(tree: &Tree) -> Vec<KeyPath> {
    let mut found = Vec::new();
    for (id, object) in tree.at(&path!["objects"]).children() {
        for (place, location) in object.get("locations").children() {
            if location.get("level").children().is_empty() {
                found.push(path!["objects", id.clone(), "locations", place]);
            }
        }
    }
    found
}

/// An id that is a number is written as one.
pub(super) fn id_value(id: &str) -> Value {
    let number = id.parse::<u32>().ok().filter(|number| number.to_string() == id);
    number.map_or_else(|| id.into(), Value::from)
}
