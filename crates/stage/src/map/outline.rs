//! A room's ground and doors, as the map shows them.

use std::ops::Range;

use sim::Game;
use sim::game::{LevelId, Side, TileTraits};

use super::MapBox;
use super::layout::{shift, size};

/// A larger room is drawn in blocks of several cells.
const MOST_BLOCKS: u32 = 6000;
const MOST_BLOCKS_A_SIDE: u32 = 400;

/// Runs of solid cells, joined where one lies exactly under another.
pub(super) fn ground(game: &Game, level: LevelId, area: MapBox) -> Vec<MapBox> {
    let ground = &game[level].ground;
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
                .any(|row| looks(game, level, [column, row], TileTraits::WALL | TileTraits::FLOOR))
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

/// Where an exit's stretch is open on both sides, whether or not it has been taken.
pub(super) fn doors(game: &Game, level: LevelId, area: MapBox) -> Vec<MapBox> {
    let cell = i64::from(game[level].ground.cell_size);
    let mut doors = Vec::new();
    for exit in super::one_room::EXITS {
        let (along, across) =
            if matches!(exit.side, Side::Left | Side::Right) { (1, 0) } else { (0, 1) };
        let is_far_side = matches!(exit.side, Side::Right | Side::Bottom);
        let (edge, other) =
            (if is_far_side { area[across + 2] } else { 0 }, shift(game, level, exit));
        let is_door = |place: i64| {
            let [mut inside, mut outside] = [[place * cell + cell / 2; 2]; 2];
            [inside[across], outside[across]] =
                if is_far_side { [edge - 1, edge] } else { [0, -1] };
            is_open(game, level, inside)
                && is_open(game, exit.level, [outside[0] - other[0], outside[1] - other[1]])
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

fn is_open(game: &Game, level: LevelId, spot: [i64; 2]) -> bool {
    let (size, cell) = (size(game, level), i64::from(game[level].ground.cell_size));
    (0..2).all(|way| (0..size[way]).contains(&spot[way]))
        && !looks(game, level, spot.map(|it| (it / cell) as u32), TileTraits::WALL)
}

/// Whether a cell seems to have any of the traits.
fn looks(game: &Game, level: LevelId, [column, row]: [u32; 2], traits: TileTraits) -> bool {
    let ground = &game[level].ground;
    game[ground.tiles[(row * ground.columns + column) as usize]].kind.traits().intersects(traits)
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
