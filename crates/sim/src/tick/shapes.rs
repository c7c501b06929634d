//! Turning into something else, or changing size, on the same spot.

use super::Tick;
use crate::game::{ObjectId, ObjectType, Side, Stat};
use crate::tables::{Cast, Change, Flags, NONE, Touch, Traits};
use crate::terrain::Passing;
use crate::units::{Area, Parts};
use crate::{Happening, Num};

impl Tick<'_> {
    /// The player's one of the two becomes a copy of the other, and keeps its own rules.
    pub(super) fn become_the_other(&mut self, cast: Cast, heading: Parts, keep: bool) {
        if cast.own == NONE || cast.other == NONE {
            return;
        }
        let pairs =
            [(cast.own, cast.other), (cast.other, cast.own), (self.behind(cast.other), cast.own)];
        let is_character =
            |thing| self.body(thing).flags & (Flags::PLAYED | Flags::GONE) == Flags::PLAYED;
        if let Some((character, model)) =
            pairs.into_iter().find(|&(a, b)| a != b && is_character(a))
        {
            self.change_kind(
                character,
                self.body(model).kind,
                self.sight().rules_of(character),
                heading,
                keep,
            );
        }
    }

    pub(super) fn change_kind(
        &mut self,
        thing: u32,
        kind: u32,
        rules: ObjectId,
        heading: Parts,
        keep: bool,
    ) {
        self.change_when_it_fits(Change {
            thing,
            kind,
            rules: rules.0,
            heading: heading as i16,
            keep: keep.into(),
        });
    }

    pub(super) fn resize(&mut self, thing: u32) {
        self.change_when_it_fits(Change { thing, kind: NONE, ..Change::default() });
    }

    fn change_when_it_fits(&mut self, change: Change) {
        let waiting = self.state.changes.binary_search_by_key(&change.thing, |other| other.thing);
        let has_changed = self.try_change(change);
        match waiting {
            // A `become` that waits is not put off by a change of size, which it would undo.
            Ok(place) if change.kind == NONE && self.state.changes[place].kind != NONE => {}
            Ok(place) if has_changed => _ = self.state.changes.remove(place),
            Ok(place) => self.state.changes[place] = change,
            Err(place) if !has_changed => self.state.changes.insert(place, change),
            Err(_) => {}
        }
    }

    pub(super) fn change_waiting_shapes(&mut self) {
        if !self.state.changes.is_empty() {
            let mut changes = std::mem::take(&mut self.state.changes);
            changes.retain(|change| !self.is_present(change.thing) || !self.try_change(*change));
            self.state.changes = changes;
        }
    }

    fn try_change(&mut self, change: Change) -> bool {
        let (thing, body) = (change.thing, *self.body(change.thing));
        let (kind, scale) = match change.kind {
            NONE => (self.engine.kind(&body), self.sight().stat(thing, Stat::Size)),
            kind => (&self.engine.kinds[kind as usize], Num::ONE),
        };
        let size = kind.size_at(scale);
        let is_bodiless =
            matches!(self.game[kind.object].r#type, ObjectType::Hitbox | ObjectType::Decoration);
        // The dead can't wait, and what is unseen or off the level needs no room.
        let must = body.is(Flags::DEAD | Flags::BENCHED) || is_bodiless && !body.is(Flags::PLAYED);
        let forced = must.then(|| Area::standing_on(body.area.spot(), size[0], size[1]));
        let Some(area) = self.room_on_the_spot(thing, size).or(forced) else { return false };
        if change.kind == NONE {
            self.body_mut(thing).area = area;
            self.note_placing(thing);
        } else {
            self.renew(change, area);
        }
        true
    }

    /// The box of a new size on a thing's spot, if it fits there.
    pub(super) fn room_on_the_spot(
        &mut self,
        thing: u32,
        [width, height]: [Parts; 2],
    ) -> Option<Area> {
        let old = self.body(thing).area;
        let area = Area::standing_on(old.spot(), width, height);
        if old.union(area) == old || self.fits(thing, area) {
            return Some(area);
        }
        // A box stands on a slope by its corner, so a wider one stands higher.
        let lift = (width - old.width() + 1) / 2;
        let lifted = area.moved(Side::Top, lift);
        (lift > 0 && self.terrain.has_slope(area) && self.fits(thing, lifted)).then(|| {
            lifted
                .moved(Side::Bottom, self.room(thing, lifted, Side::Bottom, lift, Passing::Nothing))
        })
    }

    fn renew(&mut self, change: Change, area: Area) {
        let (thing, old) = (change.thing, *self.body(change.thing));
        if let Some(player) =
            self.state.player_of(thing).filter(|_| change.keep != 0 && !old.is(Flags::DEAD))
        {
            let mut kept = self.pack(thing, player);
            kept.body.flags -= Flags::DYING | Flags::DOOMED;
            kept.life.health = kept.life.health.max(Num::ONE.min(self.sight().max_health(thing)));
            self.unpack_to_bench(&kept);
        }
        let heading = if change.heading == 0 { old.heading() } else { change.heading.into() };
        let (mut body, mut life) = self.engine.newborn(change.kind, [area.left, area.top], heading);
        life.rules = change.rules;
        (life.shooter, life.team) =
            (self.state.lives[thing as usize].shooter, self.state.lives[thing as usize].team);
        body.flags.set(Flags::BORROWS_RULES, self.engine.kind(&body).object.0 != change.rules);
        body.flags |= old.flags & (Flags::PLAYED | Flags::CLIMBING);
        if old.is(Flags::PLAYED) {
            body.flags -= Flags::INERT | Flags::ASLEEP;
        }
        if !body.is(Flags::INERT) {
            (body.vx, body.vy) = (old.vx, old.vy);
        }
        self.restate(thing, |slot| *slot = body);
        self.state.lives[thing as usize] = life;
        self.forget(thing);
        self.settle(thing);
        self.work.needs_tidying = true;
        self.emit(Happening::Became, thing);
    }

    /// Drops what belonged to the thing that was in this place.
    fn forget(&mut self, thing: u32) {
        let modifiers = self.sight().modifiers_of(thing);
        self.state.modifiers.drain(modifiers);
        let spent = |owner| self.state.spent.partition_point(|pause| pause.thing < owner);
        let spent = spent(thing)..spent(thing + 1);
        self.state.spent.drain(spent);
        for touches in [&mut self.state.touches, &mut self.work.touches] {
            let first = touches.partition_point(|touch| touch.own < thing);
            let own = touches[first..].iter_mut().take_while(|touch| touch.own == thing);
            own.for_each(|touch: &mut Touch| touch.traits |= Traits::VOID);
        }
    }
}
