//! The parts of a level that carry a thing, buoy it up or hurt it.

use sim::Num;
use sim::game::{Collidable, Game, Ground, Surface, TileTraits};

use super::analysis::Analysis;
use crate::geometry::{Region, real};

/// A run of tiles, or all that an object can cover.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) area: Region,
    pub(super) surface: Surface,
    pub(super) is_solid: bool,
}

impl Patch {
    pub(super) fn drifts(&self) -> bool {
        self.surface.drift != [Num::ZERO; 2]
    }

    /// Whether a character can gain height in it, or lose height and gain it back.
    pub(super) fn lifts(&self) -> bool {
        self.surface.liquid || self.surface.drift[1] != Num::ZERO
    }
}

/// Grip only changes how soon a speed is reached, so it makes no patch.
pub(super) fn matters(surface: Surface) -> bool {
    let Surface { grip: _, drift, liquid, damage } = surface;
    drift != [Num::ZERO; 2] || liquid || damage > Num::ZERO
}

pub(super) fn patches(game: &Game, ground: &Ground) -> Vec<Patch> {
    let (cell, mut patches) = (f64::from(ground.cell_size), Vec::new());
    if !game.tiles.iter().any(|tile| matters(tile.surface)) {
        return patches;
    }
    for (row, tiles) in ground.tiles.chunks(ground.columns.max(1) as usize).enumerate() {
        let (top, mut left) = (row as f64 * cell, 0.0);
        for run in tiles.chunk_by(|a, b| a == b) {
            let (tile, right) = (game[run[0]], left + run.len() as f64 * cell);
            if matters(tile.surface) {
                let is_solid = tile.kind.traits().intersects(TileTraits::WALL | TileTraits::FLOOR);
                patches.push(Patch {
                    area: Region { left, top, right, bottom: top + cell },
                    surface: tile.surface,
                    is_solid,
                });
            }
            left = right;
        }
    }
    patches
}

/// The most that these add to a speed: across, up and down. What a thing stands on and what it is
/// in both count, and a ladder can be either.
pub(super) fn most_drift(patches: impl Iterator<Item = Patch> + Clone) -> [f64; 3] {
    let parts = |patch: Patch| {
        let [x, y] = patch.surface.drift.map(real);
        [x.abs(), (-y).max(0.0), y.max(0.0)]
    };
    let any_is_open = patches.clone().any(|it| it.drifts() && !it.is_solid);
    [0, 1, 2].map(|way| {
        let most = patches.clone().map(|it| parts(it)[way]).fold(0.0, f64::max);
        if any_is_open { 2.0 * most } else { most }
    })
}

impl Analysis<'_> {
    pub(super) fn patches_of_actors(&self) -> impl Iterator<Item = Patch> + Clone {
        let acting = self.ledger.actors.iter().filter(|it| matters(self.game[it.object].surface));
        acting.flat_map(|actor| {
            let object = &self.game[actor.object];
            let is_solid = object.collidable != Collidable::No;
            actor.range.iter().map(move |area| Patch {
                area: *area,
                surface: object.surface,
                is_solid,
            })
        })
    }

    pub(super) fn patches(&self) -> impl Iterator<Item = Patch> + Clone {
        self.initial.patches.iter().copied().chain(self.patches_of_actors())
    }
}
