//! Sounds as a page takes them. Each is a file that a browser decodes.

use serde::Serialize;
use sim::Game;
use stage::{MenuItem, MusicRef, SoundRef, Stage};

use crate::Asset;

const SAMPLE_RATE: u32 = 32_000;
const PIECE_SAMPLES: usize = 2048;

/// Music that a page loops.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PageMusic {
    asset: String,
    /// In microseconds.
    loop_from: u32,
    /// In microseconds. Some browsers decode an encoder's padding after this.
    loop_to: u32,
    /// In percent.
    volume: u8,
}

impl PageMusic {
    pub(crate) fn new(
        MusicRef { sound, loop_from, volume }: MusicRef,
        game: &Game,
    ) -> Option<Self> {
        let from = loop_from.millionths() as f64 / 1e6;
        let seconds = match sound.file(game) {
            Some(file) => [from, file.length as f64 / f64::from(file.rate)],
            None => sound.load(game).map(|tune| [tune.loop_point(from), tune.seconds()])?,
        };
        let [loop_from, loop_to] = seconds.map(|seconds| (seconds * 1e6).round() as u32);
        Some(Self { asset: Asset::Sound(sound).to_string(), loop_from, loop_to, volume })
    }
}

/// What one player has chosen to hear.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Listener {
    /// Of music and of effects, in ten-thousandths.
    gains: [u16; 2],
    /// The items of the panel that say so, from `sound_item` on.
    items: Vec<MenuItem>,
}

impl Listener {
    pub(crate) fn new(stage: &Stage, player: u8) -> Self {
        let is_muted = stage.is_muted_for(player);
        let gains = if is_muted { [0, 0] } else { stage.volumes_for(player).gains() };
        Self { gains, items: stage.sound_items_for(player) }
    }
}

/// A sound's file in pieces: a game's own as it came, or a tune as WAV. A long tune takes many
/// frames to make, and each piece of it takes a small part of one.
pub struct SoundPieces {
    /// The whole of a game's own file, or a tune's header.
    first: Option<Vec<u8>>,
    mixer: synth::Mixer,
    samples_left: usize,
}

impl SoundPieces {
    pub fn new(sound: &SoundRef, game: &Game) -> Option<Self> {
        let mut mixer = synth::Mixer::new(SAMPLE_RATE);
        if let Some(file) = sound.file(game) {
            return Some(Self { first: Some(file.bytes.to_vec()), mixer, samples_left: 0 });
        }
        let tune = sound.load(game)?;
        mixer.play(&tune, 1.0);
        let samples_left = (tune.seconds() * f64::from(SAMPLE_RATE)).round() as usize;
        Some(Self { first: Some(wav_header(2 * samples_left as u32)), mixer, samples_left })
    }
}

impl Iterator for SoundPieces {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        if self.first.is_some() || self.samples_left == 0 {
            return self.first.take();
        }
        let mut samples = vec![0.0; self.samples_left.min(PIECE_SAMPLES)];
        self.samples_left -= samples.len();
        self.mixer.fill(&mut samples);
        Some(
            samples
                .iter()
                .flat_map(|it| ((it * f32::from(i16::MAX)) as i16).to_le_bytes())
                .collect(),
        )
    }
}

/// The sounds that a page has begun to ask for, a piece at a time.
#[derive(Default)]
pub struct SoundMaker(Vec<(SoundRef, SoundPieces)>);

impl SoundMaker {
    /// The next piece of the file that has this asset's name, or nothing after the last.
    pub fn next_piece(&mut self, name: &str, game: &Game) -> Result<Vec<u8>, &'static str> {
        let Some(Asset::Sound(sound)) = Asset::named(name) else { Err("that is not a sound")? };
        let mut pieces = match self.0.iter().position(|(known, _)| *known == sound) {
            Some(place) => self.0.swap_remove(place).1,
            None => SoundPieces::new(&sound, game).ok_or("there is no such sound")?,
        };
        let Some(piece) = pieces.next() else { return Ok(Vec::new()) };
        self.0.push((sound, pieces));
        Ok(piece)
    }
}

/// For one channel of 16 bits.
fn wav_header(data_bytes: u32) -> Vec<u8> {
    let parts: [&[u8]; _] = [
        b"RIFF",
        &(36 + data_bytes).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &SAMPLE_RATE.to_le_bytes(),
        &(2 * SAMPLE_RATE).to_le_bytes(),
        b"\x02\0\x10\0data",
        &data_bytes.to_le_bytes(),
    ];
    parts.concat()
}
