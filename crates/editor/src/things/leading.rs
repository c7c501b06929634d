//! Changing where a door leads.

use content::PlacedBy;
use serde::Deserialize;
use serde_json::{Value, json};
use sim::game::{Action, GroupId, LevelId, ObjectType, Size, TileTraits};

use super::definitions::{self, Lineage};
use super::doors::{self, Door, doors_of, standing_on};
use super::{Area, Thing, ThingId, door_rules, length, locations, pixels, written};
use crate::{Draft, Edition, KeyPath, Result, path};

/// How the id begins of an unseen object that is only there for `at` to name.
const MARKER: &str = "arrival";

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LeadDoor {
    pub thing: ThingId,
    /// Its place among the thing's doors. With none, the thing becomes a door.
    pub door: Option<usize>,
    pub level: usize,
    pub arrival: Arrival,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Arrival {
    Start,
    Spot { at: [f64; 2], snaps: bool },
    Thing { thing: ThingId },
}

/// Within a level it is a `teleport`, and otherwise a `goto_level`.
pub fn lead_door(draft: &mut Draft, wish: LeadDoor) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let (thing, level) = (Thing::find(&edition, &wish.thing)?, edition.level(wish.level)?);
    let all = doors_of(&edition, thing.placement().object);
    let door = wish.door.map(|it| all.get(it).ok_or("It has no such door.")).transpose()?;
    let (step, object) = match door {
        Some(door) => door_rules::own_step(draft, thing, door)?,
        None => door_rules::new_step(draft, Thing::to_change(&edition, &wish.thing)?)?,
    };
    let old = door.map(|it| it.action);
    let size = door.map_or_else(
        || doors::player_size(&edition.game, level),
        |it| it.traveller(&edition.game, level),
    );
    let target = match &wish.arrival {
        Arrival::Thing { thing } => Some(Thing::find(&edition, thing)?),
        Arrival::Start | Arrival::Spot { .. } => None,
    };
    if target
        .is_some_and(|it| it.level != level || it.is_written_with(thing) && level == thing.level)
    {
        return Err("A door can't lead there.".into());
    }
    let corner = match wish.arrival {
        Arrival::Spot { at, snaps } => Some(corner_at(&edition, level, at, snaps, size)?),
        _ => target.map(|it| standing_on(it.area(), size)),
    };
    let starts_again = matches!(old, Some(Action::GotoLevel { level: to, .. }) if *to == level);
    match corner.filter(|_| level == thing.level && !starts_again) {
        Some(corner) => {
            let [x, y] = clear_of_doors(&edition, level, corner, size).map(length).map(written);
            write_step(draft, &step, "teleport", &[("x", Some(x)), ("y", Some(y))])?;
        }
        None => {
            let name = Some(locations::level_name(&edition, level));
            write_step(draft, &step, "goto_level", &[("level", name), ("at", None)])?;
        }
    }
    if let Some(marker) = door.and_then(|door| marker_of(&edition, door)) {
        remove_if_unused(draft, marker)?;
    }
    if let Some(corner) = corner.filter(|_| level != thing.level || starts_again) {
        let now = draft.check_loads()?;
        let named = target.and_then(|it| same_in(&now, it, &it.object().id));
        let name = match named.map(|it| name_for(draft, it)).transpose()?.flatten() {
            Some(name) => name,
            None => add_marker(draft, &now, level, corner, size)?,
        };
        draft.set(&step.join("payload").join("at"), Value::from(name))?;
    }
    let now = draft.check_loads()?;
    let thing = same_in(&now, thing, &object).ok_or("That thing is no longer there.")?;
    if doors_of(&now, thing.placement().object).is_empty() {
        return Err("Its states have rules of their own. Add this one in the Inspector.".into());
    }
    Ok(thing.id())
}

/// Only the keys that differ are written, if the action stays the same.
fn write_step(
    draft: &mut Draft,
    step: &KeyPath,
    action: &str,
    keys: &[(&str, Option<Value>)],
) -> Result<()> {
    let old = draft.value(&step.join("action"))?;
    let payload = step.join("payload");
    if !old.is_some_and(|it| it.as_str().is_some_and(|it| content::syntax::same_word(it, action))) {
        let given =
            keys.iter().filter_map(|(key, value)| Some(((*key).to_owned(), value.clone()?)));
        draft.remove(&step.join("target"))?;
        draft.set(&step.join("action"), json!(action))?;
        return draft.set(&payload, Value::Object(given.collect()));
    }
    keys.iter().try_for_each(|(key, value)| match value {
        Some(value) => draft.set(&payload.join(*key), value.clone()),
        None => draft.remove(&payload.join(*key)),
    })
}

/// A thing in a later edition, where its object has this id.
fn same_in<'e>(edition: &'e Edition, thing: Thing, object: &str) -> Option<Thing<'e>> {
    Thing::all_in(edition, thing.level)
        .find(|it| it.area() == thing.area() && it.object().id == object)
}

fn corner_at(
    edition: &Edition,
    level: LevelId,
    at: [f64; 2],
    snaps: bool,
    size: Size,
) -> Result<[f64; 2]> {
    let ground = &edition.game[level].ground;
    let side = f64::from(ground.cell_size);
    let [column, mut row] = at.map(|it| (it / side).floor());
    if !(0.0..ground.columns.into()).contains(&column) || !(0.0..ground.rows.into()).contains(&row)
    {
        return Err("That is outside the level.".into());
    }
    if !snaps {
        return Ok(
            [at[0] - pixels(size.width) / 2.0, at[1] - pixels(size.height) / 2.0].map(f64::round)
        );
    }
    // Whoever points at a floor means the top of it.
    while row >= 0.0 && is_wall(edition, level, [column * side, row * side]) {
        row -= 1.0;
    }
    if row < 0.0 {
        return Err("That is inside a wall.".into());
    }
    Ok(standing_on([column * side, row * side, side, side], size))
}

fn is_wall(edition: &Edition, level: LevelId, at: [f64; 2]) -> bool {
    let ground = &edition.game[level].ground;
    let [column, row] = at.map(|it| (it / f64::from(ground.cell_size)).floor());
    if !(0.0..ground.columns.into()).contains(&column) {
        return true;
    }
    let tile = ground.tiles.get(row as usize * ground.columns as usize + column as usize);
    tile.is_some_and(|tile| edition.game[*tile].kind.traits().contains(TileTraits::WALL))
}

/// A player who is put on a door that a touch sets off goes straight on, so the spot is beside it.
fn clear_of_doors(edition: &Edition, level: LevelId, [x, y]: [f64; 2], size: Size) -> [f64; 2] {
    let [width, height] = [size.width, size.height].map(pixels);
    let overlaps = |[left, top, wide, tall]: Area| {
        x < left + wide && left < x + width && y < top + tall && top < y + height
    };
    let needs_no_button = |it: &Thing| {
        it.object().on_collide.iter().any(|rule| edition.game[*rule].button.is_none())
            && !doors_of(edition, it.placement().object).is_empty()
    };
    let mut under = Thing::all_in(edition, level).filter(|it| overlaps(it.area()));
    let Some([left, _, wide, _]) = under.find(needs_no_button).map(Thing::area) else {
        return [x, y];
    };
    let is_open = |x: &f64| {
        [0.0, width].iter().all(|it| !is_wall(edition, level, [x + it, y + height / 2.0]))
    };
    [[left + wide + 2.0, left - width - 2.0].into_iter().find(is_open).unwrap_or(x), y]
}

/// An id that means this thing and no other in its level. `None` if it is no thing to arrive at.
fn name_for(draft: &mut Draft, thing: Thing) -> Result<Option<String>> {
    let Thing { edition, level, .. } = thing;
    let object = thing.object();
    let is_door = !doors_of(edition, thing.placement().object).is_empty();
    // Anything else may have been collected, or have walked off.
    if !is_door && !matches!(object.r#type, ObjectType::Hitbox | ObjectType::Decoration) {
        return Ok(None);
    }
    let namesakes = match edition.game.groups.iter().position(|it| it.name == object.id) {
        Some(group) => doors::members(edition, level, GroupId::new(group)).count(),
        None => Thing::all_in(edition, level).filter(|it| it.object().id == object.id).count(),
    };
    match namesakes {
        1 => Ok(Some(object.id.clone())),
        _ if !is_door || thing.placed_by() == PlacedBy::Map => Ok(None),
        _ => Lineage::of(draft, thing)?.make_child(draft).map(Some),
    }
}

fn add_marker(
    draft: &mut Draft,
    edition: &Edition,
    level: LevelId,
    corner: [f64; 2],
    size: Size,
) -> Result<String> {
    let id = definitions::free_id(draft, MARKER)?;
    let marker = json!({
        "type": "hitbox",
        "width": written(size.width),
        "height": written(size.height),
        "locations": [locations::item(edition, level, corner.map(length))],
    });
    draft.insert(&path!["objects", &*id], marker)?;
    Ok(id)
}

/// The marker that a door arrives at.
fn marker_of<'e>(edition: &'e Edition, door: &Door) -> Option<&'e str> {
    let Action::GotoLevel { at: Some(group), .. } = *door.action else { return None };
    let object = &edition.game[definitions::object_named(edition, &edition.game[group].name)?];
    let ending = object.id.strip_prefix(MARKER)?;
    let is_numbered = ending.strip_prefix('_').is_some_and(|it| it.parse::<u32>().is_ok());
    let is_bare = object.sprite.is_none() && object.rules().next().is_none();
    (is_bare && (ending.is_empty() || is_numbered)).then_some(&object.id)
}

/// The loader knows best whether anything still names it.
fn remove_if_unused(draft: &mut Draft, object: &str) -> Result<()> {
    let main = draft.main_file()?;
    let before = draft.files().get(&main).cloned().unwrap_or_default();
    draft.remove(&path!["objects", object])?;
    if draft.read().1.is_none() {
        draft.write(&main, &before)?;
    }
    Ok(())
}
