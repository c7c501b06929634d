//! Which layer is the ground, in a map whose names don't say.

use std::collections::BTreeMap;

use maps::vocabulary::{Doubt, Meaning};
use maps::{Form, LabelKind, LayerKind, PixelRect};

use crate::clue::{Clue, Clues};
use crate::cover::{breadth, floors};
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::roles::{self, HERO, SCENERY, SOLID};

/// A layer that fills more of its level than this has the sky in it.
pub(crate) const FULL: f64 = 0.9;

/// How much a layer is like ground. Of two, the first field that differs decides.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// From 0 for a background to 3 for a name that says nothing against it.
    name: u8,
    /// Boxes, an IntGrid or a hidden layer, which are seldom made to be looked at.
    is_for_collision: bool,
    is_painted: bool,
    is_not_full: bool,
    starts_held: usize,
    is_material: bool,
    floors: usize,
    breadth: i64,
}

/// The layer that is most like ground, if what is marked as ground won't do.
pub(crate) fn find(levels: &[LevelGuess]) -> Option<String> {
    let mut all: BTreeMap<&str, Likeness> = BTreeMap::new();
    let (mut marked_breadth, mut marked_starts, mut starts) = (0, 0, 0);
    for level in levels {
        let start = level.areas(|role| role == HERO).min_by_key(|area| area.x);
        let is_under_start = |area: PixelRect| start.is_some_and(|start| is_under(area, start));
        marked_breadth += breadth(level.areas(roles::holds));
        marked_starts += usize::from(level.areas(roles::holds).any(is_under_start));
        starts += usize::from(start.is_some());
        for layer in &level.layers {
            let Some(name) = name_as_ground(layer) else { continue };
            let open =
                || layer.things.iter().filter(|it| could_be_ground(it)).flat_map(Thing::areas);
            let is_full = layer.share_of(level.level) > FULL;
            let tops = match layer.kind {
                // Boxes that fill a level are its rooms, and one small box marks something else.
                LayerKind::Objects
                    if is_full || 3 * breadth(open()) < level.level.size()[0].into() =>
                {
                    continue;
                }
                LayerKind::Objects => open().collect(),
                LayerKind::Tiles if is_full => {
                    let sky = commonest(layer);
                    let rest = layer.things.iter().enumerate().filter(|(place, _)| *place != sky);
                    floors(rest.flat_map(|(_, thing)| thing.areas()))
                }
                _ => floors(open()),
            };
            if tops.is_empty() {
                continue;
            }
            let it = all.entry(&layer.name).or_default();
            it.name = name;
            it.is_for_collision |=
                matches!(layer.kind, LayerKind::Objects | LayerKind::Values) || !layer.is_visible;
            it.is_painted |= layer.kind != LayerKind::Auto;
            it.is_not_full |= !is_full;
            it.starts_held += usize::from(tops.iter().copied().any(is_under_start));
            it.is_material |= layer.is_named(Meaning::Ground, Doubt::Faint);
            it.floors += tops.len();
            it.breadth += breadth(tops.into_iter());
        }
    }
    let (name, best) = all.into_iter().max_by(|(_, first), (_, second)| first.cmp(second))?;
    let is_much_more = match starts {
        0 => best.breadth > 3 * marked_breadth,
        _ => best.starts_held > 2 * marked_starts && best.breadth > marked_breadth,
    };
    let is_plausible = best.name >= 2 && best.is_painted && best.is_not_full;
    let has_solid = levels.iter().any(|level| level.areas(|role| role == SOLID).next().is_some());
    let is_more = is_much_more || !has_solid && best.breadth > marked_breadth;
    (marked_breadth == 0 || is_plausible && is_more).then(|| name.to_owned())
}

fn is_under(area: PixelRect, start: PixelRect) -> bool {
    area.x <= start.right() && start.x <= area.right() && area.bottom() >= start.bottom()
}

/// `None` for a layer whose name rules it out.
fn name_as_ground(layer: &LayerGuess) -> Option<u8> {
    let Some(Clue { sense, .. }) = &layer.clue else {
        return Some(if layer.is_distant { 0 } else { 3 });
    };
    match sense.meaning {
        Meaning::Ground | Meaning::Scenery if layer.is_distant => Some(0),
        Meaning::Ground if sense.doubt == Doubt::Faint || layer.kind == LayerKind::Auto => Some(3),
        Meaning::Scenery if sense.is_front() => Some(2),
        Meaning::Scenery if layer.kind == LayerKind::Objects || sense.is_water() => None,
        Meaning::Scenery => Some(u8::from(sense.doubt == Doubt::Faint)),
        _ => None,
    }
}

fn could_be_ground(thing: &Thing) -> bool {
    let member = &thing.member;
    let is_box = matches!(member.form, Form::Rectangle | Form::Outline) && !member.is_unknown;
    thing.role == SCENERY && thing.clue.is_none() && (member.form == Form::Cells || is_box)
}

/// The place of the tile that a layer has most of.
fn commonest(layer: &LayerGuess) -> usize {
    let counts = layer.things.iter().map(|thing| thing.member.areas.len()).enumerate();
    counts.max_by_key(|(_, count)| *count).map_or(0, |(place, _)| place)
}

pub(crate) fn make_ground(layer: &mut LayerGuess, is_full: bool, clues: &mut Clues) {
    // A background that is all there is may still mark which of its tiles are solid.
    if layer.clue.take_if(|clue| clue.role == SCENERY).is_some() && layer.kind != LayerKind::Auto {
        let had_ground = layer.things.iter().any(|thing| thing.role == SOLID);
        layer.decide(clues);
        if !had_ground && layer.things.iter().any(|thing| thing.role == SOLID) {
            return;
        }
    }
    let sky = (is_full && layer.kind == LayerKind::Tiles).then(|| commonest(layer));
    layer.role = SOLID;
    // Among shapes that mostly have no name, one that has is something else.
    let is_named = |thing: &Thing| thing.member.labels.iter().any(|it| it.kind == LabelKind::Name);
    let bare = layer.things.iter().filter(|it| could_be_ground(it) && !is_named(it)).count();
    let is_bare = 2 * bare > layer.things.iter().filter(|it| could_be_ground(it)).count();
    for (place, thing) in layer.things.iter_mut().enumerate() {
        if could_be_ground(thing) && Some(place) != sky && !(is_bare && is_named(thing)) {
            thing.role = SOLID;
        }
    }
}
