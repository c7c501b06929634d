//! Which levels lie side by side in their editor's world.

use std::ops::Range;

use crate::geometry::PixelRect;
use crate::model::{Level, Map};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// Where a level is among the others of its world.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum WorldPlace {
    #[default]
    Nowhere,
    /// In LDtk, where only levels at one depth meet.
    Exact { corner: [i32; 2], depth: i32 },
    /// In a Tiled world, which may set aside more room for a map than it fills.
    Tiled { corner: [i32; 2], room: Option<PixelRect> },
    /// In LDtk's linear layouts, which have only an order. The next level is on the side `onward`.
    InLine { turn: usize, onward: Side },
}

/// A level that lies along one side of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Neighbour {
    pub side: Side,
    /// How many pixels further down, or further right, it begins.
    pub offset: i32,
    /// Whether it only comes before or after the other in a line, with no place of its own.
    pub is_by_order: bool,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub fn name(self) -> &'static str {
        ["left", "right", "top", "bottom"][self as usize]
    }

    pub fn opposite(self) -> Self {
        [Self::Right, Self::Left, Self::Bottom, Self::Top][self as usize]
    }

    /// The axis that it runs along: 0 for x, 1 for y.
    pub fn along(self) -> usize {
        matches!(self, Self::Left | Self::Right).into()
    }

    /// How far `other` is beyond this side of `area`.
    fn gap(self, area: PixelRect, other: PixelRect) -> i32 {
        match self {
            Self::Left => area.x - other.right(),
            Self::Right => other.x - area.right(),
            Self::Top => area.y - other.bottom(),
            Self::Bottom => other.y - area.bottom(),
        }
    }
}

impl Level {
    /// How `other` lies beside this level, if it does. Meeting at a corner is not enough.
    pub fn neighbour(&self, other: &Self) -> Option<Neighbour> {
        use WorldPlace::{Exact, InLine, Tiled};
        let (corners, rooms, slack) = match (self.place, other.place) {
            _ if std::ptr::eq(self, other) || self.world != other.world => return None,
            (InLine { turn, onward }, InLine { turn: others, .. }) => {
                let side = if others > turn { onward } else { onward.opposite() };
                let neighbour = Neighbour { side, offset: 0, is_by_order: true };
                return (turn.abs_diff(others) == 1).then_some(neighbour);
            }
            (Exact { corner, depth }, Exact { corner: others, depth: others_depth })
                if depth == others_depth =>
            {
                ([corner, others], None, 0..1)
            }
            // Maps are dragged into place by hand, and some share their last row of tiles.
            (Tiled { corner, room }, Tiled { corner: others, room: others_room }) => {
                let tile = self.cell.into_iter().chain(other.cell).min()?;
                ([corner, others], room.zip(others_room), -tile..tile)
            }
            _ => return None,
        };
        let [own, others] = [(corners[0], self), (corners[1], other)]
            .map(|([x, y], level)| PixelRect { x, y, ..level.bounds });
        Side::ALL.into_iter().find_map(|side| {
            let offset = corners[1][side.along()] - corners[0][side.along()];
            let neighbour = Neighbour { side, offset, is_by_order: false };
            let meets = slack.contains(&side.gap(own, others))
                || rooms.is_some_and(|(own, others)| side.gap(own, others) == 0);
            (meets && self.stretch(other, neighbour).len() >= slack.end as usize)
                .then_some(neighbour)
        })
    }

    /// The part of this level's side that a neighbour lies along, in pixels.
    pub fn stretch(&self, other: &Self, Neighbour { side, offset, .. }: Neighbour) -> Range<i32> {
        offset.max(0)..self.size()[side.along()].min(offset + other.size()[side.along()])
    }

    /// The name of its world, in an LDtk project that has several.
    pub fn world(&self) -> &str {
        &self.world
    }
}

impl Map {
    /// Whether it is a Tiled world, whose levels are maps.
    pub fn is_tiled_world(&self) -> bool {
        matches!(self.levels[0].place, WorldPlace::Tiled { .. })
    }
}

/// For each of some levels, those that lie beside it, by their places in the list.
pub fn neighbours(levels: &[&Level]) -> Vec<Vec<(usize, Neighbour)>> {
    let beside = |level: &&Level| {
        let all = levels.iter().enumerate();
        all.filter_map(|(place, other)| Some((place, level.neighbour(other)?))).collect()
    };
    levels.iter().map(beside).collect()
}

/// A coordinate in a world, held to where sums of them can't overflow.
pub(crate) fn coordinate(pixels: f64) -> i32 {
    pixels.round().clamp(-5e8, 5e8) as i32
}
