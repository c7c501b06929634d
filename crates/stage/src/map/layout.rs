//! Where each room lies on the map.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use sim::Game;
use sim::game::{LevelExit, LevelId, Side};

use super::MapBox;

type Places = BTreeMap<LevelId, MapBox>;

/// Where every level lies, in the order of the list.
pub fn level_boxes(game: &Game) -> Vec<MapBox> {
    let all = (0..game.levels.len()).map(LevelId::new).collect();
    let view = [game.view.width.round(), game.view.height.round()];
    places(game, &all, LevelId(0), view).into_values().collect()
}

/// Rooms lie as their exits join them. Groups that no exit joins lie in rows, in the game's order.
pub(super) fn places(
    game: &Game,
    visited: &BTreeSet<LevelId>,
    present: LevelId,
    view: [i64; 2],
) -> Places {
    // From a room to each neighbour and how far off that begins. An exit may lead only one way.
    let mut links: BTreeMap<LevelId, Vec<(LevelId, [i64; 2])>> = BTreeMap::new();
    for &level in visited {
        for exit in game[level].exits.iter().filter(|exit| visited.contains(&exit.level)) {
            let [x, y] = shift(game, level, exit);
            links.entry(level).or_default().push((exit.level, [x, y]));
            links.entry(exit.level).or_default().push((level, [-x, -y]));
        }
    }
    // Exits can describe what no paper holds. Then it is the rooms near the players that are right.
    let mut seen = BTreeSet::new();
    let firsts = [present].into_iter().chain(visited.iter().copied());
    let mut groups: Vec<Places> =
        firsts.map(|first| joined_to(game, first, &links, &mut seen)).collect();
    groups.retain(|group| !group.is_empty());
    groups.sort_by_key(|group| group.keys().next().copied());
    in_rows(groups, view)
}

fn joined_to(
    game: &Game,
    first: LevelId,
    links: &BTreeMap<LevelId, Vec<(LevelId, [i64; 2])>>,
    seen: &mut BTreeSet<LevelId>,
) -> Places {
    let (mut group, mut waiting) = (Places::new(), VecDeque::from([(first, [0, 0])]));
    while let Some((level, [x, y])) = waiting.pop_front() {
        if seen.insert(level) {
            let [width, height] = size(game, level);
            group.insert(level, [x, y, width, height]);
            let neighbours = links.get(&level).into_iter().flatten();
            waiting
                .extend(neighbours.map(|(next, [across, down])| (*next, [x + across, y + down])));
        }
    }
    group
}

fn in_rows(groups: Vec<Places>, view: [i64; 2]) -> Places {
    let gap = view[0] / 4;
    let boxes: Vec<MapBox> = groups.iter().map(|group| around(group.values().copied())).collect();
    let covered: f64 = boxes.iter().map(|it| (it[2] + gap) as f64 * (it[3] + gap) as f64).sum();
    // The whole is about twice as wide as it is high, as screens are.
    let widest = boxes.iter().map(|it| it[2]).fold((2.5 * covered).sqrt() as i64, i64::max);
    let (mut places, [mut x, mut y, mut bottom]) = (Places::new(), [0; 3]);
    for (group, [left, top, width, height]) in groups.into_iter().zip(boxes) {
        if x + width > widest {
            (x, y) = (0, bottom + gap);
        }
        let moved = |[a, b, c, d]: MapBox| [a - left + x, b - top + y, c, d];
        places.extend(group.into_iter().map(|(level, area)| (level, moved(area))));
        (x, bottom) = (x + width + gap, bottom.max(y + height));
    }
    places
}

pub(super) fn size(game: &Game, level: LevelId) -> [i64; 2] {
    let size = game[level].ground.size();
    [size.width.round(), size.height.round()]
}

/// Where the level that an exit leads to begins, from the corner of the one that has it.
pub(super) fn shift(game: &Game, level: LevelId, exit: &LevelExit) -> [i64; 2] {
    let (own, other, along) = (size(game, level), size(game, exit.level), exit.offset.round());
    match exit.side {
        Side::Left => [-other[0], along],
        Side::Right => [own[0], along],
        Side::Top => [along, -other[1]],
        Side::Bottom => [along, own[1]],
    }
}

pub(super) fn around(boxes: impl Iterator<Item = MapBox>) -> MapBox {
    let both = |one: MapBox, other: MapBox| {
        let [left, top] = [0, 1].map(|way| one[way].min(other[way]));
        let [right, bottom] =
            [0, 1].map(|way| (one[way] + one[way + 2]).max(other[way] + other[way + 2]));
        [left, top, right - left, bottom - top]
    };
    boxes.reduce(both).unwrap_or_default()
}
