//! An estimate, for each cell of a level, of how far it is from a way out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sim::game::{Aspects, Collidable, Game, Ground, ObjectId, Stat, Tile};
use sim::{Num, World};

use crate::geometry::{Region, real, tile_definition};

/// The cost of crossing one cell of open ground.
pub(super) const TILE: u32 = 16;
/// Walls are dear rather than closed, so that a place behind one still has a direction.
const THROUGH_WALL: u32 = 40 * TILE;
const THROUGH_DOOR: u32 = 4 * TILE;
const THROUGH_HARM: u32 = 2 * TILE;
const RISING_UNAIDED: u32 = 7 * TILE;
/// How many columns to the side of a floor a jump is taken to rise in.
const JUMP_COLUMNS: i64 = 3;
/// A larger level is measured in blocks of cells.
const MOST_CELLS: i64 = 250_000;

pub(crate) struct Distances {
    /// A cell's side in pixels.
    cell: f64,
    columns: i64,
    /// Row 0 is the sky above the level.
    rows: i64,
    costs: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    toll: u32,
    /// Within a jump of something to stand on.
    is_supported: bool,
}

pub(crate) fn is_way_out(game: &Game, object: ObjectId) -> bool {
    let rules = game.forms(object).flat_map(|form| game[form].rules());
    let mut actions = rules.flat_map(|rule| game.actions_of(rule));
    actions.any(|action| action.access().writes.contains(Aspects::COMPLETED))
}

impl Distances {
    pub(crate) fn new(world: &World) -> Self {
        let game = world.game();
        let ground = &game[world.level()].ground;
        let (columns, rows) = (i64::from(ground.columns), i64::from(ground.rows));
        let block = (columns * rows / MOST_CELLS).isqrt() + 1;
        let mut distances = Self {
            cell: f64::from(ground.cell_size) * block as f64,
            columns: (columns / block).max(1),
            rows: rows / block + 2,
            costs: Vec::new(),
        };
        let cells = distances.classify_cells(world, ground, block);
        let ways_out =
            world.things().filter(|it| it.player().is_none() && is_way_out(game, it.object()));
        let mut sources: Vec<usize> =
            ways_out.flat_map(|thing| distances.cells_under(thing.rect().into())).collect();
        if sources.is_empty() {
            sources
                .extend((0..distances.rows).map(|row| distances.index(distances.columns - 1, row)));
        }
        distances.spread(&cells, &sources);
        distances
    }

    fn index(&self, column: i64, row: i64) -> usize {
        (row.clamp(0, self.rows - 1) * self.columns + column.clamp(0, self.columns - 1)) as usize
    }

    fn cell_at(&self, [x, y]: [f64; 2]) -> [i64; 2] {
        let [column, row] = [x, y].map(|at| (at / self.cell).floor() as i64);
        [column.clamp(0, self.columns - 1), (row + 1).clamp(0, self.rows - 1)]
    }

    fn cells_under(&self, area: Region) -> impl Iterator<Item = usize> {
        let [left, top] = self.cell_at([area.left, area.top]);
        let [right, bottom] = self.cell_at([area.right - 0.001, area.bottom - 0.001]);
        (top..=bottom)
            .flat_map(move |row| (left..=right).map(move |column| self.index(column, row)))
    }

    fn classify_cells(&self, world: &World, ground: &Ground, block: i64) -> Vec<Cell> {
        let hero = world.party(0).next();
        let jump = hero.map_or(0.0, |hero| real(hero.stat(Stat::JumpHeight)));
        let jump_rows = ((jump / self.cell) as i64).min(12);
        let flies = hero.is_some_and(|hero| real(hero.gravity()) <= 0.0);
        let mut cells =
            vec![Cell { toll: 0, is_supported: flies }; (self.columns * self.rows) as usize];
        let definition = |column: i64, row: i64| {
            tile_definition(world.game(), ground, column * block, (row - 1) * block)
        };
        let at = |column, row| definition(column, row).kind;
        for (column, row) in
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)))
        {
            let [here, below] = [row, row + 1].map(|row| definition(column, row).surface);
            if here.damage.max(below.damage) > Num::ZERO {
                cells[self.index(column, row)].toll = THROUGH_HARM;
            }
            // One can swim up through a liquid and leap from it, or ride an updraught.
            let lifts = here.liquid || here.drift[1] < Num::ZERO;
            if at(column, row) == Tile::Solid {
                cells[self.index(column, row)].toll = THROUGH_WALL;
            } else if lifts || at(column, row + 1) != Tile::Empty {
                for beside in column - JUMP_COLUMNS..=column + JUMP_COLUMNS {
                    let open = (row - jump_rows..=row)
                        .rev()
                        .take_while(|row| at(column, *row) != Tile::Solid);
                    open.for_each(|row| cells[self.index(beside, row)].is_supported = true);
                }
            }
        }
        for thing in world.things().filter(|thing| thing.player().is_none()) {
            let collidable = world.game()[thing.object()].collidable;
            let area = Region::from(thing.rect());
            if collidable == Collidable::Yes {
                self.cells_under(area)
                    .for_each(|cell| cells[cell].toll = cells[cell].toll.max(THROUGH_DOOR));
            }
            if collidable != Collidable::No {
                let above = Region { top: area.top - jump, bottom: area.top, ..area };
                self.cells_under(above.grown(self.cell, 0.0))
                    .for_each(|cell| cells[cell].is_supported = true);
            }
        }
        cells
    }

    fn spread(&mut self, cells: &[Cell], sources: &[usize]) {
        self.costs = vec![u32::MAX; cells.len()];
        sources.iter().for_each(|source| self.costs[*source] = 0);
        let mut open: BinaryHeap<_> = sources.iter().map(|source| Reverse((0, *source))).collect();
        while let Some(Reverse((cost, to))) = open.pop() {
            if cost > self.costs[to] {
                continue;
            }
            let (column, row) = (to as i64 % self.columns, to as i64 / self.columns);
            let Cell { toll, is_supported } = cells[to];
            let [across, up] =
                if is_supported { [TILE, TILE / 2] } else { [2 * TILE, RISING_UNAIDED] };
            for (dx, dy, step) in [(-1, 0, across), (1, 0, across), (0, 1, up), (0, -1, TILE / 8)] {
                let (from, total) = (self.index(column + dx, row + dy), cost + step + toll);
                if total < self.costs[from] {
                    self.costs[from] = total;
                    open.push(Reverse((total, from)));
                }
            }
        }
    }

    pub(crate) fn cost(&self, point: [f64; 2]) -> u32 {
        let [column, row] = self.cell_at(point);
        self.costs[self.index(column, row)]
    }

    /// Which way the cost falls across and upright, each as -1, 0 or 1.
    pub(crate) fn heading(&self, point: [f64; 2]) -> [i32; 2] {
        let [mut column, mut row] = self.cell_at(point);
        let mut heading = [0, 0];
        for _ in 0..4 {
            let cost = |[dx, dy]: &[i64; 2]| self.costs[self.index(column + dx, row + dy)];
            let best = [[0, 0], [1, 0], [-1, 0], [0, -1], [0, 1]].into_iter().min_by_key(cost);
            let [dx, dy] = best.unwrap_or_default();
            (column, row) = (column + dx, row + dy);
            if dx != 0 {
                heading[0] = dx as i32;
                break;
            }
            heading[1] = dy as i32;
        }
        heading
    }
}
