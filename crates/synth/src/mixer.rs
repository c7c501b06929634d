//! Plays music and effects together.

use std::sync::Arc;

use crate::recording::Needle;
use crate::tune::Tune;
use crate::voice::Playhead;
use crate::{Recording, Sound, Source};

const MOST_EFFECTS: usize = 8;
/// Music sits under the effects, which tell the player something.
const MUSIC_GAIN: f32 = 0.6;
/// Above this level, peaks are rounded off instead of clipped.
const KNEE: f32 = 0.7;

/// A sound that plays round and round.
#[derive(Debug, Clone)]
pub struct Music {
    pub sound: Sound,
    /// The second that it goes back to from its end.
    pub loop_from: f64,
    /// From 0 to 1.
    pub volume: f32,
}

impl From<Sound> for Music {
    fn from(sound: Sound) -> Self {
        Self { sound, loop_from: 0.0, volume: 1.0 }
    }
}

/// One looping piece of music and a few effects, as a stream of mono samples.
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
    pub fn play(&mut self, effect: &Sound, volume: f32) {
        self.effects.retain(|playing| playing.sound != *effect);
        if self.effects.len() == MOST_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(Playing::new(effect, volume));
    }

    /// Loops a sound, or stops the music. Music that is playing already carries on, at its
    /// new volume.
    pub fn music(&mut self, music: Option<&Music>) {
        let old = self.music.take();
        self.music = music.map(|Music { sound, loop_from, volume }| Playing {
            volume: *volume,
            loop_from: Some(sound.loop_point(*loop_from)),
            ..old.filter(|old| old.sound == *sound).unwrap_or_else(|| Playing::new(sound, *volume))
        });
    }

    /// Overwrites `samples` with the next ones, each from -1 to 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        let rate = f64::from(self.sample_rate);
        samples.fill(0.0);
        if let Some(music) = &mut self.music {
            music.add_to(samples, rate, MUSIC_GAIN);
        }
        self.effects.retain_mut(|effect| effect.add_to(samples, rate, 1.0));
        for sample in samples.iter_mut().filter(|sample| sample.abs() > KNEE) {
            let excess = (sample.abs() - KNEE) / (1.0 - KNEE);
            *sample = (KNEE + (1.0 - KNEE) * excess.tanh()).copysign(*sample);
        }
    }
}

struct Playing {
    sound: Sound,
    volume: f32,
    /// `None` plays it once.
    loop_from: Option<f64>,
    place: Place,
}

enum Place {
    InTune { tune: Arc<Tune>, samples_played: u64, playheads: Vec<Playhead> },
    InRecording(Arc<dyn Recording>, Needle),
}

impl Playing {
    fn new(sound: &Sound, volume: f32) -> Self {
        let place = match &sound.0 {
            Source::Tune(tune) => {
                let playheads = vec![Playhead::START; tune.voices.len()];
                Place::InTune { tune: tune.clone(), samples_played: 0, playheads }
            }
            Source::Recording(it) => Place::InRecording(it.clone(), Needle::new(&**it)),
        };
        Self { sound: sound.clone(), volume, loop_from: None, place }
    }

    /// Returns whether there was enough left for them all.
    fn add_to(&mut self, samples: &mut [f32], rate: f64, gain: f32) -> bool {
        let gain = gain * self.volume;
        samples.iter_mut().all(|sample| self.next(rate).map(|it| *sample += gain * it).is_some())
    }

    fn next(&mut self, rate: f64) -> Option<f32> {
        match &mut self.place {
            Place::InRecording(it, needle) => needle.sample(&**it, rate, self.loop_from),
            Place::InTune { tune, samples_played, playheads } => {
                let step_samples = tune.step_seconds * rate;
                if *samples_played as f64 + 0.5 > f64::from(tune.steps) * step_samples {
                    *samples_played = (self.loop_from? * rate).round() as u64;
                    playheads.fill(Playhead::START);
                }
                let step = *samples_played as f64 / step_samples;
                *samples_played += 1;
                let voices = playheads.iter_mut().zip(&tune.voices);
                Some(voices.map(|(at, voice)| at.sample(voice, tune, step, rate as f32)).sum())
            }
        }
    }
}
