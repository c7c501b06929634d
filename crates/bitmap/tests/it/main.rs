//! Each kind of file gives the pixels that it was made from.

mod animation;
mod aseprite;
mod aseprite_files;
mod stills;

use broodling_bitmap::{Bitmap, ImageError, ImageFile, Pixel};

const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const WHITE: Pixel = [255; 4];
const BLACK: Pixel = [0, 0, 0, 255];

fn decode(bytes: &[u8]) -> Result<Bitmap, ImageError> {
    let file = ImageFile::open(bytes)?;
    let orientation = file.orientation;
    Ok(file.first_frame()?.oriented(orientation))
}
