//! The behaviours that cover ground: a path's points, and how far a chaser sees or an orbit goes.

use content::keys::behaviours::{BEHAVIOURS, BehaviourName};
use content::syntax::JsonType;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::Game;
use sim::game::{Behaviour, Expr};

use super::definitions::Lineage;
use super::locations::Location;
use super::{Thing, ThingId, length, pixels, written};
use crate::{Cursor, Draft, KeyPath, Result, path};

const WORKED_OUT: &str = "That comes from a variable or an expression. Change it in the Inspector.";

/// `behaviour` is its place among those of the thing that do something.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Movement {
    /// The points are offsets from the thing. One that is worked out during play is `null`.
    Path {
        behaviour: usize,
        points: Vec<Option<[f64; 2]>>,
        loops: bool,
    },
    /// It notices a player within this distance.
    Range {
        behaviour: usize,
        radius: f64,
    },
    Orbit {
        behaviour: usize,
        radius: f64,
    },
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reshape {
    pub thing: ThingId,
    /// A point that is added to none begins a new path.
    pub behaviour: Option<usize>,
    pub change: MovementChange,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum MovementChange {
    MovePoint {
        point: usize,
        to: [f64; 2],
    },
    /// It goes before the one that is now at this place.
    AddPoint {
        point: usize,
        to: [f64; 2],
    },
    /// The path goes with its last point.
    RemovePoint {
        point: usize,
    },
    SetRadius {
        radius: f64,
    },
}

pub fn movements(thing: Thing) -> Vec<Movement> {
    let game = &thing.edition.game;
    let figure = |expression: &Expr| first_value(game, *expression);
    let movement = |(behaviour, it): (usize, &Behaviour)| match it {
        Behaviour::Path { points, loops, .. } => {
            let points = points.iter().map(|[x, y]| Some([figure(x)?, figure(y)?])).collect();
            Some(Movement::Path { behaviour, points, loops: *loops })
        }
        Behaviour::Chase { range, .. } | Behaviour::Flee { range, .. } => {
            Some(Movement::Range { behaviour, radius: figure(range)? })
        }
        Behaviour::Orbit { radius, .. } => {
            Some(Movement::Orbit { behaviour, radius: figure(radius)? })
        }
        _ => None,
    };
    game[thing.placement().conduct].iter().enumerate().filter_map(movement).collect()
}

/// What it is as the game begins, if that is known without playing.
pub(super) fn first_value(game: &Game, expression: Expr) -> Option<f64> {
    match expression {
        Expr::Fixed(value) => Some(pixels(value)),
        Expr::Variable(id) => Some(pixels(game[id].start)),
        Expr::Formula(_) => None,
    }
}

pub fn reshape(
    draft: &mut Draft,
    Reshape { thing, behaviour, change }: Reshape,
) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    let conduct = &edition.game[thing.placement().conduct];
    let (list, id) = own_action(draft, thing)?;
    let Some(place) = behaviour else {
        let MovementChange::AddPoint { to, .. } = change else {
            return Err("It has no path.".into());
        };
        let path = json!({ "name": "path", "points": [point_at(to, false)] });
        match conduct.len() {
            0 => draft.set(&list, path)?,
            _ => _ = draft.push(&list, path)?,
        }
        return Ok(id);
    };
    let item = written_behaviour(draft, &list, place)?;
    let points_path = item.join("points");
    match (conduct.get(place), change) {
        (Some(Behaviour::Path { points, .. }), MovementChange::MovePoint { point, to })
            if point < points.len() =>
        {
            for (axis, key) in ["x", "y"].into_iter().enumerate() {
                let path = points_path.join(point).join(key);
                set_figure(draft, thing, &path, points[point][axis], to[axis])?;
            }
        }
        (Some(Behaviour::Path { .. }), MovementChange::AddPoint { point, to }) => {
            let document = draft.document()?;
            let first = Cursor::root(&document).at(&points_path).get(0).node;
            let is_pair = first.is_some_and(|it| it.kind() == JsonType::List);
            draft.insert(&points_path.join(point), point_at(to, is_pair))?;
        }
        (Some(Behaviour::Path { points, .. }), MovementChange::RemovePoint { point })
            if point < points.len() =>
        {
            match (points.len(), conduct.len()) {
                (1, 1) => draft.set(&list, json!("idle"))?,
                (1, _) => draft.remove(&item)?,
                _ => draft.remove(&points_path.join(point))?,
            }
        }
        (
            Some(Behaviour::Chase { range, .. } | Behaviour::Flee { range, .. }),
            MovementChange::SetRadius { radius },
        ) => set_figure(draft, thing, &item.join("range"), *range, radius.max(0.0))?,
        (Some(Behaviour::Orbit { radius: old, .. }), MovementChange::SetRadius { radius }) => {
            set_figure(draft, thing, &item.join("radius"), *old, radius.max(0.0))?;
        }
        _ => return Err("It has no such point.".into()),
    }
    Ok(id)
}

/// Where it has an `action` that no other thing has, which is first copied there if it is inherited.
fn own_action(draft: &mut Draft, thing: Thing) -> Result<(KeyPath, ThingId)> {
    let lineage = Lineage::of(draft, thing)?;
    if let Some(location) = Location::of(thing) {
        let path = location.path().join("action");
        if draft.value(&path)?.is_some_and(|it| !it.is_null()) {
            return Ok((path, thing.id()));
        }
    }
    // The only one of its kind can stay in the rows.
    let (path, id) = if thing.object().states.is_empty() && lineage.is_alone_with("action") {
        (path!["objects", &*thing.object().id, "action"], thing.id())
    } else {
        let location = Location::made_of(draft, thing)?;
        (location.path().join("action"), location.id())
    };
    let inherited = lineage.key_in_first_state("action").and_then(|it| it.copy());
    if let Some(copy) = inherited
        && draft.value(&path)?.is_none_or(|it| it.is_null())
    {
        draft.set(&path, copy)?;
    }
    Ok((path, id))
}

/// The loader leaves out `idle`, so the places differ.
fn written_behaviour(draft: &Draft, list: &KeyPath, place: usize) -> Result<KeyPath> {
    let is_idle = |item: &Cursor| {
        let name = item.get("name").node.and_then(|it| BEHAVIOURS.find(it.name()));
        matches!(name, Some((BehaviourName::Idle, ..)))
    };
    let document = draft.document()?;
    let items = Cursor::root(&document).at(list).children();
    let found = items.into_iter().filter(|(_, item)| !is_idle(item)).nth(place);
    Ok(list.join(found.ok_or("It has no such behaviour.")?.0))
}

fn set_figure(draft: &mut Draft, thing: Thing, path: &KeyPath, old: Expr, new: f64) -> Result<()> {
    match old {
        _ if first_value(&thing.edition.game, old) == Some(new) => Ok(()),
        Expr::Fixed(_) => draft.set(path, written(length(new))),
        Expr::Variable(_) | Expr::Formula(_) => Err(WORKED_OUT.into()),
    }
}

fn point_at(offset: [f64; 2], is_pair: bool) -> Value {
    let [x, y] = offset.map(length).map(written);
    if is_pair { json!([x, y]) } else { json!({ "x": x, "y": y }) }
}
