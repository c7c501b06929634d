mod mixing;
mod notation;
mod timbres;

use broodling_synth::{Mixer, Sound};

const RATE: u32 = 8000;

trait Render {
    /// The sound played once.
    fn render(&self, rate: u32) -> Vec<f32>;
}

impl Render for Sound {
    fn render(&self, rate: u32) -> Vec<f32> {
        let mut samples = vec![0.0; (self.seconds() * f64::from(rate)).round() as usize];
        let mut mixer = Mixer::new(rate);
        mixer.play(self, 1.0);
        mixer.fill(&mut samples);
        samples
    }
}

/// The pitch of a steady tone, from how often it rises through zero.
fn hertz(samples: &[f32]) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    rises as f32 * RATE as f32 / samples.len() as f32
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
