//! Music and sound effects.

use std::collections::HashMap;

use sim::game::{Sound, SoundId};

use super::Reader;
use super::fields::Field;
use crate::json::Kind;
use crate::problem::offset_of;
use crate::report::Span;
use crate::source::add_text;
use crate::suggest::{quoted, same_word};

/// By a built-in's name or a file's path, so that each is stored once.
pub(crate) type Sounds = HashMap<String, SoundId>;

impl Reader<'_> {
    /// `None` is silence.
    pub(crate) fn music(&mut self, field: Field) -> Option<SoundId> {
        let is_silent =
            ["none", "false", "off"].iter().any(|word| same_word(field.node.name(), word));
        if is_silent || field.items().next().is_none() {
            return None;
        }
        self.sound_among(field, synth::TUNES, "tune")
    }

    pub(crate) fn sound(&mut self, field: Field) -> Option<SoundId> {
        self.sound_among(field, synth::EFFECTS, "sound")
    }

    fn sound_among(&mut self, field: Field, usual: &[&str], noun: &str) -> Option<SoundId> {
        let first = field.items().next()?;
        let is_notation = field.items().nth(1).is_some()
            || first.node.name().trim().contains('\n')
            || first.node.name().contains(": ");
        if is_notation {
            return self.written_tune(field);
        }
        let name = self.name(first)?;
        if let Some(built_in) = synth::EFFECTS
            .iter()
            .chain(synth::TUNES)
            .find(|known| same_word(known, name.trim_start_matches("builtin:")))
        {
            return self.stored(format!("builtin:{built_in}"), |_| {
                Some(Sound::BuiltIn((*built_in).to_owned()))
            });
        }
        match self.folder.find(&name) {
            Ok(path) => {
                return self.stored(path.clone(), |reader| reader.sound_file(&path, first.span()));
            }
            Err(message) if name.contains(['.', '/', '\\']) => {
                self.report.error(first.span(), message)
            }
            Err(_) => {
                let message = format!("no built-in {noun} is called {}", quoted(&name));
                self.report.unknown(first.span(), message, &name, usual.iter().copied());
            }
        }
        None
    }

    fn stored(
        &mut self,
        name: String,
        read: impl FnOnce(&mut Self) -> Option<Sound>,
    ) -> Option<SoundId> {
        if let Some(id) = self.sounds.get(&name) {
            return Some(*id);
        }
        let sound = read(self)?;
        let id = self.add_sound(sound);
        self.sounds.insert(name, id);
        Some(id)
    }

    fn add_sound(&mut self, sound: Sound) -> SoundId {
        self.game.sounds.push(sound);
        SoundId::new(self.game.sounds.len() - 1)
    }

    fn sound_file(&mut self, path: &str, span: Span) -> Option<Sound> {
        let bytes =
            self.folder.read(path).map_err(|message| self.report.error(span, message)).ok()?.bytes;
        match synth::Sound::from_bytes(&bytes) {
            Ok(_) if bytes.starts_with(b"RIFF") => return Some(Sound::Wav(bytes)),
            Ok(_) => return text::decode(&bytes).ok().map(Sound::Tune),
            Err(error) if error.line == 0 || text::decode(&bytes).is_err() => {
                self.report.error(span, format!("{} can't be played: {error}", quoted(path)));
            }
            Err(error) => {
                let file = add_text(&self.folder.shown(path), &bytes, self.report)?;
                let start = offset_of(&self.report.text(file), error.line, error.column);
                self.report.error(Span::new(file, start..start), error.message);
            }
        }
        None
    }

    fn written_tune(&mut self, lines: Field) -> Option<SoundId> {
        let notation = self.each(Some(lines), Self::raw_text).join("\n");
        let Err(error) = synth::Sound::parse(&notation) else {
            return Some(self.add_sound(Sound::Tune(notation)));
        };
        let mut offset = offset_of(&notation, error.line, error.column);
        let mut span = lines.span();
        for line in lines.items().filter(|line| line.node.kind() == Kind::Text) {
            span = line.node.span_at(offset);
            let Some(later) = offset.checked_sub(line.node.name().len() + 1) else { break };
            offset = later;
        }
        self.report.error(span, error.message);
        None
    }
}
