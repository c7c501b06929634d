//! A small synthesizer: tunes written as text, WAV files, and a mixer that turns both into samples.
//! It touches no device, clock or file, so it also runs as WebAssembly.

mod builtin;
mod mixer;
mod notation;
mod tune;
mod voice;
mod wav;

use std::sync::Arc;

pub use builtin::{EFFECTS, TUNES};
pub use mixer::Mixer;

/// Something to play, once as an effect or round and round as music. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Sound(Source);

#[derive(Debug, Clone)]
enum Source {
    Tune(Arc<tune::Tune>),
    Clip(Arc<wav::Clip>),
}

/// Why a file is not a sound.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SoundError {
    /// From 1, or 0 in a file that is not text.
    pub line: usize,
    /// In characters, from 1, or 0 in a file that is not text.
    pub column: usize,
    pub message: String,
}

impl Sound {
    /// One of [`EFFECTS`] or [`TUNES`], in any letter case.
    pub fn builtin(name: &str) -> Option<Self> {
        Self::parse(builtin::notation(name)?).ok()
    }

    /// Reads a tune in the text notation.
    pub fn parse(notation: &str) -> Result<Self, SoundError> {
        Ok(Self(Source::Tune(Arc::new(notation::parse(notation)?))))
    }

    /// Reads a WAV file or a tune, whichever the bytes are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SoundError> {
        let unplaced = |message| SoundError { line: 0, column: 0, message };
        if bytes.starts_with(b"RIFF") {
            return Ok(Self(Source::Clip(Arc::new(wav::decode(bytes).map_err(unplaced)?))));
        }
        if let Some(format) = wav::other_format(bytes) {
            return Err(unplaced(format!("this is {format}, which is not read; save it as WAV")));
        }
        let notation = text::decode(bytes).map_err(|error| SoundError {
            line: error.line,
            column: 1,
            message: format!("this is neither a WAV file nor a tune: {}", error.cause),
        })?;
        Self::parse(&notation)
    }

    /// How long it takes to play once.
    pub fn seconds(&self) -> f64 {
        match &self.0 {
            Source::Tune(tune) => f64::from(tune.steps) * tune.step_seconds,
            Source::Clip(clip) => clip.samples.len() as f64 / f64::from(clip.rate),
        }
    }
}

/// Two sounds are equal when they sound the same.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Source::Tune(one), Source::Tune(two)) => Arc::ptr_eq(one, two) || one == two,
            (Source::Clip(one), Source::Clip(two)) => Arc::ptr_eq(one, two) || one == two,
            _ => false,
        }
    }
}
