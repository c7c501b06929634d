//! The part of the scenery that stands still: a sky and a landscape for each element.

use crate::Bitmap;
use crate::colour::{Rgb, WHITE, blend, opaque};
use crate::drawing::noise;

/// How many rows under the horizon the creatures stand.
pub(crate) const FLOOR_DEPTH: i32 = 4;
/// How many rows under the horizon the ground is clear of their shadows.
pub(crate) const FOREGROUND_DEPTH: i32 = FLOOR_DEPTH + 2;
pub(crate) const SEA_HEIGHT: i32 = 5;
const GROUND_SHADE: Rgb = [40, 32, 64];

/// The skyline of the nearer band of land.
#[derive(Clone, Copy)]
enum Skyline {
    Trees,
    Pines,
    Sea,
    Peaks,
    Steps,
    Hills,
}

struct Land {
    sky: [Rgb; 2],
    far: Rgb,
    near: Rgb,
    ground: Rgb,
    skyline: Skyline,
    has_stars: bool,
}

/// In the order of the elements.
#[rustfmt::skip]
const LANDS: [Land; 8] = [
    Land { sky: [[72, 36, 68], [232, 128, 84]], far: [136, 68, 76], near: [88, 48, 62], ground: [112, 76, 72], skyline: Skyline::Peaks, has_stars: false },
    Land { sky: [[96, 168, 232], [204, 236, 244]], far: [140, 188, 208], near: [68, 140, 200], ground: [228, 208, 152], skyline: Skyline::Sea, has_stars: false },
    Land { sky: [[104, 176, 240], [208, 238, 240]], far: [144, 200, 184], near: [92, 164, 128], ground: [132, 192, 104], skyline: Skyline::Trees, has_stars: false },
    Land { sky: [[68, 76, 116], [180, 180, 164]], far: [112, 124, 136], near: [104, 132, 104], ground: [156, 164, 92], skyline: Skyline::Hills, has_stars: false },
    Land { sky: [[132, 168, 208], [244, 216, 176]], far: [204, 168, 144], near: [164, 128, 108], ground: [192, 168, 132], skyline: Skyline::Steps, has_stars: false },
    Land { sky: [[84, 116, 184], [196, 216, 240]], far: [160, 184, 224], near: [124, 152, 204], ground: [208, 224, 244], skyline: Skyline::Peaks, has_stars: false },
    Land { sky: [[24, 20, 56], [92, 72, 132]], far: [64, 56, 108], near: [42, 44, 80], ground: [64, 84, 96], skyline: Skyline::Pines, has_stars: true },
    Land { sky: [[76, 60, 148], [252, 184, 196]], far: [216, 160, 212], near: [240, 204, 232], ground: [196, 184, 232], skyline: Skyline::Trees, has_stars: true },
];

fn land_of(element: u8) -> &'static Land {
    &LANDS[usize::from(element) % LANDS.len()]
}

pub(crate) fn has_stars(land: u8) -> bool {
    land_of(land).has_stars
}

pub(crate) fn has_sea(land: u8) -> bool {
    matches!(land_of(land).skyline, Skyline::Sea)
}

pub(crate) fn paint_sky(bitmap: &mut Bitmap, land: u8) {
    let [top, bottom] = land_of(land).sky;
    for y in 0..bitmap.height {
        bitmap.set((0, y), opaque(blend(top, bottom, y as f32 / bitmap.height as f32 * 1.3)));
    }
}

/// Paints two bands of hills, and the ground from the row `horizon` down.
pub(crate) fn paint(bitmap: &mut Bitmap, land: u8, horizon: i32) {
    let land = land_of(land);
    for x in 0..bitmap.width {
        let far = 7.0 + 2.5 * (x as f32 / 9.0).sin() + 1.5 * (x as f32 / 4.3 + 2.0).sin();
        (horizon - far as i32..horizon).for_each(|y| bitmap.set((x, y), opaque(land.far)));
        let top = horizon - height(land.skyline, x);
        (top..horizon).for_each(|y| bitmap.set((x, y), opaque(land.near)));
        bitmap.set((x, top), opaque(blend(land.near, WHITE, 0.15)));
        for depth in 0..bitmap.height - horizon {
            let speck = if noise(x * 64 + depth, 1) < 0.07 { 0.1 } else { 0.0 };
            let colour = blend(land.ground, GROUND_SHADE, depth as f32 * 0.025 + speck);
            bitmap.set((x, horizon + depth), opaque(colour));
        }
    }
}

fn height(skyline: Skyline, x: i32) -> i32 {
    // A row of like shapes, each of its own height: that height, and the distance from its middle.
    let row = |width: i32, least: f32, most: f32| {
        (least + (most - least) * noise(x / width, 2), (x % width - width / 2).abs() as f32)
    };
    let height = match skyline {
        Skyline::Trees => {
            let (tall, off) = row(9, 3.0, 8.0);
            tall - off * off / 5.0
        }
        Skyline::Pines => {
            let (tall, off) = row(7, 8.0, 15.0);
            tall - off * 2.6
        }
        Skyline::Peaks => {
            let (tall, off) = row(23, 8.0, 14.0);
            tall - off * 1.1
        }
        Skyline::Steps => row(8, 2.0, 10.0).0,
        Skyline::Hills => 4.0 + 2.5 * (x as f32 / 7.0 + 1.0).sin(),
        Skyline::Sea => SEA_HEIGHT as f32,
    };
    (height as i32).max(1)
}
