//! A small synthesizer: tunes written as text, recordings, and a mixer that turns both into samples.
//! It touches no device, clock or file, so it also runs as WebAssembly.

mod builtin;
mod mixer;
mod notation;
mod recording;
mod tune;
mod voice;

use std::sync::Arc;

pub use builtin::{EFFECTS, TUNES};
pub use mixer::{Mixer, Music};
pub use recording::Recording;

/// Something to play, once as an effect or round and round as music. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Sound(Source);

#[derive(Debug, Clone)]
enum Source {
    Tune(Arc<tune::Tune>),
    Recording(Arc<dyn Recording>),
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
        Ok(Self(Source::Tune(Arc::new(notation::parse(notation)?))))
    }

    pub fn recorded(recording: impl Recording + 'static) -> Self {
        Self(Source::Recording(Arc::new(recording)))
    }

    /// How long it takes to play once.
    pub fn seconds(&self) -> f64 {
        match &self.0 {
            Source::Tune(tune) => f64::from(tune.steps) * tune.step_seconds,
            Source::Recording(it) => it.length() as f64 / f64::from(it.rate()),
        }
    }

    /// The nearest moment that a loop can go back to, which in a tune is the start of a step.
    pub fn loop_point(&self, seconds: f64) -> f64 {
        match &self.0 {
            Source::Tune(tune) => {
                let step = (seconds / tune.step_seconds).round().min(f64::from(tune.steps - 1));
                step * tune.step_seconds
            }
            Source::Recording(_) => seconds,
        }
    }
}

/// Tunes are equal when they sound the same. A recording equals only its own clones.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Source::Tune(one), Source::Tune(two)) => Arc::ptr_eq(one, two) || one == two,
            (Source::Recording(one), Source::Recording(two)) => Arc::ptr_eq(one, two),
            _ => false,
        }
    }
}
