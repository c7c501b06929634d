//! The ways into each level, and who comes by them.

use std::collections::BTreeSet;

use super::Engine;
use crate::game::*;

pub(crate) struct WaysIn {
    doors: Vec<Option<GroupId>>,
    entrances: Vec<Option<GroupId>>,
    /// Who is taken to arrive, if the level has no character: that of the nearest one before it.
    pub(crate) visitor: ObjectId,
}

impl Engine {
    /// The objects at which `goto_level` puts the players in a level. `None` is its own start.
    pub fn doors_into(&self, level: LevelId) -> &[Option<GroupId>] {
        &self.ways_in[level.index()].doors
    }

    /// For a later level with no character of its own, every place that the players arrive at.
    /// Starting it directly takes the first. For any other level there are none.
    pub fn entrances(&self, level: LevelId) -> &[Option<GroupId>] {
        &self.ways_in[level.index()].entrances
    }
}

pub(super) fn list_ways_in(game: &Game) -> Vec<WaysIn> {
    let mut doors = vec![BTreeSet::new(); game.levels.len()];
    for action in game.actions() {
        if let Some(Destination::Level(level, at)) = action.access().leads_to {
            let mut placed = game[level].placements.iter();
            let at = at.filter(|at| placed.any(|it| game[*at].objects.contains(&it.object)));
            doors[level.index()].insert(at);
        }
    }
    let mut visitor = game.levels.iter().find_map(|it| own_character(game, it)).unwrap_or_default();
    let ways_into = |(place, doors): (usize, BTreeSet<_>)| {
        let (own, mut entrances) = (own_character(game, &game.levels[place]), BTreeSet::new());
        if let (None, Some(before)) = (own, place.checked_sub(1)) {
            entrances.clone_from(&doors);
            entrances
                .extend(leads_to_the_next(game, LevelId::new(before), visitor).then_some(None));
        }
        visitor = own.unwrap_or(visitor);
        WaysIn { doors: Vec::from_iter(doors), entrances: Vec::from_iter(entrances), visitor }
    };
    doors.into_iter().enumerate().map(ways_into).collect()
}

/// The object that a level gives its first player.
fn own_character(game: &Game, level: &Level) -> Option<ObjectId> {
    let is_playable = |placed: &&Placement| {
        let object = &game[placed.object];
        placed.player.is_some() || object.is_hero || object.r#type == ObjectType::Character
    };
    let rank = |placed: &&Placement| (placed.player != Some(1), !game[placed.object].is_hero);
    level.placements.iter().filter(is_playable).min_by_key(rank).map(|placed| placed.object)
}

/// Whether `next_level` is among the rules of all that may come to be in a level.
fn leads_to_the_next(game: &Game, level: LevelId, character: ObjectId) -> bool {
    let is_here = |levels: &[LevelId]| levels.is_empty() || levels.contains(&level);
    let triggers = game.triggers.iter().filter(|it| is_here(&it.levels)).map(|it| it.rule);
    let dialogs = game.dialogs.iter().filter(|it| is_here(&it.levels));
    let responses = dialogs.flat_map(|it| &it.responses).filter_map(|it| it.rule);
    let mut rules: Vec<RuleId> = triggers.chain(responses).collect();

    let shots = |conduct: ConductId| game[conduct].iter().flat_map(|it| it.access().makes);
    let placed = game[level].placements.iter().flat_map(|it| shots(it.conduct).chain([it.object]));
    let mut objects: Vec<_> = placed.chain(game.party.iter().copied()).chain([character]).collect();
    let mut seen = BTreeSet::new();
    loop {
        for access in rules.drain(..).flat_map(|rule| game.actions_of(rule)).map(Action::access) {
            if access.leads_to == Some(Destination::Next) {
                return true;
            }
            objects.extend(access.makes);
        }
        let Some(id) = objects.pop() else { return false };
        if seen.insert(id) {
            rules.extend(game[id].rules());
            objects.extend(shots(game[id].conduct).chain([game[id].weapon.object]));
            objects.extend(game.forms(id));
        }
    }
}
