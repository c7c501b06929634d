//! A play that goes on while its game is being edited.

use std::sync::Arc;

use super::names::level_key;
use super::*;
use crate::{Engine, Start, Thing, World};

impl World {
    /// This play in a changed game, where its level is now `level` and has moved by `shift`. The
    /// level starts again around the players, who keep their places, their parties and the
    /// variables. Whatever of those the edit itself has changed is as the author now has it.
    ///
    /// No inputs lead to such a world, so its recording doesn't replay.
    pub fn carried_into(&self, game: Arc<Game>, level: LevelId, shift: [Num; 2]) -> Self {
        let opened = |engine, level| {
            World::with_engine(engine, &Start { level: Some(level), ..Start::default() })
        };
        let before = opened(self.engine().clone(), self.level());
        let after = opened(Arc::new(Engine::new(game)), level);
        let edit = Edit { before: &before, after: &after, opening: after.saved_at_entry(), shift };
        let here = self.changed(|tick| tick.departure_in_place()).1;
        let [entry, now] = [self.saved_at_entry(), self.save(&here, self.collection().cloned())]
            .map(|saved| Start { resume: Some(Arc::new(edit.applied(saved))), ..Start::default() });
        let entered = World::with_engine(after.engine().clone(), &entry);
        let (shift, keeps_party) = (shift.map(units::length), !edit.changes_party());
        entered.changed(|tick| tick.take_over(self.read(), &now, shift, keeps_party)).0
    }
}

/// What an edit has changed, as told by starting the level directly before it and after it.
struct Edit<'a> {
    before: &'a World,
    after: &'a World,
    /// The progress of `after`.
    opening: Saved,
    shift: [Num; 2],
}

impl Edit<'_> {
    fn applied(&self, mut saved: Saved) -> Saved {
        self.follow_level(&mut saved);
        self.follow_variables(&mut saved);
        if self.changes_party() {
            saved.players.clone_from(&self.opening.players);
        } else {
            members(self.before).zip(members(self.after)).for_each(|(old, new)| {
                self.follow_character(&mut saved, old, new);
            });
        }
        saved
    }

    fn changes_party(&self) -> bool {
        fn ids(world: &World) -> impl Iterator<Item = &String> {
            members(world).map(|member| &world.game()[member.object()].id)
        }
        !ids(self.before).eq(ids(self.after))
    }

    /// Progress has to guess which level is which after an edit, but here that is known.
    fn follow_level(&self, saved: &mut Saved) {
        let [old, new] = [self.before, self.after].map(|it| level_key(&it.game()[it.level()]));
        let shifted = |spot: Pair| [0, 1].map(|axis| Decimal(spot[axis].0 + self.shift[axis]));
        saved.spot = saved.spot.map(shifted);
        for place in saved.checkpoint.iter_mut().filter(|it| it.level == old) {
            (place.level, place.spot) = (new.clone(), shifted(place.spot));
        }
        saved.completed.iter_mut().filter(|it| **it == old).for_each(|it| it.clone_from(&new));
        if let Some(room) = saved.rooms.remove(&old) {
            saved.rooms.insert(new.clone(), room);
        }
        saved.level = new;
    }

    fn follow_variables(&self, saved: &mut Saved) {
        let (old, new) = (self.before.game(), self.after.game());
        let firsts = old.variables.iter().map(|it| it.full_name()).zip(self.before.variables());
        let firsts = BTreeMap::from_iter(firsts);
        for (variable, first) in new.variables.iter().zip(self.after.variables()) {
            if firsts.get(&variable.full_name()) != Some(&first) {
                let is_setting = variable.setting.is_some();
                let values = if is_setting { &mut saved.settings } else { &mut saved.variables };
                values.insert(variable.name.clone(), variable.show(*first));
            }
        }
    }

    /// A new figure for health heals, and a new first value of an own variable sets it.
    fn follow_character(&self, saved: &mut Saved, old: Thing, new: Thing) {
        let (before, after) = (self.before.game(), self.after.game());
        let everyone = saved.players.iter_mut().flat_map(|player| &mut player.party);
        for member in everyone.filter(|it| it.form.object == after[new.object()].id) {
            if old.max_health() != new.max_health() {
                member.health = None;
            }
            for (variable, first) in new.variables() {
                let name = &after[variable.name];
                if !old.variables().any(|(it, was)| before[it.name] == *name && was == first) {
                    member.variables.remove(name);
                }
            }
        }
    }
}

fn members(world: &World) -> impl Iterator<Item = Thing<'_>> {
    (0..world.player_count()).flat_map(|player| world.party(player))
}
