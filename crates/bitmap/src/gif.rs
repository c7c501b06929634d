//! GIF files, in which each frame is a patch on what the frames before it left.

use gif::{ColorOutput, DecodeOptions, DisposalMethod, Repeat};

use crate::file::{MOST_BYTES, delay_in_a_browser};
use crate::{Bitmap, CLEAR, ImageError, ImageFrame};

pub(crate) struct Gif<'a> {
    decoder: gif::Decoder<&'a [u8]>,
    /// What the next frame is drawn on, once there has been one.
    canvas: Option<Bitmap>,
}

impl<'a> Gif<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let mut options = DecodeOptions::new();
        options.set_color_output(ColorOutput::RGBA);
        Ok(Self { decoder: options.read_info(bytes).map_err(ImageError::damaged)?, canvas: None })
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.decoder.width().into(), self.decoder.height().into()]
    }

    /// As in browsers, the file's count is of the passes after the first.
    pub(crate) fn passes(&self) -> Option<u32> {
        match self.decoder.repeat() {
            Repeat::Finite(more) => Some(u32::from(more) + 1),
            Repeat::Infinite => None,
        }
    }

    pub(crate) fn count_frames(mut self) -> usize {
        std::iter::from_fn(|| self.decoder.next_frame_info().ok()?.map(drop)).count()
    }

    pub(crate) fn next_frame(&mut self) -> Result<Option<ImageFrame>, ImageError> {
        let Some(info) = self.decoder.next_frame_info().map_err(ImageError::damaged)? else {
            return Ok(None);
        };
        let (disposal, millis) = (info.dispose, delay_in_a_browser(u32::from(info.delay) * 10));
        let [left, top, columns, rows] =
            [info.left, info.top, info.width, info.height].map(u32::from);
        // A patch can claim to be far larger than the picture.
        if u64::from(columns) * u64::from(rows) * 4 > MOST_BYTES as u64 {
            return Err(ImageError::TooLarge);
        }
        let mut patch = Bitmap::filled(columns, rows, CLEAR);
        let buffer = patch.pixels.as_flattened_mut();
        self.decoder.read_into_buffer(buffer).map_err(ImageError::damaged)?;

        let [width, height] = self.size();
        let canvas = self.canvas.get_or_insert_with(|| Bitmap::filled(width, height, CLEAR));
        let mut bitmap = canvas.clone();
        for y in top..height.min(top + rows) {
            for x in left..width.min(left + columns) {
                let pixel = patch[(x - left, y - top)];
                if pixel[3] > 0 {
                    bitmap[(x, y)] = pixel;
                }
                match disposal {
                    DisposalMethod::Any | DisposalMethod::Keep => canvas[(x, y)] = bitmap[(x, y)],
                    // As in browsers, the file's background colour is ignored.
                    DisposalMethod::Background => canvas[(x, y)] = CLEAR,
                    DisposalMethod::Previous => {}
                }
            }
        }
        Ok(Some(ImageFrame { bitmap, millis: Some(millis) }))
    }
}
