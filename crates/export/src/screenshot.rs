//! The view of a world as a PNG file.

use bitmap::Bitmap;
use sim::World;

use crate::PictureKind;

/// A larger view is shrunk to fit.
const LONGEST_SIDE: i64 = 4096;

/// `has_ui` adds the HUD and any dialog.
pub fn screenshot(world: &World, has_ui: bool) -> anyhow::Result<Vec<u8>> {
    let game = world.game();
    let sides = [game.view.width, game.view.height].map(|side| side.round());
    let longest = sides[0].max(sides[1]).max(LONGEST_SIDE);
    let [width, height] = sides.map(|side| (side * LONGEST_SIDE / longest).max(1) as u32);
    let mut rasteriser = stage::Rasteriser::default();
    let pixels = rasteriser.render(game, &stage::view_of(world), width, height);
    let mut picture = Bitmap::from_rgba(width, height, pixels);
    if has_ui {
        crate::draw_ui(&mut picture, world);
    }
    Ok(PictureKind::Screenshot.png(&picture)?)
}
