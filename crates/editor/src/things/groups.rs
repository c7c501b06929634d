//! The locations that go along with some selected cells, as the things in the rows do.

use std::collections::{BTreeMap, HashMap, HashSet};

use content::PlacedBy;
use content::syntax::{quoted, value_of};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sim::game::LevelId;

use super::locations::{self, Location};
use super::{Area, Thing, definitions, length, moving, pixels, placing, written};
use crate::tree::Tree;
use crate::{Draft, Edition, Result, Step};

/// The keys that say where a location is, which each copy has anew.
const PLACE_KEYS: [&str; 3] = ["x", "y", "level"];

/// A location, with all that a copy needs even after it has been cut.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Member {
    pub object: String,
    /// Its place among its object's `locations`.
    pub index: usize,
    /// Where it is, or where it is to go.
    pub area: Area,
    /// Its own keys, as a JSON text.
    pub settings: String,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ThingGroup"))]
pub struct Group {
    pub level: usize,
    pub members: Vec<Member>,
}

/// The locations with at least half of their width and their height in an area, as of the last good
/// version. So a few cells don't take a large hitbox with them.
pub fn members_in(edition: &Edition, level: usize, area: Area) -> Result<Vec<(Thing<'_>, Member)>> {
    let level = edition.level(level)?;
    let is_in = |thing: &Thing| {
        let seen = shared(thing.area(), bounds(edition, level));
        let inside = shared(seen, area);
        [2, 3].iter().all(|side| inside[*side] > 0.0 && 2.0 * inside[*side] >= seen[*side])
    };
    let things = Thing::all_in(edition, level).filter(is_in);
    let found: Vec<_> = things.filter_map(|it| Some((it, Location::of(it)?))).collect();
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let document = Draft::new("", edition.files.clone(), None).document()?;
    let tree = Tree::of(&document);
    let member = |thing: Thing, location: Location| {
        let keys = tree.at(&location.path()).children().into_iter();
        let own = keys.filter_map(|(step, value)| match step {
            Step::Key(key) if !PLACE_KEYS.contains(&&*key) => Some((key, value_of(value.node?))),
            _ => None,
        });
        let settings = Value::Object(own.collect()).to_string();
        Member { object: location.object, index: location.index, area: thing.area(), settings }
    };
    Ok(found.into_iter().map(|(thing, location)| (thing, member(thing, location))).collect())
}

/// One that is in other levels too stays where it was in those.
pub fn move_group(draft: &mut Draft, group: Group) -> Result<()> {
    let edition = draft.present_edition()?;
    let (mut lefts, mut tops) = (Vec::new(), Vec::new());
    for Found { thing, mut location, is_shared, to } in find(draft, &edition, &group)? {
        let [x, y] = moving::kept_inside(thing, [to[0], to[1]].map(length));
        let old = thing.placement();
        if is_shared && [x, y] != [old.x, old.y] {
            location = location.split_off(draft, &edition)?;
        }
        lefts.extend((x != old.x).then(|| (location.path(), written(x))));
        tops.extend((y != old.y).then(|| (location.path(), written(y))));
    }
    draft.set_first("y", tops)?;
    draft.set_first("x", lefts)
}

/// One that is in other levels too leaves only this one.
pub fn remove_group(draft: &mut Draft, group: Group) -> Result<()> {
    let edition = draft.present_edition()?;
    let mut doomed = Vec::new();
    for Found { location, is_shared, .. } in find(draft, &edition, &group)? {
        if is_shared {
            location.leave_level(draft, &edition)?;
        } else {
            doomed.push(location);
        }
    }
    Location::remove_all(draft, &doomed)
}

/// It leaves out those that fall outside the level, or just where their like is already.
pub fn paste_group(draft: &mut Draft, Group { level, members }: Group) -> Result<()> {
    let edition = draft.present_edition()?;
    let (game, level) = (&edition.game, edition.level(level)?);
    let placements = &game[level].placements;
    let taken: HashSet<_> =
        placements.iter().map(|it| (it.object, [it.x, it.y].map(|it| it.millionths()))).collect();
    let (mut items, mut objects) = (BTreeMap::<_, Vec<Value>>::new(), HashMap::new());
    for Member { object: name, area, settings, .. } in &members {
        let object = *objects.entry(name).or_insert_with(|| {
            let object = definitions::object_named(&edition, name);
            if object.is_none() {
                draft
                    .notify(format!("There is no object {} now, so it is left out.", quoted(name)));
            }
            object
        });
        let (corner, seen) =
            ([area[0], area[1]].map(length), shared(*area, bounds(&edition, level)));
        let is_new = |it: &_| !taken.contains(&(*it, corner.map(|it| it.millionths())));
        let Some(object) = object.filter(is_new).filter(|_| seen[2].min(seen[3]) > 0.0) else {
            continue;
        };
        let settings: Map<String, Value> =
            serde_json::from_str(settings).map_err(|_| "That is not a copy of a thing.")?;
        let mut item = locations::item(&edition, level, corner);
        settings.into_iter().for_each(|(key, value)| item[key] = value);
        items.entry(object).or_default().push(item);
    }
    placing::check_room(&edition, level, items.values().map(Vec::len).sum())?;
    items.keys().try_for_each(|object| placing::lift_hero(draft, &edition, level, *object))?;
    for (object, items) in items {
        draft.push_all(&locations::list_of(&game[object].id), items)?;
    }
    // A copy's own rules may name something that has gone since.
    draft.check_loads().map(drop)
}

struct Found<'e> {
    thing: Thing<'e>,
    location: Location,
    /// It names other levels too.
    is_shared: bool,
    to: Area,
}

fn find<'e>(draft: &Draft, edition: &'e Edition, group: &Group) -> Result<Vec<Found<'e>>> {
    let name = |thing: Thing<'e>| match thing.placed_by() {
        PlacedBy::Location(index) => Some(((&*thing.object().id, index as usize), thing)),
        _ => None,
    };
    let mut things: HashMap<_, _> =
        Thing::all_in(edition, edition.level(group.level)?).filter_map(name).collect();
    let document = draft.document()?;
    let (tree, mut found) = (Tree::of(&document), Vec::new());
    for member in &group.members {
        let thing = things.remove(&(&*member.object, member.index));
        let (thing, location) = (thing.and_then(|it| Some((it, Location::of(it)?))))
            .ok_or("That thing is no longer there.")?;
        let levels = tree.at(&location.path()).get("level").node;
        let is_shared = levels.is_some_and(|it| it.items().count() > 1);
        found.push(Found { thing, location, is_shared, to: member.area });
    }
    Ok(found)
}

fn bounds(edition: &Edition, level: LevelId) -> Area {
    let size = edition.game[level].ground.size();
    [0.0, 0.0, pixels(size.width), pixels(size.height)]
}

/// What lies in both. If nothing does, it has a side of 0 or less.
fn shared(one: Area, other: Area) -> Area {
    let [left, top] = [0, 1].map(|axis| one[axis].max(other[axis]));
    let end = |axis: usize| (one[axis] + one[axis + 2]).min(other[axis] + other[axis + 2]);
    [left, top, end(0) - left, end(1) - top]
}
