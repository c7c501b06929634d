//! Grass, flowers and signs that are painted in the layer of the ground.

use maps::vocabulary::{Doubt, Meaning};
use maps::{LabelKind, LayerKind};

use crate::clue::Clue;
use crate::cover::{Cover, beside};
use crate::guess::{LevelGuess, Thing};
use crate::look::Look;
use crate::roles::{SCENERY, SOLID};

/// Where the ground is mostly blocks, a wisp of a tile that stands on them is no wall.
pub(crate) fn clear(LevelGuess { level, layers }: &mut LevelGuess) {
    for layer in layers.iter_mut().filter(|it| it.kind == LayerKind::Tiles && it.is_visible) {
        let solid = || layer.things.iter().filter(|thing| thing.role == SOLID);
        let blocks = || solid().filter(|thing| thing.look == Look::Block).flat_map(Thing::areas);
        if layer.is_named(Meaning::Ground, Doubt::Certain)
            || 2 * blocks().count() <= solid().flat_map(Thing::areas).count()
        {
            continue;
        }
        let ground =
            Cover::new(level, solid().filter(|it| it.look != Look::Wisp).flat_map(Thing::areas));
        let is_on_top =
            |area| ground.has(beside(area, [0, 1])) && !ground.has(beside(area, [0, -1]));
        for thing in layer.things.iter_mut().filter(|it| it.role == SOLID && it.clue.is_none()) {
            if thing.look == Look::Wisp && thing.share_where(is_on_top) >= 0.75 {
                let number = thing.member.labels.iter().find(|it| it.kind == LabelKind::Number);
                thing.clue = number.and_then(|label| Clue::guessed(label, "scenery"));
                thing.role = SCENERY;
            }
        }
    }
}
