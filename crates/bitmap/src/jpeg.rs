//! JPEG files.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::file::from_samples;
use crate::{Bitmap, ImageError};

pub(crate) struct Jpeg<'a> {
    pub(crate) size: [u32; 2],
    bytes: &'a [u8],
    header: JpegDecoder<ZCursor<&'a [u8]>>,
}

/// The caller has limits of its own, with messages that give the size.
fn options() -> DecoderOptions {
    let lenient = DecoderOptions::default().set_strict_mode(false);
    lenient.set_max_width(usize::MAX).set_max_height(usize::MAX)
}

impl<'a> Jpeg<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let mut header = JpegDecoder::new_with_options(ZCursor::new(bytes), options());
        header.decode_headers().map_err(refusal)?;
        let info = header.info().ok_or(ImageError::Empty)?;
        Ok(Self { size: [info.width.into(), info.height.into()], bytes, header })
    }

    pub(crate) fn exif(&self) -> Option<&[u8]> {
        self.header.exif().map(Vec::as_slice)
    }

    pub(crate) fn decode(self) -> Result<Bitmap, ImageError> {
        use ColorSpace::{Luma, LumaA, RGB, RGBA};
        let colours = match self.header.input_colorspace() {
            Some(plain @ (Luma | LumaA | RGB | RGBA)) => plain,
            _ => RGB,
        };
        // A decoder picks its conversion of colours as it reads the header, so this is a new one.
        let options = options().jpeg_set_out_colorspace(colours);
        let channels = colours.num_components();
        let mut samples = vec![0; self.size[0] as usize * self.size[1] as usize * channels];
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(self.bytes), options);
        decoder.decode_into(&mut samples).map_err(refusal)?;
        Ok(from_samples(self.size, channels, &samples))
    }
}

fn refusal(error: DecodeErrors) -> ImageError {
    match error {
        DecodeErrors::LargeDimensions(_) => ImageError::TooLarge,
        other => ImageError::damaged(other),
    }
}
