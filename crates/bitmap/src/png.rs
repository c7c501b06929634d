//! PNG files. In an animated one, each frame is a patch on what the frames before it left.

use std::io::{self, Cursor};

use png::{BitDepth, BlendOp, ColorType, DecodingError, DisposeOp, Transformations};

use crate::blend::over;
use crate::file::{MOST_BYTES, delay_in_a_browser, from_samples};
use crate::{Bitmap, CLEAR, ImageError, ImageFrame};

/// No frame of an animation can be written in fewer.
const SHORTEST_FRAME_BYTES: usize = 38;

pub(crate) struct Png<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    frames_left: usize,
    /// What the next frame of an animation is drawn on, once there has been one.
    canvas: Option<Bitmap>,
}

impl<'a> Png<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let limits = png::Limits { bytes: MOST_BYTES };
        let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
        // Palettes, transparent colours and depths under 8 bits all become plain samples.
        decoder.set_transformations(Transformations::EXPAND);
        let reader = decoder.read_info().map_err(refusal)?;
        let frames_left = reader.info().animation_control.map_or(1, |it| it.num_frames as usize);
        if frames_left > bytes.len() / SHORTEST_FRAME_BYTES {
            return Err(ImageError::damaged(format!("it lacks some of its {frames_left} frames")));
        }
        Ok(Self { reader, frames_left, canvas: None })
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.reader.info().size().into()
    }

    pub(crate) fn exif(&self) -> Option<&[u8]> {
        self.reader.info().exif_metadata.as_deref()
    }

    pub(crate) fn passes(&self) -> Option<u32> {
        self.reader.info().animation_control.map(|it| it.num_plays).filter(|plays| *plays > 0)
    }

    pub(crate) fn count_frames(&self) -> usize {
        self.frames_left
    }

    pub(crate) fn next_frame(&mut self) -> Result<Option<ImageFrame>, ImageError> {
        let Some(left) = self.frames_left.checked_sub(1) else { return Ok(None) };
        self.frames_left = left;
        let mut patch = self.next_patch()?;
        if self.reader.info().animation_control.is_none() {
            return Ok(Some(ImageFrame { bitmap: patch, millis: None }));
        }
        // The first picture may be only for programs that can't play the rest.
        if self.reader.info().frame_control.is_none() {
            patch = self.next_patch()?;
        }
        let control = self.reader.info().frame_control.unwrap_or_default();
        let corner = [control.x_offset, control.y_offset].map(|it| it as i32);
        let [width, height] = self.size();
        let canvas = self.canvas.get_or_insert_with(|| Bitmap::filled(width, height, CLEAR));
        let mut bitmap = canvas.clone();
        match control.blend_op {
            BlendOp::Source => bitmap.mix_in(&patch, corner, |_, front| front),
            BlendOp::Over => bitmap.mix_in(&patch, corner, |back, front| over(back, front, 255)),
        }
        match control.dispose_op {
            DisposeOp::None => canvas.clone_from(&bitmap),
            DisposeOp::Background => canvas.mix_in(&patch, corner, |_, _| CLEAR),
            DisposeOp::Previous => {}
        }
        let a_second = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
        let millis = (1000 * u32::from(control.delay_num) + a_second / 2) / a_second;
        Ok(Some(ImageFrame { bitmap, millis: Some(delay_in_a_browser(millis)) }))
    }

    fn next_patch(&mut self) -> Result<Bitmap, ImageError> {
        let mut samples = vec![0; self.reader.output_buffer_size().ok_or(ImageError::TooLarge)?];
        let patch = self.reader.next_frame(&mut samples).map_err(refusal)?;
        samples.truncate(patch.buffer_size());
        if patch.bit_depth == BitDepth::Sixteen {
            // To the nearest. The library's own way drops the low byte.
            let narrow =
                |wide: &[u8; 2]| ((u32::from(u16::from_be_bytes(*wide)) + 128) / 257) as u8;
            samples = samples.as_chunks().0.iter().map(narrow).collect();
        }
        Ok(from_samples([patch.width, patch.height], patch.color_type.samples(), &samples))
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
