//! Questions about a level's tiles.
//!
//! A tile that a box already overlaps never blocks it, so whatever is put in a wall can walk out.

use std::ops::Range;

use crate::game::{Facing, Game, Gentle, Ground, Side, Tile, TileId, TileTraits};
use crate::spatial::occupancy::Occupancy;
use crate::units::{Aabb, FAR, PIXEL, Parts};

/// Which of the things that hold from above a falling box passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passing {
    Nothing,
    Ladders,
    AllButSolid,
}

/// A set of kinds of tile, with a bit for each.
type TileMask = u32;

/// The kind of every possible [`TileId`], so that a look-up needs no check.
pub(crate) struct TileKinds([Tile; 1 << u8::BITS]);

impl TileKinds {
    pub(crate) fn new(game: &Game) -> Self {
        Self(std::array::from_fn(|id| game.tiles.get(id).map_or(Tile::Empty, |tile| tile.kind)))
    }

    #[inline(always)]
    fn of(&self, id: TileId) -> Tile {
        self.0[usize::from(id.0)]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    tiles: &'a [TileId],
    kinds: &'a TileKinds,
    columns: usize,
    rows: usize,
    /// Dividing by the cell's size is the hottest operation of a tick, so it is a multiplication.
    reciprocal: u64,
    pub(crate) cell: Parts,
    pub(crate) width: Parts,
    pub(crate) height: Parts,
}

const fn bit(tile: Tile) -> TileMask {
    1 << tile as u8
}

/// How many cells each way a stretch of floor is followed.
const LOOK_AHEAD: usize = 16;

const fn kinds_with(traits: TileTraits) -> TileMask {
    let (mut mask, mut place) = (0, 0);
    while place < Tile::ALL.len() {
        if Tile::ALL[place].traits().contains(traits) {
            mask |= bit(Tile::ALL[place]);
        }
        place += 1;
    }
    mask
}

const WALLS: TileMask = kinds_with(TileTraits::WALL);
const FLOORS: TileMask = kinds_with(TileTraits::FLOOR);
const SLOPES: TileMask = kinds_with(TileTraits::SLOPE);
const LADDERS: TileMask = kinds_with(TileTraits::LADDER);
const PASSIVE: TileMask = kinds_with(TileTraits::PASSIVE);

const fn is_among(tile: Tile, mask: TileMask) -> bool {
    bit(tile) & mask != 0
}

impl<'a> Terrain<'a> {
    pub(crate) fn new(ground: &'a Ground, kinds: &'a TileKinds) -> Self {
        let cell = ground.cell_size as Parts * PIXEL;
        Self {
            tiles: &ground.tiles,
            kinds,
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
    fn columns_of(&self, area: Aabb) -> Range<usize> {
        self.span(area.left, area.right, self.columns)
    }

    #[inline]
    fn rows_of(&self, area: Aabb) -> Range<usize> {
        self.span(area.top, area.bottom, self.rows)
    }

    fn tile(&self, column: usize, row: usize) -> Tile {
        let is_inside = column < self.columns && row < self.rows;
        if is_inside { self.kinds.of(self.tiles[row * self.columns + column]) } else { Tile::Empty }
    }

    fn cell_area(&self, column: usize, row: usize) -> Aabb {
        let (left, top) = (column as Parts * self.cell, row as Parts * self.cell);
        Aabb { left, top, right: left + self.cell, bottom: top + self.cell }
    }

    /// The first cell under an area, of the given kinds, for which `visit` says true.
    #[inline]
    fn find(
        &self,
        area: Aabb,
        mask: TileMask,
        mut visit: impl FnMut(Tile, usize, usize) -> bool,
    ) -> Option<usize> {
        let columns = self.columns_of(area);
        self.rows_of(area).find_map(|row| {
            columns.clone().find(|&column| {
                let tile = self.kinds.of(self.tiles[row * self.columns + column]);
                is_among(tile, mask) && visit(tile, column, row)
            })
        })
    }

    /// The part of a cell that is solid for a box in these columns and rows.
    fn solid_part(&self, tile: Tile, cell: Aabb, area: Aabb) -> Aabb {
        let rise = (cell.bottom - area.bottom).clamp(0, self.cell);
        let sunk = |depth: Parts| cell.top + depth.clamp(0, self.cell);
        match tile {
            Tile::SlopeUp => {
                Aabb { left: cell.left + rise, top: sunk(cell.right - area.right), ..cell }
            }
            Tile::SlopeDown => {
                Aabb { right: cell.right - rise, top: sunk(area.left - cell.left), ..cell }
            }
            Tile::Empty | Tile::Solid | Tile::OneWay | Tile::Ladder => cell,
            Tile::GentleUpLow | Tile::GentleUpHigh | Tile::GentleDownHigh | Tile::GentleDownLow => {
                tile.gentle().map_or(cell, |gentle| self.gentle_part(gentle, cell, area))
            }
        }
    }

    /// Heights are rounded up, so that a box meets the foot of a slope at the edge of its cell.
    #[inline(never)]
    fn gentle_part(&self, gentle: Gentle, cell: Aabb, area: Aabb) -> Aabb {
        let foot = self.foot_of(gentle, cell);
        let top = |run: Parts| foot - (run.clamp(0, self.cell) + 1) / 2;
        let open = 2 * (foot - area.bottom).clamp(0, self.cell / 2);
        // A box that is above the crest passes it from either side.
        let [left, right] = match gentle.rises_to {
            _ if open == self.cell => [self.width, 0],
            Facing::Right => [cell.left + open, cell.right],
            Facing::Left => [cell.left, cell.right - open],
        };
        let run = match gentle.rises_to {
            Facing::Right => area.right - cell.left,
            Facing::Left => cell.right - area.left,
        };
        Aabb { left, right, top: top(run), ..cell }
    }

    /// The height at which one half of a gentle slope begins.
    fn foot_of(&self, gentle: Gentle, cell: Aabb) -> Parts {
        cell.bottom - if gentle.is_high { self.cell / 2 } else { 0 }
    }

    /// How far a box can move towards a side, up to `limit`.
    #[inline]
    pub(crate) fn room(&self, area: Aabb, side: Side, limit: Parts, passing: Passing) -> Parts {
        let limit = limit.min(self.distance_to_edge(area, side).max(0));
        self.room_between_tiles(area, side, limit, passing)
    }

    /// The level is open above and below, as far as anything can go.
    #[inline]
    pub(crate) fn distance_to_edge(&self, area: Aabb, side: Side) -> Parts {
        match side {
            Side::Top => area.top + FAR,
            Side::Bottom => FAR - area.bottom,
            Side::Left => area.left,
            Side::Right => self.width - area.right,
        }
    }

    /// As [`Self::room`], but the level's sides are no walls.
    pub(crate) fn room_between_tiles(
        &self,
        area: Aabb,
        side: Side,
        mut room: Parts,
        passing: Passing,
    ) -> Parts {
        let mask = match (side, passing) {
            (Side::Bottom, Passing::Nothing) => WALLS | FLOORS | LADDERS,
            (Side::Bottom, Passing::Ladders) => WALLS | FLOORS,
            _ => WALLS,
        };
        self.find(area.beyond(side, room), mask, |tile, column, row| {
            let cell = self.cell_area(column, row);
            let part = self.solid_part(tile, cell, area);
            let face = if side.is_across() {
                Aabb { left: part.left, right: part.right, ..cell }
            } else {
                Aabb { top: part.top, ..cell }
            };
            if let Some(gap) = area.gap_to(face, side)
                && (!is_among(tile, LADDERS) || self.ladder_holds(column, row))
            {
                room = room.min(gap);
            }
            room == 0
        });
        room
    }

    fn ladder_holds(&self, column: usize, row: usize) -> bool {
        let above = |column| self.tile(column, row.wrapping_sub(1));
        let is_floor = |column| {
            let tile = self.tile(column, row);
            is_among(tile, FLOORS) && !(is_among(tile, WALLS) && is_among(above(column), WALLS))
        };
        // A ladder two cells wide passes through the floor as one.
        let reaches_floor = |direction: isize| {
            let beside = |steps| column.wrapping_add_signed(direction * steps);
            is_floor(beside(1))
                || is_among(self.tile(beside(1), row), LADDERS) && is_floor(beside(2))
        };
        !is_among(above(column), LADDERS) || reaches_floor(-1) || reaches_floor(1)
    }

    /// Whether a box is in a wall, or past one of the level's sides.
    pub(crate) fn obstructs(&self, area: Aabb) -> bool {
        area.left < 0 || area.right > self.width || self.has_wall_in(area)
    }

    pub(crate) fn has_wall_in(&self, area: Aabb) -> bool {
        let is_in = |tile, column, row| {
            area.bottom > self.solid_part(tile, self.cell_area(column, row), area).top
        };
        self.find(area, WALLS, is_in).is_some()
    }

    pub(crate) fn has_slope(&self, area: Aabb) -> bool {
        self.find(area, SLOPES, |_, _, _| true).is_some()
    }

    /// How far a box must rise to go `step` up the slope that its leading foot is against.
    pub(crate) fn rise_ahead(&self, area: Aabb, side: Side, step: Parts) -> Option<Parts> {
        let foot = Aabb { top: area.bottom - 1, ..area }.beyond(side, 1);
        let mut rise = None;
        self.find(foot, SLOPES, |tile, column, row| {
            rise = match tile.gentle() {
                None => ((tile == Tile::SlopeUp) == (side == Side::Right)).then_some(step),
                Some(gentle) => {
                    let cell = self.cell_area(column, row);
                    // Below its foot, a high half is a wall.
                    let is_on_it = (gentle.rises_to == Facing::Right) == (side == Side::Right)
                        && area.bottom <= self.foot_of(gentle, cell)
                        && area.distance_to(self.gentle_part(gentle, cell, area), side) == 0;
                    is_on_it.then_some((step + 1) / 2)
                }
            };
            rise.is_some()
        });
        rise
    }

    /// The sides of a ladder that an area overlaps, the one at its centre by preference. Where
    /// cells are narrower than the area, ladder cells that lie side by side count as one.
    pub(crate) fn ladder(&self, area: Aabb) -> Option<[Parts; 2]> {
        let [x, _] = area.centre();
        let find = |area| self.find(area, LADDERS, |_, _, _| true);
        let any = find(area)?;
        let at = |x| find(Aabb { left: x, right: x + 1, ..area });
        let mut left = at(x).unwrap_or(any) as Parts * self.cell;
        let mut right = left + self.cell;
        while right - left < area.width() && at(right).is_some() {
            right += self.cell;
        }
        while right - left < area.width() && left > 0 && at(left - 1).is_some() {
            left -= self.cell;
        }
        Some([left, right])
    }

    /// Whether an area is sure to lie within the level and have no tile in it at all.
    #[inline(always)]
    pub(crate) fn has_no_tile(&self, occupancy: &Occupancy, area: Aabb) -> bool {
        let is_inside =
            (area.left | area.top | (self.width - area.right) | (self.height - area.bottom)) >= 0;
        let cells = |from, to: Parts| self.index(from)..self.index(to - 1) + 1;
        is_inside && occupancy.are_empty(cells(area.left, area.right), cells(area.top, area.bottom))
    }

    /// The row that a box's foot is flush with, if it is between the level's sides.
    fn row_under(&self, area: Aabb) -> Option<usize> {
        if area.left < 0 || area.right > self.width || !(0..self.height).contains(&area.bottom) {
            return None;
        }
        Some(self.index(area.bottom)).filter(|row| *row as Parts * self.cell == area.bottom)
    }

    /// A stretch of flat floor, free of walls, slopes and surfaces, that a box stands wholly on.
    pub(crate) fn open_floor(&self, area: Aabb) -> Option<Aabb> {
        let (floor, under) = (self.row_under(area)?, self.columns_of(area));
        let mut stretch =
            under.start.saturating_sub(LOOK_AHEAD)..self.columns.min(under.end + LOOK_AHEAD);
        let mut narrow = |row: usize, is_open: TileMask| {
            let tiles = &self.tiles[row * self.columns..][..self.columns];
            let is_open =
                |tile: &&TileId| tile.is_plain() && is_among(self.kinds.of(**tile), is_open);
            tiles[under.clone()].iter().all(|tile| is_open(&tile)).then_some(())?;
            stretch.start = under.start
                - tiles[stretch.start..under.start].iter().rev().take_while(is_open).count();
            stretch.end =
                under.end + tiles[under.end..stretch.end].iter().take_while(is_open).count();
            Some(())
        };
        narrow(floor, FLOORS & PASSIVE)?;
        self.rows_of(area).try_for_each(|row| narrow(row, PASSIVE & !WALLS))?;
        let [left, right] = [stretch.start, stretch.end].map(|column| column as Parts * self.cell);
        Some(Aabb { left, right, ..area })
    }
}
