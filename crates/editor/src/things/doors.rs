//! Doors, which are things with a rule that has `teleport` or `goto_level`, and where they lead.

use std::collections::HashSet;

use serde::Serialize;
use sim::Game;
use sim::game::{Action, GroupId, LevelId, ObjectId, ObjectType, RuleId, Size, Target};

use super::behaviours::first_value;
use super::{Area, Thing, pixels};
use crate::Edition;

/// One step of an object's rules that leads somewhere.
#[derive(Debug, Clone, Copy)]
pub struct Door<'g> {
    pub(super) rule: RuleId,
    pub(super) step: usize,
    pub(super) action: &'g Action,
    /// The box of what goes through it, or `None` for a player's character.
    own_size: Option<Size>,
    /// What players arrive at, for a `goto_level` whose `at` is placed in that level.
    arrival: Option<Area>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Destination {
    /// Its place in the list.
    pub level: usize,
    /// `None` for the level's start, or for a spot that is worked out during play.
    pub area: Option<Area>,
    /// The id or the tag that `at` names.
    pub at: Option<String>,
    #[serde(rename = "isTeleport")]
    pub is_teleport: bool,
}

/// In all of its states, and in the scripts and the dialogs that its rules lead to.
pub fn doors_of(edition: &Edition, object: ObjectId) -> Vec<Door<'_>> {
    let game = &*edition.game;
    let mut seen = HashSet::new();
    let own = game.forms(object).flat_map(|form| game[form].rules());
    let mut rules: Vec<RuleId> = own.filter(|rule| seen.insert(*rule)).collect();
    let (mut doors, mut next) = (Vec::new(), 0);
    while let Some(&rule) = rules.get(next) {
        next += 1;
        let dialogs = game[rule].actions().flat_map(|it| it.access().opens);
        let responses = dialogs.flat_map(|it| &game[it].responses).filter_map(|it| it.rule);
        rules.extend(game[rule].leads_to().chain(responses).filter(|it| seen.insert(*it)));
        for (step, it) in game[rule].steps.iter().enumerate() {
            let Some(action) = it.action.options().next() else { continue };
            let arrival = match *action {
                Action::Teleport { .. } => None,
                Action::GotoLevel { level, at } => {
                    at.and_then(|group| members(edition, level, group).next()).map(Thing::area)
                }
                _ => continue,
            };
            let own_size = (it.target == Target::Own).then_some(game[object].size);
            doors.push(Door { rule, step, action, own_size, arrival });
        }
    }
    doors
}

impl Door<'_> {
    /// `thing` is one that has this door.
    pub fn destination(&self, thing: Thing) -> Destination {
        let game = &thing.edition.game;
        match *self.action {
            Action::GotoLevel { level, at } => {
                let at = at.map(|group| game[group].name.clone());
                Destination { level: level.index(), area: self.arrival, at, is_teleport: false }
            }
            _ => {
                let area = self.teleport_spot(thing);
                Destination { level: thing.level.index(), area, at: None, is_teleport: true }
            }
        }
    }

    pub(super) fn traveller(&self, game: &Game, level: LevelId) -> Size {
        let is_teleport = matches!(self.action, Action::Teleport { .. });
        self.own_size.filter(|_| is_teleport).unwrap_or_else(|| player_size(game, level))
    }

    fn teleport_spot(&self, thing: Thing) -> Option<Area> {
        let Action::Teleport { x, y } = *self.action else { return None };
        let game = &thing.edition.game;
        let size = self.traveller(game, thing.level);
        let [left, top] = standing_on(thing.area(), size);
        let axis = |given: Option<_>, same| given.map_or(Some(same), |it| first_value(game, it));
        Some([axis(x, left)?, axis(y, top)?, pixels(size.width), pixels(size.height)])
    }
}

pub(super) fn members(
    edition: &Edition,
    level: LevelId,
    group: GroupId,
) -> impl Iterator<Item = Thing<'_>> {
    let objects = &edition.game[group].objects;
    Thing::all_in(edition, level).filter(|it| objects.binary_search(&it.placement().object).is_ok())
}

/// The corner of a box whose feet are at the middle of the bottom of `area`.
pub(super) fn standing_on([x, y, width, height]: Area, size: Size) -> [f64; 2] {
    [x + (width - pixels(size.width)) / 2.0, y + height - pixels(size.height)]
}

/// Of the character that a level places, or else of the hero.
pub(super) fn player_size(game: &Game, level: LevelId) -> Size {
    let is_played = |it: &&sim::game::Placement| it.player.is_some() || game[it.object].is_hero;
    let hero = game.objects.iter().find(|it| it.is_hero || it.r#type == ObjectType::Character);
    let placed = game[level].placements.iter().find(is_played).map(|it| it.size);
    placed.or(hero.map(|it| it.size)).unwrap_or_default()
}
