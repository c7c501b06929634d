//! PNG, JPEG, GIF and Aseprite, from a file or a `data:` URL.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use bitmap::{Bitmap, ImageError, ImageFile, ImageFrame};
use sim::game::{Frame, Picture};

use super::exported_sheet::is_exported_sheet;
use super::frames::FRAME_COST;
use super::tagged::TaggedFrames;
use crate::json;
use crate::limits::{IMAGE_SIDE, PIXELS_DECODED_AT_ONCE, TOTAL_PIXELS};
use crate::read::Reader;
use crate::report::Span;
use crate::suggest::quoted;

/// A game with large images is read twice, so that one with too many is refused before the slow part.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Decoding {
    WhileSmall,
    /// Some images have only been measured, and the game must be read again.
    PutOff,
    /// The images are past the limit, so there is no point in decoding any more.
    Refused,
    All,
}

pub(super) fn is_data_url(text: &str) -> bool {
    text.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("data:"))
}

pub(super) fn is_json_file(text: &str) -> bool {
    !is_data_url(text) && text.trim_end().to_lowercase().ends_with(".json")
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

pub(crate) fn picture_of(bitmap: Bitmap) -> Picture {
    Picture { width: bitmap.width(), height: bitmap.height(), rgba: bitmap.into_rgba() }
}

fn refusal(error: ImageError) -> String {
    match error {
        ImageError::TooLarge => format!("{error}: the limit is {IMAGE_SIDE} pixels a side"),
        other => other.to_string(),
    }
}

impl Reader<'_> {
    pub(super) fn image_file(&mut self, written: &str, span: Span) -> Option<TaggedFrames> {
        if is_json_file(written) {
            return self.json_sheet(written, span);
        }
        let read = if is_data_url(written) {
            data_url_bytes(written)
                .and_then(|bytes| self.decode_image(&bytes))
                .map_err(|cause| format!("this data: URL {cause}"))
        } else {
            self.image_at(written)
        };
        read.map_err(|message| self.report.error(span, message)).ok()
    }

    fn json_sheet(&mut self, written: &str, span: Span) -> Option<TaggedFrames> {
        if let Some(known) = self.art.exported_sheets.get(written) {
            return known.clone();
        }
        let document = json::parse(self.text_file(written, span)?, self.report)?;
        if !is_exported_sheet(document.root()) {
            let message = format!("{} is not the JSON of a sheet from Aseprite", quoted(written));
            self.report.error(span, message);
            return None;
        }
        let sheet = self.exported_sheet(document.root(), written);
        self.art.exported_sheets.insert(written.to_owned(), sheet.clone());
        sheet
    }

    /// The frames of an image file, which is stored once. The error is a whole message.
    pub(crate) fn image_at(&mut self, written: &str) -> Result<TaggedFrames, String> {
        let path = self.find_file(written)?;
        if !self.art.files.contains_key(&path) {
            let found = self.read_file(&path)?;
            let animation = self
                .decode_image(&found.bytes)
                .map_err(|cause| format!("{} {cause}", quoted(written)));
            self.art.files.insert(path.clone(), animation);
        }
        self.art.files[&path].clone()
    }

    /// The error is the end of a sentence about the image.
    pub(crate) fn decode_image(&mut self, bytes: &[u8]) -> Result<TaggedFrames, String> {
        let open = || ImageFile::open(bytes).map_err(refusal);
        let (mut file, count) = (open()?, open()?.count_frames().max(1));
        let ([width, height], orientation) = (file.size, file.orientation);
        (0..count).try_for_each(|_| self.allow_picture(width.into(), height.into()))?;
        let mut frames = Vec::new();
        if self.is_only_measuring() {
            let size = if orientation.flip_diagonal { [height, width] } else { [width, height] };
            frames = vec![self.stand_in(size); count];
        } else {
            for frame in &mut file {
                let ImageFrame { bitmap, millis } = frame.map_err(refusal)?;
                let still = self.add_picture(picture_of(bitmap.oriented(orientation)));
                frames.push(Frame { millis: millis.unwrap_or(still.millis), ..still });
            }
        }
        if frames.is_empty() {
            return Err(refusal(ImageError::Empty));
        }
        let tagged = TaggedFrames::new(frames, file.passes, &file.tags);
        self.allow_pixels(tagged.most_frames() * FRAME_COST)?;
        Ok(tagged)
    }

    pub(super) fn is_only_measuring(&mut self) -> bool {
        if *self.decoding == Decoding::WhileSmall && self.art.pixels > PIXELS_DECODED_AT_ONCE {
            *self.decoding = Decoding::PutOff;
        }
        matches!(self.decoding, Decoding::PutOff | Decoding::Refused)
    }

    /// Zeros that nothing touches take no memory.
    fn stand_in(&mut self, [width, height]: [u32; 2]) -> Frame {
        let rgba = vec![0; width as usize * height as usize * 4];
        self.add_picture(Picture { width, height, rgba })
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
        self.allow_pixels(width * height + FRAME_COST)
    }

    pub(super) fn allow_pixels(&mut self, count: u64) -> Result<(), String> {
        if self.art.pixels + count > TOTAL_PIXELS {
            *self.decoding = Decoding::Refused;
            return Err(format!(
                "is one too many: the limit is {} million pixels for all of a game's images",
                TOTAL_PIXELS / 1_000_000
            ));
        }
        self.art.pixels += count;
        Ok(())
    }
}
