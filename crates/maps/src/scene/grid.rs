//! How fine the grid of a level's ground has to be.

use rustc_hash::FxHashSet;

use super::Ground;
use crate::model::{Layer, LayerContent, Level, Map};
use crate::rules::{Role, RoleRules, TileKind};

/// The most cells that a level is given in order to be more exact than the editor's grid.
const MOST_CELLS: i64 = 4_000_000;

impl Map {
    /// The largest square cells that divide the editor's, unless those would be too many.
    pub(super) fn empty_ground(&self, level: &Level, rules: &RoleRules) -> Ground {
        let grid = |cell: i32| {
            [level.bounds.width, level.bounds.height].map(|side| (side + cell - 1) / cell)
        };
        let is_small =
            |cell: &i32| grid(*cell).map(i64::from).iter().product::<i64>() <= MOST_CELLS;
        let [width, height] = level.cell;
        let whole = Some(divisor(width, height)).filter(is_small).unwrap_or(width.max(height));
        let exact = level.layers.iter().fold(whole, |cell, layer| {
            let offset = [layer.offset.x, layer.offset.y].map(|it| (it + 0.5).floor() as i32);
            let finer = offset.into_iter().fold(cell, divisor);
            if finer < cell && self.needs_grid(layer, rules) { finer } else { cell }
        });
        let cell = (exact..whole).filter(|cell| whole % cell == 0).find(is_small).unwrap_or(whole);
        let [columns, rows] = grid(cell);
        Ground::new(cell, whole, columns, rows)
    }

    /// Whether a layer has slopes or ladders. Unlike walls, they can't lie between grid lines.
    fn needs_grid(&self, layer: &Layer, rules: &RoleRules) -> bool {
        let LayerContent::Cells(cells) = &layer.content else { return false };
        let used: FxHashSet<_> = cells.cells.iter().map(|cell| (cell.tile, cell.flip)).collect();
        used.into_iter().any(|(tile, flip)| {
            let role = rules.of_tile(layer, cells.source, self.tile(tile), flip).role;
            matches!(role, Role::Tile(kind) if kind == TileKind::Ladder || kind.is_slope())
        })
    }
}

/// The greatest common divisor, where `first` is positive.
fn divisor(first: i32, second: i32) -> i32 {
    match second.rem_euclid(first) {
        0 => first,
        remainder => divisor(remainder, first),
    }
}
