//! Ledges that are known only by their shape.

use std::collections::{HashMap, HashSet};

use maps::{LayerKind, PixelRect};

use crate::cover::{Cover, beside};
use crate::guess::{LayerGuess, LevelGuess};
use crate::look::Look;
use crate::roles::{self, ONE_WAY, SCENERY};

/// A layer of unknown name that is all thin, level strips in mid-air is for standing on. It is made
/// one-way, so that a wrong guess blocks no path.
pub(crate) fn find(levels: &mut [LevelGuess]) {
    let mut counts: HashMap<String, [usize; 2]> = HashMap::new();
    for level in &*levels {
        let ground = Cover::new(level.level, level.areas(roles::holds));
        for layer in level.layers.iter().filter(|layer| is_unknown(layer)) {
            let own: HashSet<_> = layer.areas().collect();
            let is_air = |area| !own.contains(&area) && !ground.has(area);
            let is_ledge = |area: &&PixelRect| {
                let [left, right, above, below] =
                    [[-1, 0], [1, 0], [0, -1], [0, 1]].map(|step| beside(**area, step));
                (own.contains(&left) || own.contains(&right))
                    && (is_air(above) && is_air(below) && !ground.has(**area))
            };
            let [ledges, all] = counts.entry(layer.name.clone()).or_default();
            *ledges += own.iter().filter(is_ledge).count();
            *all += own.len();
        }
    }
    for layer in levels.iter_mut().flat_map(|level| &mut level.layers).filter(|it| is_unknown(it)) {
        let [ledges, all] = counts[&layer.name];
        if ledges * 10 >= all * 8 {
            layer.replace(SCENERY, ONE_WAY);
        }
    }
}

fn is_unknown(layer: &LayerGuess) -> bool {
    let is_drawn_in_blocks =
        layer.kind == LayerKind::Tiles && layer.things.iter().all(|it| it.look == Look::Block);
    (layer.kind == LayerKind::Values || is_drawn_in_blocks)
        && layer.clue.is_none()
        && !layer.is_distant
        && layer.things.iter().all(|thing| thing.role == SCENERY && thing.clue.is_none())
}
