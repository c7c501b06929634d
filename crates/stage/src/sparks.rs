//! Small bursts of colour. They are only looks: the world never knows of them.

use sim::game::Colour;

use crate::draw::{Paint, SUBPIXELS, Shape};

/// More would hide the game, and swell the draw list.
const MOST_BURSTS: usize = 4;
/// Eight ways round a circle, in hundredths.
const RING: [[i32; 2]; 8] =
    [[100, 0], [70, -70], [0, -100], [-70, -70], [-100, 0], [-70, 70], [0, 100], [70, 70]];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Burst {
    ways: &'static [[i32; 2]],
    colour: Colour,
    ticks: i32,
    /// How far the sparks fly, in sixteenths of a tile.
    reach: i32,
}

impl Burst {
    pub(crate) const DUST: Self = Self {
        ways: &[[100, -20], [-100, -20]],
        colour: [236, 228, 210, 190],
        ticks: 14,
        reach: 11,
    };
    pub(crate) const GLINT: Self = Self {
        ways: &[[70, -70], [-70, -70], [70, 70], [-70, 70]],
        colour: [255, 236, 130, 255],
        ticks: 16,
        reach: 13,
    };
    pub(crate) const PUFF: Self = Self { ways: &RING, colour: [255; 4], ticks: 22, reach: 19 };
    pub(crate) const LOSS: Self =
        Self { colour: [255, 96, 104, 255], ticks: 30, reach: 32, ..Self::PUFF };
    pub(crate) const MAGIC: Self = Self { colour: [150, 240, 255, 255], ..Self::PUFF };
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sparks {
    /// Each with its centre in the level, and its age in ticks.
    bursts: Vec<(Burst, [i32; 2], i32)>,
}

impl Sparks {
    pub(crate) fn add(&mut self, burst: Burst, centre: [i32; 2]) {
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.remove(0);
        }
        self.bursts.push((burst, centre, 0));
    }

    pub(crate) fn tick(&mut self) {
        self.bursts.retain_mut(|(burst, _, age)| {
            *age += 1;
            *age < burst.ticks
        });
    }

    /// Placed in the level.
    pub(crate) fn shapes(&self, tile_size: u32) -> impl Iterator<Item = Shape> {
        let sixteenth = tile_size.min(4096) as i32 * SUBPIXELS / 16;
        self.bursts.iter().flat_map(move |&(burst, centre, age)| {
            // They start fast and slow down, and fade in their last third.
            let left = 100 - 100 * age / burst.ticks;
            let distance = burst.reach * sixteenth * (100 - left * left / 100) / 100;
            let mut colour = burst.colour;
            colour[3] = (i32::from(colour[3]) * (3 * left).min(100) / 100) as u8;
            let side = 2 * sixteenth;
            burst.ways.iter().map(move |way| {
                let [x, y] = [0, 1].map(|at| centre[at] + distance * way[at] / 100 - side / 2);
                Shape { x, y, width: side, height: side, paint: Paint::Fill(colour) }
            })
        })
    }
}
