//! What a map's tiles have beside them, for those that join.

use maps::{ArtLayer, Ground, Patch, PixelRect, Scene};

use super::tile_of;
use crate::art::autotile::{AutotileId, Neighbour};
use crate::art::tile_layers::TileStyle;
use crate::read::Reader;
use crate::read::legend::TileEntry;

pub(super) struct Joining<'a> {
    pub ground: &'a Ground,
    entries: &'a [TileEntry],
    /// For each cell, over all the layers. It is empty if only the built-in ground joins.
    autotiles: Vec<Option<AutotileId>>,
}

/// The ground of a layer that the game draws, and not the map.
pub(super) fn game_drawn(layer: &ArtLayer, entries: &[TileEntry]) -> impl Iterator<Item = Patch> {
    let keyed = layer.keyed.iter().map(|(_, patch)| patch);
    let replaced = keyed.filter(|patch| entries[patch.keys as usize].style.autotile.is_some());
    layer.plain.iter().chain(replaced).copied()
}

impl Reader<'_> {
    pub(super) fn joining<'a>(
        &mut self,
        scene: &'a Scene,
        entries: &'a [TileEntry],
    ) -> Joining<'a> {
        let (ground, mut autotiles) = (&scene.ground, Vec::new());
        for patch in scene.layers.iter().flat_map(|layer| game_drawn(layer, entries)) {
            let (entry, area) = (entries[patch.keys as usize], patch.area);
            if entry.style == TileStyle::default() {
                continue;
            }
            let autotile = self.style_of(entry, tile_of(patch.kind)).autotile;
            autotiles.resize(ground.cells.len(), None);
            for row in ground.touched(area.y, area.bottom(), ground.rows) {
                let columns = ground.touched(area.x, area.right(), ground.columns);
                for at in columns.filter_map(|column| ground.index(column, row)) {
                    autotiles[at] = autotile.or(autotiles[at]);
                }
            }
        }
        Joining { ground, entries, autotiles }
    }
}

impl Joining<'_> {
    /// What lies a step from one piece of a patch, which may be off the grid.
    pub(super) fn beside(
        &self,
        piece: PixelRect,
        [across, down]: [i32; 2],
        patch: PixelRect,
        own: AutotileId,
    ) -> Neighbour {
        let past = |start: i32, length: i32, step: i32| match step {
            ..0 => start - 1,
            0 => start + length / 2,
            1.. => start + length,
        };
        let (x, y) = (past(piece.x, piece.width, across), past(piece.y, piece.height, down));
        let ground = self.ground;
        let Some(at) = ground.index(x.div_euclid(ground.cell), y.div_euclid(ground.cell)) else {
            return Neighbour::OutsideLevel;
        };
        let is_own =
            (patch.x..patch.right()).contains(&x) && (patch.y..patch.bottom()).contains(&y);
        let mut keys = ground.keys.get(at).into_iter().flatten();
        Neighbour::Cell {
            autotile: if is_own { Some(own) } else { self.autotiles.get(at).copied().flatten() },
            kind: tile_of(ground.cells[at]),
            is_liquid: keys.any(|id| self.entries[*id as usize].surface.liquid),
        }
    }
}
