//! An image file of any format, whose size is known before any memory is taken for its pixels.

use crate::aseprite::{Aseprite, is_aseprite};
use crate::gif::Gif;
use crate::jpeg::Jpeg;
use crate::png::Png;
use crate::{Bitmap, Orientation, Tag};

/// What a decoder may take for itself, whatever a file claims to need.
pub(crate) const MOST_BYTES: usize = 512 << 20;

/// Each ends a sentence about the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("is not a PNG, JPEG, GIF or Aseprite image")]
    UnknownFormat,
    #[error("is too large")]
    TooLarge,
    #[error("is damaged or cut short ({0})")]
    Damaged(String),
    #[error("has no picture in it")]
    Empty,
    #[error("has too many layers and frames to draw quickly; flatten it, or export a sheet")]
    TooManyLayers,
    #[error("takes its tiles from another file; export a sheet of it")]
    NeedsOtherFile,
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
    /// How many times its frames are to be played. `None` is without end.
    pub passes: Option<u32>,
    /// As the file has them, so one may reach past the last frame.
    pub tags: Vec<Tag>,
    /// `None` once nothing is left to read.
    decoder: Option<Decoder<'a>>,
}

enum Decoder<'a> {
    Png(Box<Png<'a>>),
    Jpeg(Box<Jpeg<'a>>),
    Gif(Box<Gif<'a>>),
    Aseprite(Box<Aseprite<'a>>),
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
        } else if is_aseprite(bytes) {
            let aseprite = Aseprite::open(bytes)?;
            (aseprite.size(), None, Decoder::Aseprite(aseprite.into()))
        } else {
            return Err(ImageError::UnknownFormat);
        };
        let (passes, tags) = match &decoder {
            Decoder::Png(png) => (png.passes(), Vec::new()),
            Decoder::Jpeg(_) => (None, Vec::new()),
            Decoder::Gif(gif) => (gif.passes(), Vec::new()),
            Decoder::Aseprite(aseprite) => (None, aseprite.tags().to_vec()),
        };
        let orientation = orientation.unwrap_or_default();
        Ok(Self { size, orientation, passes, tags, decoder: Some(decoder) })
    }

    /// Without taking memory for any of them. A damaged file may have fewer.
    pub fn count_frames(self) -> usize {
        match self.decoder {
            Some(Decoder::Gif(gif)) => gif.count_frames(),
            Some(Decoder::Png(png)) => png.count_frames(),
            Some(Decoder::Aseprite(aseprite)) => aseprite.count_frames(),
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
        let mut decoder = self.decoder.take()?;
        let frame = match decoder {
            Decoder::Jpeg(jpeg) => {
                return Some(jpeg.decode().map(|bitmap| ImageFrame { bitmap, millis: None }));
            }
            Decoder::Png(ref mut png) => png.next_frame(),
            Decoder::Gif(ref mut gif) => gif.next_frame(),
            Decoder::Aseprite(ref mut aseprite) => aseprite.next_frame(),
        };
        let frame = frame.transpose()?;
        self.decoder = frame.is_ok().then_some(decoder);
        Some(frame)
    }
}

/// As in browsers, a frame with next to no delay shows for a tenth of a second.
pub(crate) fn delay_in_a_browser(millis: u32) -> u32 {
    if millis > 10 { millis } else { 100 }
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
