use broodling_bitmap::{CLEAR, ImageError, ImageFile, Pixel};

use crate::aseprite_files::{Cel, VISIBLE, file, layer, on, palette, plain_layer, tags, tileset};
use crate::{BLACK, BLUE, GREEN, RED, WHITE, decode};

const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const GROUP: u16 = 1;
const MULTIPLY: u16 = 1;

fn frames(bytes: &[u8]) -> Vec<Vec<Pixel>> {
    ImageFile::open(bytes).unwrap().map(|frame| frame.unwrap().bitmap.pixels().to_vec()).collect()
}

fn still(width: u16, chunks: Vec<Vec<u8>>) -> Vec<Pixel> {
    frames(&file(width, 32, &[(100, chunks)])).remove(0)
}

#[test]
fn only_what_aseprite_exports_is_drawn() {
    let layers = [
        plain_layer(),
        layer(0, GROUP, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | REFERENCE, 0, 0, 0, 255),
        layer(0, 0, 0, 0, 255),
        plain_layer(),
    ];
    let hidden = [2, 3, 4].map(|it| on(it).pixels(&[GREEN; 3]));
    let shown = [on(0).pixels(&[RED, RED]), Cel { x: -1, ..on(5) }.pixels(&[WHITE, BLUE])];
    assert_eq!(still(3, [&layers[..], &hidden, &shown].concat()), [BLUE, RED, CLEAR]);
}

#[test]
fn opacity_blend_modes_and_z_indexes_count() {
    let over_white = |top: Vec<u8>, cel: Cel| {
        still(1, vec![plain_layer(), top, on(0).pixels(&[WHITE]), cel.pixels(&[BLACK])])[0]
    };
    let faint = layer(VISIBLE, 0, 0, 0, 51);
    assert_eq!(over_white(faint.clone(), on(1)), [204, 204, 204, 255]);
    assert_eq!(over_white(faint, Cel { opacity: 128, ..on(1) }), [229, 229, 229, 255]);
    assert_eq!(over_white(plain_layer(), Cel { z_index: -1, ..on(1) }), WHITE);
    let (yellow, cyan) = ([255, 255, 0, 255], [0, 255, 255, 255]);
    let layers = [plain_layer(), layer(VISIBLE, 0, 0, MULTIPLY, 255)];
    let cels = [on(0).pixels(&[yellow]), on(1).pixels(&[cyan])];
    assert_eq!(still(1, [layers, cels].concat()), [GREEN]);
}

#[test]
fn every_blend_mode_is_drawn_and_those_of_colour_keep_the_brightness() {
    let blend = |mode| {
        let layers = [plain_layer(), layer(VISIBLE, 0, 0, mode, 255)];
        let cels = [on(0).pixels(&[[200, 100, 50, 255]]), on(1).pixels(&[[0, 40, 255, 255]])];
        still(1, [layers, cels].concat())[0]
    };
    let brightness = |[red, green, blue, _]: Pixel| {
        (30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100
    };
    let all: Vec<Pixel> = (0..=18).map(blend).collect();
    assert_eq!(all[9], [157, 58, 113, 255], "soft light");
    let [hue, saturation, colour, luminosity] = [12, 13, 14, 15].map(|mode| all[mode]);
    assert!(hue[2] > hue[0] && colour[2] > colour[0] && saturation[0] > 200, "{all:?}");
    for (pixel, wanted) in [(hue, 124), (saturation, 124), (colour, 124), (luminosity, 51)] {
        assert!(brightness(pixel).abs_diff(wanted) <= 1, "{pixel:?}");
    }
}

#[test]
fn a_faint_group_is_blended_as_one_picture() {
    let inner = layer(VISIBLE, 0, 1, 0, 255);
    let (under, over) = (on(1).pixels(&[RED]), on(2).pixels(&[BLUE]));
    let chunks = vec![layer(VISIBLE, GROUP, 0, 0, 100), inner.clone(), inner, under, over];
    assert_eq!(still(1, chunks), [[0, 0, 255, 100]]);
}

#[test]
fn grey_and_indexed_pixels_become_colours() {
    let grey = file(1, 16, &[(100, vec![plain_layer(), on(0).pixels(&[[9, 200]])])]);
    assert_eq!(frames(&grey), [[[9, 9, 9, 200]]]);
    for (flags, first) in [(VISIBLE, CLEAR), (VISIBLE | BACKGROUND, RED)] {
        let layer = layer(flags, 0, 0, 0, 255);
        let drawn = vec![palette(0, &[RED, GREEN]), layer, on(0).pixels(&[[0], [1]])];
        let recoloured = vec![palette(1, &[BLUE; 299]), on(0).linked_to(0)];
        let bytes = file(2, 8, &[(100, drawn), (100, recoloured)]);
        assert_eq!(frames(&bytes), [[first, GREEN], [first, BLUE]]);
    }
}

#[test]
fn a_tilemap_is_drawn_with_its_flips() {
    let tiles = tileset(&[CLEAR, CLEAR, RED, BLUE]);
    let chunks = vec![tiles, layer(VISIBLE, 2, 0, 0, 255), on(0).tiles(&[1, 0, 1 | 1 << 31])];
    assert_eq!(still(6, chunks), [RED, BLUE, CLEAR, CLEAR, BLUE, RED]);
}

#[test]
fn a_tag_has_its_direction_and_its_repeats() {
    let cases: [(u8, u16, &[usize]); 7] = [
        (0, 0, &[1, 2, 3]),
        (1, 0, &[3, 2, 1]),
        (2, 0, &[1, 2, 3, 2]),
        (3, 0, &[3, 2, 1, 2]),
        (0, 2, &[1, 2, 3, 1, 2, 3]),
        (2, 1, &[1, 2, 3]),
        (2, 3, &[1, 2, 3, 2, 1, 2, 3]),
    ];
    for (direction, repeats, order) in cases {
        let bytes = file(1, 32, &[(100, vec![tags(&[("it", [1, 3], direction, repeats)])])]);
        let tag = ImageFile::open(&bytes).unwrap().tags.remove(0);
        assert_eq!(tag.run.order(), (order.to_vec(), repeats == 0));
    }
}

#[test]
fn a_cut_file_is_refused_and_a_changed_one_never_panics() {
    let first = vec![
        tileset(&[RED, BLUE]),
        palette(0, &[RED]),
        layer(VISIBLE, GROUP, 0, MULTIPLY, 99),
        layer(VISIBLE, 2, 1, 0, 255),
        plain_layer(),
        tags(&[("it", [0, 1], 2, 2)]),
        on(1).tiles(&[0]),
        on(2).pixels(&[GREEN]),
    ];
    let whole = file(2, 32, &[(100, first), (100, vec![on(2).linked_to(0)])]);
    assert_eq!(frames(&whole).len(), 2);
    for at in 0..whole.len() {
        assert!(ImageFile::open(&whole[..at]).is_err(), "{at}");
        for byte in [0, 1, 8, 0xFF] {
            let mut changed = whole.clone();
            changed[at] = byte;
            let Ok(file) = ImageFile::open(&changed) else { continue };
            let size = file.size;
            if size[0] * size[1] < 1000 {
                file.flatten().for_each(|frame| assert_eq!(frame.bitmap.size(), size));
            }
        }
    }
}

#[test]
fn a_small_file_can_ask_for_neither_much_memory_nor_much_time() {
    let claiming = |side, more: usize| {
        let mut frames = vec![(100, vec![plain_layer(), on(0).claiming([side; 2], &[0])])];
        frames.resize(1 + more, (100, vec![on(0).linked_to(0)]));
        decode(&file(1, 32, &frames)).unwrap_err()
    };
    assert_eq!(claiming(u16::MAX, 0), ImageError::TooLarge);
    assert!(matches!(claiming(8000, 0), ImageError::Damaged(_)));
    assert_eq!(claiming(8000, 100), ImageError::TooManyLayers);
}
