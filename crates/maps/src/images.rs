//! The image files of a map. Only those that are drawn get decoded.

use std::io::Cursor;

use image::{ImageReader, RgbaImage};

use crate::model::Color;
use crate::problem::MAX_IMAGE_SIDE;

const UNREADABLE: &str = "it is not a whole PNG, JPEG or GIF";

#[derive(Debug)]
pub(crate) struct Image {
    /// The path as the map gives it.
    pub(crate) name: String,
    /// The file that was found for it.
    pub(crate) file: Option<String>,
    pub(crate) size: Option<[u32; 2]>,
    bytes: Result<Vec<u8>, String>,
    /// The colour that stands for "transparent".
    key: Option<Color>,
}

impl Image {
    pub(crate) fn new(
        name: String,
        file: Option<String>,
        bytes: Result<Vec<u8>, String>,
        key: Option<Color>,
    ) -> Self {
        let measured = bytes.and_then(|bytes| {
            let (width, height) = reader(&bytes)?.into_dimensions().map_err(|_| UNREADABLE)?;
            if width.max(height) > MAX_IMAGE_SIDE {
                return Err(format!("it is past the limit of {MAX_IMAGE_SIDE} pixels a side"));
            }
            Ok((bytes, [width, height]))
        });
        let size = measured.as_ref().ok().map(|(_, size)| *size);
        Self { name, file, size, bytes: measured.map(|(bytes, _)| bytes), key }
    }

    pub(crate) fn decode(&self) -> Result<RgbaImage, String> {
        let bytes = self.bytes.as_ref().map_err(String::clone)?;
        let mut pixels = reader(bytes)?.decode().map_err(|_| UNREADABLE)?.into_rgba8();
        if let Some(key) = self.key {
            let keyed = pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key[..3]);
            keyed.for_each(|pixel| pixel.0 = [0; 4]);
        }
        Ok(pixels)
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, &'static str> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| UNREADABLE)
}
