//! Guesses at the ground that need the shape of a map as well as its names.
//!
//! The levels of a project share their layers, so each of these weighs all levels together.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use maps::vocabulary::{Doubt, Meaning};
use maps::{Form, LabelKind, LayerKind, Map, Painter, PixelRect, Role, TileKind};

use crate::clue::{Clue, Clues, Standing};
use crate::cover::{Cover, beside, floors};
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::likely_ground::{self, FULL};
use crate::roles::{self, ONE_WAY, SCENERY, SOLID, SPIKES, UNSEEN_SPIKES};
use crate::{boxes, ledges, resets, spikes, tufts, water};

/// Gives back the layer that is taken for ground only by its looks, if one is.
pub(crate) fn settle(
    map: &Map,
    levels: &mut [LevelGuess],
    clues: &mut Clues,
    painter: &mut Painter,
) -> Option<String> {
    let likely = likely_ground::find(levels);
    for LevelGuess { level, layers } in &mut *levels {
        for layer in layers.iter_mut().filter(|it| Some(&it.name) == likely.as_ref()) {
            likely_ground::make_ground(layer, layer.share_of(level) > FULL, clues);
        }
    }
    levels.iter_mut().for_each(clear_full);
    levels.iter_mut().for_each(clear_behind);
    levels.iter_mut().for_each(add_boxes_of_material);
    levels.iter_mut().for_each(|level| add_values_drawn_solid(level, clues));
    clear_art(levels);
    clear_doubtful(levels);
    turn_slopes(levels);
    find_one_way_platforms(map, levels, painter);
    levels.iter_mut().for_each(boxes::settle);
    ledges::find(levels);
    levels.iter_mut().for_each(resets::make_deadly);
    levels.iter_mut().for_each(spikes::find);
    levels.iter_mut().for_each(tufts::clear);
    water::make_deadly(levels);
    levels.iter_mut().for_each(hide_drawn_hazards);
    likely
}

fn layers_of<'a>(levels: &'a mut [LevelGuess]) -> impl Iterator<Item = &'a mut LayerGuess> {
    levels.iter_mut().flat_map(|level| &mut level.layers)
}

fn is_collision(layer: &LayerGuess) -> bool {
    matches!(layer.kind, LayerKind::Values | LayerKind::Objects)
        || layer.is_named(Meaning::Ground, Doubt::Certain)
}

/// Beside other ground, a layer that would leave no room to move is a backdrop, whatever its name.
fn clear_full(LevelGuess { level, layers }: &mut LevelGuess) {
    let is_full = |layer: &LayerGuess| {
        let is_all_solid = layer.things.iter().all(|thing| thing.role == SOLID);
        !is_collision(layer) && is_all_solid && layer.share_of(level) > FULL
    };
    if layers.iter().any(|layer| layer.role == SOLID && !is_full(layer)) {
        layers.iter_mut().filter(|layer| is_full(layer)).for_each(|it| it.replace(SOLID, SCENERY));
    }
}

/// Where layers together leave no room to move, the hindmost are a backdrop of the same tiles.
fn clear_behind(LevelGuess { level, layers }: &mut LevelGuess) {
    let [width, height] = level.size().map(f64::from);
    let mut in_front = HashSet::new();
    for layer in layers.iter_mut().rev().filter(|layer| layer.kind == LayerKind::Tiles) {
        let solid = layer.things.iter().filter(|thing| thing.role == SOLID);
        let own: HashSet<_> = solid.flat_map(Thing::areas).collect();
        let filled: f64 =
            in_front.union(&own).map(|it| f64::from(it.width) * f64::from(it.height)).sum();
        if filled > FULL * width * height && !in_front.is_empty() && layer.clue.is_none() {
            layer.replace(SOLID, SCENERY);
        } else {
            in_front.extend(own);
        }
    }
}

/// Where the ground is drawn as boxes, so are the stones and the ice.
fn add_boxes_of_material(level: &mut LevelGuess) {
    let is_box = |thing: &Thing| matches!(thing.member.form, Form::Rectangle | Form::Outline);
    if !level.things().any(|(_, thing)| thing.role == SOLID && is_box(thing)) {
        return;
    }
    for layer in level.layers.iter_mut().filter(|layer| layer.role == SCENERY) {
        let is_material =
            layer.clue.as_ref().is_some_and(|it| it.role == SOLID && it.sense.is_plain);
        let is_bare =
            |thing: &Thing| is_box(thing) && thing.clue.is_none() && !thing.member.is_loose;
        if is_material && layer.things.iter().all(is_bare) && layer.share_of(level.level) <= FULL {
            layer.replace(SCENERY, SOLID);
        }
    }
}

/// An IntGrid value that says nothing is solid where its rules draw tiles that are tagged so.
fn add_values_drawn_solid(level: &mut LevelGuess, clues: &mut Clues) {
    let is_tagged = |it: Clue| it.role == SOLID && it.sense.doubt == Doubt::Certain;
    let drawn = level.things().filter(|(layer, thing)| {
        layer.kind == LayerKind::Auto && clues.best(&thing.member.labels).is_some_and(is_tagged)
    });
    let cover = Cover::new(level.level, drawn.flat_map(|(_, thing)| thing.areas()));
    let grids = level.layers.iter_mut().filter(|layer| layer.kind == LayerKind::Values);
    for layer in grids.filter(|layer| layer.things.iter().any(|it| it.role == SOLID)) {
        for thing in layer.things.iter_mut().filter(|it| it.role == SCENERY && it.clue.is_none()) {
            if thing.share_where(|area| cover.has(area)) >= 0.9 {
                thing.role = SOLID;
            }
        }
    }
}

/// Tiles that only show the ground of another layer are scenery, or they would close its gaps.
fn clear_art(levels: &mut [LevelGuess]) {
    let mut tops: HashMap<String, [usize; 2]> = HashMap::new();
    for level in &*levels {
        let collision =
            level.things().filter(|(layer, it)| is_collision(layer) && roles::holds(it.role));
        let cover = Cover::new(level.level, collision.flat_map(|(_, thing)| thing.areas()));
        for layer in level.layers.iter().filter(|layer| !is_collision(layer)) {
            let solid = layer.things.iter().filter(|thing| thing.role == SOLID);
            let [covered, all] = tops.entry(layer.name.clone()).or_default();
            let own: HashSet<_> = solid.flat_map(Thing::areas).collect();
            for top in floors(own.iter().copied()) {
                // Grass often stands a cell above the soil that is walked on.
                let soil = PixelRect { y: top.bottom(), ..top };
                *covered += usize::from(cover.has(top) || own.contains(&soil) && cover.has(soil));
                *all += 1;
            }
        }
    }
    for layer in layers_of(levels).filter(|layer| !is_collision(layer)) {
        let [covered, all] = tops[&layer.name];
        if all > 0 && covered * 10 >= all * 7 {
            layer.replace(SOLID, SCENERY);
        }
    }
}

/// Beside a layer that is called ground, trees with collision shapes are scenery, and so is a value
/// of another IntGrid that is called wood.
fn clear_doubtful(levels: &mut [LevelGuess]) {
    let is_ground = |layer: &LayerGuess| {
        layer.is_named(Meaning::Ground, Doubt::Sure)
            && layer.things.iter().any(|it| it.role == SOLID)
    };
    let has_ground = layers_of(levels).any(|layer| is_ground(layer));
    for layer in layers_of(levels).filter(|layer| layer.role != SOLID && !is_ground(layer)) {
        let is_water = layer.clue.as_ref().is_some_and(|clue| clue.sense.is_water());
        let is_scenery = layer.is_named(Meaning::Scenery, Doubt::Faint);
        let is_pool = is_water && layer.things.iter().all(|it| it.member.form == Form::TileObject);
        if is_pool || layer.kind == LayerKind::Tiles && (is_water || has_ground && is_scenery) {
            layer.replace(SOLID, SCENERY);
        }
        for thing in layer.things.iter_mut().filter(|_| has_ground) {
            if thing.clue.as_ref().is_some_and(|clue| clue.standing == Standing::Faint) {
                thing.role = SCENERY;
            }
        }
    }
}

/// Authors differ on which way a "left" slope goes, so it rises to the side that has the ground.
fn turn_slopes(levels: &mut [LevelGuess]) {
    let key = |layer: &LayerGuess, thing: &Thing| {
        let clue = thing.clue.as_ref().filter(|clue| clue.sense.is_slope())?;
        let is_solid_value = layer.kind == LayerKind::Values && thing.role == SOLID;
        is_solid_value.then(|| (layer.name.clone(), clue.label.text.clone()))
    };
    // Of each value's cells: how many rise to the right, how many to the left, and all of them.
    let mut counts: HashMap<_, [usize; 3]> = HashMap::new();
    for level in &*levels {
        let cover = LazyCell::new(|| Cover::new(level.level, level.areas(roles::holds)));
        for (layer, thing) in level.things() {
            let Some(key) = key(layer, thing) else { continue };
            let [up, down, all] = counts.entry(key).or_default();
            for area in thing.areas() {
                let has = |x, y| cover.has(beside(area, [x, y]));
                *up += usize::from(has(1, 0) && !has(-1, 0) && !has(0, -1));
                *down += usize::from(has(-1, 0) && !has(1, 0) && !has(0, -1));
                *all += 1;
            }
        }
    }
    for layer in layers_of(levels) {
        for place in 0..layer.things.len() {
            let kind = match key(layer, &layer.things[place]).map(|key| counts[&key]) {
                Some([up, _, all]) if 2 * up > all => TileKind::SlopeUp,
                Some([_, down, all]) if 2 * down > all => TileKind::SlopeDown,
                _ => continue,
            };
            layer.things[place].role = Role::Tile(kind);
        }
    }
}

/// Beside other ground, a thin thing that is called a platform is one that can be jumped through.
fn find_one_way_platforms(map: &Map, levels: &mut [LevelGuess], painter: &mut Painter) {
    let is_platform = |layer: &LayerGuess, thing: &Thing| {
        let is_called_so =
            |clue: &Option<Clue>| clue.as_ref().is_some_and(|it| it.sense.is_platform());
        let is_marked = thing.clue.as_ref().is_none_or(|it| it.standing == Standing::MarkedGround);
        thing.role == SOLID && (is_called_so(&thing.clue) || is_marked && is_called_so(&layer.clue))
    };
    let (mut has_other_ground, mut thin) = (false, HashMap::<String, [usize; 2]>::new());
    for level in &*levels {
        let [_, cell] = level.level.tile_size();
        for layer in &level.layers {
            for thing in layer.things.iter().filter(|thing| thing.role == SOLID) {
                if !is_platform(layer, thing) {
                    has_other_ground = true;
                    continue;
                }
                let count = thing.member.areas.len();
                let is_among_ground = thing.clue.is_some() && layer.role == SOLID;
                let thickest = if is_among_ground { cell } else { cell * 3 / 4 };
                let [thin, all] = thin.entry(layer.name.clone()).or_default();
                *all += count;
                *thin += match layer.kind {
                    LayerKind::Values => floors(thing.areas()).len(),
                    _ if map.drawn_height(&thing.member, painter) <= thickest => count,
                    _ => 0,
                };
            }
        }
    }
    for layer in layers_of(levels).filter(|_| has_other_ground) {
        if thin.get(&layer.name).is_none_or(|[thin, all]| thin * 10 < all * 9) {
            continue;
        }
        for place in 0..layer.things.len() {
            if is_platform(layer, &layer.things[place]) {
                layer.things[place].role = ONE_WAY;
            }
        }
        if layer.role == SOLID && layer.clue.as_ref().is_some_and(|it| it.sense.is_platform()) {
            layer.role = ONE_WAY;
        }
    }
}

/// A shape that is drawn around painted spikes or lava needs no picture of its own.
fn hide_drawn_hazards(level: &mut LevelGuess) {
    let is_mark = |thing: &Thing| {
        let is_own =
            |clue: &Clue| clue.standing == Standing::Exact && clue.label.kind == LabelKind::Class;
        matches!(thing.member.form, Form::Rectangle | Form::Outline)
            && !thing.clue.as_ref().is_some_and(is_own)
    };
    let cover = Cover::new(level.level, boxes::art(level).flat_map(LayerGuess::areas));
    for layer in &mut level.layers {
        let hazards: Vec<_> = layer.things.iter().filter(|thing| thing.role == SPIKES).collect();
        let drawn = hazards.iter().filter(|thing| cover.has(thing.member.areas[0])).count();
        if hazards.iter().all(|thing| is_mark(thing)) && drawn * 2 > hazards.len() {
            layer.replace(SPIKES, UNSEEN_SPIKES);
        }
    }
}
