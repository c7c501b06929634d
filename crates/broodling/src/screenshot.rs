//! The view of a world as a PNG file.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use image::{ColorType, ImageFormat};
use sim::World;

use crate::files::{cant_write, is_among};

/// A larger view is shrunk to fit.
const LONGEST_SIDE: i64 = 4096;

/// Refuses, before the run, to write over a file that the run reads.
pub(crate) fn check_path<'a>(
    path: &Path,
    read: impl Iterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    if is_among(path, read) {
        bail!(
            "{} is one of the files that this run reads; save the picture as another",
            path.display()
        );
    }
    Ok(())
}

pub(crate) fn save(world: &World, path: &Path) -> anyhow::Result<()> {
    let game = world.game();
    let sides = [game.view.width, game.view.height].map(|side| side.round());
    let longest = sides[0].max(sides[1]).max(LONGEST_SIDE);
    let [width, height] = sides.map(|side| (side * LONGEST_SIDE / longest).max(1) as u32);
    let mut rasteriser = stage::Rasteriser::default();
    let pixels = rasteriser.render(game, &stage::view_of(world), width, height);
    image::save_buffer_with_format(path, pixels, width, height, ColorType::Rgba8, ImageFormat::Png)
        .with_context(|| cant_write(path))
}
