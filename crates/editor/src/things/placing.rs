//! Adding, copying and removing things, and giving one a box or a facing of its own.

use content::Meaning;
use content::syntax::quoted;
use serde::Deserialize;
use sim::Num;
use sim::game::{Facing, LevelId, MAX_LIVE_OBJECTS, ObjectId, Placement};

use super::cells::Cells;
use super::locations::{self, Location};
use super::{Area, Thing, ThingId, definitions, length, moving, pixels, written};
use crate::grid::is_single;
use crate::{Draft, Edition, Result};

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AddThing {
    pub level: usize,
    pub object: String,
    /// The middle of its box, or with `snaps` a point of the cell that it stands in.
    pub at: [f64; 2],
    pub snaps: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ResizeThing {
    pub thing: ThingId,
    pub area: Area,
}

/// What [`add`] would place.
pub fn new_placement(edition: &Edition, wish: &AddThing) -> Result<Placement> {
    let ground = &edition.game[edition.level(wish.level)?].ground;
    let id = definitions::object_named(edition, &wish.object)
        .ok_or_else(|| format!("There is no object {}.", quoted(&wish.object)))?;
    let (object, room) = (&edition.game[id], ground.size());
    let [x, y] = wish.at;
    if !(0.0..pixels(room.width)).contains(&x) || !(0.0..pixels(room.height)).contains(&y) {
        return Err("That is outside the level.".into());
    }
    let [x, y] = if wish.snaps {
        let cell = wish.at.map(|it| (it / f64::from(ground.cell_size)) as i64);
        edition.outline.objects[id.index()].corner_in_cell(object.size, cell, ground.cell_size)
    } else {
        [(x, object.size.width), (y, object.size.height)]
            .map(|(middle, side)| length((middle - pixels(side) / 2.0).round()))
    };
    let (size, facing, conduct) = (object.size, object.facing, object.conduct);
    Ok(Placement { object: id, x, y, size, facing, conduct, player: None })
}

/// Adds a location, unless the same object is in just that place already.
pub fn add(draft: &mut Draft, wish: AddThing) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let (level, new) = (edition.level(wish.level)?, new_placement(&edition, &wish)?);
    let is_same = |it: &Thing| {
        let old = it.placement();
        (old.object, old.x, old.y) == (new.object, new.x, new.y)
    };
    if let Some(twin) = Thing::all_in(&edition, level).find(is_same) {
        return Ok(twin.id());
    }
    check_room(&edition, level, 1)?;
    lift_hero(draft, &edition, level, new.object)?;
    let object = edition.game[new.object].id.clone();
    let item = locations::item(&edition, level, [new.x, new.y]);
    let index = draft.push(&locations::list_of(&object), item)?;
    Ok(Location { level, object, index }.id())
}

/// Before an object is placed: a level's one hero moves there, as it does when it is painted.
pub(super) fn lift_hero(
    draft: &mut Draft,
    edition: &Edition,
    level: LevelId,
    object: ObjectId,
) -> Result<()> {
    if !is_single(&edition.game, Meaning::Object(object)) {
        return Ok(());
    }
    let old = Thing::all_in(edition, level).filter(|it| it.placement().object == object);
    match old.collect::<Vec<_>>()[..] {
        [only] => take_away(draft, Thing::to_change(edition, &only.id())?),
        _ => Ok(()),
    }
}

/// A location that is in several levels leaves only this one.
pub fn remove(draft: &mut Draft, thing: ThingId) -> Result<()> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    draft.label = Some(format!("Delete one {}", quoted(&thing.object().name)));
    take_away(draft, thing)
}

fn take_away(draft: &mut Draft, thing: Thing) -> Result<()> {
    match Cells::around(draft, thing)? {
        Some(cells) => cells.erase(draft),
        None => Location::made_of(draft, thing)?.leave_level(draft, thing.edition),
    }
}

/// The copy goes beside it.
pub fn duplicate(draft: &mut Draft, thing: ThingId) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    check_room(&edition, thing.level, 1)?;
    if let Some(cells) = Cells::around(draft, thing)? {
        let cell = cells.room_towards([1, 0]).or_else(|| cells.room_near(cells.own(), true));
        return cells.copy_to(draft, cell.ok_or("There is no empty cell beside it.")?);
    }
    let ([left, _, width, _], ground) = (thing.area(), &thing.home().ground);
    let step = (width / f64::from(ground.cell_size)).ceil() * f64::from(ground.cell_size);
    let fits = left + step + width <= pixels(ground.size().width);
    let left = length(if fits { left + step } else { left - step });
    let copy = Location::made_of(draft, thing)?.duplicate(draft, &edition)?;
    copy.set_corner(draft, thing, moving::kept_inside(thing, [left, thing.placement().y]))?;
    Ok(copy.id())
}

/// Makes it a location that is in its level alone, so that its settings are no other thing's.
pub fn give_own_settings(draft: &mut Draft, thing: ThingId) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    let location = Location::made_of(draft, thing)?;
    if thing.level_count() == 1 {
        return Ok(location.id());
    }
    Ok(location.split_off(draft, &edition)?.id())
}

pub fn flip(draft: &mut Draft, thing: ThingId) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    let (facing, word) = match thing.placement().facing {
        Facing::Left => (Facing::Right, "right"),
        Facing::Right => (Facing::Left, "left"),
    };
    let location = Location::made_of(draft, thing)?;
    location.set(draft, "facing", (facing != thing.object().facing).then(|| word.into()))?;
    Ok(location.id())
}

pub fn resize(draft: &mut Draft, ResizeThing { thing, area }: ResizeThing) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    if area == thing.area() {
        return Ok(thing.id());
    }
    let [x, y, width, height] = area.map(length);
    if width.min(height) <= Num::ZERO {
        return Err("A box needs a width and a height.".into());
    }
    let location = Location::made_of(draft, thing)?;
    location.set_corner(draft, thing, [x, y])?;
    let (old, usual) = (thing.placement().size, thing.object().size);
    for (key, old, usual, new) in
        [("width", old.width, usual.width, width), ("height", old.height, usual.height, height)]
    {
        if new != old {
            location.set(draft, key, (new != usual).then(|| written(new)))?;
        }
    }
    Ok(location.id())
}

pub(super) fn check_room(edition: &Edition, level: LevelId, more: usize) -> Result<()> {
    if edition.game[level].placements.len() + more > MAX_LIVE_OBJECTS {
        return Err(format!("This level is full: it can have {MAX_LIVE_OBJECTS} objects.").into());
    }
    Ok(())
}
