//! Where a door's step is written, and giving one door a rule that the others of its kind lack.

use std::ops::Range;

use content::keys::Shape;
use content::keys::actions::{ACTIONS, ActionName};
use content::syntax::{Node, quoted};
use content::{Part, PlacedBy};
use serde_json::json;
use sim::game::{ObjectType, Pick};

use super::Thing;
use super::definitions::Lineage;
use super::doors::Door;
use crate::places::path_at;
use crate::{Cursor, Draft, KeyPath, Result, Step, path};

const SHARED: &str = "That is in a script or a dialog, so all that use it now lead there.";
const LOST: &str = "That door's rule can only be changed in the Inspector.";

/// A step that can be changed, and the id that the thing's object has afterwards.
pub(super) type OwnStep = (KeyPath, String);

/// The step is first copied, if other things have it too.
pub(super) fn own_step(draft: &mut Draft, thing: Thing, door: &Door) -> Result<OwnStep> {
    let id = thing.object().id.clone();
    let step = written_step(draft, thing, door).ok_or(LOST)?;
    let (owner, key, inside) = match &step[..] {
        [Step::Key(top), Step::Key(owner), Step::Key(key), inside @ ..] if top == "objects" => {
            (owner, key, inside)
        }
        _ => {
            draft.notify(SHARED.to_owned());
            return Ok((step, id));
        }
    };
    let lineage = Lineage::of(draft, thing)?;
    let is_alone = lineage.is_alone_with(key);
    if is_alone && *owner == id {
        return Ok((step, id));
    }
    if thing.placed_by() == PlacedBy::Map {
        let name = quoted(owner);
        draft.notify(format!("This door is part of the map, so every {name} now leads there."));
        return Ok((step, id));
    }
    let has_room = is_alone && draft.value(&path!["objects", &*id, &**key])?.is_none();
    let document = draft.document()?;
    let id = if has_room { id } else { lineage.make_child(draft)? };
    let own = path!["objects", &*id, &**key];
    let (first, rest) = inside.split_first().ok_or(LOST)?;
    let copy = match first {
        Step::Key(state) => {
            let state_copy = lineage.state(state).and_then(|it| it.copy()).ok_or(LOST)?;
            draft.set(&own.join(&**state), state_copy)?;
            own.join(&**state)
        }
        Step::Index(_) => {
            let wanted = Cursor::root(&document).at(&step[..4]).node.map(Node::range);
            own.join(copy_rules(draft, &lineage, key, &own, wanted)?)
        }
    };
    Ok((KeyPath([&copy[..], rest].concat()), id))
}

/// Gives a thing a rule for when it is touched, which the caller finishes.
pub(super) fn new_step(draft: &mut Draft, thing: Thing) -> Result<OwnStep> {
    let lineage = Lineage::of(draft, thing)?;
    let object = thing.object();
    let id = match lineage.is_alone_with("onCollide") {
        true => object.id.clone(),
        false => lineage.make_child(draft)?,
    };
    let own = path!["objects", &*id];
    if object.r#type == ObjectType::Decoration {
        // A decoration touches nothing, and this has the same box.
        draft.set(&own.join("type"), json!("obstacle"))?;
        draft.set(&own.join("collidable"), json!(false))?;
    }
    let list = own.join("onCollide");
    if draft.value(&list)?.is_none() && !lineage.rules("onCollide").is_empty() {
        draft.set(&list, json!(["inherited"]))?;
    }
    // First, since a thing that another rule removes starts no more.
    draft.insert(&list.join(0), json!({ "action": "teleport" }))?;
    Ok((list.join(0), id))
}

/// Writes out all that an object has in one list of rules. Returns the place of the `wanted` one.
fn copy_rules(
    draft: &mut Draft,
    lineage: &Lineage,
    event: &str,
    list: &KeyPath,
    wanted: Option<Range<usize>>,
) -> Result<usize> {
    let rules = lineage.rules(event);
    for copy in rules.iter().filter_map(|it| it.copy()) {
        draft.push(list, copy)?;
    }
    if rules.iter().any(|it| it.is_built_in) {
        draft.push(list, json!("not_inherited"))?;
    }
    let place =
        rules.iter().position(|it| !it.is_built_in && it.cursor.node.map(Node::range) == wanted);
    Ok(place.ok_or(LOST)?)
}

/// `None` for a rule that a map's property gives, or a step that a setting chooses.
fn written_step(draft: &Draft, thing: Thing, door: &Door) -> Option<KeyPath> {
    let Pick::Fixed(_) = thing.edition.game[door.rule].steps[door.step].action else { return None };
    let rule = thing.edition.source_map.range_in_main_file(Part::Rule(door.rule))?;
    let document = draft.document().ok()?;
    let path = path_at(&document, rule.start);
    let cursor = Cursor::root(&document).at(&path);
    let step = match cursor.written_shape() {
        Shape::List(_) => path.join(door.step),
        _ if cursor.get("do").given().is_some() => path.join("do").join(door.step),
        _ => path,
    };
    let action = Cursor::root(&document).at(&step).get("action").node?;
    let keys = ACTIONS.find(action.name())?;
    matches!(keys.name, ActionName::GotoLevel | ActionName::Teleport).then_some(step)
}
