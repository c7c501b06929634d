//! Checks an Ogg file's pages. The decoder passes over a damaged one in silence, and doesn't name
//! what it can't decode.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::kind::not_read;

const HEADER_BYTES: usize = 27;
const BEGINS_STREAM: u8 = 2;
const ENDS_STREAM: u8 = 4;

struct Page<'a> {
    flags: u8,
    stream: &'a [u8],
    body: &'a [u8],
}

/// Whether the last page says that it is the last. Some encoders leave that out.
pub(crate) fn check_pages(file: &[u8]) -> Result<bool, String> {
    let (mut rest, mut sound) = (file, None);
    while !rest.is_empty() {
        let page = take_page(&mut rest, file.len())?;
        if page.flags & BEGINS_STREAM != 0
            && is_sound(page.body)?
            && sound.replace(page.stream).is_some()
        {
            return Err(several());
        }
        if page.flags & ENDS_STREAM != 0 && sound == Some(page.stream) {
            let has_another = matches!(rest, [b'O', b'g', b'g', b'S', _, BEGINS_STREAM, ..]);
            return if has_another { Err(several()) } else { Ok(true) };
        }
    }
    Ok(false)
}

fn several() -> String {
    "this Ogg file holds several recordings; save it again as one".to_owned()
}

fn is_sound(first_packet: &[u8]) -> Result<bool, String> {
    let begins = |mark: &[u8]| first_packet.starts_with(mark);
    match () {
        () if begins(b"\x01vorbis") || begins(b"\x7FFLAC") => Ok(true),
        // An index of the other streams.
        () if begins(b"fishead") => Ok(false),
        () if begins(b"OpusHead") => Err(not_read("Opus")),
        () if begins(b"Speex") => Err(not_read("Speex")),
        () if begins(b"\x80theora") => Err(not_read("a video")),
        () => Err(not_read("Ogg without Vorbis in it")),
    }
}

fn take_page<'a>(rest: &mut &'a [u8], file_length: usize) -> Result<Page<'a>, String> {
    let at = file_length - rest.len();
    let damaged = || format!("this Ogg file is damaged, near byte {at}");
    let mut take = |count| rest.split_off(..count).ok_or("this Ogg file is cut short");
    let header = take(HEADER_BYTES)?;
    if !header.starts_with(b"OggS") {
        return Err(damaged());
    }
    let lengths = take(header[26].into())?;
    let body = take(lengths.iter().copied().map(usize::from).sum())?;
    let mut checksum = Crc32::new(0);
    for part in [&header[..22], &[0; 4], &header[26..], lengths, body] {
        checksum.process_buf_bytes(part);
    }
    if checksum.crc().to_le_bytes() != header[22..26] {
        return Err(damaged());
    }
    Ok(Page { flags: header[5], stream: &header[14..18], body })
}
