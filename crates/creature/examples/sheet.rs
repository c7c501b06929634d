//! Prints a sheet of creatures as a PPM picture, each at every stage of growth.
//!
//! `cargo run -p broodling-creature --example sheet [SIZE] > sheet.ppm`

use std::io::Write;

use broodling_creature::{Growth, Looks, Pose};

const COLUMNS: usize = 20;
const ROWS: usize = 20;
const PAPER: [u8; 3] = [150, 176, 170];

fn main() -> std::io::Result<()> {
    let size = std::env::args().nth(1).and_then(|size| size.parse().ok()).unwrap_or(Looks::SIZE);
    let cell = size + 2;
    let width = COLUMNS * cell;
    let mut sheet = vec![PAPER; width * ROWS * cell];
    for place in 0..COLUMNS * ROWS {
        let sprite = Looks(place as u32 / 4).sprite(Growth::ALL[place % 4], Pose::Stand, size);
        let state = place / COLUMNS * cell * width + place % COLUMNS * cell;
        for (index, &[red, green, blue, alpha]) in sprite.pixels.iter().enumerate() {
            if alpha > 0 {
                sheet[state + index / sprite.size * width + index % sprite.size] =
                    [red, green, blue];
            }
        }
    }
    let mut out = std::io::stdout().lock();
    writeln!(out, "P6 {width} {} 255", ROWS * cell)?;
    out.write_all(sheet.as_flattened())
}
