//! The parts of an Aseprite file that decide how it looks.
//!
//! `aseprite_loader` parses each chunk. Its reader of whole files is not used, since that refuses
//! tilemaps and large palettes, and panics on some damage.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};

use crate::{FrameRun, ImageError, Pixel, Tag};

const FRAME_HEADER_BYTES: usize = 16;
const FRAME_MAGIC: u16 = 0xF1FA;
/// The oldest files give no time for each frame.
const USUAL_MILLIS: u16 = 100;
const CHUNK_HEADER_BYTES: usize = 6;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
/// Such a layer is only there to be traced, and is never exported.
const REFERENCE: u16 = 64;

pub(super) struct Document<'a> {
    pub header: Header,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: Vec<TilesetChunk<'a>>,
}

pub(super) struct Layer {
    /// It and all the groups that it is in are visible.
    pub is_shown: bool,
    pub is_background: bool,
    /// The innermost group around it that is blended as one picture.
    pub blended_group: Option<usize>,
    pub is_blended_group: bool,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame<'a> {
    pub millis: u32,
    /// In the order of their layers.
    pub cels: Vec<CelChunk<'a>>,
    /// The colours that change with this frame.
    pub palette: Vec<(u8, Pixel)>,
}

pub(super) fn damaged(part: &str) -> ImageError {
    ImageError::Damaged(format!("{part} can't be read"))
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn long_word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Takes a frame or a chunk, each of which starts with its own length.
fn take_block<'a>(bytes: &mut &'a [u8], shortest: usize) -> Option<&'a [u8]> {
    let length = long_word(bytes, 0).filter(|length| *length >= shortest)?;
    bytes.split_off(..length)
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| damaged("its header"))?;
        if matches!(header.color_depth, ColorDepth::Unknown(_)) {
            return Err(damaged("its colour mode"));
        }
        let (layers, frames, tags, tilesets) = Default::default();
        let mut parser = Parser {
            document: Self { header, layers, frames, tags, tilesets },
            open_groups: Vec::new(),
            has_new_palette: false,
        };
        for number in 1..=header.frames {
            let frame = take_block(&mut rest, FRAME_HEADER_BYTES).and_then(|it| parser.frame(it));
            parser.document.frames.push(frame.ok_or_else(|| damaged(&format!("frame {number}")))?);
        }
        Ok(parser.document)
    }
}

struct Parser<'a> {
    document: Document<'a>,
    /// The groups around the last layer, outermost first.
    open_groups: Vec<usize>,
    /// The old kinds are then only there for old programs.
    has_new_palette: bool,
}

impl<'a> Parser<'a> {
    fn frame(&mut self, bytes: &'a [u8]) -> Option<Frame<'a>> {
        word(bytes, 4).filter(|magic| *magic == FRAME_MAGIC)?;
        let millis = word(bytes, 8).filter(|it| *it > 0).unwrap_or(USUAL_MILLIS);
        let count = long_word(bytes, 12).filter(|it| *it > 0).unwrap_or(word(bytes, 6)?.into());
        let mut frame = Frame { millis: millis.into(), cels: Vec::new(), palette: Vec::new() };
        let mut rest = &bytes[FRAME_HEADER_BYTES..];
        let is_indexed = self.document.header.color_depth == ColorDepth::Indexed;
        for _ in 0..count {
            let chunk = take_block(&mut rest, CHUNK_HEADER_BYTES)?;
            let data = &chunk[CHUNK_HEADER_BYTES..];
            match word(chunk, 4)? {
                LAYER => self.layer(data)?,
                CEL => frame.cels.push(parse_cel_chunk(data).ok()?.1),
                TAGS => self.tags(data)?,
                TILESET => self.document.tilesets.push(parse_tileset_chunk(data).ok()?.1),
                PALETTE if is_indexed => {
                    self.has_new_palette = true;
                    frame.palette.extend(palette(data)?);
                }
                kind @ (OLD_PALETTE | SIX_BIT_PALETTE) if is_indexed && !self.has_new_palette => {
                    frame.palette.extend(old_palette(data, kind == SIX_BIT_PALETTE)?);
                }
                _ => {}
            }
        }
        frame.cels.sort_by_key(|cel| cel.layer_index);
        Some(frame)
    }

    fn layer(&mut self, data: &[u8]) -> Option<()> {
        // The library has the wrong values for some of the flags.
        let (flags, (_, chunk)) = (word(data, 0)?, parse_layer_chunk(data).ok()?);
        let Document { header, layers, .. } = &mut self.document;
        self.open_groups.truncate(chunk.child_level.into());
        let group = self.open_groups.last().map(|place| (*place, &layers[*place]));
        let (is_group, is_background) =
            (chunk.layer_type == LayerType::Group, flags & BACKGROUND != 0);
        let needed = if is_group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let (blend_mode, opacity) = match chunk.blend_mode {
            _ if is_background || is_group && header.flags & needed == 0 => {
                (BlendMode::Normal, 255)
            }
            BlendMode::Unknown(_) => (BlendMode::Normal, chunk.opacity),
            mode => (mode, if header.flags & needed == 0 { 255 } else { chunk.opacity }),
        };
        let layer = Layer {
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && group.is_none_or(|(_, it)| it.is_shown),
            is_background,
            blended_group: group
                .and_then(|(place, it)| it.is_blended_group.then_some(place).or(it.blended_group)),
            is_blended_group: is_group && (blend_mode != BlendMode::Normal || opacity < 255),
            blend_mode,
            opacity,
            tileset: chunk.tileset_index,
        };
        self.open_groups.extend(is_group.then_some(layers.len()));
        layers.push(layer);
        Some(())
    }

    fn tags(&mut self, data: &[u8]) -> Option<()> {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        for tag in parse_tags_chunk(data).ok()?.1.tags {
            let run = FrameRun {
                first: usize::from(*tag.frames.start()),
                last: usize::from(*tag.frames.end()),
                is_reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
                is_ping_pong: matches!(tag.animation_direction, PingPong | PingPongReverse),
                passes: (tag.animation_repeat > 0).then_some(tag.animation_repeat.into()),
            };
            self.document.tags.push(Tag { name: tag.name.to_owned(), run });
        }
        Some(())
    }
}

/// Colours past the 256th can't be used.
fn palette(data: &[u8]) -> Option<Vec<(u8, Pixel)>> {
    const ENTRIES_START: usize = 20;
    let (first, last) = (long_word(data, 4)?, long_word(data, 8)?);
    let (mut rest, mut colours) = (data.get(ENTRIES_START..)?, Vec::new());
    for index in (first..=last).map_while(|index| u8::try_from(index).ok()) {
        let (after, entry) = parse_palette_entry(rest).ok()?;
        colours.push((
            index,
            [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha],
        ));
        rest = after;
    }
    Some(colours)
}

fn old_palette(data: &[u8], has_six_bits: bool) -> Option<Vec<(u8, Pixel)>> {
    let widened = |channel: u8| if has_six_bits { channel << 2 | channel >> 4 } else { channel };
    let (mut next, mut colours) = (0, Vec::new());
    for packet in parse_old_palette_chunk(data).ok()?.1.packets {
        next += usize::from(packet.entries_to_skip);
        for colour in packet.colors {
            let [red, green, blue] = [colour.red, colour.green, colour.blue].map(widened);
            colours.push((u8::try_from(next).ok()?, [red, green, blue, u8::MAX]));
            next += 1;
        }
    }
    Some(colours)
}
