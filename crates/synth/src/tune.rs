//! A tune once it has been read.

pub(crate) const MOST_IN_ARPEGGIO: usize = 4;

#[derive(Debug, PartialEq)]
pub(crate) struct Tune {
    pub(crate) step_seconds: f64,
    /// The length of the longest voice. Shorter ones repeat.
    pub(crate) steps: u32,
    /// How late every second step begins, as a part of a step.
    pub(crate) swing: f64,
    pub(crate) voices: Vec<Voice>,
}

impl Tune {
    /// When a step begins, in steps.
    pub(crate) fn start_of(&self, step: u32) -> f64 {
        let is_late = step % 2 == 1 && step < self.steps;
        f64::from(step) + if is_late { self.swing } else { 0.0 }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Voice {
    pub(crate) wave: Wave,
    /// From 0 to 1.
    pub(crate) volume: f32,
    /// Seconds in which a note dies away; 0 holds it.
    pub(crate) fade: f32,
    /// How far the pitch wavers, in semitones.
    pub(crate) vibrato: f32,
    /// Seconds in which a note swells.
    pub(crate) attack: f32,
    /// How far out of tune a twin of each note is, in semitones. 0 has none.
    pub(crate) chorus: f32,
    /// In hertz. What is higher is muffled.
    pub(crate) cutoff: Option<f32>,
    pub(crate) notes: Vec<Note>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Sine,
    Organ,
    Bell,
    Pluck,
    Noise,
    Drums,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Note {
    pub(crate) tone: NoteValue,
    pub(crate) steps: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum NoteValue {
    Rest,
    /// MIDI note numbers: a slide where they differ.
    Pitch {
        from: f32,
        to: f32,
    },
    /// The first `count` of these MIDI note numbers take quick turns.
    Arpeggio {
        pitches: [u8; MOST_IN_ARPEGGIO],
        count: u8,
    },
    Kick,
    Snare,
    Tom,
    Hat,
    OpenHat,
}
