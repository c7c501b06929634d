//! Where the levels lie, which only their exits say. Lengths are in pixels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sim::Game;
use sim::game::Side;

/// Left, top, width and height.
pub(super) type Area = stage::MapBox;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum RoomSide {
    Left,
    Right,
    Top,
    Bottom,
}

impl RoomSide {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// As `exits` calls it.
    pub(super) fn key(self) -> &'static str {
        ["left", "right", "top", "bottom"][self as usize]
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The axis that crosses it, and the one that runs along it. 0 is x.
    pub(super) fn axes(self) -> [usize; 2] {
        if matches!(self, Self::Left | Self::Right) { [0, 1] } else { [1, 0] }
    }

    pub(super) fn is_far(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }

    /// Where an area of this size lies when it is against this side of another, `offset` along it.
    pub(super) fn beside(self, other: Area, [width, height]: [i64; 2], offset: i64) -> Area {
        let ([across, along], mut area) = (self.axes(), [other[0], other[1], width, height]);
        area[across] += if self.is_far() { other[across + 2] } else { -area[across + 2] };
        area[along] += offset;
        area
    }
}

impl From<Side> for RoomSide {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
            Side::Top => Self::Top,
            Side::Bottom => Self::Bottom,
        }
    }
}

/// An exit, with the level that has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    pub from: usize,
    pub side: RoomSide,
    pub to: usize,
    pub offset: i64,
}

impl Link {
    /// The exit that two levels call for if they lie side by side.
    pub(super) fn between((from, one): (usize, Area), (to, other): (usize, Area)) -> Option<Self> {
        RoomSide::ALL.into_iter().find_map(|side| {
            let along = side.axes()[1];
            let offset = other[along] - one[along];
            (side.beside(one, size(other), offset) == other && shared(one, other, along) > 0)
                .then_some(Self { from, side, to, offset })
        })
    }

    pub(super) fn back(self) -> Self {
        Self { from: self.to, side: self.side.opposite(), to: self.from, offset: -self.offset }
    }

    /// A level's exits, with those of each side in the order written.
    pub(super) fn all_of(game: &Game, from: usize) -> impl Iterator<Item = Self> {
        game.levels[from].exits.iter().map(move |exit| Self {
            from,
            side: exit.side.into(),
            to: exit.level.index(),
            offset: exit.offset.round(),
        })
    }
}

pub(super) struct Layout {
    pub areas: Vec<Area>,
    /// For each level, the place of the first of those that exits join it to.
    pub groups: Vec<usize>,
}

impl Layout {
    pub(super) fn of(game: &Game) -> Self {
        let count = game.levels.len();
        let mut neighbours = vec![Vec::new(); count];
        for Link { from, to, .. } in (0..count).flat_map(|level| Link::all_of(game, level)) {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let mut groups = vec![usize::MAX; count];
        for first in 0..count {
            let mut waiting = vec![first];
            while let Some(level) = waiting.pop() {
                if groups[level] == usize::MAX {
                    groups[level] = first;
                    waiting.append(&mut neighbours[level]);
                }
            }
        }
        Self { areas: spaced(stage::level_boxes(game), &groups), groups }
    }

    /// The levels that exits join to one, and that one too.
    pub(super) fn joined_to(&self, level: usize) -> Vec<usize> {
        (0..self.groups.len()).filter(|it| self.groups[*it] == self.groups[level]).collect()
    }
}

/// The game's own map has its groups in rows, too close together to drag one between the others.
fn spaced(areas: Vec<Area>, groups: &[usize]) -> Vec<Area> {
    let mut tops = BTreeMap::new();
    for (area, group) in areas.iter().zip(groups) {
        tops.entry(*group).and_modify(|top: &mut i64| *top = area[1].min(*top)).or_insert(area[1]);
    }
    let gap =
        areas.iter().map(|area| area[2].max(area[3])).sum::<i64>() / (12 * areas.len() as i64);
    let (mut shifts, mut shift, mut row) = (vec![[0; 2]; groups.len()], [-gap, 0], 0);
    for (group, top) in tops {
        shift = if top == row { [shift[0] + gap, shift[1]] } else { [0, shift[1] + gap] };
        (shifts[group], row) = (shift, top);
    }
    areas.into_iter().zip(groups).map(|(area, group)| shifted(area, shifts[*group])).collect()
}

pub(super) fn size(area: Area) -> [i64; 2] {
    [area[2], area[3]]
}

pub(super) fn shifted([x, y, width, height]: Area, by: [i64; 2]) -> Area {
    [x + by[0], y + by[1], width, height]
}

/// How much of an axis two areas share. It is less than 0 by any gap between them.
pub(super) fn shared(one: Area, other: Area, axis: usize) -> i64 {
    (one[axis] + one[axis + 2]).min(other[axis] + other[axis + 2]) - one[axis].max(other[axis])
}

pub(super) fn overlap(one: Area, other: Area) -> bool {
    (0..2).all(|axis| shared(one, other, axis) > 0)
}
