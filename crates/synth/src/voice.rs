//! Turns one voice's notes into samples.

use std::f32::consts::TAU;

use crate::tune::{NoteValue, Voice, Wave};

/// Ramps this short are not heard, but keep a note's ends from clicking.
const ATTACK_SECONDS: f32 = 0.003;
const RELEASE_SECONDS: f32 = 0.012;
const VIBRATO_HERTZ: f32 = 6.0;
/// Leaves room for several voices before the limiter works.
const HEADROOM: f32 = 0.4;

/// How far a voice has got.
#[derive(Debug, Clone)]
pub(crate) struct Playhead {
    note: usize,
    /// The step on which that note began.
    start: u32,
    phase: f32,
    noise: u32,
    held_noise: f32,
}

impl Playhead {
    pub(crate) const START: Self =
        Self { note: 0, start: 0, phase: 0.0, noise: 0x2545_F491, held_noise: 0.0 };

    /// The sample at `step`, which must not be earlier than the last one asked for.
    pub(crate) fn sample(&mut self, voice: &Voice, step: f64, step_seconds: f64, rate: f32) -> f32 {
        while step >= f64::from(self.start + voice.notes[self.note].steps) {
            self.start += voice.notes[self.note].steps;
            self.note = (self.note + 1) % voice.notes.len();
        }
        let note = voice.notes[self.note];
        let age = ((step - f64::from(self.start)) * step_seconds) as f32;
        let length = (f64::from(note.steps) * step_seconds) as f32;
        let level = match note.tone {
            NoteValue::Rest => return 0.0,
            NoteValue::Pitch { from, to } => {
                let waver =
                    voice.vibrato * (age * 5.0).min(1.0) * (age * VIBRATO_HERTZ * TAU).sin();
                let pitch = from + (to - from) * age / length + waver;
                let hertz = 440.0 * ((pitch - 69.0) / 12.0).exp2();
                self.oscillate(voice.wave, hertz / rate) * fading(age, voice.fade)
            }
            NoteValue::Kick => {
                let hertz = 48.0 + 130.0 * fading(age, 0.07);
                1.6 * self.oscillate(Wave::Sine, hertz / rate) * fading(age, 0.18)
            }
            NoteValue::Snare => {
                let body = self.oscillate(Wave::Triangle, 190.0 / rate) * fading(age, 0.08);
                0.5 * body + 0.7 * self.white_noise() * fading(age, 0.15)
            }
            NoteValue::Hat => {
                let previous = self.held_noise;
                0.22 * (self.white_noise() - previous) * fading(age, 0.05)
            }
        };
        let edges = (age / ATTACK_SECONDS).min((length - age) / RELEASE_SECONDS).clamp(0.0, 1.0);
        level * edges * voice.volume * HEADROOM
    }

    /// `advance` is the part of a cycle that one sample takes.
    fn oscillate(&mut self, wave: Wave, advance: f32) -> f32 {
        let advance =
            if wave == Wave::Noise { (advance * 8.0).min(1.0) } else { advance.min(0.45) };
        let has_wrapped = self.phase + advance >= 1.0;
        self.phase = (self.phase + advance).fract();
        let phase = self.phase;
        let saw = |phase: f32| 2.0 * phase - 1.0 - rounded_edge(phase, advance);
        // The difference of two saws is a pulse with no constant offset.
        let pulse = |width: f32| saw((phase + width).fract()) - saw(phase);
        match wave {
            Wave::Square => 0.6 * pulse(0.5),
            Wave::Pulse => 0.6 * pulse(0.25),
            Wave::Saw => 0.7 * saw(phase),
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Sine | Wave::Drums => (phase * TAU).sin(),
            Wave::Noise if has_wrapped => self.white_noise(),
            Wave::Noise => self.held_noise,
        }
    }

    fn white_noise(&mut self) -> f32 {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.held_noise = (self.noise >> 16) as f32 / 32_768.0 - 1.0;
        self.held_noise
    }
}

fn fading(age: f32, seconds: f32) -> f32 {
    if seconds == 0.0 { 1.0 } else { (1.0 - age / seconds).max(0.0).powi(2) }
}

/// Smooths a saw's jump over two samples (PolyBLEP), so that high notes don't alias.
fn rounded_edge(phase: f32, advance: f32) -> f32 {
    if phase < advance {
        -(1.0 - phase / advance).powi(2)
    } else if phase > 1.0 - advance {
        (1.0 + (phase - 1.0) / advance).powi(2)
    } else {
        0.0
    }
}
