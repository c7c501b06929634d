//! From progress to what a level is entered with. It may be of an older game, or typed by hand, so
//! nothing in it is trusted.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand_pcg::Pcg32;

use super::characters::flags_named;
use super::names::{Levels, placements_by_key};
use super::store::MOVES;
use super::*;
use crate::arrival::{Arrival, Checkpoint, Crossing, Place, Room, Traveller, Way};
use crate::creature_state::{CreatureState, health_in_level};
use crate::game::{DialogId, GroupId, PlacementId, PromptId, RuleId};
use crate::inserted::Inserted;
use crate::state::Snapshot;
use crate::tables::{Flags, PlayerState, QueuedPrompt};
use crate::units::Aabb;
use crate::{Engine, Start};

/// Finds things of a game by the names that progress has for them.
pub(super) struct Names<'a> {
    pub(super) engine: &'a Engine,
    pub(super) levels: Levels<'a>,
    rules: BTreeMap<&'a str, RuleId>,
}

impl Names<'_> {
    pub(super) fn rule(&self, name: &str) -> Option<RuleId> {
        self.rules.get(name).copied()
    }

    /// Unless the author has since built over it, or made the level smaller.
    fn spot(&self, level: LevelId, spot: Pair) -> Option<[Parts; 2]> {
        let (terrain, [x, y]) = (self.engine.terrain(level.0), spot.map(|it| units::length(it.0)));
        // One who comes in from below still has its feet under the level.
        let is_near = y <= terrain.height + self.engine.view[1] && y > -self.engine.view[1];
        let feet = Aabb::at(x.min(terrain.width - 1), y - 1, 1, 1);
        (is_near && x <= terrain.width && !terrain.obstructs(feet)).then_some([x, y])
    }

    fn place(&self, saved: &SavedPlace) -> Option<Place> {
        let level = self.levels.get(&saved.level)?;
        Some(Place { level: level.0, spot: self.spot(level, saved.spot)? })
    }

    fn room(&self, level: LevelId, saved: &SavedRoom) -> Room {
        if *saved == SavedRoom::default() {
            return Room::default();
        }
        let places = placements_by_key(self.engine, level);
        let find = |key: &String| {
            places
                .get(key)
                .copied()
                .filter(|it| self.engine.game.is_persistent(level, PlacementId(*it)))
        };
        let changed = saved.changed.iter().filter_map(|it| {
            let place = find(&it.placed)?;
            let placed = self.engine.placed[level.index()][place as usize];
            Some((place, Some(self.remembered(it, Some(placed))?)))
        });
        Room::new(
            level,
            saved.gone.iter().filter_map(find).map(|it| (it, None)).chain(changed).inserted(),
        )
    }
}

impl Saved {
    /// `state` is that of a new game, and gets all that is not part of the arrival.
    pub(crate) fn restore(&self, engine: &Engine, state: &mut Snapshot, start: &Start) -> Arrival {
        let game = &*engine.game;
        let rules =
            (0..).map(RuleId).zip(&game.rules).map(|(id, rule)| (&*rule.name, id)).inserted();
        let names = Names { engine, levels: Levels::new(game, self), rules };
        self.restore_values(game, state);
        state.spent = names.spent(&self.fired);
        let mut seen = BTreeSet::new();
        let completed = self.completed.iter().filter_map(|key| names.levels.get(key));
        state.completed = completed.map(|level| level.0).filter(|it| seen.insert(*it)).collect();

        let checkpoint = self
            .checkpoint
            .as_ref()
            .and_then(|it| Some(Checkpoint { place: names.place(it)?, is_chosen: it.is_chosen }));
        let (level, way) = match (names.levels.get(&self.level), checkpoint) {
            (Some(level), _) => (level, self.way_into(level, &names, state.players.len())),
            (None, Some(it)) => (LevelId(it.place.level), Some(Way::Spot(it.place.spot))),
            (None, None) => {
                let mut order =
                    std::iter::successors(Some(game.first_level()), |it| game.level_after(*it));
                (order.find(|it| !seen.contains(&it.0)).unwrap_or(game.first_level()), None)
            }
        };
        let entrance = engine.entrances(level).first().copied().flatten();
        let rooms = self.rooms.iter().filter_map(|(key, room)| {
            let level = names.levels.get(key)?;
            Some((level, Arc::new(names.room(level, room))))
        });
        state.creatures = self.creatures(game, start).map(Arc::new);
        Arrival {
            level,
            way: way.unwrap_or(entrance.map_or(Way::OwnStart, Way::Door)),
            travellers: self.travellers(level, &names, state),
            waits: names.waits(&self.waits),
            rooms: rooms.inserted(),
            checkpoint,
            way_back: self
                .way_back
                .as_ref()
                .and_then(|it| names.place(it))
                .filter(|_| game[level].is_side),
            ..Arrival::default()
        }
    }

    fn restore_values(&self, game: &Game, state: &mut Snapshot) {
        for (variable, value) in game.variables.iter().zip(&mut state.variables) {
            let saved = if variable.setting.is_some() { &self.settings } else { &self.variables };
            let Some(text) = saved.get(&variable.name) else { continue };
            // A number may since have become a boolean, or the other way round.
            let number = text.parse().ok().or((text == "true").then_some(Num::ONE));
            let nearest = number.map(|number| variable.limit(number, *value));
            *value = variable.parse(text).ok().or(nearest).unwrap_or(*value);
        }
        for (dialog, answer) in game.dialogs.iter().zip(&mut state.answers) {
            let saved = self.answers.get(&dialog.id);
            let place = dialog.responses.iter().position(|it| Some(&it.id) == saved);
            *answer = place.map_or(*answer, |place| place as u32);
        }
        for (player, saved) in state.players.iter_mut().zip(&self.players) {
            player.held = saved.held.iter().filter_map(|name| game.button_named(name)).collect();
        }
        let last_player = state.players.len() as u32 - 1;
        state.prompts = Vec::from_iter(self.dialogs.iter().filter_map(|saved| {
            let dialog = DialogId::new(game.dialogs.iter().position(|it| it.id == saved.id)?);
            Some(QueuedPrompt::new(PromptId::Dialog(dialog), last_player.min(saved.player.into())))
        }));
        state.header.total_ticks = self.ticks;
        if let [Ok(chance), Ok(stream)] =
            self.chance.each_ref().map(|it| u64::from_str_radix(it, 16))
        {
            state.chance = Pcg32::from_state(chance, stream);
        }
    }

    /// `None` if the way that they came is no longer there.
    fn way_into(&self, level: LevelId, names: &Names, players: usize) -> Option<Way> {
        if let Some(door) = &self.door {
            let group = names.engine.game.groups.iter().position(|it| it.name == *door)?;
            return Some(Way::Door(GroupId::new(group)));
        }
        let Some(spot) = self.spot else { return Some(Way::OwnStart) };
        let spot = names.spot(level, spot)?;
        let Some(it) = &self.crossing else { return Some(Way::Spot(spot)) };
        let speeds = |pair: Pair| pair.map(|it| units::velocity(it.0));
        let mut flags = Flags::empty();
        flags.set(Flags::FACES_LEFT, it.faces_left);
        flags.set(Flags::CLIMBING, it.is_climbing);
        let steering = PlayerState {
            coyote: it.coyote,
            jump_buffer: it.jump_buffer,
            reload: it.reload,
            pace: speeds(it.pace),
            dash: it.dash,
            dash_way: it.dash_way.map(i8::signum),
            wall_kick: it.wall_kick,
            dashes_used: it.dashes_used,
            air_jumps_used: it.air_jumps_used,
            tile_cooldown: it.tile_cooldown,
            moves: flags_named(&MOVES, &it.moves),
            ..PlayerState::default()
        };
        let (player, pushed) = (u32::from(it.player).min(players as u32 - 1), it.pushed.into());
        Some(Way::Edge(Crossing {
            player,
            spot,
            velocity: speeds(it.velocity),
            flags,
            pushed,
            steering,
        }))
    }

    /// A save's master outranks the copy that is here, since `tame` may have changed it.
    fn creatures(&self, game: &Game, start: &Start) -> Option<CreatureState> {
        let are_party = game.creatures.as_ref()?.are_party;
        let master = start.collection.as_ref().or(self.creatures.as_ref().map(|it| &it.master))?;
        let mut creatures = CreatureState::new(master.clone(), start.seed, are_party);
        if let Some(saved) = self.creatures.as_ref().filter(|it| it.master.name == master.name) {
            creatures.chance = saved.chance.unwrap_or(creatures.chance);
            (creatures.last_left_behind, creatures.eggs) = (saved.last_left_behind, saved.eggs);
        }
        Some(creatures)
    }

    fn travellers(&self, level: LevelId, names: &Names, state: &Snapshot) -> Vec<Traveller> {
        let (engine, mut travellers) = (names.engine, Vec::new());
        let is_anyone_in =
            self.players.iter().take(state.players.len()).any(|it| !it.party.is_empty());
        for player in 0..state.players.len() as u32 {
            let saved = self.players.get(player as usize).map(|it| &it.party);
            let mut party: Vec<Traveller> = match saved {
                Some(party) => party.iter().filter_map(|it| names.traveller(it, player)).collect(),
                None => engine.game.party.iter().map(|it| engine.recruit(*it, player)).collect(),
            };
            party.retain_mut(|it| self.follow_its_creature(it, engine, state));
            party.iter_mut().skip(1).for_each(|it| it.body.flags |= Flags::BENCHED);
            let is_out = is_anyone_in && saved.is_some_and(Vec::is_empty);
            let ways_in = &engine.ways_in[level.index()];
            let has_one_in_play = party.first().is_some_and(|it| !it.body.is(Flags::BENCHED));
            if !has_one_in_play && !is_out && ways_in.needs_a_visitor {
                let mut visitor = engine.recruit(ways_in.visitor, player);
                visitor.body.flags -= Flags::BENCHED;
                travellers.push(visitor);
            }
            travellers.append(&mut party);
        }
        travellers
    }

    /// Says whether a character can still travel. A creature can't if it has fainted or gone.
    fn follow_its_creature(&self, it: &mut Traveller, engine: &Engine, state: &Snapshot) -> bool {
        let Some(id) = it.creature_links.first().map(|link| CreatureId(link.creature)) else {
            return true;
        };
        let then =
            self.creatures.iter().flat_map(|it| &it.master.collection).find(|it| it.id == id);
        let now = state.creatures.as_ref().and_then(|creatures| creatures.creature(id));
        let Some((then, now)) = then.zip(now).filter(|(then, now)| then.name == now.name) else {
            return false;
        };
        if then.health != now.health {
            it.life.health = health_in_level(&engine.game, engine.object(&it.body), now.health);
        }
        now.can_fight()
    }
}
