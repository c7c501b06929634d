//! A tune once it has been read.

#[derive(Debug, PartialEq)]
pub(crate) struct Tune {
    pub(crate) step_seconds: f64,
    /// The length of the longest voice. Shorter ones repeat.
    pub(crate) steps: u32,
    pub(crate) voices: Vec<Voice>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Voice {
    pub(crate) wave: Wave,
    /// From 0 to 1.
    pub(crate) volume: f32,
    /// Seconds in which a note dies away; 0 holds it.
    pub(crate) fade: f32,
    /// How far the pitch wavers, in semitones.
    pub(crate) vibrato: f32,
    pub(crate) notes: Vec<Note>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Sine,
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
    Kick,
    Snare,
    Hat,
}
