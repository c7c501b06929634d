//! An image file of any format, whose size is known before any memory is taken for its pixels.

use crate::gif::Gif;
use crate::jpeg::Jpeg;
use crate::png::Png;
use crate::{Bitmap, Orientation};

/// What a decoder may take for itself, whatever a file claims to need.
pub(crate) const MOST_BYTES: usize = 512 << 20;

/// Each ends a sentence about the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("is not a PNG, JPEG or GIF image")]
    UnknownFormat,
    #[error("is too large")]
    TooLarge,
    #[error("is damaged or cut short ({0})")]
    Damaged(String),
    #[error("has no picture in it")]
    Empty,
}

impl ImageError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string().trim().to_owned())
    }
}

/// A whole picture, with any earlier frames showing through as the file asks.
pub struct ImageFrame {
    pub bitmap: Bitmap,
    /// How long it shows, in a format that can be animated.
    pub millis: Option<u32>,
}

/// A file whose header has been read. Its frames are decoded as they are iterated.
pub struct ImageFile<'a> {
    /// As stored, before any [`Self::orientation`].
    pub size: [u32; 2],
    /// A photo is often stored on its side, with a note to turn it.
    pub orientation: Orientation,
    /// `None` once nothing is left to read.
    decoder: Option<Decoder<'a>>,
}

enum Decoder<'a> {
    Png(Box<Png<'a>>),
    Jpeg(Box<Jpeg<'a>>),
    Gif(Box<Gif<'a>>),
}

impl<'a> ImageFile<'a> {
    /// The format is told from the bytes, since names mislead.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let (size, orientation, decoder) = if bytes.starts_with(b"\x89PNG\r\n\x1A\n") {
            let png = Png::open(bytes)?;
            (png.size(), png.exif().and_then(Orientation::from_exif), Decoder::Png(png.into()))
        } else if bytes.starts_with(b"\xFF\xD8\xFF") {
            let jpeg = Jpeg::open(bytes)?;
            (jpeg.size, jpeg.exif().and_then(Orientation::from_exif), Decoder::Jpeg(jpeg.into()))
        } else if bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a") {
            let gif = Gif::open(bytes)?;
            (gif.size(), None, Decoder::Gif(gif.into()))
        } else {
            return Err(ImageError::UnknownFormat);
        };
        Ok(Self { size, orientation: orientation.unwrap_or_default(), decoder: Some(decoder) })
    }

    /// Without taking memory for any of them. A damaged file may have fewer.
    pub fn count_frames(self) -> usize {
        match self.decoder {
            Some(Decoder::Gif(gif)) => gif.count_frames(),
            other => other.iter().count(),
        }
    }

    pub fn first_frame(mut self) -> Result<Bitmap, ImageError> {
        Ok(self.next().ok_or(ImageError::Empty)??.bitmap)
    }
}

impl Iterator for ImageFile<'_> {
    type Item = Result<ImageFrame, ImageError>;

    fn next(&mut self) -> Option<Self::Item> {
        let still = |bitmap| ImageFrame { bitmap, millis: None };
        Some(match self.decoder.take()? {
            Decoder::Png(png) => png.decode().map(still),
            Decoder::Jpeg(jpeg) => jpeg.decode().map(still),
            Decoder::Gif(mut gif) => {
                let frame = gif.next_frame().transpose()?;
                self.decoder = frame.is_ok().then_some(Decoder::Gif(gif));
                frame
            }
        })
    }
}

/// From 1 to 4 bytes a pixel: grey, grey and alpha, RGB or RGBA.
pub(crate) fn from_samples([width, height]: [u32; 2], channels: usize, samples: &[u8]) -> Bitmap {
    const OPAQUE: u8 = u8::MAX;
    let pixels = match channels {
        1 => samples.iter().map(|&grey| [grey, grey, grey, OPAQUE]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, OPAQUE]).collect(),
        _ => samples.as_chunks().0.to_vec(),
    };
    Bitmap { width, height, pixels }
}
