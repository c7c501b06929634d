//! Placed objects: finding them, and the edits that are made to them on a level's canvas.
//!
//! A *thing* is one placed object. It is a character of the rows, an item of its object's
//! `locations`, or a part of a map. Each edit changes only the thing that it is given, and answers
//! with what that thing is called afterwards.

mod behaviours;
mod cells;
mod definitions;
mod door_rules;
mod doors;
mod groups;
mod leading;
mod locations;
mod moving;
mod placing;

use content::PlacedBy;
use content::syntax::quoted;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sim::Num;
use sim::game::{Level, LevelId, Object, Placement};

pub use self::behaviours::{Movement, MovementChange, Reshape, movements, reshape};
pub use self::doors::{Destination, Door, doors_of};
pub use self::groups::{Group, Member, members_in, move_group, paste_group, remove_group};
pub use self::leading::{Arrival, LeadDoor, lead_door};
pub use self::moving::{MoveThing, NudgeThing, landing, move_thing, nudge};
pub use self::placing::{
    AddThing, ResizeThing, add, duplicate, flip, give_own_settings, new_placement, remove, resize,
};
use crate::{Edition, Result};

/// The left, top, width and height of a box, in the level's pixels.
pub type Area = [f64; 4];

/// Where a thing is written. `level` is its level's place in the list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "in", rename_all = "camelCase")]
pub enum ThingId {
    Rows { level: usize, cell: [usize; 2] },
    Locations { level: usize, object: String, index: usize },
    Map { level: usize, index: usize },
}

#[derive(Clone, Copy)]
pub struct Thing<'e> {
    pub edition: &'e Edition,
    pub level: LevelId,
    /// Its place among the level's placements.
    pub number: usize,
}

impl<'e> Thing<'e> {
    pub fn all_in(edition: &'e Edition, level: LevelId) -> impl Iterator<Item = Self> + Clone {
        (0..edition.game[level].placements.len()).map(move |number| Self { edition, level, number })
    }

    pub fn find(edition: &'e Edition, id: &ThingId) -> Result<Self> {
        let (ThingId::Rows { level, .. }
        | ThingId::Locations { level, .. }
        | ThingId::Map { level, .. }) = id;
        let is_it = |thing: &Self| match (id, thing.placed_by()) {
            (ThingId::Rows { cell, .. }, PlacedBy::Cell { .. }) => thing.cell() == Some(*cell),
            (ThingId::Locations { object, index, .. }, PlacedBy::Location(place)) => {
                *index == place as usize && thing.object().id == *object
            }
            (ThingId::Map { index, .. }, PlacedBy::Map) => *index == thing.number,
            _ => false,
        };
        let found = Self::all_in(edition, edition.level(*level)?).find(is_it);
        found.ok_or_else(|| "That thing is no longer there.".into())
    }

    /// For an edit, which can't change what a map holds.
    fn to_change(edition: &'e Edition, id: &ThingId) -> Result<Self> {
        let thing = Self::find(edition, id)?;
        if thing.placed_by() == PlacedBy::Map {
            let name = quoted(&thing.object().name);
            return Err(
                format!("This {name} is part of the map. Change it in Tiled or LDtk.").into()
            );
        }
        Ok(thing)
    }

    pub fn id(self) -> ThingId {
        let level = self.level.index();
        match self.placed_by() {
            PlacedBy::Cell { column, row } => {
                ThingId::Rows { level, cell: [column as usize, row as usize] }
            }
            PlacedBy::Location(index) => self.location_id(index as usize),
            PlacedBy::Map => ThingId::Map { level, index: self.number },
        }
    }

    /// Another item of its object's `locations`, in its level.
    fn location_id(self, index: usize) -> ThingId {
        ThingId::Locations { level: self.level.index(), object: self.object().id.clone(), index }
    }

    pub fn placement(self) -> &'e Placement {
        &self.home().placements[self.number]
    }

    /// In the state that it begins in.
    pub fn object(self) -> &'e Object {
        &self.edition.game[self.placement().object]
    }

    /// Its level.
    pub fn home(self) -> &'e Level {
        &self.edition.game[self.level]
    }

    pub fn placed_by(self) -> PlacedBy {
        self.edition.outline.placed_by[self.level.index()][self.number]
    }

    pub fn cell(self) -> Option<[usize; 2]> {
        let PlacedBy::Cell { column, row } = self.placed_by() else { return None };
        Some([column as usize, row as usize])
    }

    pub fn area(self) -> Area {
        area_of(self.placement())
    }

    /// How many levels it is in, since a location can name several.
    pub fn level_count(self) -> usize {
        if !matches!(self.placed_by(), PlacedBy::Location(_)) {
            return 1;
        }
        let has_it = |level: &usize| {
            Self::all_in(self.edition, LevelId::new(*level)).any(|it| it.is_written_with(self))
        };
        (0..self.edition.game.levels.len()).filter(has_it).count()
    }

    /// Whether the two are one thing, or one location in two levels.
    fn is_written_with(self, other: Self) -> bool {
        match self.placed_by() {
            by @ PlacedBy::Location(_) => {
                by == other.placed_by() && self.object().id == other.object().id
            }
            _ => (self.level, self.number) == (other.level, other.number),
        }
    }
}

pub fn area_of(placement: &Placement) -> Area {
    [placement.x, placement.y, placement.size.width, placement.size.height].map(pixels)
}

pub fn pixels(length: Num) -> f64 {
    length.millionths() as f64 / 1e6
}

fn length(pixels: f64) -> Num {
    // The furthest that the format lets anything be.
    let most = self::pixels(content::keys::OFFSET.max);
    Num::from_millionths((pixels.clamp(-most, most) * 1e6).round() as i64)
}

/// With no point if it is whole.
fn written(length: Num) -> Value {
    if length == length.floor() { length.round().into() } else { pixels(length).into() }
}
