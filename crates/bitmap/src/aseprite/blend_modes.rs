//! Multiply, screen and Aseprite's other ways of blending a layer.
//!
//! `aseprite_loader` has most, but only as part of drawing a file. So it is given a file of one
//! layer, to draw over what is there.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::image::Image;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection};

use super::colour_modes::{blended, colour_mode};
use crate::blend::over;
use crate::{Bitmap, CLEAR, ImageError};

/// `canvas` has the size that `header` gives.
pub(super) fn blend(
    canvas: &mut Bitmap,
    header: Header,
    (patch, corner): (&Bitmap, [i32; 2]),
    (blend_mode, opacity): (BlendMode, u8),
) -> Result<(), ImageError> {
    if blend_mode == BlendMode::Normal {
        canvas.mix_in(patch, corner, |back, front| over(back, front, opacity));
        return Ok(());
    }
    if let Some(mode) = colour_mode(blend_mode) {
        canvas.mix_in(patch, corner, |back, front| blended(mode, back, front, opacity));
        return Ok(());
    }
    let mut placed = Bitmap::filled(canvas.width, canvas.height, CLEAR);
    placed.mix_in(patch, corner, |_, front| front);
    let Header { width, height, .. } = header;
    let data = placed.pixels.as_flattened();
    let (layers, frames, tags, slices) = Default::default();
    let header = Header { color_depth: ColorDepth::Rgba, ..header };
    let (name, layer_type) = (String::new(), LayerType::Normal);
    let cel = FrameCel { origin: (0, 0), size: (width, height), layer_index: 0, image_index: 0 };
    let file = AsepriteFile {
        file: File { header, palette: None, layers, frames, tags, slices },
        layers: vec![Layer { name, opacity, blend_mode, visible: true, layer_type }],
        frames: vec![Frame { duration: 0, origin: (0, 0), cels: vec![cel] }],
        tags: Vec::new(),
        images: vec![Image { width, height, data, compressed: false }],
    };
    let target = canvas.pixels.as_flattened_mut();
    file.render_frame(0, target, &LayerSelection::All).map_err(ImageError::damaged)
}
