//! Finding room for a hero in a level that has been laid out.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Patch, Scene};
use crate::geometry::PixelRect;
use crate::neighbours::Side;
use crate::rules::TileKind;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Open,
    /// Open, but with an object in it.
    Taken,
    Ledge,
    Wall,
}

impl Scene {
    /// The nearest place within `reach` pixels at which a box is inside the level and in no wall.
    pub fn room_near(&self, area: PixelRect, reach: i32) -> Option<PixelRect> {
        const STEPS: i32 = 8;
        let ground = &self.ground;
        let is_free = |area: &PixelRect| {
            let columns = ground.touched(area.x, area.right(), ground.columns);
            let is_wall = |row| columns.clone().any(|it| ground.at(it, row) == TileKind::Solid);
            let is_block =
                |block: &Patch| block.kind == TileKind::Solid && block.area.overlaps(*area);
            area.x >= 0
                && area.right() <= ground.columns * ground.cell
                && area.y < ground.rows * ground.cell
                && !ground.touched(area.y, area.bottom(), ground.rows).any(is_wall)
                && !ground.blocks.iter().any(is_block)
        };
        let mut steps: Vec<_> =
            (-STEPS..=STEPS).flat_map(|y| (-STEPS..=STEPS).map(move |x| (x, y))).collect();
        steps.sort_by_key(|(x, y)| x * x + y * y);
        let moved = |(x, y): (i32, i32)| PixelRect {
            x: area.x + x * reach / STEPS,
            y: area.y + y * reach / STEPS,
            ..area
        };
        steps.into_iter().map(moved).find(is_free)
    }

    /// The box, `side` pixels each way, on the leftmost floor of the largest open space.
    pub fn leftmost_floor(&self, side: i32) -> Option<PixelRect> {
        let ground = &self.ground;
        let spots = self.spots();
        let spot = |column, row| ground.index(column, row).map(|index| spots[index]);
        let across = (side + ground.cell - 1) / ground.cell;
        let is_floor = |column: i32, row: i32| {
            let is_clear = |x, y| spot(x, y).map_or(y < 0, |spot| spot == Spot::Open);
            (column..column + across).all(|x| {
                matches!(spot(x, row + 1), Some(Spot::Wall | Spot::Ledge))
                    && (row + 1 - across..=row).all(|y| is_clear(x, y))
            })
        };
        let mut seen: Vec<bool> = spots.iter().map(|spot| *spot == Spot::Wall).collect();
        let mut spaces = Vec::new();
        for first in 0..seen.len() as i32 {
            let mut waiting = vec![];
            let (mut size, mut floor) = (0, None);
            let mut next = Some((first % ground.columns, first / ground.columns));
            while let Some((column, row)) = next {
                if let Some(index) = ground.index(column, row).filter(|index| !seen[*index]) {
                    seen[index] = true;
                    size += 1;
                    let here = (Reverse(column), row);
                    if floor.is_none_or(|best| here > best) && is_floor(column, row) {
                        floor = Some(here);
                    }
                    waiting.extend([
                        (column, row - 1),
                        (column, row + 1),
                        (column - 1, row),
                        (column + 1, row),
                    ]);
                }
                next = waiting.pop();
            }
            spaces.extend(floor.map(|floor| (size, floor)));
        }
        let (_, (Reverse(column), row)) = spaces.into_iter().max()?;
        Some(PixelRect {
            x: column * ground.cell,
            y: (row + 1) * ground.cell - side,
            width: side,
            height: side,
        })
    }

    /// For each side of the level, the stretches of it that are not wall, in pixels.
    pub fn openings(&self) -> [Vec<Range<i32>>; 4] {
        let ground = &self.ground;
        let (spots, size) = (self.spots(), [ground.columns, ground.rows]);
        Side::ALL.map(|side| {
            let is_open = |along: &i32| {
                let [column, row] = match side {
                    Side::Left => [0, *along],
                    Side::Right => [size[0] - 1, *along],
                    Side::Top => [*along, 0],
                    Side::Bottom => [*along, size[1] - 1],
                };
                ground.index(column, row).is_some_and(|index| spots[index] != Spot::Wall)
            };
            let mut stretches: Vec<Range<i32>> = Vec::new();
            for start in (0..size[side.along()]).filter(is_open).map(|it| it * ground.cell) {
                match stretches.last_mut().filter(|last| last.end == start) {
                    Some(last) => last.end += ground.cell,
                    None => stretches.push(start..start + ground.cell),
                }
            }
            stretches
        })
    }

    fn spots(&self) -> Vec<Spot> {
        let ground = &self.ground;
        let spot_of = |kind: TileKind| match kind {
            TileKind::Empty | TileKind::Ladder => Spot::Open,
            TileKind::OneWay => Spot::Ledge,
            _ => Spot::Wall,
        };
        let mut spots: Vec<Spot> = ground.cells.iter().map(|kind| spot_of(*kind)).collect();
        let objects = self.objects.iter().map(|thing| (thing.area, Spot::Taken));
        for (area, spot) in
            objects.chain(ground.blocks.iter().map(|it| (it.area, spot_of(it.kind))))
        {
            for row in ground.touched(area.y, area.bottom(), ground.rows) {
                let columns = ground.touched(area.x, area.right(), ground.columns);
                for index in columns.filter_map(|column| ground.index(column, row)) {
                    if spots[index] != Spot::Wall {
                        spots[index] = spot;
                    }
                }
            }
        }
        spots
    }
}
