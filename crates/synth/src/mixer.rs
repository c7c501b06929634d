//! Plays music and effects together.

use crate::voice::Playhead;
use crate::{Sound, TuneOrClip};

const MOST_EFFECTS: usize = 8;
/// Music sits under the effects, which tell the player something.
const MUSIC_GAIN: f32 = 0.6;
/// Above this level, peaks are rounded off instead of clipped.
const KNEE: f32 = 0.7;

/// One looping piece of music and a few effects, as a stream of mono samples.
#[derive(Debug)]
pub struct Mixer {
    sample_rate: u32,
    music: Option<Playing>,
    effects: Vec<Playing>,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Self {
        Self { sample_rate: sample_rate.max(1), music: None, effects: Vec::new() }
    }

    /// For a device whose rate is known only once it is open. Call it before the first `fill`.
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate.max(1);
    }

    /// Plays an effect once. If it is playing already it starts again, so a heap of coins is no
    /// louder than one.
    pub fn play(&mut self, effect: &Sound) {
        self.effects.retain(|playing| playing.sound != *effect);
        if self.effects.len() == MOST_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(Playing::new(effect));
    }

    /// Loops a sound, or stops the music. Music that is playing already carries on.
    pub fn music(&mut self, music: Option<&Sound>) {
        if self.music.as_ref().map(|playing| &playing.sound) != music {
            self.music = music.map(Playing::new);
        }
    }

    /// Overwrites `samples` with the next ones, each from -1 to 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        let rate = f64::from(self.sample_rate);
        samples.fill(0.0);
        if let Some(music) = &mut self.music {
            let mut done = music.add_to(samples, rate, MUSIC_GAIN);
            while done < samples.len() {
                music.rewind();
                done += music.add_to(&mut samples[done..], rate, MUSIC_GAIN).max(1);
            }
        }
        self.effects.retain_mut(|effect| effect.add_to(samples, rate, 1.0) == samples.len());
        for sample in samples.iter_mut().filter(|sample| sample.abs() > KNEE) {
            let excess = (sample.abs() - KNEE) / (1.0 - KNEE);
            *sample = (KNEE + (1.0 - KNEE) * excess.tanh()).copysign(*sample);
        }
    }
}

#[derive(Debug)]
struct Playing {
    sound: Sound,
    samples_played: u64,
    playheads: Vec<Playhead>,
}

impl Playing {
    fn new(sound: &Sound) -> Self {
        let voices = match &sound.0 {
            TuneOrClip::Tune(tune) => tune.voices.len(),
            TuneOrClip::Clip(_) => 0,
        };
        Self { sound: sound.clone(), samples_played: 0, playheads: vec![Playhead::START; voices] }
    }

    fn rewind(&mut self) {
        self.samples_played = 0;
        self.playheads.fill(Playhead::START);
    }

    /// Returns how many samples were left to add.
    fn add_to(&mut self, samples: &mut [f32], rate: f64, gain: f32) -> usize {
        let length = (self.sound.seconds() * rate).round() as u64;
        let count = length.saturating_sub(self.samples_played).min(samples.len() as u64) as usize;
        for sample in &mut samples[..count] {
            let seconds = self.samples_played as f64 / rate;
            self.samples_played += 1;
            let level = match &self.sound.0 {
                TuneOrClip::Clip(clip) => clip.sample_at(seconds),
                TuneOrClip::Tune(tune) => {
                    let step = seconds / tune.step_seconds;
                    let voices = self.playheads.iter_mut().zip(&tune.voices);
                    voices
                        .map(|(at, voice)| at.sample(voice, step, tune.step_seconds, rate as f32))
                        .sum()
                }
            };
            *sample += gain * level;
        }
        count
    }
}
