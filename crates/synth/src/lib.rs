//! A small synthesizer: tunes written as text, recorded clips, and a mixer that turns both into samples.
//! It touches no device, clock or file, so it also runs as WebAssembly.

mod builtin;
mod clip;
mod mixer;
mod notation;
mod tune;
mod voice;

use std::sync::Arc;

pub use builtin::{EFFECTS, TUNES};
pub use mixer::Mixer;

/// Something to play, once as an effect or round and round as music. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Sound(TuneOrClip);

#[derive(Debug, Clone)]
enum TuneOrClip {
    Tune(Arc<tune::Tune>),
    Clip(clip::Clip),
}

/// A mistake in a tune.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct TuneError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
}

impl Sound {
    /// One of [`EFFECTS`] or [`TUNES`], in any letter case.
    pub fn builtin(name: &str) -> Option<Self> {
        Self::parse(builtin::notation(name)?).ok()
    }

    /// Reads a tune in the text notation.
    pub fn parse(notation: &str) -> Result<Self, TuneError> {
        Ok(Self(TuneOrClip::Tune(Arc::new(notation::parse(notation)?))))
    }

    /// Recorded sound in one channel, at `rate` samples a second.
    pub fn clip(rate: u32, samples: Arc<[i16]>) -> Self {
        Self(TuneOrClip::Clip(clip::Clip { rate, samples }))
    }

    /// How long it takes to play once.
    pub fn seconds(&self) -> f64 {
        match &self.0 {
            TuneOrClip::Tune(tune) => f64::from(tune.steps) * tune.step_seconds,
            TuneOrClip::Clip(clip) => clip.samples.len() as f64 / f64::from(clip.rate),
        }
    }
}

/// Two sounds are equal when they sound the same.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (TuneOrClip::Tune(one), TuneOrClip::Tune(two)) => Arc::ptr_eq(one, two) || one == two,
            (TuneOrClip::Clip(one), TuneOrClip::Clip(two)) => {
                one.rate == two.rate && (Arc::ptr_eq(&one.samples, &two.samples) || one == two)
            }
            _ => false,
        }
    }
}
