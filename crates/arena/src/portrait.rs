//! One creature alone in its land, for a page about it.

use creature::{Creature, CreatureId, Looks, Memorial, Pose, Rules};

use crate::colour::{Rgb, translucent};
use crate::draw::fidget;
use crate::{CreatureSprite, Drawing, Texture, scenery};

/// In the scene's pixels.
pub const HEIGHT: u8 = Looks::SIZE as u8;
const FLOOR: i32 = HEIGHT as i32 - 1;
const NIGHT: Rgb = [20, 18, 44];
const STONE: Rgb = [176, 180, 196];

/// `now` is in milliseconds.
pub fn of_creature(creature: &Creature, width: u8, now: i64, rules: &Rules) -> Drawing {
    let land = rules.elements.position(&creature.element).unwrap_or(0);
    let pose = if creature.can_fight() { fidget(now) } else { Pose::Asleep };
    let sprite = standing(creature.looks, creature.level, rules);
    with_sprite(
        backdrop(land as u8, width, now),
        CreatureSprite { id: creature.id, pose, ..sprite },
    )
}

/// A statue by night.
pub fn of_memorial(memorial: &Memorial, width: u8, now: i64, rules: &Rules) -> Drawing {
    let mut drawing = backdrop(0, width, now);
    drawing.veil(NIGHT, 0.7);
    let sprite = standing(memorial.looks, memorial.level, rules);
    with_sprite(drawing, CreatureSprite { tint: translucent(STONE, 0.65), ..sprite })
}

fn backdrop(land: u8, width: u8, now: i64) -> Drawing {
    let mut drawing = Drawing::new(width.into(), HEIGHT.into());
    scenery::draw_land(&mut drawing, land, FLOOR, now);
    drawing
}

fn standing(looks: Looks, level: i64, rules: &Rules) -> CreatureSprite {
    CreatureSprite {
        id: CreatureId::default(),
        looks,
        growth: rules.growth(level),
        pose: Pose::Stand,
        size: HEIGHT,
        is_mirrored: false,
        tint: [0; 4],
    }
}

fn with_sprite(mut drawing: Drawing, sprite: CreatureSprite) -> Drawing {
    let side = i32::from(sprite.size);
    drawing.stand((drawing.width / 2, FLOOR), (side, side), Texture::Creature(sprite));
    drawing
}
