use broodling_bitmap::{Bitmap, CLEAR, ImageError, ImageFile, Pixel};
use png::BitDepth::{self, Eight, One, Sixteen, Two};
use png::ColorType::{self, Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use crate::{BLACK, BLUE, GREEN, RED, WHITE, decode};

/// Each of the files is 16 pixels a side, in quarters of these colours.
const QUARTERS: [Pixel; 4] = [RED, GREEN, BLUE, WHITE];
const BASELINE: &[u8] = include_bytes!("../files/baseline.jpg");
const PROGRESSIVE: &[u8] = include_bytes!("../files/progressive.jpg");
const INTERLACED: &[u8] = include_bytes!("../files/interlaced.png");

/// A PNG of two pixels.
fn two_pixels(colour: ColorType, depth: BitDepth, transparent: &[u8], row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == Indexed {
        encoder.set_palette(&[255, 0, 0, 0, 0, 255][..]);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

#[track_caller]
fn assert_quarters(bytes: &[u8], colours: [Pixel; 4]) {
    let found = decode(bytes).unwrap();
    let wanted = Bitmap::from_fn(16, 16, |x, y| colours[(x / 8 + y / 8 * 2) as usize]);
    assert_eq!(found.size(), wanted.size());
    for (found, wanted) in found.pixels().iter().zip(wanted.pixels()) {
        let is_close = found.iter().zip(wanted).all(|(one, other)| one.abs_diff(*other) <= 4);
        assert!(is_close, "{found:?} for {wanted:?}");
    }
}

#[test]
fn every_kind_of_png_becomes_rgba() {
    let grey = |level, alpha| [level, level, level, alpha];
    let wide = [0xFF, 0xFF, 0, 0, 0, 0, 0xFF, 0xFF, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF];
    for (file, pixels) in [
        (two_pixels(Grayscale, One, &[], &[0b1000_0000]), [WHITE, BLACK]),
        (two_pixels(Grayscale, Two, &[0, 2], &[0b0110_0000]), [grey(85, 255), grey(170, 0)]),
        (two_pixels(Grayscale, Sixteen, &[], &[0, 0xFF, 0xFF, 0]), [grey(1, 255), grey(254, 255)]),
        (two_pixels(GrayscaleAlpha, Eight, &[], &[9, 7, 0, 255]), [grey(9, 7), BLACK]),
        (two_pixels(Indexed, One, &[128], &[0b1000_0000]), [BLUE, [255, 0, 0, 128]]),
        (two_pixels(Indexed, Eight, &[], &[0, 1]), [RED, BLUE]),
        (two_pixels(Rgb, Eight, &[0; 6], &[0, 0, 0, 0, 255, 0]), [CLEAR, GREEN]),
        (two_pixels(Rgba, Sixteen, &[], &wide), [RED, BLUE]),
    ] {
        assert_eq!(decode(&file).unwrap().pixels(), pixels);
    }
    assert_quarters(INTERLACED, QUARTERS);
}

#[test]
fn every_kind_of_jpeg_becomes_rgba() {
    assert_quarters(BASELINE, QUARTERS);
    assert_quarters(PROGRESSIVE, QUARTERS);
    assert_quarters(include_bytes!("../files/cmyk.jpg"), QUARTERS);
    assert_quarters(include_bytes!("../files/grey.jpg"), [WHITE, BLACK, BLACK, WHITE]);
}

#[test]
fn a_photo_is_turned_as_its_note_says() {
    for (code, quarters) in [
        (1, [0, 1, 2, 3]),
        (2, [1, 0, 3, 2]),
        (3, [3, 2, 1, 0]),
        (4, [2, 3, 0, 1]),
        (5, [0, 2, 1, 3]),
        (6, [2, 0, 3, 1]),
        (7, [3, 1, 2, 0]),
        (8, [1, 3, 0, 2]),
        (9, [0, 1, 2, 3]),
    ] {
        let big = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01", &[0, code, 0, 0][..]].concat();
        let little =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[code, 0, 0, 0][..]].concat();
        for exif in [big, little] {
            let file = [b"\xFF\xD8\xFF\xE1\0\x1EExif\0\0", &exif[..], &BASELINE[2..]].concat();
            assert_quarters(&file, quarters.map(|place| QUARTERS[place]));
        }
    }
}

#[test]
fn a_written_png_reads_back() {
    let bitmap = Bitmap::from_fn(5, 3, |x, y| [x as u8, y as u8, 7, 40 * x as u8]);
    assert_eq!(decode(&bitmap.to_png().unwrap()), Ok(bitmap));
    assert!(Bitmap::filled(0, 3, RED).to_png().is_err());
}

#[test]
fn a_part_is_clear_beyond_the_edge() {
    let bitmap = Bitmap::from_rgba(2, 2, QUARTERS.as_flattened());
    assert_eq!(bitmap.part([1, 0], [2, 3]).pixels(), [GREEN, CLEAR, WHITE, CLEAR, CLEAR, CLEAR]);
    assert_eq!(bitmap.part([5, 0], [1, 1]).pixels(), [CLEAR]);
}

#[test]
fn a_damaged_file_is_refused_or_has_the_size_that_it_gives() {
    assert_eq!(decode(b"hello"), Err(ImageError::UnknownFormat));
    assert!(matches!(decode(&INTERLACED[..50]), Err(ImageError::Damaged(_))));
    for whole in [BASELINE, PROGRESSIVE, INTERLACED] {
        for at in 0..whole.len() {
            let mut changed = whole.to_vec();
            changed[at] ^= 0x11;
            for file in [&whole[..at], &changed].map(ImageFile::open).into_iter().flatten() {
                let [width, height] = file.size;
                if let Some(Ok(bitmap)) = (width * height < 4096).then(|| file.first_frame()) {
                    assert_eq!(bitmap.pixels().len() as u32, width * height);
                }
            }
        }
    }
}
