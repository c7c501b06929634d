//! Writes small Aseprite files, one pixel high. The tests of `content` use it too.

#![allow(dead_code, reason = "each crate's tests use only some of it")]

use std::io::Write;

use flate2::write::ZlibEncoder;

pub(crate) const VISIBLE: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn with_length(rest: &[u8]) -> Vec<u8> {
    [&(rest.len() as u32 + 4).to_le_bytes(), rest].concat()
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    with_length(&[words(&[kind]), parts.concat()].concat())
}

fn name(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Each frame is its milliseconds and its chunks. Layers and groups both have an opacity.
pub(crate) fn file(width: u16, bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut bytes = words(&[0xA5E0, frames.len() as u16, width, 1, bits, 3]);
    bytes.resize(124, 0);
    for (millis, chunks) in frames {
        let head = words(&[0xF1FA, chunks.len() as u16, *millis, 0, 0, 0]);
        bytes.extend(with_length(&[head, chunks.concat()].concat()));
    }
    with_length(&bytes)
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap.
pub(crate) fn layer(flags: u16, kind: u16, depth: u16, blend_mode: u16, opacity: u8) -> Vec<u8> {
    let head = words(&[flags, kind, depth, 0, 0, blend_mode, opacity.into(), 0]);
    chunk(0x2004, &[&head, &name("it"), &[0; 4]])
}

pub(crate) fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, 0, 0, 0, 255)
}

#[derive(Clone, Copy)]
pub(crate) struct Cel {
    pub layer: u16,
    pub x: i16,
    pub opacity: u8,
    pub z_index: i16,
}

pub(crate) fn on(layer: u16) -> Cel {
    Cel { layer, x: 0, opacity: 255, z_index: 0 }
}

impl Cel {
    fn of_kind(self, kind: u16, content: &[u8]) -> Vec<u8> {
        let place = words(&[self.layer, self.x as u16, 0]);
        let more = words(&[kind, self.z_index as u16]);
        chunk(0x2005, &[&place, &[self.opacity], &more, &[0; 5], content])
    }

    pub(crate) fn pixels<const N: usize>(self, pixels: &[[u8; N]]) -> Vec<u8> {
        self.claiming([pixels.len() as u16, 1], pixels.as_flattened())
    }

    pub(crate) fn claiming(self, size: [u16; 2], bytes: &[u8]) -> Vec<u8> {
        self.of_kind(2, &[words(&size), packed(bytes)].concat())
    }

    pub(crate) fn linked_to(self, frame: u16) -> Vec<u8> {
        self.of_kind(1, &words(&[frame]))
    }

    pub(crate) fn tiles(self, cells: &[u32]) -> Vec<u8> {
        let bytes = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
        let (size, masks) = ([cells.len() as u16, 1, 32], [!0 >> 3, 1 << 31, 1 << 30, 1 << 29]);
        self.of_kind(3, &[words(&size), bytes(&masks), vec![0; 10], packed(&bytes(cells))].concat())
    }
}

/// Of tiles that are two pixels wide.
pub(crate) fn tileset(pixels: &[[u8; 4]]) -> Vec<u8> {
    let head = words(&[0, 0, 2, 0, pixels.len() as u16 / 2, 0, 2, 1, 1]);
    let data = packed(pixels.as_flattened());
    chunk(0x2023, &[&head, &[0; 14], &name("it"), &(data.len() as u32).to_le_bytes(), &data])
}

/// It changes the colours from `first` on.
pub(crate) fn palette(first: u16, colours: &[[u8; 4]]) -> Vec<u8> {
    let head = words(&[300, 0, first, 0, first + colours.len() as u16 - 1, 0, 0, 0, 0, 0]);
    let entries: Vec<u8> = colours.iter().flat_map(|it| [&[0, 0], &it[..]].concat()).collect();
    chunk(0x2019, &[&head, &entries])
}

/// Each is its name, its first and last frames, its direction and how often it repeats.
pub(crate) fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    let tag = |&(text, range, direction, repeats): &(&str, [u16; 2], u8, u16)| {
        [words(&range), vec![direction], words(&[repeats]), vec![0; 10], name(text)].concat()
    };
    let all: Vec<u8> = tags.iter().flat_map(tag).collect();
    chunk(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &all])
}
