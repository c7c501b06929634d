//! The tags that music players put around a file's sound. A decoder would take parts of them for it.

use std::ops::Range;

/// Where the sound is, between the tags at either end.
pub(crate) fn between(file: &[u8]) -> Range<usize> {
    const ID3V1_BYTES: usize = 128;
    const APE_FOOTER_BYTES: usize = 32;
    let start = leading(file);
    let mut body = &file[start..];
    if let Some((rest, [b'T', b'A', b'G', ..])) = body.split_last_chunk::<ID3V1_BYTES>() {
        body = rest;
    }
    if let Some(footer) = body.last_chunk::<APE_FOOTER_BYTES>()
        && footer.starts_with(b"APETAGEX")
    {
        let length = u32::from_le_bytes([footer[12], footer[13], footer[14], footer[15]]);
        body = &body[..body.len().saturating_sub(length as usize)];
    }
    start..start + body.len()
}

/// The length of the ID3 tags that begin a file, with the zeros that pad them.
fn leading(file: &[u8]) -> usize {
    const HAS_FOOTER: u8 = 0x10;
    let mut rest = file;
    while let [b'I', b'D', b'3', 2..=4, header @ ..] = rest {
        let [_, flags, size @ ..] = header else { return file.len() };
        let size = size.iter().take(4).fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7F));
        let length = size + if flags & HAS_FOOTER == 0 { 10 } else { 20 };
        rest = rest.get(length..).unwrap_or_default();
        rest = &rest[rest.iter().take_while(|byte| **byte == 0).count()..];
    }
    file.len() - rest.len()
}
