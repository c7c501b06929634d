//! Sound files. A game holds each as it came: [`check`] reads through it without decoding it, and
//! [`Samples`] decodes it as it plays. A browser has decoders of its own.

mod flac;
mod flac_writer;
mod kind;
mod mp3;
mod ogg;
mod samples;
mod tags;
mod wav;

use std::sync::Arc;

use symphonia::core::errors::Error;

use crate::kind::Kind;
pub use crate::samples::Samples;
use crate::samples::Track;

/// A browser decodes a file whole, into some 23 MB for each minute of stereo.
const MOST_MINUTES: u64 = 20;
const MOST_WAV_MINUTES: u64 = 60;
/// Enough to find that a file's beginning is not what its header says.
const TRIED_PACKETS: usize = 4;
/// A higher rate adds much to a page, and little that is heard.
const HIGHEST_PAGE_RATE: u32 = 32_000;

/// What is known of a sound file that can be played.
#[derive(Debug, Clone, PartialEq)]
pub struct Checked {
    /// Samples a second.
    pub rate: u32,
    /// Samples in each channel.
    pub length: u64,
    /// A sentence for the game's author.
    pub warning: Option<String>,
}

/// `None` if the bytes are no kind of sound file. An error is a sentence for the game's author.
pub fn check(file: &Arc<[u8]>) -> Result<Option<Checked>, String> {
    let Some(kind) = Kind::of(file)? else { return Ok(None) };
    let complaint = |fault: &str| format!("this {} file {fault}", kind.name());
    let doubt = match kind {
        Kind::Ogg if !ogg::check_pages(&file[tags::between(file)])? => {
            Some("doesn't mark its end, so it may be cut short")
        }
        Kind::Wav if wav::is_cut(file) => Some("is cut short, so only its beginning will play"),
        _ => None,
    };
    let mut track = Track::open(file, kind)?;
    let (length, minutes) = match kind {
        Kind::Wav => (track.stated_length.unwrap_or(0), MOST_WAV_MINUTES),
        Kind::Ogg | Kind::Mp3 | Kind::Flac => {
            (measure(&mut track, file, kind).map_err(|fault| complaint(&fault))?, MOST_MINUTES)
        }
    };
    if length == 0 {
        return Err(complaint("holds no sound"));
    }
    if length > minutes * 60 * u64::from(track.rate) {
        return Err(complaint(&format!("is too long: the limit is {minutes} minutes")));
    }
    Ok(Some(Checked { rate: track.rate, length, warning: doubt.map(complaint) }))
}

/// Counts the samples of every packet, up to just past the limit. An error ends the sentence "this
/// file…".
fn measure(track: &mut Track, file: &[u8], kind: Kind) -> Result<u64, String> {
    let limit = MOST_MINUTES * 60 * u64::from(track.rate);
    let (mut length, mut bytes, mut count, mut has_decoded) = (0, 0, 0, false);
    let mut last = None;
    while let Some(packet) = track.next_packet().map_err(|error| fault(&error))? {
        if count < TRIED_PACKETS {
            has_decoded |= track.decoder.decode(&packet).is_ok();
        }
        (length, bytes, count) = (length + packet.dur.get(), bytes + packet.data.len(), count + 1);
        if length > limit {
            return Ok(length);
        }
        last = Some(packet.data);
    }
    // Some encoders of MP3 count their own header as a frame.
    let slack = if kind == Kind::Mp3 { 2 * mp3::FRAME_SAMPLES } else { 0 };
    match track.stated_length {
        Some(stated) if length + slack < stated => {
            let seconds = |length: u64| length as f64 / f64::from(track.rate);
            let (found, stated) = (seconds(length), seconds(stated));
            Err(format!("is cut short or damaged: it holds {found:.2} of its {stated:.2} seconds"))
        }
        None if kind == Kind::Mp3 && mp3::has_much_besides(file, bytes) => {
            Err("is damaged: much of it is not sound".to_owned())
        }
        _ if kind == Kind::Mp3 && last.is_some_and(|last| mp3::ends_inside_frame(file, &last)) => {
            Err("is cut short".to_owned())
        }
        _ if count > 0 && !has_decoded => Err("is damaged: it can't be decoded".to_owned()),
        _ => Ok(length),
    }
}

fn fault(error: &Error) -> String {
    match error {
        Error::IoError(_) => "is cut short or damaged".to_owned(),
        Error::DecodeError(cause) | Error::Unsupported(cause) | Error::LimitError(cause) => {
            format!("is damaged ({cause})")
        }
        _ => "is damaged".to_owned(),
    }
}

/// What a browser is given in place of a WAV file: FLAC in one channel, which is a fraction of the
/// size, and spares the browser WAV's rarer forms. `None` for any other file, which goes as it came.
pub fn wav_for_page(file: &Arc<[u8]>) -> Option<Vec<u8>> {
    if !is_wav(file) {
        return None;
    }
    let samples = Samples::starting_at(file, 0)?;
    let (from, to) = (samples.rate(), samples.rate().min(HIGHEST_PAGE_RATE));
    let most = (MOST_MINUTES * 60) as usize * to as usize;
    Some(flac_writer::write(to, thinned(samples, from.into(), to.into()).take(most)))
}

/// At a lower rate, where each sample is the mean of the time that it covers.
fn thinned(samples: impl Iterator<Item = i16>, from: i64, to: i64) -> impl Iterator<Item = i16> {
    // An old sample lasts `to` units of time, and a new one `from`.
    let (mut sum, mut covered) = (0, 0);
    samples.map(i64::from).filter_map(move |sample| {
        let share = to.min(from - covered);
        (sum, covered) = (sum + sample * share, covered + share);
        (covered == from).then(|| {
            let mean = sum / from;
            (sum, covered) = (sample * (to - share), to - share);
            mean as i16
        })
    })
}

pub fn is_wav(file: &[u8]) -> bool {
    Kind::of(file) == Ok(Some(Kind::Wav))
}
