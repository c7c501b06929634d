//! Mends a WAV file for the decoder, which refuses the wrong lengths that recorders leave when they
//! stream, and stumbles over odd notes and headers.

use std::ops::Range;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;
/// Recorders that stream give a length of 0, or one of at least this.
const ENDLESS: usize = 0x7FFF_0000;

/// The plainest header for the same sound, with true lengths, and where the samples are.
pub(crate) fn mend(file: &[u8]) -> Result<(Vec<u8>, Range<usize>), String> {
    if file.get(8..12) != Some(b"WAVE") {
        return Err("this is not a WAV file, or it is cut short".to_owned());
    }
    let header = chunk(file, b"fmt ").map(|(place, _)| &file[place]).filter(|it| it.len() >= 16);
    let header = header.ok_or("this WAV file is damaged: it doesn't give its format")?;
    let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    let encoding = if field(0) == EXTENSIBLE && header.len() >= 26 { field(24) } else { field(0) };
    let (channels, rate) = (field(2), u32::from(field(4)) | u32::from(field(6)) << 16);
    let sample_bytes = field(14).div_ceil(8);
    if !matches!((encoding, sample_bytes), (PCM, 1..=4) | (FLOAT, 4 | 8)) {
        return Err("this WAV file is compressed; save it as 16-bit PCM".to_owned());
    }
    // The decoder knows of 26 places for a speaker.
    if !(1..=26).contains(&channels) || !(1000..=768_000).contains(&rate) {
        return Err(format!(
            "this WAV file is damaged: it claims {channels} channels at {rate} Hz"
        ));
    }
    let (data, _) = chunk(file, b"data").unwrap_or_default();
    let parts: [&[u8]; _] = [
        b"RIFF\xFF\xFF\xFF\xFFWAVEfmt \x10\0\0\0",
        &encoding.to_le_bytes(),
        &header[2..14],
        &(sample_bytes * 8).to_le_bytes(),
        b"data",
        &(data.len() as u32).to_le_bytes(),
    ];
    Ok((parts.concat(), data))
}

/// Whether it has lost more than a last odd sample.
pub(crate) fn is_cut(file: &[u8]) -> bool {
    chunk(file, b"data").is_some_and(|(data, stated)| (data.len() + 64..ENDLESS).contains(&stated))
}

/// Where a chunk's body is, and the length that it claims.
fn chunk(file: &[u8], wanted: &[u8; 4]) -> Option<(Range<usize>, usize)> {
    let mut rest = file.get(12..)?;
    loop {
        let (name, after_name) = rest.split_first_chunk::<4>()?;
        let (length, body) = after_name.split_first_chunk::<4>()?;
        let stated = u32::from_le_bytes(*length) as usize;
        let (start, length) = (file.len() - body.len(), stated.min(body.len()));
        if name == wanted {
            return Some((start..if length == 0 { file.len() } else { start + length }, stated));
        }
        rest = body.get(length.next_multiple_of(2)..)?;
    }
}
