//! The pixels of a cel, which is one layer's part of one frame.

use std::borrow::Cow;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::loader::decompress;

use super::document::{Document, Layer, damaged};
use crate::file::from_samples;
use crate::{Bitmap, CLEAR, ImageError, Orientation, Pixel};

/// No bytes unpack to more than this many times their number.
const BEST_COMPRESSION: usize = 1040;
/// A cel can be larger than its sprite, but no sprite that a game may have is larger than this.
const MOST_CEL_PIXELS: u64 = 8192 * 8192;

impl<'a> Document<'a> {
    /// A linked cel has the pixels, place and opacity of one in another frame.
    pub(super) fn original<'d>(&'d self, cel: &'d CelChunk<'a>) -> Option<&'d CelChunk<'a>> {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Some(cel) };
        let cels = &self.frames.get(usize::from(frame_position))?.cels;
        Some(&cels[cels.binary_search_by_key(&cel.layer_index, |it| it.layer_index).ok()?])
    }

    fn tileset(&self, layer: &Layer) -> Result<&TilesetChunk<'a>, ImageError> {
        let place = layer.tileset.map(|place| place as usize);
        place.and_then(|place| self.tilesets.get(place)).ok_or_else(|| damaged("a tileset"))
    }

    /// How many pixels must be unpacked to draw it.
    pub(super) fn cost_of(&self, cel: &CelChunk, layer: &Layer) -> Result<u64, ImageError> {
        let area = |width: u16, height: u16| u64::from(width) * u64::from(height);
        let cost = match cel.content {
            CelContent::Image(ref image) => area(image.width, image.height),
            CelContent::CompressedTilemap { width, height, .. } => {
                let tileset = self.tileset(layer)?;
                let tiles = area(width, height).max(tileset.number_of_tiles.into());
                tiles.saturating_mul(area(tileset.width, tileset.height).max(1))
            }
            CelContent::LinkedCel { .. } | CelContent::Unknown { .. } => 0,
        };
        if cost > MOST_CEL_PIXELS { Err(ImageError::TooLarge) } else { Ok(cost) }
    }

    pub(super) fn pixels_of(
        &self,
        cel: &CelChunk,
        layer: &Layer,
        palette: &[Pixel; 256],
    ) -> Result<Bitmap, ImageError> {
        let mut palette = *palette;
        if !layer.is_background {
            palette[usize::from(self.header.transparent_index)] = CLEAR;
        }
        match cel.content {
            CelContent::Image(ref image) => {
                let size = [image.width, image.height].map(u32::from);
                self.unpacked(image.data, image.compressed, size, &palette)
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let tileset = self.tileset(layer)?;
                let tiles = tileset.tiles.as_ref().ok_or(ImageError::NeedsOtherFile)?;
                let [across, down] = [tileset.width, tileset.height].map(u32::from);
                let strip = [across, down * tileset.number_of_tiles];
                let strip = self.unpacked(tiles.data, true, strip, &palette)?;
                // The library swaps these two. A flip from side to side has the higher bit.
                let masks = [bitmask_x_flip, bitmask_y_flip];
                let (flip_x, flip_y) = (masks[0].max(masks[1]), masks[0].min(masks[1]));
                let [columns, rows] = [width, height].map(u32::from);
                let cells = inflated(data, 4 * columns as usize * rows as usize)?;
                let mut pixels = Bitmap::filled(columns * across, rows * down, CLEAR);
                for (at, cell) in (0..).zip(cells.as_chunks().0) {
                    let cell = u32::from_le_bytes(*cell);
                    let turn = Orientation {
                        flip_x: cell & flip_x != 0,
                        flip_y: cell & flip_y != 0,
                        flip_diagonal: cell & bitmask_diagonal_flip != 0,
                    };
                    let top = (cell & bitmask_tile_id).saturating_mul(down);
                    let tile = strip.part([0, top], [across, down]).oriented(turn);
                    let corner = [at % columns * across, at / columns * down];
                    pixels.mix_in(&tile, corner.map(|it| it as i32), |_, front| front);
                }
                Ok(pixels)
            }
            _ => Err(damaged("a layer of a newer kind")),
        }
    }

    fn unpacked(
        &self,
        data: &[u8],
        is_compressed: bool,
        [width, height]: [u32; 2],
        palette: &[Pixel; 256],
    ) -> Result<Bitmap, ImageError> {
        let channels = match self.header.color_depth {
            ColorDepth::Indexed => 1,
            ColorDepth::Grayscale => 2,
            ColorDepth::Rgba | ColorDepth::Unknown(_) => 4,
        };
        let length = width as usize * height as usize * channels;
        let samples: Cow<[u8]> = match is_compressed {
            true => inflated(data, length)?.into(),
            false => data.get(..length).ok_or_else(|| damaged("a layer's pixels"))?.into(),
        };
        if channels > 1 {
            return Ok(from_samples([width, height], channels, &samples));
        }
        let pixels = samples.iter().map(|index| palette[usize::from(*index)]).collect();
        Ok(Bitmap { width, height, pixels })
    }
}

fn inflated(data: &[u8], length: usize) -> Result<Vec<u8>, ImageError> {
    let is_possible = length / BEST_COMPRESSION <= data.len();
    let mut bytes = vec![0; if is_possible { length } else { 0 }];
    let is_whole = is_possible && (length == 0 || decompress(data, &mut bytes).is_ok());
    if is_whole { Ok(bytes) } else { Err(damaged("a layer's pixels")) }
}
