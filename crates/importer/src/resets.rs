//! Places that send the hero back, which is what a hazard does in many games.

use maps::vocabulary::is_reset;
use maps::{Form, Label, LabelKind};

use crate::clue::Clue;
use crate::guess::{LevelGuess, Thing};
use crate::roles::{SCENERY, SOLID, SPIKES};

pub(crate) fn make_deadly(level: &mut LevelGuess) {
    let things = level.layers.iter_mut().flat_map(|layer| &mut layer.things);
    for thing in things.filter(|it| [SCENERY, SOLID].contains(&it.role) && is_zone(it)) {
        let says_so = |label: &&Label| {
            matches!(label.kind, LabelKind::Class | LabelKind::Name | LabelKind::Property)
                && is_reset(&label.text)
        };
        let label = thing.member.labels.iter().find(says_so);
        if let Some(clue) = label.and_then(|label| Clue::guessed(label, "hazard")) {
            (thing.role, thing.clue) = (SPIKES, Some(clue));
        }
    }
}

/// A point or a small box is rather the place to come back to.
fn is_zone(Thing { member, .. }: &Thing) -> bool {
    match member.form {
        Form::Cells => member.areas.len() > 1,
        Form::Rectangle | Form::Entity => member.areas[0].width / 2 > member.areas[0].height,
        _ => false,
    }
}
