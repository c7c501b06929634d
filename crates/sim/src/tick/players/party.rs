//! Each player's characters: gaining them, switching between them and carrying them along.

use crate::Happening;
use crate::arrival::Traveller;
use crate::game::{ObjectId, Stat};
use crate::tables::{
    Clock, Flags, Life, LifeFlags, NONE, Owned, RuleContext, Spare, Waiting, copy_rows,
    replace_rows,
};
use crate::tick::{Tick, WorldRef};
use crate::units::Aabb;

/// What a character stops being when it leaves play.
const IN_PLAY: Flags =
    Flags::PLAYED.union(Flags::CLIMBING).union(Flags::PUSHED).union(Flags::STOPPED);
/// What holds only for the present tick, in the present place.
const PASSING: Flags = Flags::ON_SURFACE.union(Flags::DIRECTED).union(Flags::ATTACHED);

impl WorldRef<'_> {
    /// The player that a rule is about: the one who took part, else the nearest.
    pub(crate) fn player_for(self, context: RuleContext) -> Option<u32> {
        if context.player != NONE {
            return Some(context.player);
        }
        let nearest = (context.own != NONE).then(|| self.nearest_character(context.own)).flatten();
        nearest
            .map(|(character, _)| character)
            .or(self.characters().next())
            .and_then(|it| self.player_of(it))
    }

    /// The nearest player's character, and the way from this thing's centre to its own.
    pub(crate) fn nearest_character(self, thing: u32) -> Option<(u32, [i64; 2])> {
        let ways = self.characters().map(|it| (it, self.way_between(thing, it)));
        ways.min_by_key(|(_, [dx, dy])| dx * dx + dy * dy)
    }
}

impl Tick<'_> {
    pub(crate) fn player_for(&self, context: RuleContext) -> Option<u32> {
        self.read().player_for(context)
    }

    pub(super) fn bench(&mut self, thing: u32, player: u32) {
        self.restate(thing, |body| body.flags = (body.flags | Flags::BENCHED) - IN_PLAY);
        self.life_mut(thing).pushed = 0;
        self.state.bench.push(Spare { player, thing });
    }

    pub(super) fn put_in_play(&mut self, thing: u32, player: u32) {
        let resting = Flags::BENCHED | Flags::INERT | Flags::ASLEEP | Flags::THROWN | Flags::DRIVEN;
        self.restate(thing, |body| body.flags = (body.flags | Flags::PLAYED) - resting);
        self.state.players[player as usize].thing = thing;
    }

    pub(crate) fn collect(&mut self, thing: u32, context: RuleContext) {
        if let Some(player) =
            self.player_for(context).filter(|_| !self.body(thing).is(Flags::PLAYED))
        {
            self.emit(Happening::PickedUp, thing);
            self.plan_return(thing);
            self.drop_waits_of(thing);
            self.bench(thing, player);
        }
    }

    /// In a trigger or a response the target is the player's own character, which stays.
    pub(crate) fn collect_another(&mut self, thing: u32, object: ObjectId, context: RuleContext) {
        let Some(player) = self.player_for(context) else { return };
        self.emit(Happening::PickedUp, thing);
        if self.is_present(thing) && !self.body(thing).is(Flags::PLAYED) {
            self.remove(thing);
        }
        self.unpack_to_bench(&self.engine.recruit(object, player));
    }

    pub(crate) fn take_control(&mut self, thing: u32, context: RuleContext) {
        let Some(player) = self.player_for(context).filter(|_| !self.body(thing).is(Flags::PLAYED))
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
        self.reset_refuge(thing);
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
        let pushed = self.life(old).pushed;
        self.state.bench.remove(place);
        self.bench(old, player);
        self.put_in_play(new, player);
        self.life_mut(new).pushed = pushed;
        let body = self.body_mut(new);
        (body.area, body.vx, body.vy) = (area, before.vx, before.vy);
        let handed_on = IN_PLAY | Flags::FACES_LEFT | Flags::GROUNDED;
        body.flags = (body.flags - handed_on) | (before.flags & handed_on);
        self.note_placing(new);
        self.feel(new);
        // What the old one was touching goes on touching the new one.
        self.state
            .touches
            .iter_mut()
            .filter(|touch| touch.other == old)
            .for_each(|touch| touch.other = new);
        self.state.touches.sort_unstable_by_key(|touch| (touch.own, touch.other));
        self.emit(Happening::Switched, new);
    }

    pub(crate) fn pack(&self, thing: u32, player: u32) -> Traveller {
        let state = &*self.state;
        let mut traveller = Traveller {
            player,
            body: *self.body(thing),
            life: Life { shooter: NONE, pushed: 0, ..state.lives[thing as usize] },
            modifiers: copy_rows(&state.modifiers, thing),
            grants: copy_rows(&state.grants, thing),
            creature_links: copy_rows(&state.creature_links, thing),
            spent: copy_rows(&state.spent, thing),
            // A clock that is ringing has no time left to count down.
            clocks: state
                .clocks
                .iter()
                .filter(|clock| clock.owner == thing && clock.left > 0)
                .copied()
                .collect(),
            own_values: self.read().own_values_of(thing).into(),
            waits: Vec::new(),
        };
        traveller.body.flags -= IN_PLAY | PASSING;
        traveller
    }

    /// With nothing of this level in it, so that progress can hold all of it. It has the steps that
    /// it waits on, or it might never leave a state that those were to end.
    pub(super) fn pack_to_leave(&self, thing: u32, player: u32) -> Traveller {
        fn unowned<T: Owned>(rows: Vec<T>) -> Vec<T> {
            rows.into_iter().map(|row| row.given_to(NONE)).collect()
        }
        let old = self.pack(thing, player);
        let Life { health, rules, image, mercy, .. } = old.life;
        let bare = self.engine.traveller(old.body.archetype, player, old.body.flags);
        let flags = old.life.flags & LifeFlags::UNSTARTED;
        let mut traveller = Traveller {
            life: Life { health, rules, image, mercy, flags, ..bare.life },
            modifiers: unowned(old.modifiers),
            grants: unowned(old.grants),
            creature_links: unowned(old.creature_links),
            spent: unowned(old.spent),
            clocks: unowned(old.clocks),
            own_values: old.own_values,
            waits: self.waits_of(thing),
            ..bare
        };
        traveller.flag_its_rows();
        traveller
    }

    pub(super) fn waits_of(&self, thing: u32) -> Vec<Waiting> {
        let waits = &self.state.waits;
        let from_its_first = &waits[waits.partition_point(|wait| wait.owner < thing)..];
        let own = from_its_first.iter().take_while(|wait| wait.owner == thing);
        let context = RuleContext::between(NONE, NONE);
        own.filter(|it| it.is_live()).map(|it| Waiting { context, ..it.detached() }).collect()
    }

    /// For one that has come from another level, and so has yet to be given its size.
    pub(super) fn unpack_arrived(&mut self, traveller: &Traveller) -> Option<u32> {
        let thing = self.unpack(traveller)?;
        let (scale, most) = (self.read().stat(thing, Stat::Size), self.read().max_health(thing));
        let [width, height] = self.engine.archetype(&traveller.body).size_at(scale);
        self.body_mut(thing).area = Aabb::at(0, 0, width, height);
        self.life_mut(thing).health = traveller.life.health.min(most);
        Some(thing)
    }

    fn unpack(&mut self, traveller: &Traveller) -> Option<u32> {
        let owner = self.add((traveller.body, traveller.life))?;
        let state = &mut *self.state;
        replace_rows(&mut state.modifiers, owner, &traveller.modifiers);
        replace_rows(&mut state.grants, owner, &traveller.grants);
        replace_rows(&mut state.creature_links, owner, &traveller.creature_links);
        replace_rows(&mut state.spent, owner, &traveller.spent);
        state.clocks.extend(traveller.clocks.iter().map(|clock| Clock { owner, ..*clock }));
        for wait in &traveller.waits {
            let context =
                RuleContext { player: traveller.player, ..RuleContext::between(owner, NONE) };
            state.waits.push(Waiting { owner, context, ..*wait });
        }
        self.restore_own_variables(owner, &traveller.own_values);
        self.start_path(owner, false);
        Some(owner)
    }

    pub(crate) fn unpack_to_bench(&mut self, traveller: &Traveller) {
        if let Some(thing) = self.unpack(traveller) {
            self.bench(thing, traveller.player);
            // It is a copy of one that has just changed state, and whose clocks are yet to follow.
            if self.body(thing).is(Flags::ENTERING) {
                self.body_mut(thing).flags =
                    (self.body(thing).flags - Flags::ENTERING) | Flags::NEWBORN;
                self.life_mut(thing).flags -= LifeFlags::NEW_CONDUCT;
            }
        }
    }
}

impl Traveller {
    /// Sets the flags that say what else it has.
    pub(crate) fn flag_its_rows(&mut self) {
        let is_modified = !self.modifiers.is_empty() || !self.grants.is_empty();
        self.body.flags.set(Flags::MODIFIED, is_modified);
        self.body.flags.set(Flags::HAS_MERCY, self.life.mercy > 0);
    }
}
