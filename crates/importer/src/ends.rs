//! Which of the things that could be a level's start, or its goal, is so.

use std::collections::HashSet;

use maps::vocabulary::{Doubt, Meaning, Sense, is_detour, is_prize};
use maps::{Form, Label, LabelKind, LayerKind, PixelRect, Role, Scene};

use crate::clue::Clue;
use crate::cover::{around, grown};
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::roles::{self, GOAL, HERO, SCENERY};

pub(crate) enum Start {
    /// The map places the hero, so moving it in the editor moves the start.
    Placed {
        name: String,
        area: PixelRect,
    },
    /// By the first of several things that are alike, or by one that is in a wall.
    Near {
        name: String,
        mark: PixelRect,
        area: PixelRect,
    },
    OnFloor(PixelRect),
    InTheAir,
    /// It has none, since it is only entered from other rooms.
    ByExit,
}

pub(crate) struct Goal {
    pub(crate) name: String,
    /// Where it is, if it is only one of several things of that name.
    pub(crate) area: Option<PixelRect>,
}

/// A place that says that it is a start or a goal.
#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) doubt: Doubt,
    /// Whether only its layer says so.
    is_by_layer: bool,
    sense: Option<Sense>,
    name: String,
    pub(crate) area: PixelRect,
    form: Form,
}

impl Mark {
    /// Whether it is a tile, whose size a hero takes.
    pub(crate) fn has_own_size(&self) -> bool {
        matches!(self.form, Form::TileObject | Form::Cells)
    }
}

pub(crate) fn name<'a>(layer: &'a LayerGuess, thing: &'a Thing) -> &'a str {
    thing.clue.as_ref().map_or(&layer.name, |clue| &clue.label.text)
}

fn marks(level: &LevelGuess, role: Role) -> Vec<Mark> {
    let things =
        level.things().filter(|(layer, thing)| thing.role == role && !is_detour(&layer.name));
    let marks = things.flat_map(|(layer, thing)| {
        let doubt = thing.reason(layer).map_or(Doubt::Faint, |clue| clue.sense.doubt);
        // A flag in a layer called "Finish" is as sure as its layer.
        let of_layer = layer.clue.as_ref().filter(|clue| role == GOAL && clue.role == GOAL);
        let doubt = of_layer.map_or(doubt, |clue| doubt.min(clue.sense.doubt.max(Doubt::Sure)));
        let (is_by_layer, form) = (thing.clue.is_none(), thing.member.form);
        let (name, sense) = (name(layer, thing), thing.reason(layer).map(|clue| clue.sense));
        thing.areas().map(move |area| Mark {
            doubt,
            is_by_layer,
            sense,
            name: name.to_owned(),
            area,
            form,
        })
    });
    marks.collect()
}

/// Makes scenery of all that have a role, but for those with a name that is kept.
fn keep_only(level: &mut LevelGuess, role: Role, is_kept: impl Fn(&str) -> bool) {
    for layer in &mut level.layers {
        for place in 0..layer.things.len() {
            let thing = &layer.things[place];
            if thing.role == role && !is_kept(name(layer, thing)) {
                layer.things[place].role = SCENERY;
            }
        }
        if layer.role == role && !is_kept(&layer.name) {
            layer.role = SCENERY;
        }
    }
}

/// Words such as "door" count only in a plain name, but are no less likely for it.
fn rank(doubt: Doubt) -> u8 {
    match doubt {
        Doubt::Certain => 0,
        Doubt::Sure => 1,
        Doubt::Likely(rank) | Doubt::Unlikely(rank) => 2 + rank,
        Doubt::Faint => u8::MAX,
    }
}

pub(crate) fn likeliest_start(level: &LevelGuess) -> Option<(u8, Mark)> {
    let all = marks(level, HERO).into_iter();
    let best =
        all.min_by_key(|mark| (mark.is_by_layer, rank(mark.doubt), mark.area.x, -mark.area.y));
    best.map(|mark| (rank(mark.doubt), mark))
}

fn distance(from: PixelRect, to: PixelRect) -> i32 {
    (to.x - from.x).abs() + (to.y - from.y).abs()
}

/// Whether two places are at least half the level apart.
fn is_far(level: &LevelGuess, from: PixelRect, to: PixelRect) -> bool {
    let [width, height] = level.level.size();
    distance(from, to) >= width.max(height) / 2
}

/// Whether a long level's ground goes on for a good way to either side of a place.
fn is_midway(level: &LevelGuess, ground: PixelRect, area: PixelRect) -> bool {
    let nearer_end = (area.x - ground.x).min(ground.right() - area.right());
    ground.width / 3 > level.level.size()[1] && nearer_end > ground.width / 5
}

/// A layer for the player that has just two tiles, unlike and far apart, marks both ends.
pub(crate) fn part_ends(level: &mut LevelGuess) {
    let [first, second] = &marks(level, HERO)[..] else { return };
    let are_tiles = [first, second].iter().all(|it| it.form == Form::Cells && it.is_by_layer);
    if !are_tiles || !is_far(level, first.area, second.area) || !marks(level, GOAL).is_empty() {
        return;
    }
    for layer in level.layers.iter_mut().filter(|it| it.role == HERO && it.things.len() == 2) {
        let things = layer.things.iter_mut().filter(|thing| thing.role == HERO);
        let Some(last) = things.max_by_key(|it| (it.member.areas[0].x, -it.member.areas[0].y))
        else {
            continue;
        };
        let number = last.member.labels.iter().find(|label| label.kind == LabelKind::Number);
        if let Some(clue) = number.and_then(|label| Clue::guessed(label, "goal")) {
            (last.role, last.clue) = (GOAL, Some(clue));
        }
    }
}

/// A level's only chest, or the like, if it is far from the start.
fn take_prize(level: &mut LevelGuess, start: PixelRect) -> Option<Goal> {
    let is_named =
        |it: &&Label| matches!(it.kind, LabelKind::Class | LabelKind::Name) && is_prize(&it.text);
    let mut prizes = Vec::new();
    for (at, layer) in level.layers.iter().enumerate() {
        if layer.kind != LayerKind::Objects || layer.is_named(Meaning::Scenery, Doubt::Sure) {
            continue;
        }
        for (place, thing) in layer.things.iter().enumerate() {
            let label = thing.member.labels.iter().find(is_named).cloned();
            if label.is_some() || thing.clue.is_none() && is_prize(&layer.name) {
                prizes.push((at, place, label, thing.member.areas[0]));
            }
        }
    }
    let [(at, place, label, area)] = &prizes[..] else { return None };
    if !is_far(level, start, *area) {
        return None;
    }
    let layer = &mut level.layers[*at];
    layer.things[*place].role = GOAL;
    match label {
        Some(label) => layer.things[*place].clue = Clue::guessed(label, "goal"),
        None => layer.role = GOAL,
    }
    Some(Goal { name: name(layer, &layer.things[*place]).to_owned(), area: None })
}

/// `scene` has the level's ground, and `tile` is the game's tile size.
pub(crate) fn choose_start(level: &mut LevelGuess, scene: &Scene, tile: i32) -> Start {
    let on_floor = || scene.leftmost_floor(tile).map_or(Start::InTheAir, Start::OnFloor);
    let Some((_, mark)) = likeliest_start(level) else {
        keep_only(level, HERO, |_| false);
        return on_floor();
    };
    let foot = scene.ground.lifted(mark.area);
    let (width, height) = (tile * 12 / 16, tile * 14 / 16);
    let hero = PixelRect {
        x: foot.x + (foot.width - width) / 2,
        y: foot.bottom() - height,
        width,
        height,
    };
    let room = scene.room_near(hero, 2 * tile);
    let is_alone = marks(level, HERO).iter().filter(|other| other.name == mark.name).count() == 1;
    let fits = room == Some(hero) || mark.has_own_size() && room.is_some();
    let is_placed = mark.doubt == Doubt::Certain || is_alone && fits;
    keep_only(level, HERO, |name| is_placed && name == mark.name);
    match room {
        _ if is_placed => Start::Placed { name: mark.name, area: hero },
        Some(area) => Start::Near { name: mark.name, mark: mark.area, area },
        None => on_floor(),
    }
}

/// A room that is entered from others has a hero only if the map places one.
pub(crate) fn choose_start_of_room(level: &mut LevelGuess, scene: &Scene, tile: i32) -> Start {
    let is_sure =
        likeliest_start(level).is_some_and(|(of_start, _)| of_start <= rank(Doubt::Likely(0)));
    match choose_start(level, scene, tile) {
        start @ Start::Placed { .. } if is_sure => start,
        _ => {
            keep_only(level, HERO, |_| false);
            Start::ByExit
        }
    }
}

pub(crate) fn may_have_goal(level: &LevelGuess) -> bool {
    !marks(level, GOAL).is_empty()
}

/// Whether anything in a level is called a goal in so many words.
pub(crate) fn has_sure_goal(level: &LevelGuess) -> bool {
    marks(level, GOAL).iter().any(|mark| mark.doubt <= Doubt::Sure)
}

fn is_flag(mark: &Mark) -> bool {
    mark.doubt > Doubt::Sure && rank(mark.doubt) <= rank(Doubt::Likely(1))
}

/// What tells a goal from other things in a room, where a door or a portal only leads elsewhere.
pub(crate) struct RoomGoals {
    /// An `Exit` at one of these only marks the way to the next room.
    pub(crate) doorways: Vec<PixelRect>,
    /// Whether a flag may be the goal, as the only one in all the rooms.
    pub(crate) has_lone_flag: bool,
}

impl RoomGoals {
    /// How many things in a room are called a flag, a trophy or the end. A sure goal counts as
    /// several, since beside it a flag is only a flag.
    pub(crate) fn count_flags(&self, level: &LevelGuess, tile: i32) -> usize {
        let count = |mark: &Mark| if self.allow(mark, tile) { 2 } else { is_flag(mark).into() };
        marks(level, GOAL).iter().map(count).sum()
    }

    fn allow(&self, mark: &Mark, tile: i32) -> bool {
        let is_at_doorway =
            || self.doorways.iter().any(|it| grown(*it, tile / 2).overlaps(mark.area));
        match mark.doubt {
            Doubt::Certain => true,
            Doubt::Sure => !is_at_doorway(),
            _ => self.has_lone_flag && is_flag(mark),
        }
    }
}

pub(crate) fn choose_goal(
    level: &mut LevelGuess,
    start: &Start,
    room: Option<RoomGoals>,
    tile: i32,
) -> Option<Goal> {
    // Where the start is a guess, the real one is only somewhere near.
    let slack = if matches!(start, Start::OnFloor(_)) { 2 * tile } else { 0 };
    let start = match start {
        Start::Placed { area, .. } | Start::Near { area, .. } => grown(*area, tile / 4),
        Start::OnFloor(area) => *area,
        Start::InTheAir | Start::ByExit => PixelRect::default(),
    };
    // The door that the hero comes in by is no way out.
    let is_way_in = |mark: &Mark| match mark.doubt {
        _ if room.as_ref().is_some_and(|room| !room.allow(mark, tile)) => true,
        Doubt::Certain => false,
        Doubt::Sure => mark.area.overlaps(start),
        _ => mark.area.overlaps(grown(start, slack)),
    };
    let (ways_in, mut ways_out): (Vec<_>, Vec<_>) =
        marks(level, GOAL).into_iter().partition(is_way_in);
    let ground = around(level.areas(roles::holds)).unwrap_or_default();
    ways_out.retain(|it| {
        !it.sense.is_some_and(Sense::is_checkpoint) || !is_midway(level, ground, it.area)
    });
    let sure = rank(Doubt::Sure);
    let best = ways_out.iter().map(|mark| rank(mark.doubt).max(sure)).min();
    ways_out.retain(|mark| Some(rank(mark.doubt).max(sure)) == best);
    // Beside a plain "Finish", a "finish_guard" is something that stands near it.
    let is_plain = |mark: &Mark| mark.sense.is_some_and(|it| it.is_plain);
    if best == Some(sure) && ways_out.iter().any(is_plain) {
        ways_out.retain(is_plain);
    }
    // Beside a door that is an object, one that is painted is only a picture.
    if best > Some(sure) && ways_out.iter().any(|mark| mark.form != Form::Cells) {
        ways_out.retain(|mark| mark.form != Form::Cells);
    }
    let Some(farthest) = ways_out.iter().max_by_key(|mark| distance(start, mark.area)) else {
        keep_only(level, GOAL, |_| false);
        return if room.is_some() { None } else { take_prize(level, start) };
    };
    let names: HashSet<&str> = ways_out.iter().map(|mark| mark.name.as_str()).collect();
    let areas = || ways_out.iter().map(|mark| mark.area);
    let is_one = around(areas())
        .is_some_and(|all| ways_out.len() == 1 || all.width <= 4 * tile && all.height <= 12 * tile);
    let goes_by_name = (best == Some(sure) || is_one)
        && ways_in.iter().all(|mark| !names.contains(mark.name.as_str()));
    keep_only(level, GOAL, |name| goes_by_name && names.contains(name));
    let beside = areas().filter(|area| grown(*area, 1).overlaps(grown(farthest.area, tile)));
    let area = around(beside).filter(|_| !goes_by_name).map(|area| {
        let (width, height) = (area.width.max(tile), area.height.max(tile));
        PixelRect { x: area.x - (width - area.width) / 2, y: area.bottom() - height, width, height }
    });
    Some(Goal { name: farthest.name.clone(), area })
}
