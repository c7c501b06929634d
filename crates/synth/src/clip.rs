use std::sync::Arc;

/// Recorded sound, in one channel.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clip {
    pub(crate) rate: u32,
    pub(crate) samples: Arc<[i16]>,
}

impl Clip {
    pub(crate) fn sample_at(&self, seconds: f64) -> f32 {
        let position = seconds * f64::from(self.rate);
        let at = |index: usize| f32::from(self.samples.get(index).copied().unwrap_or(0)) / 32_768.0;
        let (before, after) = (at(position as usize), at(position as usize + 1));
        before + (after - before) * position.fract() as f32
    }
}
