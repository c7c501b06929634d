//! Which of a project's levels are played, and in what order.

use std::collections::{HashMap, HashSet};

use maps::LabelKind;

use crate::ends;
use crate::guess::LevelGuess;
use crate::roles::GOAL;

/// A hero would only fall out of a level that has nothing to stand on and no goal. But one that lies
/// beside others can be sky or a shaft, if it shows anything or joins two of them.
pub(crate) fn leave_out_empty(levels: &mut Vec<LevelGuess>) -> Vec<String> {
    let is_bare =
        |it: &LevelGuess| !it.has_ground() && it.areas(|role| role == GOAL).next().is_none();
    if levels.iter().all(is_bare) {
        return Vec::new();
    }
    let beside = maps::neighbours(&levels.iter().map(|it| it.level).collect::<Vec<_>>());
    let mut counts = beside.iter().map(|all| all.iter().filter(|(_, it)| !it.is_by_order).count());
    let is_empty = |level: &mut LevelGuess| {
        let shows_anything = level.things().next().is_some();
        counts.next() < Some(if shows_anything { 1 } else { 2 }) && is_bare(level)
    };
    levels.extract_if(.., is_empty).map(|it| it.level.name.clone()).collect()
}

/// The level with the surest start comes first, and then those that its exits lead on to.
pub(crate) fn arrange(levels: &mut [LevelGuess]) {
    let places: HashMap<&str, usize> =
        levels.iter().map(|it| it.level.name.as_str()).zip(0..).collect();
    let next: Vec<_> = levels.iter().map(|level| only_next(level, &places)).collect();
    let led_to: HashSet<_> = next.iter().flatten().collect();
    let rank = |place: &usize| {
        let start = ends::likeliest_start(&levels[*place]).map_or(u8::MAX, |(rank, _)| rank);
        (start, led_to.contains(place))
    };
    let mut turns = HashMap::new();
    let mut current = (0..levels.len()).min_by_key(rank);
    while let Some(place) = current {
        turns.insert(levels[place].level.name.clone(), turns.len());
        current = next[place].filter(|it| !turns.contains_key(&levels[*it].level.name));
    }
    levels.sort_by_key(|it| turns.get(&it.level.name).copied().unwrap_or(usize::MAX));
}

/// The level that the exits of this one name, if they name just one.
fn only_next(level: &LevelGuess, places: &HashMap<&str, usize>) -> Option<usize> {
    let exits = level.things().filter(|(_, thing)| thing.role == GOAL);
    let labels = exits.flat_map(|(_, thing)| &thing.member.labels);
    let settings = labels.filter(|label| label.kind == LabelKind::Setting);
    let mut named = settings.filter_map(|label| places.get(label.text.split_once('=')?.1));
    let first = named.next()?;
    named.all(|other| other == first).then_some(*first)
}
