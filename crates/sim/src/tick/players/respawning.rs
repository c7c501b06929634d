//! What follows the loss of a player's character.

use super::Exit;
use crate::arrival::{Checkpoint, Entry, Way};
use crate::game::{LevelId, Respawn, Stat};
use crate::tables::{Flags, LostCharacter, MoveFlags, NONE, PlayerState};
use crate::tick::Tick;
use crate::units::Parts;
use crate::{Happening, Num, physics};

impl Tick<'_> {
    pub(crate) fn replace_lost_characters(&mut self) {
        let (mut has_lost_one, mut must_respawn) = (false, false);
        for player in 0..self.player_count() {
            let thing = self.state.players[player as usize].thing;
            if thing == NONE || self.is_present(thing) {
                continue;
            }
            if !self.body(thing).is(Flags::GONE) && self.is_leaving() {
                self.revive(thing);
                continue;
            }
            has_lost_one = true;
            let is_last = self.state.bench.iter().all(|spare| spare.player != player);
            if is_last && self.game.has_endless_lives {
                self.bench_it_whole(thing, player);
            } else if self.level().respawn == Respawn::Restart {
                let object = self.engine.archetype(self.body(thing)).object.0;
                self.state.lost.push(LostCharacter { player, object });
            }
            if !self.body(thing).is(Flags::GONE) {
                self.remove(thing);
            }
            self.state.players[player as usize].thing = NONE;
            must_respawn |= self.bring_in_next(player);
        }
        if has_lost_one && self.state.characters().next().is_none() {
            self.request_exit(Exit::Lose);
        } else if must_respawn && self.scratch.players.exit.is_none() {
            self.request_exit(Exit::Respawn);
        }
    }

    /// Puts a copy on the bench, in the state in which it appeared and with only what lasts.
    fn bench_it_whole(&mut self, thing: u32, player: u32) {
        let mut copy = self.pack_to_leave(thing, player);
        copy.modifiers.retain(|modifier| modifier.left == 0);
        copy.grants.retain(|grant| grant.left == 0);
        copy.life.mercy = 0;
        copy.life.health = Num::MAX;
        let origin = self.engine.archetype(&copy.body).origin;
        if origin != copy.body.archetype {
            let first = self.engine.traveller(origin, player, copy.body.flags - Flags::NEWBORN);
            (copy.body, copy.life.image) = (first.body, NONE);
            copy.body.flags |= Flags::NEWBORN;
            if !copy.body.is(Flags::BORROWS_RULES) {
                copy.life.rules = first.life.rules;
            }
            copy.waits.clear();
        }
        copy.flag_its_rows();
        if let Some(copy) = self.unpack_arrived(&copy) {
            self.bench(copy, player);
        }
    }

    /// Says whether the level must be restarted or left for it.
    fn bring_in_next(&mut self, number: u32) -> bool {
        let view = self.view();
        let friends = || self.state.characters().map(|character| self.body(character));
        let is_far = self.state.header.checkpoint_level != self.state.header.level;
        let standing = friends().find(|it| it.is(Flags::GROUNDED) && it.area.overlaps(view));
        // One death doesn't take the others out of the room.
        let friend = standing.or(friends().find(|_| is_far)).map(|body| body.area.spot());
        let Some(thing) = self.play_next_spare(number) else { return false };
        let old = self.state.players[number as usize];
        let PlayerState { checkpoint, checkpoint_camera, checkpoint_scroll, held, .. } = old;
        self.state.players[number as usize] = PlayerState {
            thing,
            checkpoint,
            footing: checkpoint,
            checkpoint_camera,
            checkpoint_scroll,
            held,
            ..PlayerState::default()
        };
        let must_travel = is_far && friend.is_none();
        if !must_travel {
            self.come_back(number, friend);
        }
        must_travel || self.level().respawn == Respawn::Restart
    }

    fn play_next_spare(&mut self, player: u32) -> Option<u32> {
        let place = self.state.bench.iter().position(|spare| spare.player == player)?;
        let thing = self.state.bench.remove(place).thing;
        self.put_in_play(thing, player);
        Some(thing)
    }

    /// Stands a player's character on a friend's spot, or else on its checkpoint.
    fn come_back(&mut self, number: u32, friend: Option<[Parts; 2]>) {
        let player = self.state.players[number as usize];
        let thing = player.thing;
        self.body_mut(thing).flags -= Flags::CLIMBING | Flags::PUSHED;
        self.life_mut(thing).pushed = 0;
        self.stand_on(thing, friend.unwrap_or(player.checkpoint));
        self.state.players[number as usize].footing = friend
            .filter(|_| self.state.header.checkpoint_level != self.state.header.level)
            .unwrap_or(player.checkpoint);
        self.reset_refuge(thing);
        if self.body(thing).area.overlaps(self.state.header.doorway) {
            self.state.players[number as usize].moves |= MoveFlags::JUST_ARRIVED;
        }
        if friend.is_none() {
            let header = &mut self.state.header;
            (header.camera, header.view[0], header.lead) =
                (player.checkpoint_camera, player.checkpoint_scroll, number);
            self.cut_camera();
        }
        self.give_respawn_mercy(thing);
        self.emit(Happening::Respawned, thing);
    }

    fn give_respawn_mercy(&mut self, thing: u32) {
        self.give_mercy(thing, physics::ticks(self.read().stat(thing, Stat::RespawnMercy)));
    }

    /// Restarts the level if it asks for that, and takes the players to their checkpoint.
    pub(super) fn respawn(&mut self) {
        if self.level().respawn == Respawn::Restart {
            self.restart_after_death();
        }
        let checkpoint = self.state.checkpoint();
        let Some(Checkpoint { place, .. }) = checkpoint else { return };
        if place.level != self.state.header.level {
            // First, so that it is part of what the level is entered with.
            for thing in Vec::from_iter(self.state.characters()) {
                self.give_respawn_mercy(thing);
            }
            let arrival = self.departure(LevelId(place.level), Way::Spot(place.spot), checkpoint);
            self.arrive(arrival, Entry::Checkpoint);
            for thing in Vec::from_iter(self.state.characters()) {
                self.emit(Happening::Respawned, thing);
            }
        }
    }

    /// As `restart_level`, but the checkpoint holds and the lives that were lost stay so.
    fn restart_after_death(&mut self) {
        let (header, players) = (self.state.header, self.state.players.clone());
        self.undo_the_level();
        self.enter(Entry::Respawn);
        for place in 0..self.state.lost.len() {
            self.lose_again(self.state.lost[place]);
        }
        let now = &mut self.state.header;
        (now.checkpoint_level, now.is_checkpoint_chosen) =
            (header.checkpoint_level, header.is_checkpoint_chosen);
        for (number, before) in (0..).zip(players) {
            let PlayerState { checkpoint, checkpoint_camera, checkpoint_scroll, held, .. } = before;
            let thing = self.state.players[number as usize].thing;
            let at_rest = PlayerState { thing, held, ..PlayerState::default() };
            self.state.players[number as usize] =
                PlayerState { checkpoint, checkpoint_camera, checkpoint_scroll, ..at_rest };
            if thing == NONE {
                continue;
            }
            if self.game.has_endless_lives {
                self.life_mut(thing).health = self.read().max_health(thing);
            }
            if header.checkpoint_level == header.level {
                self.come_back(number, None);
            }
        }
        self.tidy();
    }

    /// Takes one of that kind out of the party, or else its first, but never its last.
    fn lose_again(&mut self, LostCharacter { player, object }: LostCharacter) {
        let in_play = self.state.players[player as usize].thing;
        let spares = || self.state.bench.iter().filter(|it| it.player == player).map(|it| it.thing);
        if in_play == NONE || spares().next().is_none() {
            return;
        }
        let id = &self.game.objects[object as usize].id;
        let is_alike = |thing: &u32| self.engine.object(self.body(*thing)).id == *id;
        let thing = std::iter::once(in_play).chain(spares()).find(is_alike).unwrap_or(in_play);
        self.state.bench.retain(|spare| spare.thing != thing);
        self.remove(thing);
        if thing == in_play {
            self.note_health();
            self.play_next_spare(player);
        }
    }
}
