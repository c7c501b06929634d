//! Turning into something else, or changing size, on the same spot.

use crate::game::{ObjectId, ObjectType, Stat};
use crate::tables::{Flags, LifeFlags, NONE, RuleContext, ShapeChange, replace_rows};
use crate::tick::Tick;
use crate::units::{Aabb, Parts};
use crate::{Happening, Num};

impl Tick<'_> {
    /// The player's one of the two becomes a copy of the other, and keeps its own rules.
    pub(super) fn become_the_other(&mut self, context: RuleContext, heading: Parts, keep: bool) {
        if context.own == NONE || context.other == NONE {
            return;
        }
        let pairs = [
            (context.own, context.other),
            (context.other, context.own),
            (self.behind(context.other), context.own),
        ];
        let is_character =
            |thing| self.body(thing).flags & (Flags::PLAYED | Flags::GONE) == Flags::PLAYED;
        if let Some((character, model)) =
            pairs.into_iter().find(|&(a, b)| a != b && is_character(a))
        {
            self.change_archetype(
                character,
                self.body(model).archetype,
                self.read().rules_of(character),
                heading,
                keep,
            );
        }
    }

    pub(super) fn change_archetype(
        &mut self,
        thing: u32,
        archetype: u32,
        rules: ObjectId,
        heading: Parts,
        keep: bool,
    ) {
        self.change_when_it_fits(ShapeChange {
            thing,
            archetype,
            rules: rules.0,
            heading: heading as i16,
            keep: keep.into(),
        });
    }

    pub(super) fn resize(&mut self, thing: u32) {
        self.change_when_it_fits(ShapeChange { thing, archetype: NONE, ..ShapeChange::default() });
    }

    fn change_when_it_fits(&mut self, change: ShapeChange) {
        let waiting = self.state.changes.binary_search_by_key(&change.thing, |other| other.thing);
        let has_changed = self.try_change(change);
        match waiting {
            // A `become` that waits is not put off by a change of size, which it would undo.
            Ok(place)
                if change.archetype == NONE && self.state.changes[place].archetype != NONE => {}
            Ok(place) if has_changed => _ = self.state.changes.remove(place),
            Ok(place) => self.state.changes[place] = change,
            Err(place) if !has_changed => self.state.changes.insert(place, change),
            Err(_) => {}
        }
    }

    pub(crate) fn change_waiting_shapes(&mut self) {
        if !self.state.changes.is_empty() {
            let mut changes = std::mem::take(&mut self.state.changes);
            changes.retain(|change| !self.is_present(change.thing) || !self.try_change(*change));
            self.state.changes = changes;
        }
    }

    fn try_change(&mut self, change: ShapeChange) -> bool {
        let (thing, body) = (change.thing, *self.body(change.thing));
        let (archetype, scale) = match change.archetype {
            NONE => (self.engine.archetype(&body), self.read().stat(thing, Stat::Size)),
            archetype => (&self.engine.archetypes[archetype as usize], Num::ONE),
        };
        let size = archetype.size_at(scale);
        let is_bodiless = matches!(
            self.game[archetype.object].r#type,
            ObjectType::Hitbox | ObjectType::Decoration
        );
        // The dead can't wait, and what is unseen or off the level needs no room.
        let must = body.is(Flags::DEAD | Flags::BENCHED) || is_bodiless && !body.is(Flags::PLAYED);
        let forced = must.then(|| Aabb::standing_on(body.area.spot(), size[0], size[1]));
        let Some(area) = self.room_on_the_spot(thing, size).or(forced) else { return false };
        if change.archetype == NONE {
            self.body_mut(thing).area = area;
            self.note_placing(thing);
        } else {
            self.renew(change, area);
        }
        true
    }

    fn renew(&mut self, change: ShapeChange, area: Aabb) {
        let (thing, old) = (change.thing, *self.body(change.thing));
        if let Some(player) =
            self.state.player_of(thing).filter(|_| change.keep != 0 && !old.is(Flags::DEAD))
        {
            let mut kept = self.pack(thing, player);
            kept.life.flags -= LifeFlags::DYING | LifeFlags::DOOMED;
            kept.life.health = kept.life.health.max(Num::ONE.min(self.read().max_health(thing)));
            self.unpack_to_bench(&kept);
        }
        let heading = if change.heading == 0 { old.heading() } else { change.heading.into() };
        let (mut body, mut life) =
            self.engine.new_thing(change.archetype, [area.left, area.top], heading);
        life.rules = change.rules;
        if self.engine.archetype(&body).object.0 != change.rules {
            life.flags -= LifeFlags::UNSTARTED;
        }
        life.side_with(*self.life(thing));
        body.flags.set(Flags::BORROWS_RULES, self.engine.archetype(&body).object.0 != change.rules);
        body.flags |= old.flags & (Flags::PLAYED | Flags::CLIMBING | Flags::ATTACHED);
        if old.is(Flags::PLAYED) {
            body.flags -= Flags::INERT | Flags::ASLEEP;
        }
        if !body.is(Flags::INERT) {
            (body.vx, body.vy) = (old.vx, old.vy);
        }
        self.restate(thing, |slot| *slot = body);
        self.state.lives[thing as usize] = life;
        self.forget(thing);
        self.note_fresh(thing);
        self.settle(thing);
        self.request_tidying();
        self.emit(Happening::Became, thing);
    }

    /// Drops what belonged to the thing that was in this place.
    fn forget(&mut self, thing: u32) {
        replace_rows(&mut self.state.modifiers, thing, &[]);
        replace_rows(&mut self.state.grants, thing, &[]);
        replace_rows(&mut self.state.creature_links, thing, &[]);
        replace_rows(&mut self.state.spent, thing, &[]);
        self.void_touches_of(thing);
        self.drop_waits_of(thing);
    }
}
