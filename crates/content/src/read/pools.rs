//! A cell of text holds one character, so a coin in a pool would leave a hole in the water.

use sim::game::{Ground, Surface, Tile, TileDefinition, TileId};

use crate::art::tiles::is_fluid;
use crate::read::Reader;
use crate::report::Span;

impl Reader<'_> {
    /// Lets water and wind into the cells of the objects that they surround, and water into those
    /// of ladders, ledges and slopes. Gives each such cell, and the one that it was filled from.
    pub(super) fn flood(
        &mut self,
        ground: &mut Ground,
        object_cells: &[usize],
        span: Span,
    ) -> Vec<(usize, usize)> {
        let (columns, rows) = (ground.columns as usize, ground.rows as usize);
        let across = (0..rows).map(|row| (true, row * columns, 1, columns));
        let down = (0..columns).map(|column| (false, column, columns, rows));
        let (errors, mut filled) = (self.report.error_count(), Vec::new());
        for (is_row, first, stride, count) in across.chain(down) {
            // The last cell that was no hole.
            let mut bank: Option<usize> = None;
            for at in (first..).step_by(stride).take(count) {
                if self.is_hole(ground.tiles[at]) || object_cells.binary_search(&at).is_ok() {
                    continue;
                }
                let Some(start) = bank.replace(at) else { continue };
                let ends = [start, at].map(|end| self.game[ground.tiles[end]]);
                // Water lies on a floor, but doesn't hang from a ceiling.
                let source = match ends.map(|end| is_fluid(end) && end.kind == Tile::Empty) {
                    [true, _] if ends[1] == ends[0] || ends[1].kind == Tile::Solid => start,
                    [_, true] if ends[0].kind == Tile::Solid && is_row => at,
                    _ => continue,
                };
                for hole in (start + stride..at).step_by(stride) {
                    let fluid = self.game[ground.tiles[source]].surface;
                    if let Some(soaked) = soaked(self.game[ground.tiles[hole]], fluid) {
                        ground.tiles[hole] = self.tile_id(soaked, span);
                        filled.push((hole, source));
                    }
                    if self.report.error_count() > errors {
                        return filled;
                    }
                }
            }
        }
        filled
    }

    fn is_hole(&self, tile: TileId) -> bool {
        !matches!(self.game[tile].kind, Tile::Empty | Tile::Solid)
    }
}

/// What a tile is with a fluid in its cell, unless it has one already or keeps that one out.
fn soaked(tile: TileDefinition, fluid: Surface) -> Option<TileDefinition> {
    let surface = match tile.kind {
        _ if is_fluid(tile) => return None,
        Tile::Empty => fluid,
        // A current would make a belt of whatever can be stood on.
        _ if fluid.liquid => {
            Surface { liquid: true, damage: tile.surface.damage.max(fluid.damage), ..tile.surface }
        }
        _ => return None,
    };
    Some(TileDefinition { surface, ..tile })
}
