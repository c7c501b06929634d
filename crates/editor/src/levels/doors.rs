//! The doors between levels: whatever in one can `goto_level` another.

use std::collections::{BTreeSet, HashMap};

use sim::Game;
use sim::game::{Destination, GroupId, LevelId, Placement, RuleId};

use super::layout::Area;
use super::world_map::Arrow;

/// A level, and the objects at which the players arrive there.
type Goal = (LevelId, Option<GroupId>);

/// One arrow from each level for each place that it leads to.
pub(super) fn doors(game: &Game, areas: &[Area]) -> Vec<Arrow> {
    let spot = |level: usize, placed: Option<&Placement>| {
        let [x, y, width, height] = areas[level];
        let inside = placed.map_or([width / 2, height / 2], |it| {
            [it.x.round() + it.size.width.round() / 2, it.y.round() + it.size.height.round() / 2]
        });
        [x + inside[0], y + inside[1]].map(|it| it as f64)
    };
    let (mut arrows, mut seen, mut known) = (Vec::new(), BTreeSet::new(), HashMap::new());
    let mut add = |from: usize, placed: Option<&Placement>, &(level, at): &Goal| {
        let to = level.index();
        if from != to && seen.insert((from, to, at)) {
            let is_there =
                |it: &&Placement| at.is_some_and(|at| game[at].objects.contains(&it.object));
            let arrival = game[level].placements.iter().find(is_there);
            arrows.push(Arrow { from, to, ends: [spot(from, placed), spot(to, arrival)] });
        }
    };
    for (from, level) in game.levels.iter().enumerate() {
        for placed in &level.placements {
            let rules = || game.forms(placed.object).flat_map(|form| game[form].rules()).collect();
            let found = known.entry(placed.object).or_insert_with(|| goals(game, rules()));
            let is_here =
                |levels: &[LevelId]| levels.is_empty() || levels.contains(&LevelId::new(from));
            for (goal, _) in found.iter().filter(|(_, levels)| is_here(levels)) {
                add(from, Some(placed), goal);
            }
        }
    }
    for trigger in &game.triggers {
        for (goal, _) in goals(game, vec![trigger.rule]) {
            trigger.levels.iter().for_each(|level| add(level.index(), None, &goal));
        }
    }
    arrows
}

/// Where some rules lead, also by way of dialogs, which may open only in certain levels.
fn goals(game: &Game, rules: Vec<RuleId>) -> Vec<(Goal, &[LevelId])> {
    let mut waiting: Vec<(RuleId, &[LevelId])> =
        rules.into_iter().map(|it| (it, &[][..])).collect();
    let (mut goals, mut opened) = (Vec::new(), BTreeSet::new());
    while let Some((rule, levels)) = waiting.pop() {
        for access in game.actions_of(rule).map(|action| action.access()) {
            if let Some(Destination::Level(level, at)) = access.leads_to {
                goals.push(((level, at), levels));
            }
            for dialog in access.opens.iter().filter(|it| opened.insert(**it)).map(|it| &game[*it])
            {
                let levels = if dialog.levels.is_empty() { levels } else { &dialog.levels };
                waiting.extend(dialog.responses.iter().filter_map(|it| Some((it.rule?, levels))));
            }
        }
    }
    goals
}
