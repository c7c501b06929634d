//! Reads the text notation that `docs/reference/sound.md` describes.

use std::ops::RangeInclusive;

use crate::TuneError;
use crate::tune::{MOST_IN_ARPEGGIO, Note, NoteValue, Tune, Voice, Wave};

const MOST_VOICES: usize = 8;
const MOST_STEPS: usize = 50_000;
const MOST_SECONDS: f64 = 600.0;
/// How loud each repeat of an echo is, beside the note itself.
const ECHO_VOLUMES: [f32; 2] = [0.35, 0.12];
const WAVES: [(&str, Wave); 10] = [
    ("square", Wave::Square),
    ("pulse", Wave::Pulse),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("sine", Wave::Sine),
    ("organ", Wave::Organ),
    ("bell", Wave::Bell),
    ("pluck", Wave::Pluck),
    ("noise", Wave::Noise),
    ("drums", Wave::Drums),
];

type Parsed<T> = Result<T, TuneError>;

#[derive(Clone)]
struct Word {
    /// In lower case.
    text: String,
    line: usize,
    column: usize,
}

impl Word {
    fn error(&self, message: impl Into<String>) -> TuneError {
        TuneError { line: self.line, column: self.column, message: message.into() }
    }

    fn quoted(&self) -> String {
        format!("\"{}\"", text::printable(&self.text.chars().take(24).collect::<String>()))
    }
}

/// A voice while its lines are being read.
struct VoiceDraft {
    name: String,
    voice: Voice,
    /// One for each step; `None` holds the note before.
    steps: Vec<Option<NoteValue>>,
    octave: i32,
    /// Steps from a note to its echo, or 0 for none.
    echo: u32,
    /// Each open `[`, and the step that it stands before.
    repeats: Vec<(Word, usize)>,
}

pub(crate) fn parse(notation: &str) -> Parsed<Tune> {
    let (mut tempo, mut steps_per_beat, mut swing) = (120.0, 2.0, 0.0);
    let mut parts: Vec<VoiceDraft> = Vec::new();
    for (index, line) in notation.lines().enumerate() {
        let mut words = words(line, index + 1).peekable();
        let Some(first) = words.next() else { continue };
        let has_colon = words.next_if(|word| word.text == ":").is_some();
        if let Some(part) = parts.iter_mut().find(|part| part.name == first.text) {
            words.try_for_each(|word| part.add(word))?;
            continue;
        }
        match first.text.as_str() {
            "format" => check_format(&first, words.next())?,
            "tempo" => tempo = number(&first, words.next(), 20.0..=2000.0)?,
            "steps" => steps_per_beat = number(&first, words.next(), 1.0..=16.0)?,
            "swing" => swing = number(&first, words.next(), 0.0..=50.0)? / 100.0,
            "voice" if parts.len() == MOST_VOICES => {
                return Err(first.error(format!("a tune has at most {MOST_VOICES} voices")));
            }
            "voice" => parts.push(declare(&first, &mut words, &parts)?),
            _ if has_colon => {
                let name = first.quoted();
                let help = "declare it above, as in \"voice lead square\"";
                return Err(first.error(format!("no voice is called {name}; {help}")));
            }
            _ => {
                let help =
                    "a line starts with tempo, steps, swing, voice, or a voice's name and a colon";
                return Err(first.error(format!("{} is not known; {help}", first.quoted())));
            }
        }
        if let Some(extra) = words.next() {
            return Err(extra.error(format!("{} is one word too many", extra.quoted())));
        }
    }
    finish(parts, 60.0 / f64::from(tempo * steps_per_beat), swing.into())
}

fn finish(parts: Vec<VoiceDraft>, step_seconds: f64, swing: f64) -> Parsed<Tune> {
    if let Some((open, _)) = parts.iter().find_map(|part| part.repeats.first()) {
        return Err(open.error("this [ is never closed with ]"));
    }
    let whole = |message: &str| TuneError { line: 1, column: 1, message: message.to_owned() };
    let steps = parts.iter().map(|part| part.steps.len()).max().unwrap_or(0) as u32;
    if steps == 0 {
        return Err(whole(
            "the tune has no notes; try \"voice lead square\", then \"lead: c e g\"",
        ));
    }
    if f64::from(steps) * step_seconds > MOST_SECONDS {
        return Err(whole("the tune is longer than 10 minutes"));
    }
    let sounding = parts.into_iter().filter(|part| !part.steps.is_empty());
    let voices = sounding.flat_map(|part| part.into_voices(steps)).collect();
    Ok(Tune { step_seconds, steps, swing, voices })
}

/// Splits a line at spaces, commas and bar lines, and around brackets and colons.
fn words(text: &str, line: usize) -> impl Iterator<Item = Word> {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '|' | ',');
    let mut letters = text.chars().zip(1..).peekable();
    std::iter::from_fn(move || {
        let (first, column) = letters.find(|(letter, _)| !is_gap(*letter))?;
        let mut text = String::from(first);
        if !matches!(first, '[' | ':' | '-') {
            let belongs = |letter: char| !is_gap(letter) && !matches!(letter, '[' | ']' | ':');
            while let Some((letter, _)) = letters.next_if(|(letter, _)| belongs(*letter)) {
                text.push(letter);
            }
        }
        Some(Word { text: text.to_lowercase(), line, column })
    })
    .take_while(|word| !word.text.starts_with('#') && !word.text.starts_with("//"))
    .fuse()
}

fn check_format(key: &Word, value: Option<Word>) -> Parsed<()> {
    if number(key, value, 1.0..=1000.0)? > 1.0 {
        return Err(key.error("this tune is in a newer format; update Broodling to play it"));
    }
    Ok(())
}

fn number(key: &Word, value: Option<Word>, range: RangeInclusive<f32>) -> Parsed<f32> {
    let parsed = value.as_ref().and_then(|word| word.text.parse().ok());
    parsed.filter(|number| range.contains(number)).ok_or_else(|| {
        let (name, least, most) = (&key.text, range.start(), range.end());
        value.as_ref().unwrap_or(key).error(format!("{name} takes a number from {least} to {most}"))
    })
}

fn declare(
    key: &Word,
    words: &mut impl Iterator<Item = Word>,
    parts: &[VoiceDraft],
) -> Parsed<VoiceDraft> {
    let (Some(name), Some(wave)) = (words.next(), words.next()) else {
        return Err(key.error("a voice needs a name and a wave, as in \"voice lead square\""));
    };
    let is_keyword = ["format", "tempo", "steps", "voice"].contains(&name.text.as_str());
    if is_keyword || parts.iter().any(|part| part.name == name.text) {
        return Err(name.error(format!("the name {} is taken", name.quoted())));
    }
    let Some(&(_, wave)) = WAVES.iter().find(|(known, _)| *known == wave.text) else {
        let known = WAVES.map(|(name, _)| name).join(", ");
        return Err(wave.error(format!("{} is not a wave; use one of {known}", wave.quoted())));
    };
    let mut voice = Voice {
        wave,
        volume: 0.5,
        fade: 0.0,
        vibrato: 0.0,
        attack: 0.0,
        chorus: 0.0,
        cutoff: None,
        notes: Vec::new(),
    };
    let mut echo = 0;
    while let Some(option) = words.next() {
        match option.text.as_str() {
            "volume" => voice.volume = number(&option, words.next(), 0.0..=100.0)? / 100.0,
            "fade" => voice.fade = number(&option, words.next(), 0.0..=60.0)?,
            "vibrato" => voice.vibrato = number(&option, words.next(), 0.0..=12.0)?,
            "attack" => voice.attack = number(&option, words.next(), 0.0..=10.0)?,
            "chorus" => voice.chorus = number(&option, words.next(), 0.0..=12.0)?,
            "cutoff" => voice.cutoff = Some(number(&option, words.next(), 50.0..=16_000.0)?),
            "echo" => echo = number(&option, words.next(), 0.0..=64.0)?.round() as u32,
            _ => {
                let help = "use volume, fade, vibrato, attack, chorus, cutoff or echo";
                return Err(option.error(format!("{} is not an option; {help}", option.quoted())));
            }
        }
    }
    Ok(VoiceDraft {
        name: name.text,
        voice,
        steps: Vec::new(),
        octave: 4,
        echo,
        repeats: Vec::new(),
    })
}

impl VoiceDraft {
    fn add(&mut self, word: Word) -> Parsed<()> {
        match word.text.as_str() {
            "[" if self.repeats.len() == 64 => {
                return Err(word.error("repeats nest 64 deep at most"));
            }
            "[" => self.repeats.push((word.clone(), self.steps.len())),
            "-" => self.steps.push(None),
            "." => self.steps.push(Some(NoteValue::Rest)),
            close if close.starts_with(']') => self.repeat(&word)?,
            _ => {
                let tone = self.tone(&word)?;
                self.steps.push(Some(tone));
            }
        }
        if self.steps.len() > MOST_STEPS {
            return Err(word.error(format!("a voice has at most {MOST_STEPS} steps")));
        }
        Ok(())
    }

    fn repeat(&mut self, close: &Word) -> Parsed<()> {
        let (_, start) = self.repeats.pop().ok_or_else(|| close.error("this ] has no ["))?;
        let count = close.text[1..].trim_start_matches(['x', '*']);
        let times = if count.is_empty() { Some(2) } else { count.parse().ok() };
        let times: usize = times
            .filter(|times| (1..=99).contains(times))
            .ok_or_else(|| close.error("a repeat ends with ] or a count, from ]1 to ]99"))?;
        let end = self.steps.len();
        for _ in 1..times {
            self.steps.extend_from_within(start..end);
        }
        Ok(())
    }

    fn tone(&mut self, word: &Word) -> Parsed<NoteValue> {
        if self.voice.wave == Wave::Drums {
            return match word.text.as_str() {
                "k" => Ok(NoteValue::Kick),
                "s" => Ok(NoteValue::Snare),
                "t" => Ok(NoteValue::Tom),
                "o" => Ok(NoteValue::OpenHat),
                "h" => Ok(NoteValue::Hat),
                _ => {
                    Err(word.error(format!("{} is not a drum; use k, s, t, h or o", word.quoted())))
                }
            };
        }
        if word.text.contains('+') {
            return self.arpeggio(word);
        }
        let (from, to) = word.text.split_once('>').unwrap_or((&word.text, &word.text));
        match (self.pitch(from), self.pitch(to)) {
            (Some(from), Some(to)) => Ok(NoteValue::Pitch { from, to }),
            _ => Err(word.error(format!(
                "{} is not a note; write one like c4, f#5 or bb3, with spaces between",
                word.quoted()
            ))),
        }
    }

    fn arpeggio(&mut self, word: &Word) -> Parsed<NoteValue> {
        let (mut pitches, mut count) = ([0; MOST_IN_ARPEGGIO], 0);
        for note in word.text.split('+') {
            let (Some(place), Some(pitch)) = (pitches.get_mut(count), self.pitch(note)) else {
                let help = format!("join up to {MOST_IN_ARPEGGIO} notes, as in c4+e4+g4");
                return Err(word.error(format!("{} is not a chord; {help}", word.quoted())));
            };
            (*place, count) = (pitch as u8, count + 1);
        }
        Ok(NoteValue::Arpeggio { pitches, count: count as u8 })
    }

    /// The MIDI number of a note, which sets the octave of those that follow.
    fn pitch(&mut self, note: &str) -> Option<f32> {
        let mut letters = note.chars().peekable();
        let mut semitone = "c d ef g a b".find(letters.next()?)? as i32;
        if let Some(sign) = letters.next_if(|sign| matches!(sign, '#' | '♯' | 'b' | '♭')) {
            semitone += if matches!(sign, '#' | '♯') { 1 } else { -1 };
        }
        if let Some(octave) = letters.next() {
            self.octave = octave.to_digit(9)? as i32;
        }
        letters.next().is_none().then_some((12 * (self.octave + 1) + semitone) as f32)
    }

    /// The voice, and one more for each repeat of its echo, in a tune of so many steps.
    fn into_voices(mut self, tune_steps: u32) -> Vec<Voice> {
        for step in self.steps {
            match (step, self.voice.notes.last_mut()) {
                (None, Some(held)) => held.steps += 1,
                (tone, _) => {
                    self.voice.notes.push(Note { tone: tone.unwrap_or(NoteValue::Rest), steps: 1 });
                }
            }
        }
        let repeats = ECHO_VOLUMES.into_iter().zip(1..).filter(|_| self.echo > 0);
        let echoes = repeats.map(|(volume, repeat)| {
            let mut notes = vec![Note { tone: NoteValue::Rest, steps: repeat * self.echo }];
            let mut steps = 0;
            notes.extend(self.voice.notes.iter().cycle().take_while(|note| {
                steps += note.steps;
                steps - note.steps < tune_steps
            }));
            Voice { volume: self.voice.volume * volume, notes, ..self.voice.clone() }
        });
        std::iter::once(self.voice.clone()).chain(echoes).collect()
    }
}
