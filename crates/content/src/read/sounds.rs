//! Music and sound effects.

use std::collections::HashMap;

use sim::game::{Sound, SoundId};

use super::Reader;
use super::fields::Field;
use crate::json::JsonType;
use crate::keys::names::Namespace;
use crate::problem::offset_of;
use crate::report::Span;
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
        self.sound_among(field, Namespace::Tune)
    }

    pub(crate) fn sound(&mut self, field: Field) -> Option<SoundId> {
        self.sound_among(field, Namespace::Sound)
    }

    fn sound_among(&mut self, field: Field, namespace: Namespace) -> Option<SoundId> {
        field.check_refers_to(namespace);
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
        match self.find_file(&name) {
            Ok(path) => {
                return self.stored(path.clone(), |reader| reader.sound_file(&path, first.span()));
            }
            Err(message) if name.contains(['.', '/', '\\']) => {
                self.report.error(first.span(), message)
            }
            Err(_) => {
                let message =
                    format!("no built-in {} is called {}", namespace.noun(), quoted(&name));
                self.report.unknown(
                    first.span(),
                    message,
                    &name,
                    namespace.built_in().iter().copied(),
                );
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
            self.read_file(path).map_err(|message| self.report.error(span, message)).ok()?.bytes;
        let notation = match audio::decode(&bytes) {
            Ok(Some(audio::Decoded { rate, samples })) => {
                return Some(Sound::Clip { rate, samples: samples.into() });
            }
            Ok(None) => encoding::decode(&bytes)
                .map_err(|error| format!("this is neither a WAV file nor a tune: {}", error.cause)),
            Err(cause) => Err(cause),
        };
        let unplayable = |cause| format!("{} can't be played: {cause}", quoted(path));
        let notation = notation.map_err(|cause| self.report.error(span, unplayable(cause))).ok()?;
        let Err(error) = synth::Sound::parse(&notation) else { return Some(Sound::Tune(notation)) };
        let start = offset_of(&notation, error.line, error.column);
        let file = self.report.add_file(&self.project.shown(path), notation);
        self.report.error(Span::new(file, start..start), error.message);
        None
    }

    fn written_tune(&mut self, lines: Field) -> Option<SoundId> {
        let notation = self.each(Some(lines), Self::raw_text).join("\n");
        let Err(error) = synth::Sound::parse(&notation) else {
            return Some(self.add_sound(Sound::Tune(notation)));
        };
        let mut offset = offset_of(&notation, error.line, error.column);
        let mut span = lines.span();
        for line in lines.items().filter(|line| line.node.kind() == JsonType::Text) {
            span = line.node.span_at(offset);
            let Some(later) = offset.checked_sub(line.node.name().len() + 1) else { break };
            offset = later;
        }
        self.report.error(span, error.message);
        None
    }
}
