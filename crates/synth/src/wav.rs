//! WAV files. The reader is lenient about lengths, since recorders that stream leave them wrong.

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;
const MOST_SECONDS: usize = 3600;

/// A recording, mixed down to one channel.
#[derive(Debug, PartialEq)]
pub(crate) struct Clip {
    pub(crate) rate: u32,
    pub(crate) samples: Vec<i16>,
}

impl Clip {
    pub(crate) fn sample_at(&self, seconds: f64) -> f32 {
        let position = seconds * f64::from(self.rate);
        let at = |index: usize| f32::from(self.samples.get(index).copied().unwrap_or(0)) / 32_768.0;
        let (before, after) = (at(position as usize), at(position as usize + 1));
        before + (after - before) * position.fract() as f32
    }
}

/// The name of a sound format that is known but not read.
pub(crate) fn other_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'O', b'g', b'g', b'S', ..] => Some("Ogg"),
        [b'I', b'D', b'3', ..] | [0xFF, 0xFB | 0xFA | 0xF3 | 0xF2, ..] => Some("MP3"),
        [b'f', b'L', b'a', b'C', ..] => Some("FLAC"),
        [b'M', b'T', b'h', b'd', ..] => Some("MIDI"),
        [b'F', b'O', b'R', b'M', 0, ..] => Some("AIFF"),
        [0, _, _, _, b'f', b't', b'y', b'p', ..] => Some("M4A"),
        _ => None,
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Clip, String> {
    if bytes.get(8..12) != Some(b"WAVE") {
        return Err("this is not a WAV file, or it is cut short".to_owned());
    }
    let header = chunk(bytes, b"fmt ").filter(|header| header.len() >= 16);
    let header = header.ok_or("this WAV file is damaged: it doesn't give its format")?;
    let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    let is_extended = field(0) == EXTENSIBLE && header.len() >= 26;
    let encoding = if is_extended { field(24) } else { field(0) };
    let channels = usize::from(field(2));
    let rate = u32::from(field(4)) | u32::from(field(6)) << 16;
    let width = usize::from(field(14)).div_ceil(8);
    let read: fn(&[u8]) -> f32 = match (encoding, width) {
        (PCM, 1) => |bytes| (f32::from(bytes[0]) - 128.0) * 256.0,
        (PCM, 2..=4) => |bytes| bytes.last_chunk().map_or(0, |top| i16::from_le_bytes(*top)).into(),
        (FLOAT, 4) => |bytes| bytes.try_into().map_or(0.0, f32::from_le_bytes) * 32_768.0,
        (FLOAT, 8) => |bytes| bytes.try_into().map_or(0.0, f64::from_le_bytes) as f32 * 32_768.0,
        _ => return Err("this WAV file is compressed; save it as 16-bit PCM".to_owned()),
    };
    if channels == 0 || !(1000..=768_000).contains(&rate) {
        return Err(format!(
            "this WAV file is damaged: it claims {channels} channels at {rate} Hz"
        ));
    }
    let frames = chunk(bytes, b"data").unwrap_or_default().chunks_exact(width * channels);
    if frames.len() == 0 {
        return Err("this WAV file holds no sound".to_owned());
    }
    if frames.len() / rate as usize >= MOST_SECONDS {
        return Err("this WAV file is an hour long or more".to_owned());
    }
    let mix = |frame: &[u8]| frame.chunks_exact(width).map(read).sum::<f32>() / channels as f32;
    Ok(Clip { rate, samples: frames.map(|frame| mix(frame).round() as i16).collect() })
}

fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (name, after_name) = rest.split_first_chunk::<4>()?;
        let (length, body) = after_name.split_first_chunk::<4>()?;
        let length = (u32::from_le_bytes(*length) as usize).min(body.len());
        if name == wanted {
            return Some(if length == 0 { body } else { &body[..length] });
        }
        rest = body.get(length.next_multiple_of(2)..)?;
    }
}
