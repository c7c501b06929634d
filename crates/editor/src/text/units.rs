//! Between bytes of UTF-8, which the loader counts, and units of UTF-16, which a page does.

use std::ops::Range;

use super::TextRange;
use crate::Result;

/// It goes on from the last place that it was asked about, so places in order cost one pass.
pub(super) struct Units<'t> {
    text: &'t str,
    bytes: usize,
    units: usize,
}

impl<'t> Units<'t> {
    pub(super) fn of(text: &'t str) -> Self {
        Self { text, bytes: 0, units: 0 }
    }

    /// Refuses a place past the end, or in the middle of a character.
    pub(super) fn bytes_at(&mut self, units: usize) -> Result<usize> {
        if units < self.units {
            *self = Self::of(self.text);
        }
        let mut characters = self.text[self.bytes..].chars();
        while self.units < units
            && let Some(character) = characters.next()
        {
            self.units += character.len_utf16();
            self.bytes += character.len_utf8();
        }
        (self.units == units).then_some(self.bytes).ok_or("That is no place in the text.".into())
    }

    pub(super) fn units_at(&mut self, bytes: usize) -> usize {
        let bytes = self.text.floor_char_boundary(bytes);
        self.units += length(&self.text[self.bytes.min(bytes)..bytes]);
        self.units -= length(&self.text[bytes..self.bytes.max(bytes)]);
        self.bytes = bytes;
        self.units
    }

    pub(super) fn range(&mut self, bytes: Range<usize>) -> TextRange {
        TextRange { from: self.units_at(bytes.start), to: self.units_at(bytes.end) }
    }
}

pub(super) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}
