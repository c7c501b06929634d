//! Whether a map's water is to swim in or to drown in.

use maps::vocabulary::{Doubt, Meaning, sense};
use maps::{Form, Label, LabelKind, LayerKind, PixelRect, Role};

use crate::clue::Clue;
use crate::cover::Cover;
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::roles::{self, SCENERY, SPIKES};

/// In tiles. Deeper water may have the way on in it.
const DEEPEST: i32 = 3;

/// Water that is marked for the game's code does something, and where none of it is for swimming
/// in, it drowns.
pub(crate) fn make_deadly(levels: &mut [LevelGuess]) {
    levels.iter_mut().for_each(make_sea_deadly);
    if levels.iter().any(is_swum_in) {
        return;
    }
    for layer in levels.iter_mut().flat_map(|level| &mut level.layers) {
        for place in 0..layer.things.len() {
            if is_marked_water(layer, &layer.things[place]) {
                let thing = &mut layer.things[place];
                thing.role = SPIKES;
                thing.clue = water_label(thing).and_then(|label| Clue::guessed(label, "hazard"));
            }
        }
        let is_all_deadly = layer.things.iter().all(|thing| thing.role == SPIKES);
        if layer.kind == LayerKind::Objects && is_called_water(layer) && is_all_deadly {
            layer.role = SPIKES;
        }
    }
}

/// A layer of water that has no bed, and lies below all that is stood on, can only be fallen into.
fn make_sea_deadly(level: &mut LevelGuess) {
    let ground = Cover::new(level.level, level.areas(roles::holds));
    let ([_, foot], [_, cell]) = (level.level.size(), level.level.tile_size());
    let is_sea = |area: PixelRect| {
        let is_open = |row| !ground.has(PixelRect { y: area.y + row * cell, ..area });
        area.y >= foot - DEEPEST * cell && (ground.has(area) || (1..=DEEPEST).all(is_open))
    };
    let things = Cover::new(level.level, level.areas(|role| matches!(role, Role::Object(_))));
    for layer in &mut level.layers {
        let is_near = layer.kind == LayerKind::Tiles && !layer.is_distant;
        let is_clear = |area| is_sea(area) && !things.has(area);
        if is_near && is_called_water(layer) && layer.areas().all(is_clear) {
            layer.replace(SCENERY, SPIKES);
        }
    }
}

/// Deep water is for swimming, unless it holds nothing and runs out at the level's foot like a pit.
fn is_swum_in(level: &LevelGuess) -> bool {
    let water = || {
        let things = level.things().filter(|(layer, thing)| is_marked_water(layer, thing));
        things.flat_map(|(_, thing)| thing.areas())
    };
    let (cover, [_, cell]) = (Cover::new(level.level, water()), level.level.tile_size());
    let is_deep = water().any(|area| {
        (1..=DEEPEST)
            .all(|row| cover.has(PixelRect { y: area.y + row * cell, height: cell, ..area }))
    });
    let ground = Cover::new(level.level, level.areas(roles::holds));
    let foot = level.level.size()[1];
    let own_layers = level.layers.iter().filter(|layer| is_called_water(layer));
    let is_pit = own_layers.flat_map(LayerGuess::areas).any(|area| {
        area.bottom() >= foot && !ground.has(PixelRect { y: foot - cell, height: cell, ..area })
    });
    let holds_things = level.areas(|role| matches!(role, Role::Object(_))).any(|it| cover.has(it));
    is_deep && (holds_things || !is_pit)
}

fn is_called_water(layer: &LayerGuess) -> bool {
    layer.clue.as_ref().is_some_and(|clue| clue.sense.is_water() && clue.sense.is_plain)
}

fn water_label(thing: &Thing) -> Option<&Label> {
    thing.member.labels.iter().find(|label| {
        matches!(label.kind, LabelKind::Class | LabelKind::Name | LabelKind::Property)
            && sense(&label.text).is_some_and(|it| it.is_water() && it.is_plain)
    })
}

/// A layer of tiles that is only called water may as well be a picture.
fn is_marked_water(layer: &LayerGuess, thing: &Thing) -> bool {
    let is_backdrop = layer.is_distant || layer.is_named(Meaning::Scenery, Doubt::Sure);
    let is_box = matches!(thing.member.form, Form::Rectangle | Form::Outline);
    let is_marked = water_label(thing).is_some() || is_box && is_called_water(layer);
    thing.role == SCENERY && layer.kind != LayerKind::Auto && !is_backdrop && is_marked
}
