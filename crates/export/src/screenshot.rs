//! The view of a world as a picture, and as a PNG file.

use bitmap::Bitmap;
use sim::{Game, World};
use stage::{Rasteriser, Scene};

use crate::PictureKind;
use crate::overlay::{draw_labels, draw_ui};

/// A larger view is shrunk to fit.
const LONGEST_SIDE: i64 = 4096;

/// `scene` has followed the world to where it is. `has_ui` adds the HUD and any dialog.
pub fn screenshot(scene: &Scene, world: &World, has_ui: bool) -> anyhow::Result<Vec<u8>> {
    let picture = Photographer::new(world.game(), has_ui).picture(scene, world);
    Ok(PictureKind::Screenshot.png(&picture)?)
}

/// Takes pictures of one game.
pub(crate) struct Photographer {
    rasteriser: Rasteriser,
    size: [u32; 2],
    has_ui: bool,
}

impl Photographer {
    pub(crate) fn new(game: &Game, has_ui: bool) -> Self {
        let sides = [game.view.width, game.view.height].map(|side| side.round());
        let longest = sides[0].max(sides[1]).max(LONGEST_SIDE);
        let size = sides.map(|side| (side * LONGEST_SIDE / longest).max(1) as u32);
        Self { rasteriser: Rasteriser::default(), size, has_ui }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(crate) fn picture(&mut self, scene: &Scene, world: &World) -> Bitmap {
        let ([width, height], list) = (self.size, scene.view(world));
        let pixels = self.rasteriser.render(world.game(), &list, width, height);
        let mut picture = Bitmap::from_rgba(width, height, pixels);
        draw_labels(&mut picture, world.game(), &list);
        if self.has_ui {
            draw_ui(&mut picture, world);
        }
        picture
    }
}
