//! Levels that lie side by side become rooms, joined by exits.

use std::collections::VecDeque;
use std::ops::Range;

use maps::{Neighbour, PixelRect, Side};

use crate::ends;
use crate::guess::LevelGuess;

/// For each side of a level, the stretches of it that are not wall.
pub(crate) type Openings = [Vec<Range<i32>>; 4];

pub(crate) struct Exit {
    /// A place among the levels.
    pub(crate) to: usize,
    pub(crate) neighbour: Neighbour,
    /// The strips along this level's edge through which a hero fits. There are none at a wall.
    pub(crate) doorways: Vec<PixelRect>,
}

/// How a level is come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// It is played from a start to a goal of its own.
    Whole,
    /// Play begins here, and goes on through exits.
    FirstRoom,
    Room,
}

pub(crate) struct Room {
    pub(crate) exits: Vec<Exit>,
    pub(crate) part: Part,
    /// The place of the level that it is come to from, which may be its own.
    pub(crate) first: usize,
    /// How many exits lie between that level and this.
    pub(crate) distance: usize,
}

/// One for each level. `openings` is asked only about those that have a neighbour.
pub(crate) fn join(
    levels: &[LevelGuess],
    tile: i32,
    mut openings: impl FnMut(&LevelGuess) -> Result<Openings, maps::Error>,
) -> Result<Vec<Room>, maps::Error> {
    let beside = maps::neighbours(&levels.iter().map(|it| it.level).collect::<Vec<_>>());
    let open = levels.iter().zip(&beside).map(|(level, beside)| match beside.is_empty() {
        true => Ok(Openings::default()),
        false => openings(level),
    });
    let open = open.collect::<Result<Vec<_>, _>>()?;
    let room = |(from, beside): (usize, Vec<(usize, Neighbour)>)| {
        let exit = |(to, neighbour)| {
            let doorways = doorways(&levels[from], [&open[from], &open[to]], neighbour, tile);
            Exit { to, neighbour, doorways }
        };
        let mut exits: Vec<Exit> = beside.into_iter().map(exit).collect();
        exits.retain(|exit| !exit.neighbour.is_by_order || goes_on(levels, from, exit));
        let exits = without_hidden(levels, from, exits);
        Room { exits, part: Part::Whole, first: from, distance: 0 }
    };
    let mut rooms: Vec<Room> = beside.into_iter().enumerate().map(room).collect();
    gather(levels, &mut rooms);
    Ok(rooms)
}

fn doorways(
    level: &LevelGuess,
    open: [&Openings; 2],
    beside: Neighbour,
    tile: i32,
) -> Vec<PixelRect> {
    let Neighbour { side, offset, .. } = beside;
    let [width, height] = level.level.size();
    let shared = open[0][side as usize].iter().flat_map(|own| {
        let others = open[1][side.opposite() as usize].iter();
        others.map(move |it| own.start.max(it.start + offset)..own.end.min(it.end + offset))
    });
    let strip = |Range { start, end }| match side {
        Side::Left => PixelRect { x: 0, y: start, width: tile, height: end - start },
        Side::Right => PixelRect { x: width - tile, y: start, width: tile, height: end - start },
        Side::Top => PixelRect { x: start, y: 0, width: end - start, height: tile },
        Side::Bottom => PixelRect { x: start, y: height - tile, width: end - start, height: tile },
    };
    shared.filter(|it| it.end - it.start >= tile * 3 / 4).map(strip).collect()
}

/// Levels in a line are mostly just played in turn. One goes on into the next only if it has no
/// goal, the next has no start, and there is a way through.
fn goes_on(levels: &[LevelGuess], from: usize, exit: &Exit) -> bool {
    let is_onward = matches!(exit.neighbour.side, Side::Right | Side::Bottom);
    let (earlier, later) = if is_onward { (from, exit.to) } else { (exit.to, from) };
    !exit.doorways.is_empty()
        && !ends::may_have_goal(&levels[earlier])
        && ends::likeliest_start(&levels[later]).is_none()
}

/// In order along each side, less any whose level lies wholly behind an earlier one.
fn without_hidden(levels: &[LevelGuess], from: usize, mut exits: Vec<Exit>) -> Vec<Exit> {
    exits.sort_by_key(|exit| (exit.neighbour.side, exit.neighbour.offset));
    let end = |exit: &Exit| levels[from].level.stretch(levels[exit.to].level, exit.neighbour).end;
    exits.dedup_by(|later, kept| {
        later.neighbour.side == kept.neighbour.side && end(later) <= end(kept)
    });
    exits
}

/// Finds the rooms that can be walked between, and where each such group is best begun.
fn gather(levels: &[LevelGuess], rooms: &mut [Room]) {
    let mut firsts: Vec<usize> = (0..levels.len()).collect();
    firsts.sort_by_cached_key(|place| {
        let start = ends::likeliest_start(&levels[*place]).map(|(rank, _)| rank);
        (start.is_none(), start, !levels[*place].has_ground())
    });
    let mut is_seen = vec![false; levels.len()];
    for first in firsts {
        let (mut group, mut waiting) = (Vec::new(), VecDeque::from([(first, 0)]));
        while let Some((place, distance)) = waiting.pop_front() {
            if !std::mem::replace(&mut is_seen[place], true) {
                group.push((place, distance));
                let open = rooms[place].exits.iter().filter(|exit| !exit.doorways.is_empty());
                waiting.extend(open.map(|exit| (exit.to, distance + 1)));
            }
        }
        // Levels that each have both ends are separate, however the editor has put them.
        let has_both_ends = |level: &LevelGuess| {
            ends::likeliest_start(level).is_some() && ends::may_have_goal(level)
        };
        if group.len() < 2 || group.iter().all(|(place, _)| has_both_ends(&levels[*place])) {
            continue;
        }
        for (place, distance) in group {
            let room = &mut rooms[place];
            room.part = if place == first { Part::FirstRoom } else { Part::Room };
            (room.first, room.distance) = (first, distance);
        }
    }
}
