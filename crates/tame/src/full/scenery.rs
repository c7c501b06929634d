//! The land behind the stage, one for each element, and the weather in front of it.

use super::pixels::{Pixels, scatter};
use super::style::{Rgb, WHITE, blend};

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

/// Paints the whole picture, with the ground from the row `horizon` down.
pub(super) fn paint_land(pixels: &mut Pixels, land: usize, horizon: i32, now: i64) {
    let land = &LANDS[land % LANDS.len()];
    for y in 0..horizon {
        let colour = blend(land.sky[0], land.sky[1], y as f32 / horizon as f32 * 1.3);
        (0..pixels.width).for_each(|x| pixels.put((x, y), colour));
    }
    if land.has_stars {
        paint_stars(pixels, horizon, now);
    } else {
        paint_clouds(pixels, horizon, now);
    }
    for x in 0..pixels.width {
        let far = 7.0 + 2.5 * (x as f32 / 9.0).sin() + 1.5 * (x as f32 / 4.3 + 2.0).sin();
        (horizon - far as i32..horizon).for_each(|y| pixels.put((x, y), land.far));
        let top = horizon - height(land.skyline, x);
        (top..horizon).for_each(|y| pixels.put((x, y), land.near));
        pixels.wash((x, top), WHITE, 0.15);
        if matches!(land.skyline, Skyline::Sea) && (x + (now / 600) as i32) % 11 < 3 {
            pixels.wash((x, top + 1 + x / 11 % 3), WHITE, 0.5);
        }
        for y in horizon..pixels.height {
            let speck = if scatter(x * 64 + y, 1) < 0.07 { 0.1 } else { 0.0 };
            pixels.put(
                (x, y),
                blend(land.ground, [40, 32, 64], (y - horizon) as f32 * 0.025 + speck),
            );
        }
    }
}

fn height(skyline: Skyline, x: i32) -> i32 {
    // A row of like shapes, each of its own height: that height, and the distance from its middle.
    let row = |width: i32, least: f32, most: f32| {
        (least + (most - least) * scatter(x / width, 2), (x % width - width / 2).abs() as f32)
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
        Skyline::Sea => 5.0,
    };
    (height as i32).max(1)
}

fn paint_clouds(pixels: &mut Pixels, horizon: i32, now: i64) {
    let lap = pixels.width + 24;
    for cloud in 0..lap / 30 {
        let x = (cloud * 30 + (scatter(cloud, 3) * 14.0) as i32 + (now / 1500) as i32) % lap - 12;
        let y = 2 + (scatter(cloud, 4) * (horizon - 12).max(1) as f32) as i32;
        pixels.oval((x, y + 1), (7, 1), WHITE, 0.45);
        pixels.oval((x - 1, y - 1), (3, 1), WHITE, 0.45);
    }
}

pub(super) fn paint_stars(pixels: &mut Pixels, horizon: i32, now: i64) {
    for star in 0..pixels.width / 4 {
        let x = scatter(star, 5) * pixels.width as f32;
        let y = scatter(star, 6) * (horizon - 8) as f32;
        let is_bright = (now / 700 + i64::from(star)) % 4 == 0;
        pixels.wash((x as i32, y as i32), WHITE, if is_bright { 0.9 } else { 0.45 });
    }
}

/// Specks of an element's colour that drift or fall the way it would.
pub(super) fn paint_weather(pixels: &mut Pixels, element: usize, colour: Rgb, now: i64) {
    // Pixels a second, across and down.
    const WINDS: [(f32, f32); 8] = [
        (1.0, -5.0),
        (-5.0, 26.0),
        (8.0, 2.0),
        (-12.0, 30.0),
        (24.0, 1.0),
        (2.0, 5.0),
        (3.0, 0.0),
        (-14.0, 9.0),
    ];
    let (across, down) = WINDS[element % WINDS.len()];
    let seconds = (now % 3_600_000) as f32 / 1000.0;
    pixels.wash_all(colour, 0.08);
    for speck in 0..pixels.width / 4 {
        let (width, height) = (pixels.width as f32, pixels.height as f32);
        let x = (scatter(speck, 7) * width + across * seconds).rem_euclid(width) as i32;
        let y = (scatter(speck, 8) * height + down * seconds).rem_euclid(height) as i32;
        pixels.wash((x, y), colour, 0.85);
        pixels.wash((x - (across / 12.0) as i32, y - (down / 20.0) as i32), colour, 0.5);
    }
}
