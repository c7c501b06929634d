//! Questions about a level's tiles.
//!
//! A tile that a box already overlaps never blocks it, so whatever is put in a wall can walk out.

use std::ops::Range;

use crate::air::Air;
use crate::game::{Ground, Side, Tile};
use crate::units::{Area, FAR, PIXEL, Parts};

/// Which of the things that hold from above a falling box passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passing {
    Nothing,
    Ladders,
    AllButSolid,
}

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    tiles: &'a [Tile],
    columns: usize,
    rows: usize,
    /// Dividing by the cell's size is the hottest operation of a tick, so it is a multiplication.
    reciprocal: u64,
    pub(crate) cell: Parts,
    pub(crate) width: Parts,
    pub(crate) height: Parts,
}

const fn bit(tile: Tile) -> u8 {
    1 << tile as u8
}

/// How many cells each way a stretch of floor is followed.
const LOOK_AHEAD: usize = 16;

const SLOPES: u8 = bit(Tile::SlopeUp) | bit(Tile::SlopeDown);
const WALLS: u8 = bit(Tile::Solid) | SLOPES;
const FLOORS: u8 = bit(Tile::Solid) | bit(Tile::OneWay);

impl<'a> Terrain<'a> {
    pub(crate) fn new(ground: &'a Ground) -> Self {
        let cell = ground.cell_size as Parts * PIXEL;
        Self {
            tiles: &ground.tiles,
            columns: ground.columns as usize,
            rows: ground.rows as usize,
            reciprocal: u64::MAX / cell as u64 + 1,
            cell,
            width: cell * ground.columns as Parts,
            height: cell * ground.rows as Parts,
        }
    }

    /// The row or column of a coordinate that is not negative.
    #[inline]
    fn index(&self, at: Parts) -> usize {
        ((u128::from(at as u32) * u128::from(self.reciprocal)) >> 64) as usize
    }

    #[inline]
    fn span(&self, from: Parts, to: Parts, count: usize) -> Range<usize> {
        if to <= 0 { 0..0 } else { self.index(from.max(0))..count.min(self.index(to - 1) + 1) }
    }

    #[inline]
    fn columns_of(&self, area: Area) -> Range<usize> {
        self.span(area.left, area.right, self.columns)
    }

    #[inline]
    fn rows_of(&self, area: Area) -> Range<usize> {
        self.span(area.top, area.bottom, self.rows)
    }

    fn tile(&self, column: usize, row: usize) -> Tile {
        let is_inside = column < self.columns && row < self.rows;
        if is_inside { self.tiles[row * self.columns + column] } else { Tile::Empty }
    }

    fn cell_area(&self, column: usize, row: usize) -> Area {
        let (left, top) = (column as Parts * self.cell, row as Parts * self.cell);
        Area { left, top, right: left + self.cell, bottom: top + self.cell }
    }

    /// The first cell under an area, of the given kinds, for which `visit` says true.
    #[inline]
    fn find(
        &self,
        area: Area,
        kinds: u8,
        mut visit: impl FnMut(Tile, usize, usize) -> bool,
    ) -> Option<usize> {
        let columns = self.columns_of(area);
        self.rows_of(area).find_map(|row| {
            columns.clone().find(|&column| {
                let tile = self.tiles[row * self.columns + column];
                bit(tile) & kinds != 0 && visit(tile, column, row)
            })
        })
    }

    /// The part of a cell that is solid for a box in these columns and rows.
    fn solid_part(&self, tile: Tile, cell: Area, area: Area) -> Area {
        let rise = (cell.bottom - area.bottom).clamp(0, self.cell);
        let sunk = |depth: Parts| cell.top + depth.clamp(0, self.cell);
        match tile {
            Tile::SlopeUp => {
                Area { left: cell.left + rise, top: sunk(cell.right - area.right), ..cell }
            }
            Tile::SlopeDown => {
                Area { right: cell.right - rise, top: sunk(area.left - cell.left), ..cell }
            }
            _ => cell,
        }
    }

    /// How far a box can move towards a side, up to `limit`.
    pub(crate) fn room(&self, area: Area, side: Side, limit: Parts, passing: Passing) -> Parts {
        let to_edge = match side {
            Side::Top => area.top + FAR,
            Side::Bottom => FAR - area.bottom,
            Side::Left => area.left,
            Side::Right => self.width - area.right,
        };
        let mut room = limit.min(to_edge.max(0));
        let kinds = match (side, passing) {
            (Side::Bottom, Passing::Nothing) => WALLS | FLOORS | bit(Tile::Ladder),
            (Side::Bottom, Passing::Ladders) => WALLS | FLOORS,
            _ => WALLS,
        };
        self.find(area.beyond(side, room), kinds, |tile, column, row| {
            let cell = self.cell_area(column, row);
            let part = self.solid_part(tile, cell, area);
            let face = if side.is_across() {
                Area { left: part.left, right: part.right, ..cell }
            } else {
                Area { top: part.top, ..cell }
            };
            if let Some(gap) = area.gap_to(face, side)
                && (tile != Tile::Ladder || self.ladder_holds(column, row))
            {
                room = room.min(gap);
            }
            room == 0
        });
        room
    }

    fn ladder_holds(&self, column: usize, row: usize) -> bool {
        let above = |column| self.tile(column, row.wrapping_sub(1));
        let is_floor = |column| match self.tile(column, row) {
            Tile::Solid => bit(above(column)) & WALLS == 0,
            tile => tile == Tile::OneWay,
        };
        // A ladder two cells wide passes through the floor as one.
        let reaches_floor = |direction: isize| {
            let beside = |steps| column.wrapping_add_signed(direction * steps);
            is_floor(beside(1)) || self.tile(beside(1), row) == Tile::Ladder && is_floor(beside(2))
        };
        above(column) != Tile::Ladder || reaches_floor(-1) || reaches_floor(1)
    }

    /// Whether a box is in a wall, or past one of the level's sides.
    pub(crate) fn obstructs(&self, area: Area) -> bool {
        let is_in = |tile, column, row| {
            area.bottom > self.solid_part(tile, self.cell_area(column, row), area).top
        };
        area.left < 0 || area.right > self.width || self.find(area, WALLS, is_in).is_some()
    }

    pub(crate) fn has_slope(&self, area: Area) -> bool {
        self.find(area, SLOPES, |_, _, _| true).is_some()
    }

    /// Whether a box's leading foot is against a slope that rises ahead of it.
    pub(crate) fn rises_ahead(&self, area: Area, side: Side) -> bool {
        let rising = if side == Side::Right { Tile::SlopeUp } else { Tile::SlopeDown };
        let foot = Area { top: area.bottom - 1, ..area }.beyond(side, 1);
        self.find(foot, bit(rising), |_, _, _| true).is_some()
    }

    /// The left edge of a ladder that an area overlaps, the one at its centre by preference.
    pub(crate) fn ladder(&self, area: Area) -> Option<Parts> {
        let [x, _] = area.centre();
        let find = |area| self.find(area, bit(Tile::Ladder), |_, _, _| true);
        let any = find(area)?;
        Some(find(Area { left: x, right: x + 1, ..area }).unwrap_or(any) as Parts * self.cell)
    }

    /// Whether an area is sure to lie within the level and have no tile in it at all.
    #[inline(always)]
    pub(crate) fn is_open_air(&self, air: &Air, area: Area) -> bool {
        let is_inside =
            (area.left | area.top | (self.width - area.right) | (self.height - area.bottom)) >= 0;
        let cells = |from, to: Parts| self.index(from)..self.index(to - 1) + 1;
        is_inside && air.fills(cells(area.left, area.right), cells(area.top, area.bottom))
    }

    /// The row that a box's foot is flush with, if it is between the level's sides.
    fn row_under(&self, area: Area) -> Option<usize> {
        if area.left < 0 || area.right > self.width || !(0..self.height).contains(&area.bottom) {
            return None;
        }
        Some(self.index(area.bottom)).filter(|row| *row as Parts * self.cell == area.bottom)
    }

    /// A stretch of flat floor, free of walls and slopes, that a box stands wholly on.
    pub(crate) fn open_floor(&self, area: Area) -> Option<Area> {
        let (floor, under) = (self.row_under(area)?, self.columns_of(area));
        let mut stretch =
            under.start.saturating_sub(LOOK_AHEAD)..self.columns.min(under.end + LOOK_AHEAD);
        let mut narrow = |row: usize, is_open: u8| {
            let tiles = &self.tiles[row * self.columns..][..self.columns];
            let is_open = |tile: &&Tile| bit(**tile) & is_open != 0;
            tiles[under.clone()].iter().all(|tile| is_open(&tile)).then_some(())?;
            stretch.start = under.start
                - tiles[stretch.start..under.start].iter().rev().take_while(is_open).count();
            stretch.end =
                under.end + tiles[under.end..stretch.end].iter().take_while(is_open).count();
            Some(())
        };
        narrow(floor, FLOORS)?;
        self.rows_of(area).try_for_each(|row| narrow(row, !WALLS))?;
        let [left, right] = [stretch.start, stretch.end].map(|column| column as Parts * self.cell);
        Some(Area { left, right, ..area })
    }
}
