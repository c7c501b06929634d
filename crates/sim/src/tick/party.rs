//! Each player's characters: gaining them, switching between them and losing them.

use super::{Exit, Tick};
use crate::Happening;
use crate::game::{ObjectId, Side, Stat};
use crate::state::Traveller;
use crate::tables::{Cast, Clock, Flags, Modifier, NONE, Pause, Player, Spare};
use crate::units::{self, Area, TICKS_PER_SECOND};

/// What a character stops being when it leaves play.
const IN_PLAY: Flags =
    Flags::PLAYED.union(Flags::CLIMBING).union(Flags::PUSHED).union(Flags::STOPPED);

impl Tick<'_> {
    /// The player that a rule is about: the one who took part, else the nearest.
    pub(super) fn player_for(&self, cast: Cast) -> Option<u32> {
        if cast.player != NONE {
            return Some(cast.player);
        }
        let nearest = (cast.own != NONE).then(|| self.nearest_character(cast.own)).flatten();
        nearest
            .map(|(character, _)| character)
            .or(self.state.characters().next())
            .and_then(|it| self.state.player_of(it))
    }

    fn bench(&mut self, thing: u32, player: u32) {
        self.restate(thing, |body| body.flags = (body.flags | Flags::BENCHED) - IN_PLAY);
        self.state.lives[thing as usize].pushed = 0;
        self.state.bench.push(Spare { player, thing });
    }

    pub(super) fn put_in_play(&mut self, thing: u32, player: u32) {
        let resting = Flags::BENCHED | Flags::INERT | Flags::ASLEEP | Flags::THROWN;
        self.restate(thing, |body| body.flags = (body.flags | Flags::PLAYED) - resting);
        self.state.players[player as usize].thing = thing;
    }

    pub(super) fn collect(&mut self, thing: u32, cast: Cast) {
        if let Some(player) = self.player_for(cast).filter(|_| !self.body(thing).is(Flags::PLAYED))
        {
            self.emit(Happening::PickedUp, thing);
            self.plan_return(thing);
            self.bench(thing, player);
        }
    }

    /// In a trigger or a response the target is the player's own character, which stays.
    pub(super) fn collect_another(&mut self, thing: u32, object: ObjectId, cast: Cast) {
        let Some(player) = self.player_for(cast) else { return };
        self.emit(Happening::PickedUp, thing);
        if self.is_present(thing) && !self.body(thing).is(Flags::PLAYED) {
            self.remove(thing);
        }
        self.unpack_to_bench(&self.recruit(object, player));
    }

    pub(super) fn take_control(&mut self, thing: u32, cast: Cast) {
        let Some(player) = self.player_for(cast).filter(|_| !self.body(thing).is(Flags::PLAYED))
        else {
            return;
        };
        let old = self.state.players[player as usize].thing;
        if old != NONE {
            self.restate(old, |body| body.flags -= Flags::PLAYED | Flags::CLIMBING);
            if self.body(old).flags & (Flags::DEAD | Flags::GONE) == Flags::DEAD {
                self.remove(old);
            }
        }
        self.put_in_play(thing, player);
        self.emit(Happening::Switched, thing);
    }

    pub(super) fn switch_character(&mut self, player: u32) {
        let Some(place) = self.state.bench.iter().position(|spare| spare.player == player) else {
            return;
        };
        let (old, new) = (self.state.players[player as usize].thing, self.state.bench[place].thing);
        let size = [self.body(new).area.width(), self.body(new).area.height()];
        let Some(area) = self.room_on_the_spot(old, size) else { return };
        let before = *self.body(old);
        let pushed = self.state.lives[old as usize].pushed;
        self.state.bench.remove(place);
        self.bench(old, player);
        self.put_in_play(new, player);
        self.state.lives[new as usize].pushed = pushed;
        let body = self.body_mut(new);
        (body.area, body.vx, body.vy) = (area, before.vx, before.vy);
        let handed_on = IN_PLAY | Flags::FACES_LEFT | Flags::GROUNDED;
        body.flags = (body.flags - handed_on) | (before.flags & handed_on);
        self.note_placing(new);
        // What the old one was touching goes on touching the new one.
        self.state
            .touches
            .iter_mut()
            .filter(|touch| touch.other == old)
            .for_each(|touch| touch.other = new);
        self.state.touches.sort_unstable_by_key(|touch| (touch.own, touch.other));
        self.emit(Happening::Switched, new);
    }

    pub(super) fn set_checkpoint(&mut self, thing: u32, cast: Cast) {
        let spot = self.body(thing).area.spot();
        let (camera, scroll) = (self.state.header.camera, spot[0] - self.engine.view[0] / 2);
        let mut has_moved = false;
        for (_, player) in (0..)
            .zip(&mut self.state.players)
            .filter(|(number, _)| [*number, NONE].contains(&cast.player))
        {
            has_moved |= player.checkpoint != spot;
            (player.checkpoint, player.checkpoint_camera, player.checkpoint_scroll) =
                (spot, camera, scroll);
        }
        if has_moved {
            self.emit(Happening::Checkpoint, thing);
        }
    }

    pub(super) fn replace_lost_characters(&mut self) {
        let mut has_lost_one = false;
        for player in 0..self.player_count() {
            let thing = self.state.players[player as usize].thing;
            if thing == NONE || self.is_present(thing) {
                continue;
            }
            if !self.body(thing).is(Flags::GONE) {
                if self.is_leaving() {
                    self.revive(thing);
                    continue;
                }
                self.remove(thing);
            }
            has_lost_one = true;
            self.state.players[player as usize].thing = NONE;
            self.bring_in_next(player);
        }
        if has_lost_one && self.state.characters().next().is_none() {
            self.request_exit(Exit::Lose);
        }
    }

    fn bring_in_next(&mut self, number: u32) {
        let Some(place) = self.state.bench.iter().position(|spare| spare.player == number) else {
            return;
        };
        let thing = self.state.bench.remove(place).thing;
        let view = self.view();
        let bodies = self.state.characters().map(|character| self.body(character));
        let friend = bodies
            .filter(|body| body.is(Flags::GROUNDED) && body.area.overlaps(view))
            .map(|body| body.area.spot())
            .next();
        let old = self.state.players[number as usize];
        let Player { checkpoint, checkpoint_camera, checkpoint_scroll, held, .. } = old;
        self.state.players[number as usize] =
            Player { checkpoint, checkpoint_camera, checkpoint_scroll, held, ..Player::default() };
        self.put_in_play(thing, number);
        self.stand_on(thing, friend.unwrap_or(checkpoint));
        self.give_mercy(thing, TICKS_PER_SECOND);
        if friend.is_none() {
            let header = &mut self.state.header;
            (header.camera, header.view[0], header.lead) =
                (checkpoint_camera, checkpoint_scroll, number);
            self.aim_camera(0);
        }
        self.emit(Happening::Respawned, thing);
    }

    /// Puts a thing at rest with its bottom centre on a spot.
    pub(super) fn stand_on(&mut self, thing: u32, spot: [units::Parts; 2]) {
        let scale = self.sight().stat(thing, Stat::Size);
        let [width, height] = self.engine.kind(self.body(thing)).size_at(scale);
        let body = self.body_mut(thing);
        (body.area, body.vx, body.vy) = (Area::standing_on(spot, width, height), 0, 0);
        self.settle(thing);
        // One that is too big for the place goes to the first above that has room, or it could never move.
        let area = self.body(thing).area;
        if self.terrain.obstructs(area) && width <= self.terrain.width {
            let mut lifted =
                Area::at(area.left.clamp(0, self.terrain.width - width), area.top, width, height);
            while self.terrain.obstructs(lifted) {
                lifted =
                    lifted.moved(Side::Top, (lifted.bottom - 1).rem_euclid(self.terrain.cell) + 1);
            }
            self.body_mut(thing).area = lifted;
            self.settle(thing);
        }
    }

    pub(super) fn recruit(&self, object: ObjectId, player: u32) -> Traveller {
        let (body, life) = self.engine.newborn(object.0, [0, 0], 0);
        Traveller {
            player,
            body: crate::tables::Body { flags: body.flags | Flags::BENCHED, ..body },
            life,
            ..Traveller::default()
        }
    }

    pub(super) fn pack(&self, thing: u32, player: u32) -> Traveller {
        let state = &*self.state;
        let mut traveller = Traveller {
            player,
            body: *self.body(thing),
            life: crate::tables::Life { shooter: NONE, pushed: 0, ..state.lives[thing as usize] },
            modifiers: state.modifiers[self.sight().modifiers_of(thing)].to_vec(),
            spent: state.spent.iter().filter(|pause| pause.thing == thing).copied().collect(),
            clocks: state.clocks.iter().filter(|clock| clock.owner == thing).copied().collect(),
        };
        traveller.body.flags -= IN_PLAY;
        traveller
    }

    pub(super) fn unpack(&mut self, traveller: &Traveller) -> Option<u32> {
        let owner = self.add((traveller.body, traveller.life))?;
        let state = &mut *self.state;
        state
            .modifiers
            .extend(traveller.modifiers.iter().map(|modifier| Modifier { owner, ..*modifier }));
        state.clocks.extend(traveller.clocks.iter().map(|clock| Clock { owner, ..*clock }));
        let before_the_games = state.spent.partition_point(|pause| pause.thing != NONE);
        let spent = traveller.spent.iter().map(|pause| Pause { thing: owner, ..*pause });
        state.spent.splice(before_the_games..before_the_games, spent);
        self.start_journey(owner);
        Some(owner)
    }

    pub(super) fn unpack_to_bench(&mut self, traveller: &Traveller) {
        if let Some(thing) = self.unpack(traveller) {
            self.bench(thing, traveller.player);
        }
    }
}
