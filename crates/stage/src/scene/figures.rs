//! Where and how one thing is drawn.

use sim::game::{Facing, Object, ObjectType, Placement, Pose, Side, Size, SpriteId};
use sim::{Game, Num, Rect, Thing, World};

use crate::creature_image::CreatureImage;
use crate::draw::{Paint, SUBPIXELS, Shape, Style, subpixels};
use crate::run::PlayerQueries;

/// Mercy blinks, at under three times a second.
const BLINK_TICKS: u64 = 11;
/// A creature's picture has this many pixels a side, and its character's box is as high as 14 of them.
const CREATURE_PIXELS: u8 = 20;
const STRIDE_TICKS: u64 = 7;

/// A thing as it is drawn. Its shape is placed in the level, not in the view.
#[derive(Debug, Clone, Copy)]
pub(super) struct Figure {
    pub serial: u32,
    /// What is deeper is drawn first.
    pub depth: u8,
    pub shape: Shape,
    /// Of its box.
    pub centre: [i32; 2],
}

/// Which frame of which animation shows, and whether it flashes from a blow.
pub(super) struct Showing {
    pub sprite: SpriteId,
    pub animation: u16,
    pub frame: u16,
    pub is_flashing: bool,
}

/// All that decides where a picture goes, for a thing in play or for one that is only placed.
pub(super) struct Stance<'g> {
    object: &'g Object,
    sprite: Option<SpriteId>,
    rect: Rect,
    facing: Facing,
    pitch: i8,
    sink: Num,
    is_played: bool,
    is_attached: bool,
    is_creature: bool,
}

impl<'g> Stance<'g> {
    fn of(game: &'g Game, thing: &Thing) -> Self {
        Self {
            object: &game[thing.object()],
            sprite: thing.sprite(),
            rect: thing.rect(),
            facing: thing.facing(),
            pitch: thing.pitch(),
            sink: thing.sink(),
            is_played: thing.player().is_some(),
            is_attached: thing.is_attached(),
            is_creature: thing.creature().is_some(),
        }
    }

    pub(super) fn placed(game: &'g Game, placement: &Placement) -> Self {
        let Placement { x, y, size: Size { width, height }, facing, .. } = *placement;
        let object = &game[placement.object];
        Self {
            object,
            sprite: object.sprite,
            rect: Rect { x, y, width, height },
            facing,
            pitch: 0,
            sink: Num::ZERO,
            is_played: placement.player.is_some() || object.is_hero,
            is_attached: false,
            is_creature: false,
        }
    }

    pub(super) fn is_mirrored(&self, art_faces_left: bool) -> bool {
        let turns = self.is_played
            || self.is_attached
            || matches!(
                self.object.r#type,
                ObjectType::Character | ObjectType::Enemy | ObjectType::Projectile
            );
        turns && (self.facing == Facing::Left) != art_faces_left
    }
}

pub(super) fn figure(world: &World, thing: &Thing, showing: Showing) -> Figure {
    let Showing { sprite, animation, frame, is_flashing } = showing;
    let game = world.game();
    let (stance, creature) = (Stance::of(game, thing), thing.creature());
    let art_faces_left = game[sprite].faces_left && creature.is_none();
    let mut style = Style::of(&[
        (Style::MIRRORED, stance.is_mirrored(art_faces_left)),
        (Style::ON_END, stance.pitch != 0),
        (Style::UPSIDE_DOWN, stance.pitch == if art_faces_left { 1 } else { -1 }),
        (Style::FAINT, thing.has_mercy() && world.tick() / BLINK_TICKS % 2 == 1),
        (Style::PLAYED, stance.is_played),
    ]);
    if is_flashing {
        style.tint = Style::FLASH;
    }
    let paint = match creature {
        Some(creature) => {
            let image = CreatureImage::of(creature, gait(world, thing), CREATURE_PIXELS, game);
            Paint::Creature { image, style }
        }
        None => Paint::Sprite { sprite, animation, frame, style },
    };
    let (shape, depth) = (image_box(game, &stance, paint), depth(&stance));
    Figure { serial: thing.serial(), depth, shape, centre: centre_of(thing) }
}

fn centre_of(thing: &Thing) -> [i32; 2] {
    let rect = thing.rect();
    [(rect.x, rect.width), (rect.y, rect.height)]
        .map(|(at, side)| subpixels(at) + subpixels(side) / 2)
}

/// The middle of the top of its picture, or of its box if it has none.
pub(crate) fn head_of(game: &Game, thing: &Thing) -> [i32; 2] {
    let Shape { x, y, width, .. } = image_box(game, &Stance::of(game, thing), Paint::Fill([0; 4]));
    [x + width / 2, y]
}

fn image_size(game: &Game, thing: &Thing) -> Option<Size> {
    game[thing.sprite()?].size_on(&game[thing.object()])
}

/// A quick test that spares working out the shapes of most of a level.
pub(super) fn is_far_from([left, right]: [Num; 2], game: &Game, thing: &Thing) -> bool {
    let rect = thing.rect();
    let reach = image_size(game, thing).map_or(Num::ONE, |image| image.width + Num::ONE);
    let is_usual = rect.width <= game[thing.object()].size.width && thing.creature().is_none();
    is_usual && (rect.x + rect.width + reach < left || rect.x - reach > right)
}

fn gait(world: &World, thing: &Thing) -> creature::Pose {
    match thing.pose() {
        Pose::Hurt => creature::Pose::Asleep,
        Pose::Jump => creature::Pose::Step,
        Pose::Run | Pose::Climb if world.tick() / STRIDE_TICKS % 2 == 1 => creature::Pose::Step,
        _ => creature::Pose::Stand,
    }
}

/// The image stands on the middle of the side that it points away from, which is usually the
/// bottom, and grows when the box does.
pub(super) fn image_box(game: &Game, stance: &Stance, paint: Paint) -> Shape {
    let Stance { object, rect, sprite, .. } = *stance;
    let given = if stance.is_creature {
        let side = object.size.height * Num::ratio(CREATURE_PIXELS.into(), 14);
        Some(Size { width: side, height: side })
    } else {
        sprite.and_then(|sprite| game[sprite].size_on(object))
    };
    let Size { width: image_width, height: image_height } = given.unwrap_or(object.size);
    let scaled = |image: Num, now: Num, usual: Num| {
        let length = i64::from(subpixels(image)) * i64::from(subpixels(now));
        (length / i64::from(subpixels(usual).max(1))).clamp(1, (i32::MAX / 8).into()) as i32
    };
    let [along, across] = [(image_width, object.size.width), (image_height, object.size.height)];
    let (wide, tall) = if stance.pitch == 0 { (along, across) } else { (across, along) };
    let (width, height) = (scaled(wide.0, rect.width, wide.1), scaled(tall.0, rect.height, tall.1));
    let (left, spare_width) = (subpixels(rect.x), subpixels(rect.width) - width);
    let lowest = subpixels(rect.y + rect.height + stance.sink) - height;
    let middle = lowest - (subpixels(rect.height) - height) / 2;
    let (x, y) = match sprite.map_or(Side::Top, |sprite| game[sprite].points) {
        Side::Top => (left + spare_width / 2, lowest),
        Side::Bottom => (left + spare_width / 2, subpixels(rect.y)),
        Side::Left => (left + spare_width, middle),
        Side::Right => (left, middle),
    };
    Shape { x, y, width, height, paint }
}

/// What matters most to the player is drawn last.
pub(super) fn depth(stance: &Stance) -> u8 {
    match stance.object.r#type {
        _ if stance.is_played => 5,
        ObjectType::Decoration | ObjectType::Hitbox => 0,
        ObjectType::Obstacle | ObjectType::Platform => 1,
        ObjectType::Item => 2,
        ObjectType::Character | ObjectType::Enemy => 3,
        ObjectType::Projectile => 4,
    }
}

/// A tag in each player's colour over their head, since their characters may look the same.
pub(super) fn markers(world: &World) -> impl Iterator<Item = Shape> {
    let quarter = world.game().tile_size.min(4096) as i32 * SUBPIXELS / 4;
    world.seats().filter_map(move |player| {
        let paint = Paint::Fill(crate::PLAYER_COLOURS[usize::from(player)]);
        let [middle, top] = head_of(world.game(), &world.played(player)?);
        let (x, y) = (middle - quarter, top - 2 * quarter);
        Some(Shape { x, y, width: 2 * quarter, height: quarter, paint })
    })
}
