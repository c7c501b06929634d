//! Writing an animated GIF, a frame at a time.

use std::collections::HashMap;
use std::io;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::{Bitmap, Pixel};

/// Stands for a pixel that is as it was, which leaves 255 colours.
const UNCHANGED: u8 = 255;

/// The GIF loops. Each frame holds only the box that has changed, in colours of its own.
pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    last: Option<Bitmap>,
    /// It is held back, since the next may be the same and only make it longer.
    unwritten: Option<Frame<'static>>,
}

impl GifWriter {
    pub fn new([width, height]: [u16; 2]) -> io::Result<Self> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, last: None, unwritten: None })
    }

    /// `picture` is opaque and of the GIF's size, and shows for this many hundredths of a second.
    pub fn add(&mut self, picture: Bitmap, hundredths: u16) -> io::Result<()> {
        let changed = self.changed_box(&picture);
        if let (None, Some(frame)) = (changed, &mut self.unwritten)
            && let Some(longer) = frame.delay.checked_add(hundredths)
        {
            frame.delay = longer;
            return Ok(());
        }
        let [left, top, right, bottom] = changed.unwrap_or([0, 0, 1, 1]);
        let places = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
        let is_new = |at: &(u32, u32)| self.last.as_ref().is_none_or(|it| it[*at] != picture[*at]);
        let pixels: Vec<_> = places.map(|at| is_new(&at).then(|| picture[at])).collect();
        let (palette, indices) = indexed(&pixels);
        let frame = Frame {
            delay: hundredths,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.flush()?;
        (self.last, self.unwritten) = (Some(picture), Some(frame));
        Ok(())
    }

    /// How many bytes there are so far.
    pub fn bytes_written(&self) -> usize {
        self.encoder.get_ref().len()
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.flush()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = self.unwritten.take();
        frame.map_or(Ok(()), |frame| self.encoder.write_frame(&frame).map_err(io::Error::other))
    }

    /// Its left, top, right and bottom.
    fn changed_box(&self, picture: &Bitmap) -> Option<[u32; 4]> {
        let Some(last) = &self.last else { return Some([0, 0, picture.width, picture.height]) };
        let changes = (0..).zip(last.pixels.iter().zip(&picture.pixels));
        let places = changes.filter(|(_, (old, new))| old != new).map(|(at, _): (u32, _)| {
            let (x, y) = (at % picture.width, at / picture.width);
            [x, y, x + 1, y + 1]
        });
        places.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }
}

/// A palette, and each pixel's place in it. Pixel art fits exactly. With a sky's gradient or a fade
/// there may be too many colours, and then the nearest are merged.
fn indexed(pixels: &[Option<Pixel>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Pixel, usize> = HashMap::new();
    for run in runs() {
        run[0].inspect(|colour| *counts.entry(*colour).or_default() += run.len());
    }
    let mut colours: Vec<Pixel> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let (mut palette, mut places) = (Vec::new(), HashMap::new());
    for step in [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48] {
        // The commonest colour in each cube of this side stands for the rest.
        let mut cubes = HashMap::new();
        palette.clear();
        places.clear();
        for colour in &colours {
            let place = *cubes.entry(colour.map(|it| it / step)).or_insert_with(|| {
                palette.extend_from_slice(&colour[..3]);
                palette.len() / 3 - 1
            });
            places.insert(*colour, place as u8);
        }
        if cubes.len() <= UNCHANGED.into() {
            break;
        }
    }
    palette.resize(3 * 256, 0);
    let index = |run: &[Option<Pixel>]| {
        std::iter::repeat_n(run[0].map_or(UNCHANGED, |colour| places[&colour]), run.len())
    };
    (palette, runs().flat_map(index).collect())
}
