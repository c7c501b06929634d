//! A text file that remembers its bytes, so that a part can be changed and the rest left as it is.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{DecodeError, detect, lines, read};

/// A file has three forms: its *bytes*, the *raw* text that they encode, and its [text](Self::text).
#[derive(Debug)]
pub struct TextFile {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    text: Arc<str>,
    /// Most files are never edited, so this waits until it is needed.
    offsets: OnceLock<Offsets>,
}

/// A file's bytes after an edit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spliced {
    pub bytes: Vec<u8>,
    /// The file's old encoding couldn't hold the edit, or would no longer have been recognised.
    pub became_utf8: bool,
}

#[derive(Debug)]
struct Offsets {
    text_to_raw: OffsetMap,
    raw_to_bytes: OffsetMap,
    /// The first in the file, which new lines copy.
    line_end: String,
}

impl TextFile {
    pub fn new(bytes: Vec<u8>) -> Result<Self, DecodeError> {
        let (text, encoding) = read(&bytes)?;
        Ok(Self { text: text.into(), encoding, bytes, offsets: OnceLock::new() })
    }

    /// As [`decode`](crate::decode) gives it.
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// The bytes that hold a range of the text.
    pub fn byte_range(&self, range: Range<usize>) -> Range<usize> {
        let Offsets { text_to_raw, raw_to_bytes, .. } = self.offsets();
        raw_to_bytes.range(text_to_raw.range(range))
    }

    /// The file with a range of its text replaced, in the file's own encoding and line ends.
    pub fn splice(&self, range: Range<usize>, replacement: &str) -> Spliced {
        self.splice_all([(range, replacement)])
    }

    /// The same for several ranges, which are in order and don't overlap.
    pub fn splice_all<'r>(
        &self,
        splices: impl IntoIterator<Item = (Range<usize>, &'r str)>,
    ) -> Spliced {
        let Offsets { text_to_raw, line_end, .. } = self.offsets();
        let raw = self.encoding.decode(&self.bytes).0;
        let (mut wanted, mut bytes) = (String::new(), Vec::new());
        let (mut raw_copied, mut bytes_copied) = (0, 0);
        for (range, replacement) in splices {
            let replacement = lines::normalise(replacement.into()).replace('\n', line_end);
            let (in_raw, in_bytes) = (text_to_raw.range(range.clone()), self.byte_range(range));
            wanted.extend([&raw[raw_copied..in_raw.start], &replacement]);
            bytes.extend_from_slice(&self.bytes[bytes_copied..in_bytes.start]);
            bytes.append(&mut self.encode(&replacement));
            (raw_copied, bytes_copied) = (in_raw.end, in_bytes.end);
        }
        wanted.push_str(&raw[raw_copied..]);
        bytes.extend_from_slice(&self.bytes[bytes_copied..]);
        if detect(&bytes).decode(&bytes).0 == wanted {
            Spliced { bytes, became_utf8: false }
        } else {
            Spliced { bytes: wanted.into(), became_utf8: true }
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        // The library reads UTF-16, but doesn't write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        }
    }

    fn offsets(&self) -> &Offsets {
        self.offsets.get_or_init(|| {
            let raw = self.encoding.decode(&self.bytes).0;
            let (mut text_to_raw, mut length) = (OffsetMap::default(), 0);
            for (start, piece) in lines::pieces(&raw) {
                text_to_raw.pin(length, start);
                length += piece.len();
            }
            let first_end = self.text.find('\n').map(|at| &raw[text_to_raw.range(at..at + 1)]);
            let line_end = first_end.unwrap_or("\n").to_owned();
            Offsets { text_to_raw, raw_to_bytes: self.raw_to_bytes(), line_end }
        })
    }

    fn raw_to_bytes(&self) -> OffsetMap {
        let start = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let mut map = OffsetMap::default();
        map.pin(0, start);
        if self.encoding != UTF_8 {
            // Fed one byte at a time, a decoder gives each character as its last byte goes in.
            let mut decoder = self.encoding.new_decoder_without_bom_handling();
            let mut length = 0;
            for at in start..self.bytes.len() {
                let (_, _, written, _) =
                    decoder.decode_to_utf8(&self.bytes[at..=at], &mut [0; 16], false);
                if written > 0 {
                    length += written;
                    map.pin(length, at + 1);
                }
            }
        }
        map
    }
}

/// From offsets in one form of a file to those in another. The two run level between its pins.
#[derive(Debug, Default)]
struct OffsetMap(Vec<(u32, u32)>);

impl OffsetMap {
    /// Pins go in from the start of the file to its end.
    fn pin(&mut self, from: usize, to: usize) {
        let (last_from, last_to) = self.0.last().copied().unwrap_or_default();
        if to - last_to as usize != from - last_from as usize {
            self.0.push((from as u32, to as u32));
        }
    }

    fn range(&self, range: Range<usize>) -> Range<usize> {
        let offset = |at: usize| {
            let passed = &self.0[..self.0.partition_point(|(from, _)| *from as usize <= at)];
            passed.last().map_or(at, |&(from, to)| to as usize + (at - from as usize))
        };
        offset(range.start)..offset(range.end)
    }
}

#[cfg(test)]
mod tests {
    use super::{Spliced, TextFile};

    fn replaced(bytes: &[u8], old: &str, new: &str) -> Spliced {
        let file = TextFile::new(bytes.to_vec()).unwrap();
        let start = file.text().find(old).unwrap();
        file.splice(start..start + old.len(), new)
    }

    #[test]
    fn new_lines_end_as_the_first_does_and_old_ones_stay() {
        let spliced = replaced(b"\xEF\xBB\xBFa\r\nb\nc\rd\r\r\ne\x1A", "d", "x\ny");
        assert_eq!(spliced.bytes, b"\xEF\xBB\xBFa\r\nb\nc\rx\r\ny\r\r\ne\x1A");
    }

    #[test]
    fn an_old_encoding_is_kept_until_it_cannot_hold_the_edit() {
        let western = b"Zo\xE9\r\nBo";
        let kept = Spliced { bytes: b"Zo\xE9\r\n\xC5sa".to_vec(), became_utf8: false };
        assert_eq!(replaced(western, "Bo", "Åsa"), kept);
        let converted = Spliced { bytes: "Zoé\r\n🥚".into(), became_utf8: true };
        assert_eq!(replaced(western, "Bo", "🥚"), converted);
    }

    #[test]
    fn a_file_that_would_be_taken_for_another_encoding_becomes_utf8() {
        let russian = encoding_rs::WINDOWS_1251.encode("я: Пещера дракона").0;
        let converted = Spliced { bytes: "я: cave".into(), became_utf8: true };
        assert_eq!(replaced(&russian, "Пещера дракона", "cave"), converted);
    }
}
