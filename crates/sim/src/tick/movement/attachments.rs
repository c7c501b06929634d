//! Things that move and turn with another: a spawn with `attach`, and a melee weapon.

use crate::Happening;
use crate::tables::{Attachment, Flags};
use crate::tick::Tick;
use crate::units::Aabb;

impl Tick<'_> {
    /// `thing` has just been added, and keeps the place that it has beside `parent`.
    pub(crate) fn attach(&mut self, thing: u32, parent: u32) {
        let (own, of_parent) = (*self.body(thing), *self.body(parent));
        let ([x, y], [from_x, from_y]) = (own.area.centre(), of_parent.area.centre());
        self.state.attachments.push(Attachment {
            thing,
            parent,
            offset: [(x - from_x) * of_parent.heading(), y - from_y],
            heading: own.heading() * of_parent.heading(),
        });
        self.body_mut(thing).flags |= Flags::ATTACHED;
    }

    /// Puts each beside its parent, or removes it with its parent. `is_a_move` sweeps it there.
    #[inline]
    pub(crate) fn follow_parents(&mut self, is_a_move: bool) {
        let mut kept = 0;
        for place in 0..self.state.attachments.len() {
            let attachment = self.state.attachments[place];
            if self.follow_parent(attachment, is_a_move) {
                self.state.attachments[kept] = attachment;
                kept += 1;
            } else {
                self.body_mut(attachment.thing).flags -= Flags::ATTACHED;
            }
        }
        self.state.attachments.truncate(kept);
    }

    /// Says whether it is still attached.
    fn follow_parent(&mut self, attachment: Attachment, is_a_move: bool) -> bool {
        let Attachment { thing, parent, offset: [ahead, down], heading } = attachment;
        if self.body(thing).is(Flags::ABSENT | Flags::PLAYED) {
            return false;
        }
        let parent = *self.body(parent);
        if parent.is(Flags::GONE | Flags::BENCHED) {
            self.emit(Happening::Removed, thing);
            self.remove(thing);
            return false;
        }
        let body = self.body_mut(thing);
        let (before, [x, y]) = (body.area, parent.area.centre());
        let (width, height) = (before.width(), before.height());
        let left = x.saturating_add(ahead * parent.heading()).saturating_sub(width / 2);
        body.area =
            Aabb::at(left, y.saturating_add(down).saturating_sub(height / 2), width, height);
        (body.vx, body.vy) = (parent.vx, parent.vy);
        body.face(heading * parent.heading());
        if is_a_move {
            self.note_move(thing);
        } else if body.area != before {
            self.note_placing(thing);
        }
        true
    }
}
