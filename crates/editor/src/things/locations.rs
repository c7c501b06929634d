//! Writing the items of an object's `locations`.

use std::collections::BTreeSet;

use content::PlacedBy;
use content::syntax::{Node, id_of};
use serde_json::{Value, json};
use sim::Num;
use sim::game::LevelId;

use super::cells::Cells;
use super::{Thing, ThingId, definitions, written};
use crate::{Cursor, Draft, Edition, KeyPath, NewValue, Result, path};

/// An item of `locations`.
pub(super) struct Location {
    pub level: LevelId,
    pub object: String,
    pub index: usize,
}

impl Location {
    /// `None` for a thing that is placed in another way.
    pub(super) fn of(thing: Thing) -> Option<Self> {
        let PlacedBy::Location(index) = thing.placed_by() else { return None };
        Some(Self { level: thing.level, object: thing.object().id.clone(), index: index as usize })
    }

    /// A thing in the rows leaves them, and becomes a location in the same place.
    pub(super) fn made_of(draft: &mut Draft, thing: Thing) -> Result<Self> {
        if let Some(location) = Self::of(thing) {
            return Ok(location);
        }
        Self::under(draft, thing, &thing.object().id)
    }

    /// Takes a thing from where it is written, and makes it a location of `object`.
    pub(super) fn under(draft: &mut Draft, thing: Thing, object: &str) -> Result<Self> {
        let placement = thing.placement();
        let item = match Self::of(thing) {
            Some(old) => {
                let copy = old.copy(draft)?;
                old.remove(draft)?;
                copy
            }
            None => {
                Cells::around(draft, thing)?.ok_or("That is part of the map.")?.erase(draft)?;
                item(thing.edition, thing.level, [placement.x, placement.y]).into()
            }
        };
        let index = draft.push(&list_of(object), item)?;
        Ok(Self { level: thing.level, object: object.to_owned(), index })
    }

    pub(super) fn id(&self) -> ThingId {
        let (level, object) = (self.level.index(), self.object.clone());
        ThingId::Locations { level, object, index: self.index }
    }

    pub(super) fn path(&self) -> KeyPath {
        list_of(&self.object).join(self.index)
    }

    /// Writes those of `x` and `y` that differ from the thing's, which is as it was last read.
    pub(super) fn set_corner(&self, draft: &mut Draft, thing: Thing, to: [Num; 2]) -> Result<()> {
        let placement = thing.placement();
        for (key, old, new) in [("x", placement.x, to[0]), ("y", placement.y, to[1])] {
            if old != new {
                draft.set(&self.path().join(key), written(new))?;
            }
        }
        Ok(())
    }

    /// With `None`, it takes its object's value again.
    pub(super) fn set(&self, draft: &mut Draft, key: &str, value: Option<Value>) -> Result<()> {
        let path = self.path().join(key);
        match value {
            Some(value) => draft.set(&path, value),
            None => draft.remove(&path),
        }
    }

    /// A copy at the end of the list, which is in this level alone.
    pub(super) fn duplicate(&self, draft: &mut Draft, edition: &Edition) -> Result<Self> {
        let (copy, is_shared) = (self.copy(draft)?, self.levels(draft)?.len() > 1);
        let index = draft.push(&list_of(&self.object), copy)?;
        let copy = Self { object: self.object.clone(), index, ..*self };
        if is_shared {
            copy.set(draft, "level", Some(level_name(edition, self.level)))?;
        }
        Ok(copy)
    }

    /// One that names several levels becomes two. Returns the one that is in this level alone.
    pub(super) fn split_off(&self, draft: &mut Draft, edition: &Edition) -> Result<Self> {
        let own = self.duplicate(draft, edition)?;
        self.leave_level(draft, edition)?;
        Ok(own)
    }

    /// It stays in the other levels that it names.
    pub(super) fn leave_level(&self, draft: &mut Draft, edition: &Edition) -> Result<()> {
        let levels = self.levels(draft)?;
        match levels.iter().position(|id| *id == edition.game[self.level].id) {
            Some(place) if levels.len() > 1 => draft.remove(&self.path().join("level").join(place)),
            _ => self.remove(draft),
        }
    }

    fn remove(&self, draft: &mut Draft) -> Result<()> {
        Self::remove_all(draft, std::slice::from_ref(self))
    }

    /// Leaves no empty list behind, nor a built-in object that says nothing.
    pub(super) fn remove_all(draft: &mut Draft, all: &[Self]) -> Result<()> {
        draft.remove_all(&all.iter().map(Self::path).collect::<Vec<_>>())?;
        for object in all.iter().map(|it| &*it.object).collect::<BTreeSet<_>>() {
            remove_if_empty(draft, &list_of(object))?;
            if definitions::is_built_in(object) {
                remove_if_empty(draft, &path!["objects", object])?;
            }
        }
        Ok(())
    }

    /// The ids that its `level` names.
    fn levels(&self, draft: &Draft) -> Result<Vec<String>> {
        let document = draft.document()?;
        let list = Cursor::root(&document).at(&self.path()).get("level").node;
        Ok(list.into_iter().flat_map(Node::items).filter_map(id_of).map(Into::into).collect())
    }

    fn copy(&self, draft: &Draft) -> Result<NewValue> {
        let document = draft.document()?;
        let node = Cursor::root(&document).at(&self.path()).node;
        Ok(NewValue::copy_of(node.ok_or("That thing is no longer there.")?, document.text()))
    }
}

pub(super) fn list_of(object: &str) -> KeyPath {
    path!["objects", object, "locations"]
}

/// Another of a thing's object, in its level. Returns its place in the list.
pub(super) fn add_like(draft: &mut Draft, thing: Thing, corner: [Num; 2]) -> Result<usize> {
    draft.push(&list_of(&thing.object().id), item(thing.edition, thing.level, corner))
}

pub(super) fn item(edition: &Edition, level: LevelId, [x, y]: [Num; 2]) -> Value {
    let mut item = json!({ "x": written(x), "y": written(y) });
    if edition.game.levels.len() > 1 {
        item["level"] = level_name(edition, level);
    }
    item
}

/// A number where the id is one, as it is for a level that gives none.
pub(super) fn level_name(edition: &Edition, level: LevelId) -> Value {
    let id = &edition.game[level].id;
    let number = id.parse::<u32>().ok().filter(|number| number.to_string() == *id);
    number.map_or_else(|| id.as_str().into(), Into::into)
}

/// One that holds a comment is not empty.
fn remove_if_empty(draft: &mut Draft, path: &KeyPath) -> Result<()> {
    let is_blank = |node: Node| node.source().chars().all(|it| "[]{} \t\n".contains(it));
    let has_entries = |node: Node| node.source().matches(['[', '{']).count() > 1;
    let document = draft.document()?;
    match Cursor::root(&document).at(path).node {
        Some(node) if is_blank(node) && !has_entries(node) => draft.remove(path),
        _ => Ok(()),
    }
}
