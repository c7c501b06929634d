//! What boxes are, going by the tiles that are painted under them.

use maps::{Form, LayerKind};

use crate::cover::Cover;
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::likely_ground::FULL;
use crate::look::Look;
use crate::roles::{COIN, SCENERY, SOLID, WALKER};

fn is_box(thing: &Thing) -> bool {
    thing.member.form == Form::Rectangle
}

/// The tile layers that the level is painted in, without its sky.
pub(crate) fn art<'a>(level: &'a LevelGuess) -> impl Iterator<Item = &'a LayerGuess> {
    level.layers.iter().filter(|layer| {
        layer.kind == LayerKind::Tiles
            && layer.is_visible
            && !layer.is_distant
            && layer.share_of(level.level) <= FULL
    })
}

/// Only a level whose solid boxes lie over painted blocks has anything to go by.
pub(crate) fn settle(level: &mut LevelGuess) {
    let things = || art(level).flat_map(|layer| &layer.things);
    let painted = Cover::new(level.level, things().flat_map(Thing::areas));
    let blocks = things().filter(|thing| thing.look == Look::Block);
    let blocks = Cover::new(level.level, blocks.flat_map(Thing::areas));
    let solid = level.things().filter(|(_, thing)| thing.role == SOLID && is_box(thing));
    let drawn: Vec<_> = solid.map(|(_, thing)| blocks.has(thing.member.areas[0])).collect();
    if drawn.iter().filter(|is_drawn| **is_drawn).count() * 3 < drawn.len().max(1) {
        return;
    }
    for layer in level.layers.iter_mut().filter(|layer| layer.things.iter().all(is_box)) {
        if is_of_coin_blocks(layer, &blocks) {
            layer.replace(COIN, SOLID);
        } else if is_unmarked_ground(layer, &blocks) {
            layer.replace(SCENERY, SOLID);
        }
    }
    if level.areas(|role| role == WALKER).next().is_some() {
        level.layers.iter_mut().for_each(|layer| clear_fences(layer, &painted));
    }
}

/// A coin's picture is round, so a box around a square one is a block to strike from below.
fn is_of_coin_blocks(layer: &LayerGuess, blocks: &Cover) -> bool {
    layer.things.iter().all(|thing| thing.role == COIN && thing.clue.is_none())
        && is_over(layer, blocks)
}

/// Bare boxes over blocks are more of the ground, whatever their layer is called.
fn is_unmarked_ground(layer: &LayerGuess, blocks: &Cover) -> bool {
    layer.clue.is_none()
        && layer.things.len() > 1
        && layer.things.iter().all(|it| it.member.labels.is_empty() && !it.member.is_loose)
        && is_over(layer, blocks)
}

fn is_over(layer: &LayerGuess, cover: &Cover) -> bool {
    layer.areas().filter(|area| cover.has(*area)).count() * 4 >= layer.things.len() * 3
}

/// "Obstacles" with nothing painted under them are what turns enemies round.
fn clear_fences(layer: &mut LayerGuess, painted: &Cover) {
    let is_doubtful = |layer: &LayerGuess, thing: &Thing| {
        let is_obstacle = thing.reason(layer).is_some_and(|it| it.sense.is_obstacle());
        thing.role == SOLID && is_box(thing) && is_obstacle
    };
    let places: Vec<_> =
        (0..layer.things.len()).filter(|place| is_doubtful(layer, &layer.things[*place])).collect();
    let is_drawn = |place: &&usize| painted.has(layer.things[**place].member.areas[0]);
    if places.iter().filter(is_drawn).count() * 2 >= places.len() {
        return;
    }
    if places.iter().any(|place| layer.things[*place].clue.is_none()) {
        layer.role = SCENERY;
    }
    places.into_iter().for_each(|place| layer.things[place].role = SCENERY);
}
