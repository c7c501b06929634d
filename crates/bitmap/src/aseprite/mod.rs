//! Aseprite's own files. Each frame is flattened as Aseprite would export it.

mod blend_modes;
mod cels;
mod colour_modes;
mod document;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelChunk;

use self::blend_modes::blend;
use self::document::{Document, damaged};
use crate::blend::times;
use crate::{Bitmap, CLEAR, ImageError, ImageFrame, Pixel, Tag};

/// A small file can ask for any amount of drawing, with linked cels in many layers.
const MOST_PIXELS_DRAWN: u64 = 500_000_000;
/// Each group that is blended as one picture takes a canvas of its own while it is drawn.
const DEEPEST_BLENDED_GROUP: usize = 4;

pub(crate) struct Aseprite<'a> {
    document: Document<'a>,
    /// The layers that are groups to blend as one picture, and are shown.
    blended_groups: Vec<usize>,
    palette: [Pixel; 256],
    next: usize,
}

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

impl<'a> Aseprite<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let document = Document::parse(bytes)?;
        let layers = document.layers.iter().enumerate();
        let groups = layers.filter(|(_, it)| it.is_blended_group && it.is_shown);
        let blended_groups = groups.map(|(place, _)| place).collect();
        let file = Self { document, blended_groups, palette: [CLEAR; 256], next: 0 };
        file.check_cost()?;
        Ok(file)
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.document.header.width, self.document.header.height].map(u32::from)
    }

    pub(crate) fn tags(&self) -> &[Tag] {
        &self.document.tags
    }

    pub(crate) fn count_frames(&self) -> usize {
        self.document.frames.len()
    }

    fn check_cost(&self) -> Result<(), ImageError> {
        let Document { layers, frames, .. } = &self.document;
        let canvas: u64 = self.size().map(u64::from).iter().product();
        let groups = self.blended_groups.len() as u64;
        let mut cost = (canvas + groups).saturating_mul(groups * frames.len() as u64);
        for cel in frames.iter().flat_map(|frame| &frame.cels) {
            let layer =
                layers.get(usize::from(cel.layer_index)).ok_or_else(|| damaged("a layer"))?;
            let cel = self.document.original(cel).ok_or_else(|| damaged("a linked cel"))?;
            if layer.is_shown {
                let blending = if layer.blend_mode == BlendMode::Normal { 0 } else { canvas };
                cost = cost.saturating_add(self.document.cost_of(cel, layer)? + blending + groups);
            }
        }
        let is_too_deep = |group: &usize| {
            let around = std::iter::successors(Some(*group), |it| layers[*it].blended_group);
            around.take(DEEPEST_BLENDED_GROUP + 1).count() > DEEPEST_BLENDED_GROUP
        };
        if cost > MOST_PIXELS_DRAWN || self.blended_groups.iter().any(is_too_deep) {
            return Err(ImageError::TooManyLayers);
        }
        Ok(())
    }

    pub(crate) fn next_frame(&mut self) -> Result<Option<ImageFrame>, ImageError> {
        let Some(frame) = self.document.frames.get(self.next) else { return Ok(None) };
        self.next += 1;
        for (index, colour) in &frame.palette {
            self.palette[usize::from(*index)] = *colour;
        }
        let bitmap = self.flattened(&frame.cels, None)?;
        Ok(Some(ImageFrame { bitmap, millis: Some(frame.millis.max(1)) }))
    }

    /// All that is directly in one blended group, or in none.
    fn flattened(&self, cels: &[CelChunk<'a>], group: Option<usize>) -> Result<Bitmap, ImageError> {
        let Document { header, layers, .. } = &self.document;
        let groups = self.blended_groups.iter().map(|place| (*place, None));
        let cels_here = cels.iter().map(|cel| (usize::from(cel.layer_index), Some(cel)));
        let is_here = |place: usize| layers[place].is_shown && layers[place].blended_group == group;
        let mut parts: Vec<_> = cels_here.chain(groups).filter(|(it, _)| is_here(*it)).collect();
        parts.sort_by_key(|(place, cel)| {
            let z_index = cel.map_or(0, |cel| i64::from(cel.z_index));
            (*place as i64 + z_index, z_index)
        });
        let [width, height] = self.size();
        let mut canvas = Bitmap::filled(width, height, CLEAR);
        for (place, cel) in parts {
            let layer = &layers[place];
            let (pixels, corner, opacity) = match cel.and_then(|it| self.document.original(it)) {
                Some(cel) => {
                    let pixels = self.document.pixels_of(cel, layer, &self.palette)?;
                    (pixels, [cel.x, cel.y].map(i32::from), cel.opacity)
                }
                None => (self.flattened(cels, Some(place))?, [0, 0], u8::MAX),
            };
            let style = (layer.blend_mode, times(layer.opacity, opacity));
            blend(&mut canvas, *header, (&pixels, corner), style)?;
        }
        Ok(canvas)
    }
}
