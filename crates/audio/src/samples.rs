//! Decodes a file a packet at a time.

use std::io::{Cursor, Read};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader, WavReader};

use crate::kind::Kind;
use crate::{fault, flac, mp3, tags, wav};

/// A packet's sound depends on those before it, by up to ten frames of MP3 or a block of Vorbis.
const RUN_UP_SAMPLES: u64 = 16_384;

/// A file's packets, and their decoder.
pub(crate) struct Track {
    reader: Box<dyn FormatReader>,
    id: u32,
    kind: Kind,
    pub(crate) decoder: Box<dyn AudioDecoder>,
    pub(crate) rate: u32,
    /// In samples, if the file's header gives it.
    pub(crate) stated_length: Option<u64>,
}

impl Track {
    pub(crate) fn open(file: &Arc<[u8]>, kind: Kind) -> Result<Self, String> {
        let (header, body) = match kind {
            Kind::Wav => wav::mend(file)?,
            Kind::Flac => {
                flac::without_notes(file).ok_or("this FLAC file is cut short or damaged")?
            }
            Kind::Ogg | Kind::Mp3 => (Vec::new(), tags::between(file)),
        };
        let mut bytes = Cursor::new(file.clone());
        bytes.set_position(body.start as u64);
        // Given a source that it can seek in, the reader of MP3 guesses a length, and stops there.
        let source = ReadOnlySource::new(Cursor::new(header).chain(bytes.take(body.len() as u64)));
        Self::read(MediaSourceStream::new(Box::new(source), Default::default()), kind)
            .map_err(|error| format!("this {} file {}", kind.name(), fault(&error)))
    }

    fn read(stream: MediaSourceStream<'static>, kind: Kind) -> Result<Self, Error> {
        let reader: Box<dyn FormatReader> = match kind {
            Kind::Wav => Box::new(WavReader::try_new(stream, Default::default())?),
            Kind::Ogg => Box::new(OggReader::try_new(stream, Default::default())?),
            Kind::Mp3 => Box::new(MpaReader::try_new(stream, Default::default())?),
            Kind::Flac => Box::new(FlacReader::try_new(stream, Default::default())?),
        };
        let (track, format) = (reader.tracks().iter())
            .find_map(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
            .ok_or(Error::DecodeError("no sound track"))?;
        let rate = format.sample_rate.filter(|rate| (1000..=768_000).contains(rate));
        Ok(Self {
            id: track.id,
            kind,
            rate: rate.ok_or(Error::DecodeError("an impossible sample rate"))?,
            stated_length: track.num_frames,
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(format, &Default::default())?,
            reader,
        })
    }

    pub(crate) fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            let next = match self.reader.next_packet() {
                // Its pages are known to be whole, so it only lacks the mark of its end.
                Err(Error::IoError(_)) if self.kind == Kind::Ogg => None,
                next => next?,
            };
            match next {
                Some(packet) if packet.track_id != self.id => {}
                Some(packet) if self.kind == Kind::Mp3 => return Ok(Some(mp3::trimmed(packet))),
                packet => return Ok(packet),
            }
        }
    }
}

/// A sound file's samples, mixed down to one channel.
pub struct Samples {
    track: Track,
    /// The last packet's, with the channels taking turns.
    decoded: Vec<f32>,
    mixed: std::vec::IntoIter<i16>,
    to_skip: u64,
}

impl Samples {
    /// From the sample at `start` on. `None` for a file that [`crate::check`] refuses.
    pub fn starting_at(file: &Arc<[u8]>, start: u64) -> Option<Self> {
        let track = Track::open(file, Kind::of(file).ok()??).ok()?;
        Some(Self { track, decoded: Vec::new(), mixed: Vec::new().into_iter(), to_skip: start })
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.track.rate
    }

    /// A packet that can't be decoded is silence, so that the rest keeps its time.
    fn decode(&mut self, packet: &Packet) -> Vec<i16> {
        let length = packet.dur.get() as usize;
        match self.track.decoder.decode(packet) {
            Ok(block) if block.frames() > 0 => {
                block.copy_to_vec_interleaved(&mut self.decoded);
                let frames = self.decoded.chunks_exact(block.spec().channels().count());
                frames.map(mix_down).collect()
            }
            _ => vec![0; length],
        }
    }
}

impl Iterator for Samples {
    type Item = i16;

    fn next(&mut self) -> Option<i16> {
        while self.mixed.len() == 0 {
            let packet = self.track.next_packet().ok()??;
            let length = packet.dur.get();
            if self.to_skip < length + RUN_UP_SAMPLES {
                let mut mixed = self.decode(&packet);
                mixed.drain(..mixed.len().min(self.to_skip as usize));
                self.mixed = mixed.into_iter();
            }
            self.to_skip = self.to_skip.saturating_sub(length);
        }
        self.mixed.next()
    }
}

fn mix_down(frame: &[f32]) -> i16 {
    (frame.iter().sum::<f32>() * 32_768.0 / frame.len() as f32).round() as i16
}
