//! A room's ground and doors, as the map shows them.

use std::collections::BTreeSet;
use std::ops::Range;

use sim::Game;
use sim::game::{LayerArt, Level, LevelId, Side, Tile, TileDefinition, TileTraits};

use super::MapBox;
use super::layout::shift;

/// A larger room is drawn in blocks of several cells.
const MOST_BLOCKS: u32 = 6000;
const MOST_BLOCKS_A_SIDE: u32 = 400;

/// Runs of solid cells, joined where one lies exactly under another.
pub(super) fn ground(game: &Game, level: LevelId, area: MapBox) -> Vec<MapBox> {
    let (ground, room) = (&game[level].ground, Room::of(game, level));
    let (columns, rows) = (ground.columns, ground.rows);
    let step = ((columns * rows / MOST_BLOCKS).isqrt() + 1)
        .max(columns.max(rows).div_ceil(MOST_BLOCKS_A_SIDE));
    let side = i64::from(step) * i64::from(ground.cell_size);
    let (mut boxes, mut above): (Vec<MapBox>, Vec<usize>) = Default::default();
    for (row, y) in (0..rows).step_by(step as usize).zip((0..).map(|at| at * side)) {
        // Down a block's middle, since floors are thin and lie across.
        let is_solid = |block: i64| {
            let column = (block as u32 * step + step / 2).min(columns - 1);
            (row..rows.min(row + step))
                .any(|row| room.seems([column, row], TileTraits::WALL | TileTraits::FLOOR))
        };
        let height = side.min(area[3] - y);
        let mut touched = Vec::new();
        for run in runs(0..columns.div_ceil(step).into(), is_solid) {
            let (x, width) =
                (area[0] + run.start * side, area[2].min(run.end * side) - run.start * side);
            match above.iter().find(|at| (boxes[**at][0], boxes[**at][2]) == (x, width)) {
                Some(&at) => {
                    boxes[at][3] += height;
                    touched.push(at);
                }
                None => {
                    touched.push(boxes.len());
                    boxes.push([x, area[1] + y, width, height]);
                }
            }
        }
        above = touched;
    }
    boxes
}

/// Where an exit's stretch seems open on both sides, whether or not it has been taken.
pub(super) fn doors(game: &Game, level: LevelId, area: MapBox) -> Vec<MapBox> {
    let cell = i64::from(game[level].ground.cell_size);
    let (room, mut doors) = (Room::of(game, level), Vec::new());
    for exit in &game[level].exits {
        let next = Room::of(game, exit.level);
        let (along, across) =
            if matches!(exit.side, Side::Left | Side::Right) { (1, 0) } else { (0, 1) };
        let is_far_side = matches!(exit.side, Side::Right | Side::Bottom);
        let (edge, other) =
            (if is_far_side { area[across + 2] } else { 0 }, shift(game, level, exit));
        let is_door = |place: i64| {
            let [mut inside, mut outside] = [[place * cell + cell / 2; 2]; 2];
            [inside[across], outside[across]] =
                if is_far_side { [edge - 1, edge] } else { [0, -1] };
            room.is_open(inside) && next.is_open([outside[0] - other[0], outside[1] - other[1]])
        };
        doors.extend(runs(0..area[along + 2] / cell, is_door).into_iter().map(|run| {
            let mut door = [area[0], area[1], 0, 0];
            door[across] += edge;
            door[along] += run.start * cell;
            door[along + 2] = (run.end - run.start) * cell;
            door
        }));
    }
    doors
}

/// A level's cells as a player sees them, so that the map gives no secret passage away.
struct Room<'a> {
    game: &'a Game,
    level: &'a Level,
    /// The cells under tiles that turn clear.
    veiled: BTreeSet<[u32; 2]>,
}

impl<'a> Room<'a> {
    fn of(game: &'a Game, level: LevelId) -> Self {
        let level = &game[level];
        let mut veiled = BTreeSet::new();
        for layer in level.scenery.layers.iter().filter(|layer| layer.see_through) {
            if let LayerArt::Pieces(pieces) = &layer.art {
                let cell = |pixel: i32| pixel as u32 / level.ground.cell_size;
                veiled.extend(pieces.iter().map(|piece| [piece.x, piece.y].map(cell)));
            }
        }
        Self { game, level, veiled }
    }

    /// `spot` is in pixels, and may be outside.
    fn is_open(&self, spot: [i64; 2]) -> bool {
        let ground = &self.level.ground;
        let [column, row] = spot.map(|it| it.div_euclid(ground.cell_size.into()));
        (0..ground.columns.into()).contains(&column)
            && (0..ground.rows.into()).contains(&row)
            && !self.seems([column as u32, row as u32], TileTraits::WALL)
    }

    /// Whether a cell has any of the traits. Thin air with a tile in front of it seems solid.
    fn seems(&self, [column, row]: [u32; 2], traits: TileTraits) -> bool {
        let at = (row * self.level.ground.columns + column) as usize;
        let tile = self.game[self.level.ground.tiles[at]];
        let mut in_front = self.level.scenery.layers.iter().filter(|layer| layer.in_front);
        let mut is_covered = || {
            self.veiled.contains(&[column, row])
                || in_front
                    .any(|it| matches!(&it.art, LayerArt::Cells { cells, .. } if cells[at] != 0))
        };
        tile.kind.traits().intersects(traits)
            || tile == TileDefinition::plain(Tile::Empty) && is_covered()
    }
}

fn runs(places: Range<i64>, is_in: impl Fn(i64) -> bool) -> Vec<Range<i64>> {
    let mut runs: Vec<Range<i64>> = Vec::new();
    for place in places.filter(|place| is_in(*place)) {
        match runs.last_mut() {
            Some(run) if run.end == place => run.end += 1,
            _ => runs.push(place..place + 1),
        }
    }
    runs
}
