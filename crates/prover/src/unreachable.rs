//! The items of a level that no one can ever get.

use std::collections::BTreeSet;

use sim::Start;
use sim::game::{LevelId, ObjectId, ObjectType, PlacementId};

use crate::Prover;
use crate::bound::{self, Leeway};
use crate::geometry::{Region, place_name};
use crate::search::is_way_out;

/// An item that no player can touch, and that nothing else can take or set off.
#[derive(Debug, Clone, PartialEq)]
pub struct UnreachableItem {
    pub object: String,
    /// Its column and row, in words.
    pub place: String,
    pub area: Region,
}

impl Prover {
    /// Those for which this is proved from every way into the level, under any settings.
    pub(crate) fn unreachable_items(&self, level: LevelId) -> Vec<UnreachableItem> {
        let game = self.engine().game();
        // Those who cross a side can come in anywhere along it, at any speed.
        if self.engine().is_entered_by_exits(level) {
            return Vec::new();
        }
        let start = |at| Start { level: Some(level), at, ..Start::default() };
        let world = self.world(&start(None));
        let is_item =
            |object: ObjectId| game[object].r#type == ObjectType::Item && !is_way_out(game, object);
        let items = || world.things().filter(|it| it.player().is_none() && is_item(it.object()));

        let mut left: BTreeSet<PlacementId> = items().filter_map(|it| it.placement()).collect();
        let doors = self.engine().doors_into(level).iter().filter(|at| at.is_some());
        for at in [None].iter().chain(doors) {
            if left.is_empty() {
                break;
            }
            let bound = bound::find(&self.world(&start(*at)), &Leeway::full(game));
            left = &left & &bound.map(|bound| bound.untouched).unwrap_or_default();
        }
        let unreachable = items().filter(|it| it.placement().is_some_and(|it| left.contains(&it)));
        unreachable
            .map(|item| {
                let area = Region::from(item.rect());
                let place = place_name(&game[level].ground, area.centre());
                UnreachableItem { object: game[item.object()].id.clone(), place, area }
            })
            .collect()
    }
}
