//! Sixel: a palette, then bands six pixels high, each painted once for every colour in it.

use std::io::{self, Write};

use crate::Picture;

const MOST_COLOURS: usize = 256;

/// Shows the picture at the cursor. Pixels with no alpha leave the screen as it is.
pub(crate) fn encode(picture: &Picture, output: &mut Vec<u8>) -> io::Result<()> {
    let (width, height) = (picture.width, picture.height);
    let pixels = &picture.rgba.as_chunks::<4>().0[..width * height];
    if pixels.is_empty() {
        return Ok(());
    }
    let (palette, entries) = palette(pixels);
    write!(output, "\x1bP0;1;0q\"1;1;{width};{height}")?;
    for (index, colour) in palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        write!(output, "#{index};2;{red};{green};{blue}")?;
    }
    // For each colour, the band's columns up to the last one that has it.
    let mut layers = vec![Vec::<u8>::new(); palette.len()];
    for (number, band) in pixels.chunks(6 * width).enumerate() {
        if number > 0 {
            output.push(b'-');
        }
        for (row, line) in band.chunks(width).enumerate() {
            for (x, pixel) in line.iter().enumerate().filter(|(_, pixel)| pixel[3] != 0) {
                let layer = &mut layers[usize::from(entries[bucket(pixel)])];
                if layer.len() <= x {
                    layer.resize(x + 1, 0);
                }
                layer[x] |= 1 << row;
            }
        }
        for (index, layer) in layers.iter_mut().enumerate().filter(|(_, layer)| !layer.is_empty()) {
            write!(output, "#{index}")?;
            for run in layer.chunk_by(u8::eq) {
                match run.len() {
                    ..=3 => output.extend(run.iter().map(|bits| b'?' + bits)),
                    length => write!(output, "!{length}{}", char::from(b'?' + run[0]))?,
                }
            }
            output.push(b'$');
            layer.clear();
        }
    }
    output.write_all(b"\x1b\\")
}

/// Five bits of each channel.
fn bucket([red, green, blue, _]: &[u8; 4]) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

/// The commonest colours, and the nearest of them for each bucket. Pixel art seldom has more.
fn palette(pixels: &[[u8; 4]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut buckets = vec![(0_u32, [0_u8; 3]); 1 << 15];
    for pixel in pixels.iter().filter(|pixel| pixel[3] != 0) {
        let (count, colour) = &mut buckets[bucket(pixel)];
        *count += 1;
        *colour = [pixel[0], pixel[1], pixel[2]];
    }
    let mut used: Vec<usize> = (0..buckets.len()).filter(|at| buckets[*at].0 > 0).collect();
    used.sort_by_key(|at| std::cmp::Reverse(buckets[*at].0));
    let palette: Vec<_> = used.iter().take(MOST_COLOURS).map(|at| buckets[*at].1).collect();
    let mut entries = vec![0; buckets.len()];
    for (rank, at) in used.into_iter().enumerate() {
        let distance = |entry: &usize| -> u32 {
            let pairs = palette[*entry].into_iter().zip(buckets[at].1);
            pairs.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
        };
        let nearest = || (0..palette.len()).min_by_key(distance).unwrap_or(0);
        entries[at] = if rank < MOST_COLOURS { rank } else { nearest() } as u8;
    }
    (palette, entries)
}
