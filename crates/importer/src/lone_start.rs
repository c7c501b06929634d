//! A start that is known only by its place, as when it has the hero's own name.

use maps::vocabulary::is_spawn;
use maps::{Form, Label, LabelKind, LayerKind, Role};

use crate::clue::Clue;
use crate::guess::{LevelGuess, Thing};
use crate::roles::{HERO, SCENERY};

/// Where no level marks a start, an object of unknown name in the first may, if no level has two.
pub(crate) fn find(levels: &mut [LevelGuess]) {
    if levels.iter().any(|level| level.areas(|role| role == HERO).next().is_some()) {
        return;
    }
    let Some(label) = likeliest(&levels[0]).cloned() else { return };
    let is_it = |thing: &Thing| name(thing) == Some(&label);
    if levels.iter().any(|level| level.things().filter(|(_, thing)| is_it(thing)).count() > 1) {
        return;
    }
    let layers = levels.iter_mut().flat_map(|level| &mut level.layers);
    for thing in layers.flat_map(|layer| &mut layer.things).filter(|thing| is_it(thing)) {
        (thing.role, thing.clue) = (HERO, Clue::guessed(&label, "spawn"));
    }
}

/// The only one that is called a spawn, or else a marker that is left of all else.
fn likeliest<'a>(level: &'a LevelGuess) -> Option<&'a Label> {
    let placed = || {
        level.things().filter(|(layer, thing)| {
            layer.kind == LayerKind::Objects
                && (thing.role == SCENERY || matches!(thing.role, Role::Object(_)))
        })
    };
    let unknown = placed().filter(|(layer, thing)| thing.reason(layer).is_none());
    let spawns = unknown.filter_map(|(_, thing)| name(thing)).filter(|it| is_spawn(&it.text));
    if let [only] = spawns.collect::<Vec<_>>()[..] {
        return Some(only);
    }
    let (layer, thing) = placed().min_by_key(|(_, thing)| thing.member.areas[0].x)?;
    // A tile object or a shape is more often a prop or a zone.
    let is_marker = matches!(thing.member.form, Form::Entity | Form::Point);
    let is_left = thing.member.areas[0].right() < level.level.size()[0] / 3;
    name(thing).filter(|_| is_marker && is_left && thing.reason(layer).is_none())
}

fn name(thing: &Thing) -> Option<&Label> {
    let is_name = |label: &&Label| matches!(label.kind, LabelKind::Class | LabelKind::Name);
    thing.member.labels.first().filter(|it| is_name(it) && thing.member.form != Form::Cells)
}
