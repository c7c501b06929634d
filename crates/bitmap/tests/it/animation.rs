use broodling_bitmap::{CLEAR, ImageError, ImageFile};
use gif::{DisposalMethod, Encoder, Frame};

use crate::{BLUE, GREEN, RED, decode};

const UNSEEN: u8 = 3;

fn file(width: u16, height: u16, frames: &[Frame]) -> Vec<u8> {
    let palette = [255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9];
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

fn row(left: u16, colours: &[u8], dispose: DisposalMethod) -> Frame<'static> {
    let frame = Frame::from_indexed_pixels(colours.len() as u16, 1, colours, Some(UNSEEN));
    Frame { left, dispose, delay: 7, ..frame }
}

#[test]
fn each_frame_is_drawn_on_what_the_last_one_left() {
    for (disposal, left_behind) in [
        (DisposalMethod::Any, [GREEN, RED]),
        (DisposalMethod::Keep, [GREEN, RED]),
        (DisposalMethod::Background, [CLEAR, CLEAR]),
        (DisposalMethod::Previous, [RED, RED]),
    ] {
        let patches = [
            row(0, &[0, 0, 0, UNSEEN], DisposalMethod::Keep),
            row(1, &[1, UNSEEN], disposal),
            row(3, &[2, 2, 2], DisposalMethod::Keep),
        ];
        let bytes = file(4, 1, &patches);
        let frames: Vec<_> = ImageFile::open(&bytes).unwrap().map(Result::unwrap).collect();
        let pixels: Vec<_> = frames.iter().map(|frame| frame.bitmap.pixels()).collect();
        let last = [RED, left_behind[0], left_behind[1], BLUE];
        assert_eq!(pixels, [[RED, RED, RED, CLEAR], [RED, GREEN, RED, CLEAR], last]);
        assert!(frames.iter().all(|frame| frame.millis == Some(70)));
    }
}

#[test]
fn interlaced_rows_are_put_in_order() {
    let frame = Frame { interlaced: true, ..Frame::from_indexed_pixels(1, 3, [0, 2, 1], None) };
    assert_eq!(decode(&file(1, 3, &[frame])).unwrap().pixels(), [RED, GREEN, BLUE]);
}

#[test]
fn a_patch_that_claims_all_of_memory_is_refused() {
    let mut bytes = file(1, 1, &[row(0, &[0], DisposalMethod::Keep)]);
    let descriptor = bytes.iter().position(|byte| *byte == b',').unwrap();
    bytes[descriptor + 5..][..4].fill(0xFF);
    assert_eq!(decode(&bytes), Err(ImageError::TooLarge));
}

#[test]
fn the_frames_end_at_the_first_error() {
    let bytes = file(1, 1, &[0, 1].map(|colour| row(0, &[colour], DisposalMethod::Keep)));
    let frames = ImageFile::open(&bytes[..bytes.len() - 5]).unwrap();
    assert_eq!(frames.map(|frame| frame.is_ok()).collect::<Vec<_>>(), [true, false]);
}
