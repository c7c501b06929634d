//! Music and sound effects.

use std::collections::HashMap;
use std::sync::Arc;

use sim::Num;
use sim::game::{Music, MusicChoice, Sound, SoundFile, SoundId};

use super::Reader;
use super::fields::{Field, Fields, Member};
use super::names::Names;
use crate::json::JsonType;
use crate::keys::names::Namespace;
use crate::keys::sounds::LOOP;
use crate::problem::offset_of;
use crate::report::Span;
use crate::suggest::{quoted, same_word};

/// A shorter loop is a buzz, and surely a mistake.
const SHORTEST_LOOP_SECONDS: f64 = 0.05;

#[derive(Default)]
pub(crate) struct Sounds {
    /// So that each is read once, and so that the same music goes on from one level to the next.
    /// `None` has been refused.
    stored: HashMap<Origin, Option<SoundId>>,
    /// The game's `sounds`. `None` is silence.
    named: Names<Option<SoundId>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Origin {
    BuiltIn(&'static str),
    File(String),
    Lines(String),
}

fn built_in(name: &str) -> Option<&'static str> {
    synth::EFFECTS.iter().chain(synth::TUNES).copied().find(|known| same_word(known, name))
}

fn is_silence(field: Field) -> bool {
    let is_off = ["none", "false", "off"].iter().any(|word| same_word(field.node.name(), word));
    is_off || field.node.kind() != JsonType::Map && field.items().next().is_none()
}

impl Reader<'_> {
    /// Reads `sounds`, and the music of the title and the ending.
    pub(super) fn declare_sounds(&mut self, game: &Fields) {
        // None of them sees the others' names, so two built-in sounds can change places.
        let mut named = Names::default();
        for Member { name, value, .. } in self.entries(game.get("sounds")) {
            let field = Field { key: game.key("sounds"), node: value };
            let sound = if is_silence(field) { None } else { self.sound(field) };
            if named.insert(built_in(&name).unwrap_or(&name), sound) {
                let replaced = built_in(&name).map(|name| (name.to_owned(), sound));
                self.game.own_sounds.replaced.extend(replaced);
            }
        }
        self.sounds.named = named;
        [self.game.own_sounds.title, self.game.own_sounds.ending] = ["titleMusic", "endingMusic"]
            .map(|key| game.get(key).map(|field| self.music_choice(field)).unwrap_or_default());
    }

    /// As [`Self::music`], but `true` is what would play anyway.
    pub(crate) fn music_choice(&mut self, field: Field) -> MusicChoice {
        if same_word(field.node.name(), "true") {
            return MusicChoice::Usual;
        }
        self.music(field).map_or(MusicChoice::Silence, MusicChoice::Other)
    }

    /// `None` is silence.
    pub(crate) fn music(&mut self, field: Field) -> Option<Music> {
        if is_silence(field) {
            return None;
        }
        if field.node.kind() != JsonType::Map {
            let sound = self.sound_among(field, Namespace::Tune)?;
            return Some(Music { sound, loop_from: Num::ZERO, volume: 100 });
        }
        let fields = self.fields(field.node, &LOOP);
        let [loop_from, volume] =
            ["loopFrom", "volume"].map(|key| self.number_or_default(&fields, key));
        let volume = if volume <= Num::ONE { volume * Num::whole(100) } else { volume };
        let file = self.required(&fields, "file").filter(|file| !is_silence(*file))?;
        let sound = self.sound_among(file, Namespace::Tune)?;
        if let Some(field) = fields.get("loopFrom").filter(|_| loop_from > Num::ZERO) {
            let seconds = seconds(&self.game[sound]);
            if loop_from.millionths() as f64 / 1e6 > seconds - SHORTEST_LOOP_SECONDS {
                return self
                    .wrong(field, &format!("before the music's end, at {seconds:.2} seconds"));
            }
        }
        Some(Music { sound, loop_from, volume: volume.round() as u8 })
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
        if let Some(sound) = self.sounds.named.get(built_in(&name).unwrap_or(&name)) {
            self.mention(Namespace::Sound, built_in(&name).unwrap_or(&name), first.span());
            return sound;
        }
        if let Some(name) = built_in(name.trim_start_matches("builtin:")) {
            return self.stored(Origin::BuiltIn(name), |_| Some(Sound::BuiltIn(name.to_owned())));
        }
        match self.find_file(&name) {
            Ok(path) => {
                return self.stored(Origin::File(path.clone()), |reader| {
                    reader.sound_file(&path, first.span())
                });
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
                    namespace.built_in().iter().copied().chain(self.sounds.named.names()),
                );
            }
        }
        None
    }

    fn stored(
        &mut self,
        origin: Origin,
        read: impl FnOnce(&mut Self) -> Option<Sound>,
    ) -> Option<SoundId> {
        if let Some(id) = self.sounds.stored.get(&origin) {
            return *id;
        }
        let id = read(self).map(|sound| {
            self.game.sounds.push(sound);
            SoundId::new(self.game.sounds.len() - 1)
        });
        self.sounds.stored.insert(origin, id);
        id
    }

    fn sound_file(&mut self, path: &str, span: Span) -> Option<Sound> {
        let file = self.read_file(path).map_err(|message| self.report.error(span, message)).ok()?;
        let bytes: Arc<[u8]> = file.bytes.into();
        let notation = match audio::check(&bytes) {
            Ok(Some(audio::Checked { rate, length, warning })) => {
                if let Some(warning) = warning {
                    self.report.warn(span, format!("{}: {warning}", quoted(path)));
                }
                return Some(Sound::File(SoundFile { bytes, rate, length }));
            }
            Ok(None) => notation_in(&bytes, path),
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
            return self.stored(Origin::Lines(notation.clone()), |_| Some(Sound::Tune(notation)));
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

/// The text of a file that is no recording. One that is named as a recording is more likely a
/// failed download than a tune with a mistake.
fn notation_in(bytes: &[u8], path: &str) -> Result<String, String> {
    let extension = path.rsplit('.').next().unwrap_or_default();
    let is_recording =
        ["wav", "ogg", "oga", "mp3", "flac"].iter().any(|it| same_word(it, extension));
    match encoding::decode(bytes) {
        Ok(text) if !is_recording || synth::Sound::parse(&text).is_ok() => Ok(text),
        Ok(text) if text.is_empty() => Err("the file is empty".to_owned()),
        Ok(text) if text.starts_with("version https://git-lfs") => {
            Err("this only points to a file in Git LFS; run `git lfs pull`".to_owned())
        }
        _ if is_recording => Err("it is cut short, or not the sound that its name says".to_owned()),
        Ok(_) | Err(_) => Err("this is neither a tune nor a WAV, Ogg, MP3 or FLAC file".to_owned()),
    }
}

fn seconds(sound: &Sound) -> f64 {
    let tune = match sound {
        Sound::File(file) => return file.length as f64 / f64::from(file.rate),
        Sound::BuiltIn(name) => synth::Sound::builtin(name),
        Sound::Tune(notation) => synth::Sound::parse(notation).ok(),
    };
    tune.map_or(0.0, |tune| tune.seconds())
}
