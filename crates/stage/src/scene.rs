//! From a world to a draw list.

use std::collections::BTreeMap;

use sim::game::{Facing, ObjectType, Pose, Size};
use sim::{Game, Num, Thing, World};

use crate::creature_image::CreatureImage;
use crate::draw::{self, DrawList, Paint, SUBPIXELS, Shape, Style, subpixels};
use crate::encounter::EncounterScene;
use crate::run::PlayerQueries;
use crate::sparks::Sparks;

const FLASH_TICKS: u64 = 6;
/// Mercy blinks, at under three times a second.
const BLINK_TICKS: u64 = 11;
/// The share of the way to the world's camera that the view goes in a tick.
const EASING: i32 = 10;
/// A creature's picture has this many pixels a side, and its character's box is as high as 14 of them.
const CREATURE_PIXELS: u8 = 20;
const STRIDE_TICKS: u64 = 7;

/// What the camera sees, with no effects.
pub fn view_of(world: &World) -> DrawList {
    match EncounterScene::of(world) {
        Some(encounter) => encounter.draw(world, 0),
        None => Scene::default().draw(world),
    }
}

/// The whole of the level that the world is in.
pub fn level_of(world: &World) -> DrawList {
    level_and_sky_of(world, 0)
}

/// The whole of the level, and this many rows of the open sky above it.
pub fn level_and_sky_of(world: &World, sky_rows: u32) -> DrawList {
    let ground = &world.game()[world.level()].ground;
    let side = |cells: u32| subpixels(Num::whole(i64::from(cells) * i64::from(ground.cell_size)));
    let size = [side(ground.columns), side(ground.rows + sky_rows)];
    Scene::default().draw_part(world, [0, -side(sky_rows)], size)
}

/// What is remembered between ticks for looks alone.
#[derive(Debug, Clone, Default)]
pub(crate) struct Scene {
    pub(crate) sparks: Sparks,
    /// When each thing was last hurt, by its serial number.
    hurt_at: BTreeMap<u32, u64>,
    /// When each thing in view began an animation that plays only once.
    began_at: BTreeMap<u32, (u16, u64)>,
    /// Whether the game has any such animation, once that has been looked up.
    has_one_shots: Option<bool>,
    eased_top: Option<i32>,
}

impl Scene {
    pub(crate) fn flash(&mut self, serial: u32, world: &World) {
        self.hurt_at.insert(serial, world.tick());
    }

    /// Has the view jump to the camera, not glide there.
    pub(crate) fn cut(&mut self) {
        self.eased_top = None;
    }

    /// Call this after each of the world's ticks.
    pub(crate) fn follow(&mut self, world: &World) {
        let (game, now) = (world.game(), world.tick());
        self.hurt_at.retain(|_, at| now < *at + FLASH_TICKS);
        self.ease(world);
        let plays_once = |sprite: &sim::game::Sprite| {
            sprite.all_animations().any(|animation| !animation.loops && animation.frames.len() > 1)
        };
        if *self.has_one_shots.get_or_insert_with(|| game.sprites.iter().any(plays_once)) {
            let timed = world.things().filter_map(|thing| {
                let (pose, animation) = draw::posed(&game[thing.sprite()?], thing.pose());
                let began = self.began_at.get(&thing.serial()).filter(|(old, _)| *old == pose);
                (!animation.loops).then(|| (thing.serial(), *began.unwrap_or(&(pose, now))))
            });
            self.began_at = timed.collect();
        }
    }

    /// The view doesn't bob with each jump: it catches up once the player is down again.
    fn ease(&mut self, world: &World) {
        let target = subpixels(world.camera()[1]);
        let slack = if world.player_count() == 1 { view_size(world.game())[1] / 4 } else { 0 };
        let pose = world.played(0).map(|thing| thing.pose());
        let mut top = self.eased_top.unwrap_or(target);
        if !matches!(pose, Some(Pose::Jump | Pose::Fall)) {
            top += (target - top) / EASING + (target - top).signum();
        }
        self.eased_top = Some(top.clamp(target - slack, target + slack));
    }

    pub(crate) fn draw(&self, world: &World) -> DrawList {
        let [left, top] = world.camera().map(subpixels);
        self.draw_part(world, [left, self.eased_top.unwrap_or(top)], view_size(world.game()))
    }

    fn draw_part(&self, world: &World, camera: [i32; 2], size: [i32; 2]) -> DrawList {
        let game = world.game();
        let is_in_view = |shape: &Shape| {
            let spans = [(shape.x, shape.width, size[0]), (shape.y, shape.height, size[1])];
            spans.iter().all(|(start, length, side)| start < side && start + length > 0)
        };
        let mut shapes = Vec::new();
        let sides =
            [camera[0], camera[0] + size[0]].map(|side| Num::ratio(side.into(), SUBPIXELS.into()));
        for thing in world.things().filter(|thing| !is_far_from(sides, game, thing)) {
            if let Some(shape) = self.shape(world, &thing, camera).filter(is_in_view) {
                shapes.push((depth(game, &thing), shape));
            }
        }
        shapes.sort_by_key(|(depth, _)| *depth);
        let mut shapes: Vec<Shape> = shapes.into_iter().map(|(_, shape)| shape).collect();
        if world.player_count() > 1 {
            shapes.extend(markers(world, camera));
        }
        shapes.extend(self.sparks.shapes(camera, game.tile_size).filter(is_in_view));
        DrawList {
            level: world.level(),
            hides_level: false,
            millis: millis(world.tick()),
            camera,
            size,
            shade: 0,
            shapes,
        }
    }

    fn shape(&self, world: &World, thing: &Thing, camera: [i32; 2]) -> Option<Shape> {
        let (game, id) = (world.game(), thing.sprite()?);
        let (sprite, object) = (&game[id], &game[thing.object()]);
        let (pose, animation) = draw::posed(sprite, thing.pose());
        let began = self.began_at.get(&thing.serial()).map_or(0, |(_, at)| *at);
        let frame = draw::frame_at(animation, millis(world.tick().saturating_sub(began))) as u16;
        let turns = thing.player().is_some()
            || thing.is_attached()
            || matches!(
                object.r#type,
                ObjectType::Character | ObjectType::Enemy | ObjectType::Projectile
            );
        let creature = thing.creature();
        let art_faces_left = sprite.faces_left && creature.is_none();
        let mut style = Style::of(&[
            (Style::MIRRORED, turns && (thing.facing() == Facing::Left) != art_faces_left),
            (Style::ON_END, thing.pitch() != 0),
            (Style::UPSIDE_DOWN, thing.pitch() == if art_faces_left { 1 } else { -1 }),
            (Style::FAINT, thing.has_mercy() && world.tick() / BLINK_TICKS % 2 == 1),
            (Style::PLAYED, thing.player().is_some()),
        ]);
        if self.hurt_at.contains_key(&thing.serial()) {
            style.tint = Style::FLASH;
        }
        if let Some(creature) = creature {
            let image = CreatureImage::of(creature, gait(world, thing), CREATURE_PIXELS, game);
            return Some(image_box(game, thing, camera, Paint::Creature { image, style }));
        }
        let paint = Paint::Sprite { sprite: id, animation: pose, frame, style };
        Some(image_box(game, thing, camera, paint))
    }
}

/// A quick test that spares working out the shapes of most of a level.
fn is_far_from([left, right]: [Num; 2], game: &Game, thing: &Thing) -> bool {
    let (object, rect) = (&game[thing.object()], thing.rect());
    let image = object.image_size.or_else(|| game[thing.sprite()?].size);
    let reach = image.map_or(Num::ONE, |image| image.width + Num::ONE);
    let is_usual = rect.width <= object.size.width && thing.creature().is_none();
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

pub(crate) fn millis(ticks: u64) -> u32 {
    (ticks * 50 / 3) as u32
}

pub(crate) fn view_size(game: &Game) -> [i32; 2] {
    [game.view.width, game.view.height].map(subpixels)
}

/// The image stands on the bottom centre of the thing's box, and grows when the box does.
fn image_box(game: &Game, thing: &Thing, camera: [i32; 2], paint: Paint) -> Shape {
    let (object, rect) = (&game[thing.object()], thing.rect());
    let given = if thing.creature().is_some() {
        let side = object.size.height * Num::ratio(CREATURE_PIXELS.into(), 14);
        Some(Size { width: side, height: side })
    } else {
        object.image_size.or_else(|| game[thing.sprite()?].size)
    };
    let Size { width: image_width, height: image_height } = given.unwrap_or(object.size);
    let scaled = |image: Num, now: Num, usual: Num| {
        let length = i64::from(subpixels(image)) * i64::from(subpixels(now));
        (length / i64::from(subpixels(usual).max(1))).clamp(1, (i32::MAX / 8).into()) as i32
    };
    let [along, across] = [(image_width, object.size.width), (image_height, object.size.height)];
    let (wide, tall) = if thing.pitch() == 0 { (along, across) } else { (across, along) };
    let (width, height) = (scaled(wide.0, rect.width, wide.1), scaled(tall.0, rect.height, tall.1));
    let x = subpixels(rect.x) + (subpixels(rect.width) - width) / 2 - camera[0];
    let y = subpixels(rect.y + rect.height + thing.sink()) - height - camera[1];
    Shape { x, y, width, height, paint }
}

/// What matters most to the player is drawn last.
fn depth(game: &Game, thing: &Thing) -> u8 {
    match game[thing.object()].r#type {
        _ if thing.player().is_some() => 5,
        ObjectType::Decoration | ObjectType::Hitbox => 0,
        ObjectType::Obstacle | ObjectType::Platform => 1,
        ObjectType::Item => 2,
        ObjectType::Character | ObjectType::Enemy => 3,
        ObjectType::Projectile => 4,
    }
}

/// A tag in each player's colour over their head, since their characters may look the same.
fn markers(world: &World, camera: [i32; 2]) -> impl Iterator<Item = Shape> {
    let quarter = world.game().tile_size.min(4096) as i32 * SUBPIXELS / 4;
    world.seats().filter_map(move |player| {
        let paint = Paint::Fill(crate::PLAYER_COLOURS[usize::from(player)]);
        let body = image_box(world.game(), &world.played(player)?, camera, paint);
        let (x, y) = (body.x + body.width / 2 - quarter, body.y - 2 * quarter);
        Some(Shape { x, y, width: 2 * quarter, height: quarter, paint })
    })
}
