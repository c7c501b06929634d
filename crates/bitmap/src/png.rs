//! PNG files. Of an animated one, only the still picture is read.

use std::io::{self, Cursor};

use png::{BitDepth, ColorType, DecodingError, Transformations};

use crate::file::{MOST_BYTES, from_samples};
use crate::{Bitmap, ImageError};

pub(crate) struct Png<'a>(png::Reader<Cursor<&'a [u8]>>);

impl<'a> Png<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let limits = png::Limits { bytes: MOST_BYTES };
        let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
        // Palettes, transparent colours and depths under 8 bits all become plain samples.
        decoder.set_transformations(Transformations::EXPAND);
        decoder.read_info().map(Self).map_err(refusal)
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.0.info().size().into()
    }

    pub(crate) fn exif(&self) -> Option<&[u8]> {
        self.0.info().exif_metadata.as_deref()
    }

    pub(crate) fn decode(mut self) -> Result<Bitmap, ImageError> {
        let mut samples = vec![0; self.0.output_buffer_size().ok_or(ImageError::TooLarge)?];
        self.0.next_frame(&mut samples).map_err(refusal)?;
        let (colour, depth) = self.0.output_color_type();
        if depth == BitDepth::Sixteen {
            // To the nearest. The library's own way drops the low byte.
            let narrow =
                |wide: &[u8; 2]| ((u32::from(u16::from_be_bytes(*wide)) + 128) / 257) as u8;
            samples = samples.as_chunks().0.iter().map(narrow).collect();
        }
        Ok(from_samples(self.size(), colour.samples(), &samples))
    }
}

fn refusal(error: DecodingError) -> ImageError {
    match error {
        DecodingError::LimitsExceeded => ImageError::TooLarge,
        other => ImageError::damaged(other),
    }
}

impl Bitmap {
    /// The bytes of a PNG file. A bitmap with no pixels can't be one.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
