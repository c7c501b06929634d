use broodling_bitmap::{Bitmap, CLEAR, GifWriter, ImageError, ImageFile};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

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

#[test]
fn a_gif_plays_as_many_times_as_in_a_browser() {
    let passes = |repeat: Option<Repeat>| {
        let mut encoder = Encoder::new(Vec::new(), 1, 1, &[0; 6]).unwrap();
        repeat.inspect(|repeat| encoder.set_repeat(*repeat).unwrap());
        encoder.write_frame(&row(0, &[0], DisposalMethod::Keep)).unwrap();
        ImageFile::open(&encoder.into_inner().unwrap()).unwrap().passes
    };
    let repeats = [None, Some(Repeat::Finite(2)), Some(Repeat::Infinite)];
    assert_eq!(repeats.map(passes), [Some(1), Some(3), None]);
}

#[test]
fn an_animated_png_is_patched_frame_by_frame() {
    use png::{BlendOp, DisposeOp};
    for has_a_still_of_its_own in [false, true] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(4, 1).unwrap();
        encoder.set_sep_def_img(has_a_still_of_its_own).unwrap();
        let mut writer = encoder.write_header().unwrap();
        if has_a_still_of_its_own {
            writer.write_image_data(&[9; 12]).unwrap();
        }
        let patches = [
            (0, &[RED; 3][..], BlendOp::Source, DisposeOp::None),
            (1, &[GREEN, CLEAR], BlendOp::Over, DisposeOp::Previous),
            (2, &[BLUE], BlendOp::Source, DisposeOp::Background),
            (0, &[CLEAR], BlendOp::Source, DisposeOp::None),
        ];
        for (left, pixels, blend, dispose) in patches {
            writer.reset_frame_position().unwrap();
            writer.set_frame_dimension(pixels.len() as u32, 1).unwrap();
            writer.set_frame_position(left, 0).unwrap();
            writer.set_blend_op(blend).unwrap();
            writer.set_dispose_op(dispose).unwrap();
            writer.set_frame_delay(1, 25).unwrap();
            writer.write_image_data(pixels.as_flattened()).unwrap();
        }
        writer.finish().unwrap();
        let file = ImageFile::open(&bytes).unwrap();
        assert_eq!(file.passes, Some(1));
        let frames: Vec<_> = file.map(Result::unwrap).collect();
        let pixels: Vec<_> = frames.iter().map(|frame| frame.bitmap.pixels()).collect();
        assert_eq!(pixels, [[RED; 3], [RED, GREEN, RED], [RED, RED, BLUE], [CLEAR, RED, CLEAR]]);
        assert!(frames.iter().all(|frame| frame.millis == Some(40)));
        let cut = ImageFile::open(&bytes[..bytes.len() - 30]);
        assert!(cut.map_or(true, |mut frames| frames.any(|frame| frame.is_err())));
    }
}

#[test]
fn a_written_gif_reads_back_exactly_if_its_colours_fit_and_else_closely() {
    let few = Bitmap::from_fn(40, 30, |x, y| [x as u8 / 4, y as u8 / 2, 7, 255]);
    let mut dotted = few.clone();
    dotted[(20, 10)] = RED;
    let many = Bitmap::from_fn(40, 30, |x, y| [3 * x as u8, 3 * y as u8, 0, 255]);
    let mut writer = GifWriter::new([40, 30]).unwrap();
    [&few, &few, &dotted, &many].into_iter().for_each(|it| writer.add(it.clone(), 3).unwrap());
    let bytes = writer.finish().unwrap();
    let frames: Vec<_> = ImageFile::open(&bytes).unwrap().map(Result::unwrap).collect();
    let times: Vec<_> = frames.iter().map(|frame| frame.millis.unwrap()).collect();
    assert_eq!((times, &frames[0].bitmap, &frames[1].bitmap), (vec![60, 30, 30], &few, &dotted));
    let channels =
        frames[2].bitmap.pixels().as_flattened().iter().zip(many.pixels().as_flattened());
    assert!(channels.map(|(read, given)| read.abs_diff(*given)).all(|error| error < 8));
}
