//! Takes a FLAC file's notes, pictures and cue sheets away from the decoder, which refuses the whole
//! file for a flaw in any of them.

use std::ops::Range;

use crate::tags;

const STREAM_INFO: u8 = 0;
const IS_LAST: u8 = 0x80;

/// A header with only what describes the sound, and where the frames are.
pub(crate) fn without_notes(file: &[u8]) -> Option<(Vec<u8>, Range<usize>)> {
    let whole = tags::between(file);
    let (mut rest, mut info) = (file[whole.clone()].strip_prefix(b"fLaC")?, None);
    loop {
        let (&[kind, high, middle, low], after) = rest.split_first_chunk()?;
        let body;
        (body, rest) =
            after.split_at_checked(u32::from_be_bytes([0, high, middle, low]) as usize)?;
        if kind & !IS_LAST == STREAM_INFO {
            info = Some([b"fLaC", &[IS_LAST, high, middle, low], body].concat());
        }
        if kind & IS_LAST != 0 {
            return Some((info?, whole.end - rest.len()..whole.end));
        }
    }
}
