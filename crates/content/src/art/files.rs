//! PNG, JPEG and GIF, from a file or a `data:` URL.

use std::io::Cursor;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use image::codecs::gif::GifDecoder;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
};
use sim::game::{Animation, Frame, Picture};

use crate::limits::{IMAGE_SIDE, TOTAL_PIXELS};
use crate::read::Reader;
use crate::report::Span;
use crate::suggest::quoted;

pub(super) fn is_data_url(text: &str) -> bool {
    text.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("data:"))
}

fn data_url_bytes(url: &str) -> Result<Vec<u8>, String> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let (_, data) = url.split_once(";base64,").ok_or("must start like data:image/png;base64,")?;
    let data = data
        .replace("%2B", "+")
        .replace("%2F", "/")
        .replace("%3D", "=")
        .replace('-', "+")
        .replace('_', "/");
    BASE64
        .decode(data.replace(char::is_whitespace, ""))
        .map_err(|_| "is not valid base64".to_owned())
}

fn damaged(error: ImageError) -> String {
    format!("is damaged or cut short ({error})")
}

impl Reader<'_> {
    pub(super) fn image_file(&mut self, written: &str, span: Span) -> Option<Animation> {
        let read = if is_data_url(written) {
            data_url_bytes(written)
                .and_then(|bytes| self.decode_image(&bytes))
                .map_err(|cause| format!("this data: URL {cause}"))
        } else {
            self.image_at(written)
        };
        read.map_err(|message| self.report.error(span, message)).ok()
    }

    /// The frames of an image file, which is stored once. The error is a whole message.
    pub(crate) fn image_at(&mut self, written: &str) -> Result<Animation, String> {
        let path = self.folder.find(written)?;
        if !self.art.files.contains_key(&path) {
            let found = self.folder.read(&path)?;
            let animation = self
                .decode_image(&found.bytes)
                .map_err(|cause| format!("{} {cause}", quoted(written)));
            self.art.files.insert(path.clone(), animation);
        }
        self.art.files[&path].clone()
    }

    /// The error is the end of a sentence about the image.
    pub(crate) fn decode_image(&mut self, bytes: &[u8]) -> Result<Animation, String> {
        let frames = match image::guess_format(bytes) {
            Ok(ImageFormat::Gif) => self.decode_gif(bytes)?,
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
                vec![self.decode_still(bytes, format)?]
            }
            _ => return Err("is not a PNG, JPEG or GIF image".to_owned()),
        };
        Ok(Animation { frames, loops: true })
    }

    fn decode_still(&mut self, bytes: &[u8], format: ImageFormat) -> Result<Frame, String> {
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format)
            .into_decoder()
            .map_err(|error| match error {
                ImageError::Limits(_) => {
                    format!("is too large: the limit is {IMAGE_SIDE} pixels a side")
                }
                other => damaged(other),
            })?;
        let (width, height) = decoder.dimensions();
        self.allow_picture(width.into(), height.into())?;
        // A photo is often stored on its side, with a note to turn it.
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        Ok(self.add_decoded(image.into_rgba8()))
    }

    fn decode_gif(&mut self, bytes: &[u8]) -> Result<Vec<Frame>, String> {
        let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        self.allow_picture(width.into(), height.into())?;
        decoder.set_limits(image::Limits::default()).map_err(damaged)?;
        let mut frames = Vec::new();
        for frame in decoder.into_frames() {
            let frame = frame.map_err(damaged)?;
            // As in browsers, a frame with next to no delay shows for a tenth of a second.
            let millis = Some(std::time::Duration::from(frame.delay()).as_millis() as u32)
                .filter(|millis| *millis > 10)
                .unwrap_or(100);
            if !frames.is_empty() {
                self.allow_picture(width.into(), height.into())?;
            }
            frames.push(Frame { millis, ..self.add_decoded(frame.into_buffer()) });
        }
        if frames.is_empty() { Err("has no picture in it".to_owned()) } else { Ok(frames) }
    }

    fn add_decoded(&mut self, image: RgbaImage) -> Frame {
        self.add_picture(Picture {
            width: image.width(),
            height: image.height(),
            rgba: image.into_raw(),
        })
    }

    /// Checks a picture's size before any memory is taken for it. The error ends a sentence about it.
    pub(crate) fn allow_picture(&mut self, width: u64, height: u64) -> Result<(), String> {
        if width.max(height) > IMAGE_SIDE.into() {
            return Err(format!(
                "is too large, at {width} × {height}: the limit is {IMAGE_SIDE} pixels a side"
            ));
        }
        if width.min(height) == 0 {
            return Err("has no pixels".to_owned());
        }
        self.allow_pixels(width * height + super::frames::FRAME_COST)
    }

    pub(super) fn allow_pixels(&mut self, count: u64) -> Result<(), String> {
        if self.art.pixels + count > TOTAL_PIXELS {
            return Err(format!(
                "is one too many: the limit is {} million pixels for all of a game's images",
                TOTAL_PIXELS / 1_000_000
            ));
        }
        self.art.pixels += count;
        Ok(())
    }
}
