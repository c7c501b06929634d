//! Turns the arena scene's drawing into a draw list, which takes the level's place.

use arena::{CreatureSprite, OpenMenu, Quad, Texture, Viewport};
use creature::Choice;
use sim::game::SpriteId;
use sim::{Game, STAND_IN, World};

use super::EncounterScene;
use crate::creature_image::CreatureImage;
use crate::draw::{DrawList, Paint, Shape, Style, subpixels};
use crate::run::PlayerQueries;
use crate::scene::view_size;

/// The fewest of the scene's pixels across and down the view. In the usual terminal of 80 by 24,
/// each is then half a cell.
const SMALLEST: [i32; 2] = [64, 48];
/// How much of the view's height the arena's panel may cover, in 48ths.
const PANEL_SHARE: i32 = 20;
/// A hero's longer side, in 24ths of a creature's. Most are then drawn pixel for pixel.
const HERO_SHARE: i32 = 16;

/// The picture of a character that is no creature.
#[derive(Debug, Clone, Copy)]
pub(super) struct HeroSprite {
    sprite: SpriteId,
    size: [i32; 2],
}

impl HeroSprite {
    pub(super) fn of(world: &World, player: u8) -> Option<Self> {
        let (game, thing) = (world.game(), world.played(player)?);
        let (sprite, object) = (thing.sprite()?, &game[thing.object()]);
        let size = game[sprite].size_on(object).unwrap_or(object.size);
        Some(Self { sprite, size: [size.width, size.height].map(|side| subpixels(side).max(1)) })
    }

    /// Stands where the creature `room` would, and keeps its own proportions.
    fn in_place_of(self, room: Shape, creature: CreatureSprite, game: &Game) -> Shape {
        let longest = i64::from(room.height) * i64::from(HERO_SHARE) / 24;
        let most = i64::from(self.size[0].max(self.size[1]));
        let [width, height] = self.size.map(|side| (i64::from(side) * longest / most) as i32);
        let is_mirrored = creature.is_mirrored != game[self.sprite].faces_left;
        let style = style_of(CreatureSprite { is_mirrored, ..creature });
        let paint = Paint::Sprite { sprite: self.sprite, animation: 0, frame: 0, style };
        let (x, y) = (room.x + (room.width - width) / 2, room.y + room.height - height);
        Shape { x, y, width, height, paint }
    }
}

impl EncounterScene {
    /// `selected` is the place of the cursor among the fight's choices.
    pub(crate) fn draw(&self, world: &World, selected: usize) -> DrawList {
        let game = world.game();
        let size = view_size(game);
        let mut list =
            DrawList { level: world.level(), hides_level: true, size, ..DrawList::default() };
        let Some(creatures) = &game.creatures else { return list };

        let pixel = (size[0] / SMALLEST[0]).min(size[1] / SMALLEST[1]).max(1);
        // What a very long view has to spare stays black.
        let [width, height] = size.map(|side| ((side + pixel - 1) / pixel).clamp(0, 255));
        let left = (size[0] - width * pixel).max(0) / 2;
        let view = Viewport {
            width: width as u8,
            height: height as u8,
            covered_rows: (height * PANEL_SHARE / 48) as u8,
            has_scenery: true,
        };
        let choices = self.battle(world).into_iter().flat_map(|battle| battle.choices);
        let choices: Vec<Choice> = choices.map(|(_, choice)| choice).collect();
        let menu = OpenMenu { choices: &choices, cursor: selected, ..OpenMenu::NONE };
        let quads = self.scene.draw(view, menu, &creatures.rules).quads;
        list.shapes.extend(quads.into_iter().map(|quad| self.shape(quad, left, pixel, game)));
        list
    }

    fn shape(&self, quad: Quad, left: i32, pixel: i32, game: &Game) -> Shape {
        let paint = match quad.texture {
            Texture::Solid(colour) => Paint::Fill(colour),
            Texture::Graphic(graphic) => Paint::Graphic(graphic),
            Texture::Creature(sprite @ CreatureSprite { looks, growth, pose, size, .. }) => {
                let image = CreatureImage::new(looks, growth, pose, size);
                Paint::Creature { image, style: style_of(sprite) }
            }
        };
        let [x, y, width, height] = [quad.x, quad.y, quad.width, quad.height].map(|it| it * pixel);
        let shape = Shape { x: left + x, y, width, height, paint };
        match (quad.texture, self.hero) {
            (Texture::Creature(sprite), Some(hero)) if sprite.id == STAND_IN => {
                hero.in_place_of(shape, sprite, game)
            }
            _ => shape,
        }
    }
}

fn style_of(sprite: CreatureSprite) -> Style {
    Style { tint: sprite.tint, ..Style::of(&[(Style::MIRRORED, sprite.is_mirrored)]) }
}
