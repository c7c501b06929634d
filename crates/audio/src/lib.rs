//! Sound files, decoded to samples when a game is loaded. An exported page gets the samples, so it
//! links no decoder.

mod wav;

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::codecs::PcmDecoder;
use symphonia::default::formats::WavReader;

const MOST_SECONDS: usize = 3600;

/// A sound file's samples, mixed down to one channel.
#[derive(Debug, PartialEq)]
pub struct Decoded {
    /// Samples a second.
    pub rate: u32,
    pub samples: Vec<i16>,
}

/// `None` if the bytes are no kind of sound file. An error is a sentence for the game's author.
pub fn decode(bytes: &[u8]) -> Result<Option<Decoded>, String> {
    if let Some(format) = unread_format(bytes) {
        return Err(format!("this is {format}, which is not read; save it as WAV"));
    }
    if !bytes.starts_with(b"RIFF") {
        return Ok(None);
    }
    let decoded = decode_wav(wav::mend(bytes)?)
        .map_err(|error| format!("this WAV file is damaged: {error}"))?;
    match decoded.samples.len() {
        0 => Err("this WAV file holds no sound".to_owned()),
        length if length / decoded.rate as usize >= MOST_SECONDS => {
            Err("this WAV file is an hour long or more".to_owned())
        }
        _ => Ok(Some(decoded)),
    }
}

fn unread_format(bytes: &[u8]) -> Option<&'static str> {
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

fn decode_wav(file: Vec<u8>) -> Result<Decoded, Error> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let mut reader = WavReader::try_new(stream, Default::default())?;
    let format = reader.tracks().first().and_then(|track| track.codec_params.as_ref()?.audio());
    let format = format.ok_or(Error::DecodeError("no sound track"))?;
    let rate = format.sample_rate.ok_or(Error::DecodeError("no sample rate"))?;
    let mut decoder = PcmDecoder::try_new(format, &Default::default())?;

    let (mut samples, mut frames) = (Vec::new(), Vec::<f32>::new());
    while let Some(packet) = reader.next_packet()? {
        let block = decoder.decode(&packet)?;
        block.copy_to_vec_interleaved(&mut frames);
        samples.extend(frames.chunks_exact(block.spec().channels().count()).map(mix_down));
    }
    Ok(Decoded { rate, samples })
}

fn mix_down(frame: &[f32]) -> i16 {
    (frame.iter().sum::<f32>() * 32_768.0 / frame.len() as f32).round() as i16
}
