//! The map of the rooms that have been visited. Lengths are in the levels' pixels.

mod layout;
mod outline;

use serde::Serialize;
use sim::game::{Action, LevelId, Object, PlacementId, SpriteId};
use sim::{Game, Num, Rect, World};

use crate::run::PlayerQueries;

pub use layout::level_boxes;

/// No screen shows rooms that are more views than this from its middle, so they are left out.
const REACH: i64 = 14;
const MOST_MARKS: usize = 400;

/// Left, top, width and height.
pub type MapBox = [i64; 4];

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WorldMap {
    /// Around all that has been visited. A screen with room for that shows it whole.
    pub bounds: MapBox,
    /// What any other screen has in its middle.
    pub centre: [i64; 2],
    /// The size of the game's view, for scale.
    pub view: [i64; 2],
    pub rooms: Vec<MapRoom>,
    /// Back to front.
    pub marks: Vec<MapMark>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MapRoom {
    pub area: MapBox,
    /// Whether the players are in it.
    pub is_own: bool,
    /// What is solid in it, roughly.
    pub ground: Vec<MapBox>,
    /// The stretches of its sides that can be left by. Each has no width or no height.
    pub doors: Vec<MapBox>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MapMark {
    pub at: [i64; 2],
    pub sign: MapSign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum MapSign {
    Icon(SpriteId),
    Checkpoint,
    /// The one that a death leads back to.
    LastCheckpoint,
    /// From 0.
    Player(u8),
}

impl WorldMap {
    /// With the first player in the middle, unless it is given another `centre`.
    pub fn of(world: &World, centre: Option<[i64; 2]>) -> Self {
        let game = world.game();
        let view = [game.view.width, game.view.height].map(Num::round);
        let places = layout::places(game, &world.visited().collect(), world.level(), view);
        let bounds = layout::around(places.values().copied());
        let here = places[&world.level()];
        let players = world.seats().filter_map(|player| {
            Some(mark(here, middle(world.played(player)?.rect()), MapSign::Player(player)))
        });
        let mut marks: Vec<MapMark> = players.collect();
        let centre = centre.or(marks.first().map(|it| it.at)).unwrap_or([here[0], here[1]]);
        let centre =
            [0, 1].map(|way| centre[way].clamp(bounds[way], bounds[way] + bounds[way + 2]));
        let is_near = |area: &MapBox| {
            let gap =
                |way: usize| centre[way] - centre[way].clamp(area[way], area[way] + area[way + 2]);
            gap(0).abs() <= REACH * view[0] && gap(1).abs() <= REACH * view[1]
        };
        let mut rooms = Vec::new();
        for (&level, &area) in places.iter().filter(|(_, area)| is_near(area)) {
            let (ground, doors) =
                (outline::ground(game, level, area), outline::doors(game, level, area));
            rooms.push(MapRoom { area, is_own: level == world.level(), ground, doors });
            marks.extend(marks_of(world, level, area));
        }
        let distance =
            |mark: &MapMark| (mark.at[0] - centre[0]).abs() + (mark.at[1] - centre[1]).abs();
        marks.sort_by_key(|mark| (!matches!(mark.sign, MapSign::Player(_)), distance(mark)));
        marks.truncate(MOST_MARKS);
        marks.sort_by_key(|mark| mark.sign);
        Self { bounds, centre, view, rooms, marks }
    }
}

/// What is worth marking of the things that are still in a room.
fn marks_of(world: &World, level: LevelId, area: MapBox) -> Vec<MapMark> {
    let game = world.game();
    let mut marks: Vec<MapMark> = if level == world.level() {
        let things = world.things().filter(|thing| thing.player().is_none());
        let marked =
            things.map(|it| Some(mark(area, middle(it.rect()), sign(game, &game[it.object()])?)));
        marked.flatten().collect()
    } else {
        let marked = game[level].placements.iter().zip(0..).map(|(it, place)| {
            let object = &game[it.object];
            let is_there = |_: &MapSign| {
                !object.is_hero && it.player.is_none() && !world.is_gone(level, PlacementId(place))
            };
            let rect = Rect { x: it.x, y: it.y, width: it.size.width, height: it.size.height };
            Some(mark(area, middle(rect), sign(game, object).filter(is_there)?))
        });
        marked.flatten().collect()
    };
    if let Some((_, [x, foot])) = world.checkpoint().filter(|(place, _)| *place == level) {
        let tile = i64::from(game.tile_size);
        let last = mark(area, [x, foot - Num::whole(tile / 2)], MapSign::LastCheckpoint);
        let is_apart =
            |it: &MapMark| (0..2).any(|way| (it.at[way] - last.at[way]).abs() > 2 * tile);
        marks.retain(|it| it.sign != MapSign::Checkpoint || is_apart(it));
        marks.push(last);
    }
    marks
}

fn sign(game: &Game, object: &Object) -> Option<MapSign> {
    let is_checkpoint = || {
        let mut actions = object.on_collide.iter().flat_map(|rule| game.actions_of(*rule));
        actions.any(|action| *action == Action::Checkpoint)
    };
    object.map_icon.map(MapSign::Icon).or_else(|| is_checkpoint().then_some(MapSign::Checkpoint))
}

fn middle(Rect { x, y, width, height }: Rect) -> [Num; 2] {
    let half = Num::ratio(1, 2);
    [x + width * half, y + height * half]
}

/// `spot` is within the room that lies at `area`.
fn mark(area: MapBox, spot: [Num; 2], sign: MapSign) -> MapMark {
    MapMark { at: [0, 1].map(|way| area[way] + spot[way].round().clamp(0, area[way + 2])), sign }
}
