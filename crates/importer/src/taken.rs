//! What the lines make of each part of a level, for the account.

use maps::{LabelKind, LayerKind, PixelRect, Role, SurveyedLayer};

use crate::ends::{self, Goal, Start};
use crate::entries;
use crate::guess::LevelGuess;
use crate::roles::{GOAL, HERO, SCENERY};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Taken {
    /// A `Layer` or `Layer:label`.
    pub(crate) key: String,
    pub(crate) role: Role,
    /// Whether it only gave a start or a goal its coordinates.
    pub(crate) is_fixed: bool,
}

/// Each comes with how many things it counts.
pub(crate) fn of(
    level: &LevelGuess,
    survey: &[SurveyedLayer],
    start: &Start,
    goal: Option<&Goal>,
) -> Vec<(Taken, usize)> {
    let start = match start {
        Start::Near { name, mark, .. } => Some((HERO, name, *mark)),
        _ => None,
    };
    let goal = goal.and_then(|goal| Some((GOAL, &goal.name, goal.area?)));
    let mut rows = Vec::new();
    for (layer, surveyed) in level.layers.iter().zip(survey) {
        for (thing, member) in layer.things.iter().zip(&surveyed.members) {
            let is_named = member.labels.first().is_some_and(|label| {
                layer.kind != LayerKind::Tiles
                    && matches!(label.kind, LabelKind::Class | LabelKind::Name)
            });
            let is_apart = is_named || layer.kind == LayerKind::Values || member.role != layer.role;
            let key =
                match entries::label(thing).filter(|_| is_apart && layer.kind != LayerKind::Auto) {
                    Some(label) => format!("{}:{label}", layer.name),
                    None => layer.name.clone(),
                };
            let mut rest = member.areas.len();
            for (role, name, place) in start.into_iter().chain(goal) {
                if member.role == SCENERY && name == ends::name(layer, thing) {
                    let count = thing.areas().filter(|it| is_within(*it, place)).count().min(rest);
                    rows.push((Taken { key: key.clone(), role, is_fixed: true }, count));
                    rest -= count;
                }
            }
            rows.push((Taken { key, role: member.role, is_fixed: false }, rest));
        }
    }
    rows.retain(|(_, count)| *count > 0);
    rows
}

fn is_within(inner: PixelRect, outer: PixelRect) -> bool {
    (outer.x <= inner.x && inner.right() <= outer.right())
        && (outer.y <= inner.y && inner.bottom() <= outer.bottom())
}
