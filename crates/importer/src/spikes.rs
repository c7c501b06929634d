//! Spikes that nothing marks but their picture.

use std::collections::HashSet;

use maps::vocabulary::{Doubt, Meaning};
use maps::{Form, Label, LabelKind, LayerKind, PixelRect};

use crate::clue::{Clue, Standing};
use crate::cover::{Cover, beside};
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::look::Look;
use crate::roles::{self, SCENERY, SOLID, SPIKES};

pub(crate) fn find(level: &mut LevelGuess) {
    let is_ground = |thing: &&Thing| roles::holds(thing.role) && !is_toothed(thing);
    let ground = level.things().map(|(_, thing)| thing).filter(is_ground);
    let ground = Cover::new(level.level, ground.flat_map(Thing::areas));
    let marked = Cover::new(level.level, level.areas(|role| role == SPIKES));
    let is_spike = |thing: &Thing| {
        let share = |test: &dyn Fn(PixelRect) -> bool| thing.share_where(test);
        let is_held = |area| match thing.look {
            Look::Tooth => ground.has(beside(area, [0, 1])),
            _ if thing.member.form == Form::TileObject => true,
            _ => [[0, 1], [0, -1], [1, 0], [-1, 0]].iter().any(|it| ground.has(beside(area, *it))),
        };
        // Those under a marked hazard are only its picture.
        is_toothed(thing)
            && is_unnamed(thing)
            && share(&is_held) >= 0.5
            && share(&|area| marked.has(area)) < 0.5
    };
    for layer in level.layers.iter_mut().filter(|layer| is_in_play(layer)) {
        if layer.kind == LayerKind::Objects && layer.things.iter().all(is_spike) {
            layer.role = SPIKES;
            layer.things.iter_mut().for_each(|thing| (thing.role, thing.clue) = (SPIKES, None));
        }
        // The line that is written must pick out nothing else.
        let others = layer.things.iter().filter(|thing| !is_spike(thing));
        let shared: HashSet<_> = others.flat_map(|thing| thing.member.labels.clone()).collect();
        for thing in layer.things.iter_mut().filter(|thing| is_spike(thing)) {
            let is_own = |label: &&Label| {
                use LabelKind::{Class, Image, Name, Number};
                matches!(label.kind, Number | Image | Name | Class) && !shared.contains(label)
            };
            let label = thing.member.labels.iter().rfind(is_own);
            if let Some(clue) = label.and_then(|label| Clue::guessed(label, "hazard")) {
                (thing.role, thing.clue) = (SPIKES, Some(clue));
            }
        }
    }
}

fn is_toothed(thing: &Thing) -> bool {
    matches!(thing.look, Look::Teeth | Look::Tooth)
        && matches!(thing.member.form, Form::Cells | Form::TileObject)
}

fn is_unnamed(thing: &Thing) -> bool {
    let is_mark =
        |clue: &Clue| matches!(clue.standing, Standing::MarkedGround | Standing::NotSolid);
    [SOLID, SCENERY].contains(&thing.role) && thing.clue.as_ref().is_none_or(is_mark)
}

fn is_in_play(layer: &LayerGuess) -> bool {
    matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects)
        && layer.is_visible
        && !layer.is_distant
        && !layer.is_named(Meaning::Scenery, Doubt::Sure)
}
