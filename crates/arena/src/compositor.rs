//! Turns a drawing into pixels, one for each of the scene's own.

use std::collections::HashMap;

use creature::{Growth, Looks, Pose};

use crate::colour::{Rgba, overlaid};
use crate::{Bitmap, CreatureSprite, Drawing, Graphic, Quad, Texture};

/// There is no end to creatures, so the pictures that are kept are dropped at this count.
const MOST_KEPT: usize = 512;

/// It keeps the pictures that it has painted, so use one for every frame.
#[derive(Default)]
pub struct Compositor {
    graphics: HashMap<Graphic, Bitmap>,
    creatures: HashMap<(Looks, Growth, Pose, u8), Bitmap>,
}

impl Compositor {
    /// Each pixel is opaque or clear: with no scenery behind it, what is translucent is left out.
    pub fn render(&mut self, drawing: &Drawing) -> Bitmap {
        if self.graphics.len() + self.creatures.len() > MOST_KEPT {
            *self = Self::default();
        }
        let mut target = Bitmap::new((drawing.width, drawing.height));
        for quad in &drawing.quads {
            match quad.texture {
                Texture::Solid(colour) => paint(&mut target, quad, |_, _| colour),
                Texture::Graphic(graphic) => {
                    let picture = self.graphics.entry(graphic).or_insert_with(|| graphic.bitmap());
                    paint(&mut target, quad, |x, y| sample(picture, quad, x, y));
                }
                Texture::Creature(sprite) => {
                    let picture = self.creature(sprite);
                    paint(&mut target, quad, |x, y| {
                        let x = if sprite.is_mirrored { quad.width - 1 - x } else { x };
                        overlaid(sample(picture, quad, x, y), sprite.tint)
                    });
                }
            }
        }
        target
    }

    fn creature(&mut self, sprite: CreatureSprite) -> &Bitmap {
        let CreatureSprite { looks, growth, pose, size, .. } = sprite;
        self.creatures.entry((looks, growth, pose, size)).or_insert_with(|| {
            let drawn = looks.sprite(growth, pose, size.into());
            Bitmap { width: drawn.size as i32, height: drawn.size as i32, pixels: drawn.pixels }
        })
    }
}

/// The pixel of a picture that is stretched over `quad`, at a point within that.
fn sample(picture: &Bitmap, quad: &Quad, x: i32, y: i32) -> Rgba {
    let (column, row) = (x * picture.width / quad.width, y * picture.height / quad.height);
    picture.pixels[(row * picture.width + column) as usize]
}

fn paint(target: &mut Bitmap, quad: &Quad, colour_at: impl Fn(i32, i32) -> Rgba) {
    for (x, y) in (0..quad.height).flat_map(|y| (0..quad.width).map(move |x| (x, y))) {
        if let Some(pixel) = target.pixel_mut((quad.x + x, quad.y + y)) {
            *pixel = match colour_at(x, y) {
                colour @ [.., 255] => colour,
                colour => overlaid(*pixel, colour),
            };
        }
    }
}
