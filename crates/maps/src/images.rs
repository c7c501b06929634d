//! The image files of a map. Only those that are drawn get decoded.

use bitmap::{Bitmap, CLEAR, ImageFile};

use crate::model::Color;
use crate::problem::MAX_IMAGE_SIDE;

const UNREADABLE: &str = "it is not a whole PNG, JPEG, GIF or Aseprite file";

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
            let [width, height] = ImageFile::open(&bytes).map_err(|_| UNREADABLE)?.size;
            if width.max(height) > MAX_IMAGE_SIDE {
                return Err(format!("it is past the limit of {MAX_IMAGE_SIDE} pixels a side"));
            }
            Ok((bytes, [width, height]))
        });
        let size = measured.as_ref().ok().map(|(_, size)| *size);
        Self { name, file, size, bytes: measured.map(|(bytes, _)| bytes), key }
    }

    pub(crate) fn decode(&self) -> Result<Bitmap, String> {
        let bytes = self.bytes.as_ref().map_err(String::clone)?;
        let mut pixels =
            ImageFile::open(bytes).and_then(ImageFile::first_frame).map_err(|_| UNREADABLE)?;
        if let Some(key) = self.key {
            let keyed = pixels.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == key[..3]);
            keyed.for_each(|pixel| *pixel = CLEAR);
        }
        Ok(pixels)
    }
}
