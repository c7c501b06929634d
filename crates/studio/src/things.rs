//! The calls for the things on a level's canvas: what is where, and the edits to them.

use std::collections::HashMap;

use content::PlacedBy;
use editor::things::{self, AddThing, Area, Destination, Door, Member, Movement, Thing, ThingId};
use editor::{Edition, Result};
use serde::{Deserialize, Serialize};
use sim::Game;
use sim::game::{Facing, ObjectId, ObjectType, Placement, Tile, TileId};
use stage::{Paint, SUBPIXELS, Style};

use crate::Studio;
use crate::calls::Calls;

/// More outlines than this would hide the level, and slow its drawing.
const MOST_MARKED: usize = 1000;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.json("thing", |studio, id: ThingId| {
        let thing = Thing::find(studio.editor.edition()?, &id)?;
        Ok(ThingView { levels: thing.level_count(), ..Viewer::default().view(thing) })
    });
    calls.json("thingAt", thing_at);
    calls.json("markedThings", marked_things);
    calls.json("nextThing", next_thing);
    calls.json("levelWith", level_with);
    calls.json("newThingGhost", |studio, wish: AddThing| {
        let edition = studio.editor.edition()?;
        Ok(Ghost::of(&edition.game, &things::new_placement(edition, &wish)?))
    });
    calls.query("movedThingGhost", |draft, wish| {
        Ok(Ghost::of(&draft.edition()?.game, &things::landing(draft, wish)?))
    });
    calls.json("thingsIn", things_in);
    calls.edit("moveGroup", "Move", things::move_group);
    calls.edit("removeGroup", "Erase", things::remove_group);
    calls.edit("pasteGroup", "Paste", things::paste_group);
    calls.edit("addThing", "Place", things::add);
    calls.edit("moveThing", "Move", things::move_thing);
    calls.edit("nudgeThing", "Move", things::nudge);
    calls.edit("removeThing", "Delete", things::remove);
    calls.edit("duplicateThing", "Duplicate", things::duplicate);
    calls.edit("flipThing", "Turn round", things::flip);
    calls.edit("resizeThing", "Resize", things::resize);
    calls.edit("giveOwnSettings", "Give it its own settings", things::give_own_settings);
    calls.edit("reshapeMovement", "Change its movement", things::reshape);
    calls.edit("leadDoor", "Lead a door", things::lead_door);
}

/// A box, and the picture that goes with it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ghost {
    area: Area,
    picture: Option<GhostPicture>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct GhostPicture {
    area: Area,
    sprite: usize,
    animation: u16,
    is_mirrored: bool,
}

impl Ghost {
    fn of(game: &Game, placement: &Placement) -> Self {
        let picture = stage::placed_shape(game, placement).and_then(|shape| {
            let Paint::Sprite { sprite, animation, style, .. } = shape.paint else { return None };
            let area = [shape.x, shape.y, shape.width, shape.height];
            let area = area.map(|it| f64::from(it) / f64::from(SUBPIXELS));
            let is_mirrored = style.has(Style::MIRRORED);
            Some(GhostPicture { area, sprite: sprite.index(), animation, is_mirrored })
        });
        Self { area: things::area_of(placement), picture }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ThingView {
    id: ThingId,
    object: String,
    name: String,
    #[serde(flatten)]
    ghost: Ghost,
    faces_left: bool,
    /// It is neither a character, an enemy nor a shot.
    could_be_door: bool,
    movements: Vec<Movement>,
    doors: Vec<Destination>,
    /// How many levels it is in. Only the call `thing` counts them.
    levels: usize,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ThingsIn {
    level: usize,
    area: Area,
}

/// A location that is carried along with some cells.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Passenger {
    #[serde(flatten)]
    member: Member,
    picture: Option<GhostPicture>,
}

fn things_in(studio: &mut Studio, ThingsIn { level, area }: ThingsIn) -> Result<Vec<Passenger>> {
    let edition = studio.editor.edition()?;
    let passenger = |(thing, member): (Thing, Member)| Passenger {
        member,
        picture: Ghost::of(&edition.game, thing.placement()).picture,
    };
    Ok(things::members_in(edition, level, area)?.into_iter().map(passenger).collect())
}

/// Finds each object's doors only once.
#[derive(Default)]
struct Viewer<'e>(HashMap<ObjectId, Vec<Door<'e>>>);

impl<'e> Viewer<'e> {
    fn doors(&mut self, thing: Thing<'e>) -> &[Door<'e>] {
        let object = thing.placement().object;
        self.0.entry(object).or_insert_with(|| things::doors_of(thing.edition, object))
    }

    fn view(&mut self, thing: Thing<'e>) -> ThingView {
        use ObjectType::{Character, Enemy, Projectile};
        let object = thing.object();
        ThingView {
            id: thing.id(),
            object: object.id.clone(),
            name: object.name.clone(),
            ghost: Ghost::of(&thing.edition.game, thing.placement()),
            faces_left: thing.placement().facing == Facing::Left,
            could_be_door: !matches!(object.r#type, Character | Enemy | Projectile),
            movements: things::movements(thing),
            doors: self.doors(thing).iter().map(|it| it.destination(thing)).collect(),
            levels: 1,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ThingAt {
    level: usize,
    at: [f64; 2],
    /// How far from a thing still counts as on it.
    slack: f64,
    /// Only locations count, and an unseen one doesn't where a tile or another thing lies in it.
    is_erasing: bool,
}

/// Of those at a point, the smallest, so that a large hitbox hides nothing.
fn thing_at(studio: &mut Studio, question: ThingAt) -> Result<Option<ThingView>> {
    let ThingAt { at, slack, is_erasing, .. } = question;
    let edition = studio.editor.edition()?;
    let (game, level) = (&edition.game, edition.level(question.level)?);
    let reaches: Vec<f64> = game.objects.iter().map(|it| picture_reach(game, it)).collect();
    let rank = |thing: Thing| {
        let (placement, area) = (thing.placement(), thing.area());
        let is_resized = placement.size != thing.object().size;
        if !is_resized && !is_near(area, at, slack + reaches[placement.object.index()]) {
            return None;
        }
        let picture = Ghost::of(game, placement).picture.map_or(area, |it| it.area);
        let is_on = |slack| is_near(area, at, slack) || is_near(picture, at, slack);
        let size = (area[2] * area[3]).max(picture[2] * picture[3]) as u64;
        let over = std::cmp::Reverse((stage::placed_depth(game, placement), thing.number));
        is_on(slack).then(|| (!is_on(0.0), size, over))
    };
    let hits = Thing::all_in(edition, level).filter_map(|it| Some((rank(it)?, it)));
    let thing = hits.min_by_key(|(rank, _)| *rank).map(|(_, thing)| thing);
    let can_be_erased = |it: &Thing| {
        let ground = &it.home().ground;
        let [column, row] = at.map(|it| (it / f64::from(ground.cell_size)) as usize);
        let tile = ground.tiles.get(row * ground.columns as usize + column);
        let has_tile = tile.is_some_and(|it| *it != TileId::plain(Tile::Empty));
        let is_in_rows = edition.outline.placed_by[level.index()].first() != Some(&PlacedBy::Map);
        let hides_tile = is_in_rows && has_tile && is_near(it.area(), at, -slack);
        matches!(it.placed_by(), PlacedBy::Location(_))
            && (it.object().sprite.is_some() || !hides_tile)
    };
    Ok(thing.filter(|it| !is_erasing || can_be_erased(it)).map(|it| Viewer::default().view(it)))
}

/// How far its picture can stick out of its usual box.
fn picture_reach(game: &Game, object: &sim::game::Object) -> f64 {
    let size = object.sprite.and_then(|sprite| game[sprite].size_on(object));
    size.map_or(0.0, |it| things::pixels(it.width.max(it.height)))
}

fn is_near([left, top, width, height]: Area, [x, y]: [f64; 2], slack: f64) -> bool {
    x >= left - slack && x < left + width + slack && y >= top - slack && y < top + height + slack
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MarkedIn {
    level: usize,
    view: Area,
    /// Each thing of this object is marked too.
    object: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Marked {
    things: Vec<ThingView>,
    /// These are the whole level's, and not only those in view.
    is_all: bool,
}

/// The things that a picture alone doesn't show: the unseen, doors, and those that follow a path.
fn marked_things(
    studio: &mut Studio,
    MarkedIn { level, view, object }: MarkedIn,
) -> Result<Marked> {
    let edition = studio.editor.edition()?;
    let game = &edition.game;
    let mut known = vec![None; game.objects.len()];
    let mut is_marked = |thing: &Thing| {
        let Placement { object: id, conduct, .. } = *thing.placement();
        let is_always = *known[id.index()].get_or_insert_with(|| {
            game[id].sprite.is_none()
                || object.as_ref() == Some(&game[id].id)
                || !things::doors_of(edition, id).is_empty()
        });
        is_always || game[conduct].iter().any(|it| it.is_a_path())
    };
    let all = Thing::all_in(edition, edition.level(level)?);
    let mut marked: Vec<_> = all.clone().filter(&mut is_marked).take(MOST_MARKED + 1).collect();
    let is_all = marked.len() <= MOST_MARKED;
    if !is_all {
        let is_in_view = |it: &Thing| {
            let [x, y, width, height] = it.area();
            is_near(
                [x - view[2], y - view[3], width + view[2], height + view[3]],
                [view[0], view[1]],
                0.0,
            )
        };
        marked = all.filter(is_in_view).filter(is_marked).take(MOST_MARKED).collect();
    }
    let mut viewer = Viewer::default();
    Ok(Marked { things: marked.into_iter().map(|it| viewer.view(it)).collect(), is_all })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct NextThing {
    level: usize,
    /// A thing, or else the point to begin at.
    after: Option<ThingId>,
    from: [f64; 2],
    goes_back: bool,
}

/// From left to right, and round again.
fn next_thing(studio: &mut Studio, question: NextThing) -> Result<Option<ThingView>> {
    let edition = studio.editor.edition()?;
    let sign = if question.goes_back { -1 } else { 1 };
    let place = |thing: &Thing| {
        let Placement { x, y, .. } = thing.placement();
        [x.millionths(), y.millionths(), thing.number as i64].map(|it| it * sign)
    };
    let after = question.after.and_then(|id| Thing::find(edition, &id).ok());
    let [x, y] = question.from.map(|it| (it * 1e6) as i64 * sign);
    let start = after.map_or([x, y, i64::MIN], |it| place(&it));
    let all = Thing::all_in(edition, edition.level(question.level)?);
    let next = all.min_by_key(|it| (place(it) <= start, place(it)));
    Ok(next.map(|it| Viewer::default().view(it)))
}

/// The first level that has the item at this place of an object's `locations`.
fn level_with(studio: &mut Studio, (object, index): (String, usize)) -> Result<Option<usize>> {
    let edition: &Edition = studio.editor.edition()?;
    let has_it = |level: &usize| {
        let id = ThingId::Locations { level: *level, object: object.clone(), index };
        Thing::find(edition, &id).is_ok()
    };
    Ok((0..edition.game.levels.len()).find(has_it))
}
