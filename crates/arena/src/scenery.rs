//! Draws the land behind the creatures with its clouds, stars and waves, and the weather in front.

use crate::colour::{Rgb, WHITE, translucent};
use crate::drawing::noise;
use crate::terrain::{self, FLOOR_DEPTH, FOREGROUND_DEPTH, SEA_HEIGHT};
use crate::{Drawing, Graphic, Texture};

/// Covers the whole drawing. `floor` is the row that creatures stand on.
pub(crate) fn draw_land(drawing: &mut Drawing, land: u8, floor: i32, now: i64) {
    let horizon = (floor - FLOOR_DEPTH).max(0);
    let sky = Graphic::Sky { land, height: horizon as u8 };
    drawing.push((0, 0), (drawing.width, horizon), Texture::Graphic(sky));
    if terrain::has_stars(land) {
        draw_stars(drawing, horizon, now);
    } else {
        draw_clouds(drawing, horizon, now);
    }
    let (width, height) = (drawing.width as u8, drawing.height as u8);
    drawing.place((0, 0), Graphic::Terrain { land, width, height, horizon: horizon as u8 });
    if terrain::has_sea(land) {
        draw_waves(drawing, horizon, now);
    }
}

/// Draws the ground under `floor` again, to hide what has sunk into it.
pub(crate) fn draw_foreground(drawing: &mut Drawing, land: u8, floor: i32) {
    let top = floor - FLOOR_DEPTH + FOREGROUND_DEPTH;
    let (width, height) = (drawing.width as u8, (drawing.height - top).max(0) as u8);
    drawing.place((0, top), Graphic::Foreground { land, width, height });
}

fn draw_clouds(drawing: &mut Drawing, horizon: i32, now: i64) {
    let lap = drawing.width + 24;
    let drift = (now / 1500 % i64::from(lap)) as i32;
    for cloud in 0..lap / 30 {
        let x = (cloud * 30 + (noise(cloud, 3) * 14.0) as i32 + drift) % lap - 12;
        let y = 2 + (noise(cloud, 4) * (horizon - 12).max(1) as f32) as i32;
        drawing.centre((x, y), Graphic::Cloud);
    }
}

fn draw_waves(drawing: &mut Drawing, horizon: i32, now: i64) {
    const SPACING: i32 = 11;
    let drift = (now / 600 % i64::from(SPACING)) as i32;
    for x in (-drift..drawing.width).step_by(SPACING as usize) {
        let y = horizon - SEA_HEIGHT + 1 + x.max(0) / SPACING % 3;
        drawing.fill((x, y), (3, 1), translucent(WHITE, 0.5));
    }
}

pub(crate) fn draw_stars(drawing: &mut Drawing, horizon: i32, now: i64) {
    // Like quads in a row cost less to send, so the dim ones go first.
    for (is_bright, opacity) in [(false, 0.45), (true, 0.9)] {
        for star in 0..drawing.width / 4 {
            if is_bright == ((now / 700 + i64::from(star)) % 4 == 0) {
                let x = noise(star, 5) * drawing.width as f32;
                let y = noise(star, 6) * (horizon - 8) as f32;
                drawing.dot((x as i32, y as i32), translucent(WHITE, opacity));
            }
        }
    }
}

/// Specks of an element's colour that drift or fall the way it would.
pub(crate) fn draw_weather(drawing: &mut Drawing, element: u8, colour: Rgb, now: i64) {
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
    let (across, down) = WINDS[usize::from(element) % WINDS.len()];
    let seconds = (now % 3_600_000) as f32 / 1000.0;
    let (width, height) = (drawing.width as f32, drawing.height as f32);
    let tail = ((across / 12.0) as i32, (down / 20.0) as i32);
    drawing.veil(colour, 0.08);
    for ((left, up), opacity) in [((0, 0), 0.85), (tail, 0.5)] {
        for speck in 0..drawing.width / 4 {
            let x = (noise(speck, 7) * width + across * seconds).rem_euclid(width) as i32;
            let y = (noise(speck, 8) * height + down * seconds).rem_euclid(height) as i32;
            drawing.dot((x - left, y - up), translucent(colour, opacity));
        }
    }
}
