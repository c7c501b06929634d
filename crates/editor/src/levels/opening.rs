//! Whether a room's side can be crossed, and where to make a way through it.

use std::ops::Range;

use sim::Game;
use sim::game::{Ground, Tile, TileTraits};

use super::layout::{Link, RoomSide};
use crate::grid::Cell;

/// How many cells a new way is wide or high.
const WIDTH: usize = 3;

/// A level's cells as they are seen from one side: by how far along it, and how far in.
struct Face<'g> {
    game: &'g Game,
    ground: &'g Ground,
    side: RoomSide,
}

impl<'g> Face<'g> {
    fn of(game: &'g Game, level: usize, side: RoomSide) -> Self {
        Self { game, ground: &game.levels[level].ground, side }
    }

    /// How deep it is, and how long.
    fn size(&self) -> [usize; 2] {
        self.side.axes().map(|axis| [self.ground.columns, self.ground.rows][axis] as usize)
    }

    fn cell(&self, place: usize, depth: usize) -> Cell {
        let mut cell = [place; 2];
        cell[self.side.axes()[0]] =
            if self.side.is_far() { self.size()[0] - 1 - depth } else { depth };
        cell
    }

    fn kind(&self, place: usize, depth: usize) -> Tile {
        let [column, row] = self.cell(place, depth);
        self.game[self.ground.tiles[row * self.ground.columns as usize + column]].kind
    }

    /// `pixel` is along the side.
    fn is_open_at(&self, pixel: i64) -> bool {
        let place = usize::try_from(pixel.div_euclid(self.ground.cell_size.into()));
        place.is_ok_and(|place| place < self.size()[1] && self.kind(place, 0) != Tile::Solid)
    }

    /// How many solid cells lie between the side and the first open one.
    fn thickness(&self, place: usize) -> usize {
        (0..self.size()[0]).take_while(|depth| self.kind(place, *depth) == Tile::Solid).count()
    }
}

/// `stretch` is the part of the side that the other level lies along, in pixels.
pub(super) fn is_blocked(game: &Game, link: Link, [start, end]: [i64; 2]) -> bool {
    let (own, other) =
        (Face::of(game, link.from, link.side), Face::of(game, link.to, link.side.opposite()));
    let step = own.ground.cell_size.min(other.ground.cell_size) as usize;
    !(start..end).step_by(step).any(|it| own.is_open_at(it) && other.is_open_at(it - link.offset))
}

/// A way out by one side.
pub(super) struct Opening {
    /// The pixels along the side that it takes up.
    pub stretch: Range<i64>,
    /// The solid cells that are in its way.
    pub dug: Vec<Cell>,
}

/// The one that takes the least digging, within some pixels of the side. At the left or the right
/// it has a floor if any can, and at the top or the bottom nothing stands in it.
pub(super) fn find(game: &Game, level: usize, side: RoomSide, within: Range<i64>) -> Opening {
    let face = Face::of(game, level, side);
    let ([deep, long], cell) = (face.size(), i64::from(face.ground.cell_size));
    let first = ((within.start.max(0) / cell) as usize).min(long - 1);
    let end = ((within.end / cell) as usize).clamp(first + 1, long);
    let width = WIDTH.min(end - first);
    let thicknesses: Vec<usize> = (0..long).map(|place| face.thickness(place)).collect();
    let mut is_taken = vec![false; long];
    for placed in &game.levels[level].placements {
        let place = (placed.x.round() + placed.size.width.round() / 2) / cell;
        is_taken.get_mut(place as usize).into_iter().for_each(|it| *it = true);
    }
    let depth = |start: usize| thicknesses[start..start + width].iter().copied().max().unwrap_or(0);
    let cost = |start: &usize| {
        let (depth, under) = (depth(*start), start + width);
        if side.axes()[0] == 1 {
            let is_taken = depth > 0 && is_taken[*start..under].contains(&true);
            return (depth == deep, is_taken, depth, (2 * start + width).abs_diff(first + end));
        }
        let bears = |depth| {
            face.kind(under, depth).traits().intersects(TileTraits::WALL | TileTraits::FLOOR)
        };
        let has_floor = under < long && depth < deep && (0..=depth).all(bears);
        (depth == deep, !has_floor, depth, long - start)
    };
    let start = (first..=end - width).min_by_key(cost).unwrap_or(first);
    let cells =
        (start..start + width).flat_map(|it| (0..thicknesses[it]).map(move |depth| (it, depth)));
    // A wall that goes right through the level, as a floor does, is left alone.
    let dug = cells.filter(|(place, _)| thicknesses[*place] < deep || side.axes()[0] == 1);
    Opening {
        stretch: start as i64 * cell..(start + width) as i64 * cell,
        dug: dug.map(|(place, depth)| face.cell(place, depth)).collect(),
    }
}
