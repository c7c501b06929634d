//! From the scene to one frame, back to front.

use creature::{Creature, Pose, Rules, Side, StoryEvent};

use crate::colour::{GREY, WHITE, translucent};
use crate::drawing::Point;
use crate::effects::{self, Anchors};
use crate::formation::{Formation, Slot};
use crate::motion::{Motion, motion};
use crate::{
    ArenaScene, CreatureSprite, Drawing, Graphic, Nameplate, OpenMenu, PixelArt, Texture, Viewport,
    scenery,
};

impl ArenaScene {
    pub fn draw(&self, view: Viewport, menu: OpenMenu, rules: &Rules) -> Drawing {
        let menu = if self.is_playing() { OpenMenu::NONE } else { menu };
        let formation = Formation::of(self, view, menu, rules);
        let (floor, now, land) = (formation.floor, self.now, self.surroundings.land as u8);
        let mut drawing = Drawing::new(view.width.into(), view.height.into());

        if view.has_scenery {
            scenery::draw_land(&mut drawing, land, floor, now);
        }
        if let Some(animation) = &self.animation {
            effects::draw_behind(&mut drawing, animation, floor, now);
        }
        if let Some((object, x)) = formation.object {
            let lift = if object == PixelArt::Title { floor / 2 - 3 } else { 0 };
            object.draw(&mut drawing, (x, floor - lift));
        }
        for slot in &formation.slots {
            let is_selected = slot.is_lead && menu.selected() == Some(&slot.actor.creature);
            self.draw_creature(&mut drawing, &formation, slot, is_selected, rules);
        }
        if view.has_scenery && self.event() == Some(&StoryEvent::Faint) {
            scenery::draw_foreground(&mut drawing, land, floor);
        }
        if let Some(element) = self.surroundings.weather.filter(|_| view.has_scenery) {
            let colour = rules.elements.iter().nth(element).map_or(WHITE, |(_, it)| it.colour.0);
            scenery::draw_weather(&mut drawing, element as u8, colour, now);
        }
        if let Some(animation) = &self.animation {
            effects::draw_in_front(&mut drawing, animation, anchors(&formation), rules, now);
        }
        let nameplate = |Slot { actor, x, room, .. }| Some(Nameplate { actor, x, width: room? });
        drawing.nameplates = formation.slots.into_iter().filter_map(nameplate).collect();
        drawing
    }

    fn draw_creature(
        &self,
        drawing: &mut Drawing,
        &Formation { size, floor, .. }: &Formation,
        Slot { actor, side, x, is_lead, .. }: &Slot,
        is_selected: bool,
        rules: &Rules,
    ) {
        let creature = &actor.creature;
        let moves = *is_lead || self.event() == Some(&StoryEvent::Champion);
        let animation = self.animation.as_ref().filter(|_| moves);
        let Motion { offset, faces_left, tint, scale } =
            animation.map_or(Motion::at_rest(*side), |animation| motion(animation, *side));
        let bob = i32::from(is_selected && self.now % 500 < 250);
        let feet = (x + offset.0, floor + offset.1 - bob);
        if is_selected {
            drawing.centre((feet.0, floor - 1), Graphic::Highlight { radius: size as u8 / 2 });
        } else if scale > 0.5 && offset.1 <= 0 {
            drawing.centre((feet.0, floor), Graphic::Shadow { radius: size as u8 / 3 });
        }
        let sprite = CreatureSprite {
            id: creature.id,
            looks: creature.looks,
            growth: rules.growth(creature.level),
            pose: self.pose(creature),
            size: size as u8,
            is_mirrored: faces_left,
            tint: if tint[3] > 0 || creature.can_fight() { tint } else { translucent(GREY, 0.55) },
        };
        let side = (size as f32 * scale).round() as i32;
        drawing.stand(feet, (side, side), Texture::Creature(sprite));
        for special in actor.conditions.iter().filter(|_| scale >= 1.0 && creature.can_fight()) {
            effects::draw_condition(drawing, *special, body_centre(feet, size), self.now);
        }
    }

    fn pose(&self, creature: &Creature) -> Pose {
        // Each keeps its own time, so that they don't all blink and fidget together.
        let own_time = self.now + i64::from(creature.looks.0 % 3000);
        let blinks = own_time % 3700 < 160;
        if blinks || !creature.can_fight() || self.event() == Some(&StoryEvent::Night) {
            Pose::Asleep
        } else {
            fidget(own_time)
        }
    }
}

pub(crate) fn fidget(now: i64) -> Pose {
    if now % 1100 < 450 { Pose::Step } else { Pose::Stand }
}

fn body_centre((x, y): Point, size: i32) -> Point {
    (x, y - size * 2 / 5)
}

fn anchors(formation: &Formation) -> Anchors {
    let centres = Side::BOTH.map(|side| {
        let lead = formation.slots.iter().find(|it| it.side == side && it.is_lead);
        let x = lead.map_or(formation.pair[side as usize], |slot| slot.x);
        body_centre((x, formation.floor), formation.size)
    });
    Anchors { centres, floor: formation.floor }
}
