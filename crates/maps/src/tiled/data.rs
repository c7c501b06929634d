//! A tile layer's cells, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::element::Element;
use crate::problem::{MAX_BYTES, quoted};

const PAST_LIMIT: &str = "the tile data unpacks past the limit of 64 MB";

/// Unpacks the layers of one map, which share one limit.
#[derive(Default)]
pub(super) struct Unpacker {
    unpacked: usize,
}

impl Unpacker {
    /// The global tile ids in `text`, which is encoded as `data` says.
    pub(super) fn ids(
        &mut self,
        data: &Element,
        text: &str,
        [width, height]: [u32; 2],
    ) -> Result<Vec<u32>, String> {
        let expected = (width as usize).saturating_mul(height as usize);
        let room = MAX_BYTES - self.unpacked;
        if expected > room / 4 {
            return Err(PAST_LIMIT.to_owned());
        }
        self.unpacked += expected * 4;
        let ids = match data.get("encoding") {
            None | Some("csv") => csv(text)?,
            Some("base64") => {
                let bytes = unpack(base64(text)?, data.get("compression"), room)?;
                let (words, spare) = bytes.as_chunks();
                if !spare.is_empty() {
                    return Err(format!("the data is {} bytes, not 4 for each tile", bytes.len()));
                }
                words.iter().map(|word| u32::from_le_bytes(*word)).collect()
            }
            Some(other) => return Err(format!("the encoding {} is not known", quoted(other))),
        };
        if ids.len() != expected {
            let found = ids.len();
            return Err(format!(
                "the data has {found} cells, but {width}×{height} needs {expected}"
            ));
        }
        Ok(ids)
    }
}

fn csv(text: &str) -> Result<Vec<u32>, String> {
    let cells = text.split(|c: char| c == ',' || c.is_ascii_whitespace());
    let id = |cell: &str| {
        // Programs that keep ids in signed integers write a flipped tile as a negative one.
        let signed = || cell.parse::<i32>().map(i32::cast_unsigned);
        cell.parse().or_else(|_| signed()).map_err(|_| format!("{} is not a tile id", quoted(cell)))
    };
    cells.filter(|cell| !cell.is_empty()).map(id).collect()
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    STANDARD_PAD_INDIFFERENT.decode(letters).map_err(|_| "the base64 data is damaged".to_owned())
}

fn unpack(packed: Vec<u8>, compression: Option<&str>, room: usize) -> Result<Vec<u8>, String> {
    let Some(compression) = compression.filter(|name| *name != "none") else { return Ok(packed) };
    let damaged = || format!("the {compression} data is damaged or cut short");
    let stream: Box<dyn Read> = match compression {
        // Tiled takes either of the two under either name.
        "gzip" | "zlib" if packed.starts_with(&[0x1F, 0x8B]) => {
            Box::new(flate2::bufread::GzDecoder::new(&packed[..]))
        }
        "gzip" | "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?)
        }
        other => return Err(format!("the compression {} is not known", quoted(other))),
    };
    let mut bytes = Vec::new();
    stream.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > room { Err(PAST_LIMIT.to_owned()) } else { Ok(bytes) }
}
