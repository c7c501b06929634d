//! Recorded sound, which is decoded elsewhere and only as it is needed.

use std::fmt;

/// Sound in one channel.
pub trait Recording: Send + Sync {
    /// Samples a second.
    fn rate(&self) -> u32;
    /// In samples.
    fn length(&self) -> u64;
    fn samples_from(&self, start: u64) -> Box<dyn Iterator<Item = i16> + Send>;
}

impl fmt::Debug for dyn Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} samples at {} Hz", self.length(), self.rate())
    }
}

/// How far a recording has got, as it is played at another rate.
pub(crate) struct Needle {
    samples: Box<dyn Iterator<Item = i16> + Send>,
    /// The two samples that it is between.
    pair: [f32; 2],
    /// How far it is from the first to the second.
    part: f64,
    has_ended: bool,
}

impl Needle {
    pub(crate) fn new(recording: &dyn Recording) -> Self {
        Self { samples: recording.samples_from(0), pair: [0.0; 2], part: 2.0, has_ended: false }
    }

    /// After the last sample comes the one at `loop_from` seconds, so a loop has no gap.
    pub(crate) fn sample(
        &mut self,
        recording: &dyn Recording,
        rate: f64,
        loop_from: Option<f64>,
    ) -> Option<f32> {
        while self.part >= 1.0 {
            if self.has_ended {
                return None;
            }
            let next = self.samples.next().or_else(|| {
                let start = (loop_from? * f64::from(recording.rate())).round();
                self.samples = recording.samples_from(start as u64);
                self.samples.next()
            });
            self.has_ended = next.is_none();
            self.pair = [self.pair[1], f32::from(next.unwrap_or(0)) / 32_768.0];
            self.part -= 1.0;
        }
        let level = self.pair[0] + (self.pair[1] - self.pair[0]) * self.part as f32;
        self.part += f64::from(recording.rate()) / rate;
        Some(level)
    }
}
