//! Turns one voice's notes into samples.

use std::f32::consts::TAU;

use crate::tune::{NoteValue, Tune, Voice, Wave};

/// Ramps this short are not heard, but keep a note's ends from clicking.
const ATTACK_SECONDS: f32 = 0.003;
const RELEASE_SECONDS: f32 = 0.012;
const VIBRATO_HERTZ: f32 = 6.0;
const ARPEGGIO_HERTZ: f32 = 30.0;
/// Leaves room for several voices before the limiter works.
const HEADROOM: f32 = 0.4;

/// How far a voice has got.
#[derive(Debug, Clone)]
pub(crate) struct Playhead {
    note: usize,
    /// The step on which that note began.
    start: u32,
    /// In cycles, up to 2, after which a bell's overtone also comes round.
    phase: f32,
    twin_phase: f32,
    filters: [f32; 2],
    noise: u32,
    held_noise: f32,
}

impl Playhead {
    pub(crate) const START: Self = Self {
        note: 0,
        start: 0,
        phase: 0.0,
        twin_phase: 0.0,
        filters: [0.0; 2],
        noise: 0x2545_F491,
        held_noise: 0.0,
    };

    /// The sample at `step`, which must not be earlier than the last one asked for.
    pub(crate) fn sample(&mut self, voice: &Voice, tune: &Tune, step: f64, rate: f32) -> f32 {
        while step >= tune.start_of(self.start + voice.notes[self.note].steps) {
            self.start += voice.notes[self.note].steps;
            self.note = (self.note + 1) % voice.notes.len();
        }
        let note = voice.notes[self.note];
        let seconds_to =
            |step: f64| ((step - tune.start_of(self.start)) * tune.step_seconds) as f32;
        let (age, length) = (seconds_to(step), seconds_to(tune.start_of(self.start + note.steps)));
        // The tune's end can cut a short voice's note, and must not click either.
        let left = length.min(seconds_to(tune.steps.into())) - age;
        let level = match note.tone {
            NoteValue::Rest => return 0.0,
            NoteValue::Pitch { from, to } => {
                self.pitched(voice, from + (to - from) * age / length, age, rate)
            }
            NoteValue::Arpeggio { pitches, count } => {
                let turn = (age * ARPEGGIO_HERTZ) as usize % usize::from(count);
                self.pitched(voice, pitches[turn].into(), age, rate)
            }
            NoteValue::Tom => {
                let hertz = 95.0 + 90.0 * fading(age, 0.2);
                1.2 * self.oscillate(Wave::Sine, hertz / rate, age) * fading(age, 0.3)
            }
            NoteValue::Kick => {
                let hertz = 48.0 + 130.0 * fading(age, 0.07);
                1.6 * self.oscillate(Wave::Sine, hertz / rate, age) * fading(age, 0.18)
            }
            NoteValue::Snare => {
                let body = self.oscillate(Wave::Triangle, 190.0 / rate, age) * fading(age, 0.08);
                0.5 * body + 0.7 * self.white_noise() * fading(age, 0.15)
            }
            NoteValue::Hat | NoteValue::OpenHat => {
                let seconds = if note.tone == NoteValue::Hat { 0.05 } else { 0.3 };
                let previous = self.held_noise;
                0.22 * (self.white_noise() - previous) * fading(age, seconds)
            }
        };
        let level = voice.cutoff.map_or(level, |hertz| self.muffled(level, hertz / rate));
        // A note that swells also dies away gently.
        let (attack, release) = (voice.attack, (voice.attack / 2.0).min(length / 4.0));
        let edges = (age / attack.max(ATTACK_SECONDS)).min(left / release.max(RELEASE_SECONDS));
        level * edges.clamp(0.0, 1.0) * voice.volume * HEADROOM
    }

    fn pitched(&mut self, voice: &Voice, pitch: f32, age: f32, rate: f32) -> f32 {
        let waver = match voice.vibrato {
            0.0 => 0.0,
            depth => depth * (age * 5.0).min(1.0) * (age * VIBRATO_HERTZ * TAU).sin(),
        };
        let advance = |pitch: f32| 440.0 * ((pitch + waver - 69.0) / 12.0).exp2() / rate;
        let mut level = self.oscillate(voice.wave, advance(pitch), age);
        if voice.chorus > 0.0 {
            std::mem::swap(&mut self.phase, &mut self.twin_phase);
            level = 0.6 * (level + self.oscillate(voice.wave, advance(pitch + voice.chorus), age));
            std::mem::swap(&mut self.phase, &mut self.twin_phase);
        }
        level * fading(age, voice.fade)
    }

    /// Two one-pole low-pass filters in a row. `cutoff` is in cycles for each sample.
    fn muffled(&mut self, level: f32, cutoff: f32) -> f32 {
        let share = cutoff * TAU / (1.0 + cutoff * TAU);
        self.filters.iter_mut().fold(level, |input, held| {
            *held += share * (input - *held);
            *held
        })
    }

    /// `advance` is the part of a cycle that one sample takes, and `age` is the note's, in seconds.
    fn oscillate(&mut self, wave: Wave, advance: f32, age: f32) -> f32 {
        let advance =
            if wave == Wave::Noise { (advance * 8.0).min(1.0) } else { advance.min(0.45) };
        let has_wrapped = self.phase.fract() + advance >= 1.0;
        self.phase += advance;
        if self.phase >= 2.0 {
            self.phase -= 2.0;
        }
        let (phase, angle) = (self.phase.fract(), self.phase * TAU);
        let saw = |phase: f32| 2.0 * phase - 1.0 - rounded_edge(phase, advance);
        // The difference of two saws is a pulse with no constant offset.
        let pulse = |width: f32| saw((phase + width).fract()) - saw(phase);
        // One sine bends another, less and less, so the note is bright only as it is struck.
        let struck = |ratio: f32, depth: f32| (angle + depth * (ratio * angle).sin()).sin();
        match wave {
            Wave::Square => 0.6 * pulse(0.5),
            Wave::Pulse => 0.6 * pulse(0.25),
            Wave::Saw => 0.7 * saw(phase),
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Sine | Wave::Drums => angle.sin(),
            Wave::Organ => {
                0.55 * angle.sin() + 0.35 * (2.0 * angle).sin() + 0.2 * (4.0 * angle).sin()
            }
            Wave::Bell => 0.8 * struck(3.5, 1.6 / (1.0 + 5.0 * age)) / (1.0 + 1.5 * age),
            Wave::Pluck => struck(1.0, 3.0 / (1.0 + 18.0 * age)) / (1.0 + 5.0 * age),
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
