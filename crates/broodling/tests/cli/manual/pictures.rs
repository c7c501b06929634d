//! Holds the guide's pictures to what its examples draw. `UPDATE_DOCS=1` draws them anew.

use std::fs::{self, File};
use std::path::Path;

use bitmap::{Bitmap, ImageFile};

use super::pages::{Page, root};

/// A narrower picture is doubled here, since a browser would blur it in enlarging it.
const LEAST_WIDTH: u32 = 640;

/// `drawn` is a file that an example has just written, and the page shows one of the same name.
pub(super) fn compare(page: &Page, drawn: &Path) {
    let name = drawn.file_name().unwrap();
    let is_shown = page.links.iter().any(|link| Path::new(link).ends_with(name));
    assert!(is_shown, "the page doesn't show {}", name.display());

    let (fresh, kept) = (enlarged(open(drawn)), root().join("docs/images/guide").join(name));
    if kept.exists() && open(&kept) == fresh {
        return;
    }
    let may_update = std::env::var_os("UPDATE_DOCS").is_some();
    assert!(may_update, "{} is out of date; run this test with UPDATE_DOCS=1", kept.display());
    save_small(&fresh, &kept);
}

fn open(path: &Path) -> Bitmap {
    ImageFile::open(&fs::read(path).unwrap()).unwrap().first_frame().unwrap()
}

fn enlarged(picture: Bitmap) -> Bitmap {
    let [width, height] = picture.size();
    match width < LEAST_WIDTH {
        true => Bitmap::from_fn(width * 2, height * 2, |x, y| picture[(x / 2, y / 2)]),
        false => picture,
    }
}

/// [`Bitmap::to_png`] is made for speed, and these files are committed.
fn save_small(picture: &Bitmap, path: &Path) {
    let [width, height] = picture.size();
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header().unwrap().write_image_data(picture.pixels().as_flattened()).unwrap();
}
