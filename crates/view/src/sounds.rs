//! Plays what the stage names.

use std::cell::OnceCell;
use std::collections::HashMap;

use sim::Game;
use sim::game::SoundFile;
use stage::{MusicRef, SoundRef, Volumes};
use terminal::{Music, Recording, Sound, Speaker};

#[derive(Default)]
pub(crate) struct Sounds {
    /// Opened by the first sound, so that a muted game leaves the device alone.
    speaker: OnceCell<Speaker>,
    loaded: HashMap<SoundRef, Option<Sound>>,
    /// At the author's volume.
    music: Option<Music>,
    volumes: Volumes,
}

impl Sounds {
    pub(crate) fn effect(&mut self, sound: SoundRef, game: &Game) {
        if let Some(sound) = self.load(sound, game) {
            let [_, gain] = self.gains();
            self.speaker().play(&sound, gain);
        }
    }

    pub(crate) fn music(&mut self, music: Option<MusicRef>, game: &Game) {
        self.music = music.and_then(|MusicRef { sound, loop_from, volume }| {
            let loop_from = loop_from.millionths() as f64 / 1e6;
            Some(Music {
                sound: self.load(sound, game)?,
                loop_from,
                volume: f32::from(volume) / 100.0,
            })
        });
        self.play_music();
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes && self.music.is_some() {
            self.play_music();
        }
    }

    /// For when the game has changed.
    pub(crate) fn forget(&mut self) {
        self.loaded.clear();
    }

    fn play_music(&self) {
        let [gain, _] = self.gains();
        let music = self.music.clone().map(|music| Music { volume: music.volume * gain, ..music });
        self.speaker().music(music.as_ref());
    }

    fn gains(&self) -> [f32; 2] {
        self.volumes.gains().map(|gain| f32::from(gain) / 10_000.0)
    }

    fn speaker(&self) -> &Speaker {
        self.speaker.get_or_init(|| Speaker::open(false))
    }

    fn load(&mut self, sound: SoundRef, game: &Game) -> Option<Sound> {
        let load = |sound: &SoundRef| match sound.file(game) {
            Some(file) => Some(Sound::recorded(Streamed(file.clone()))),
            None => sound.load(game),
        };
        self.loaded.entry(sound).or_insert_with_key(load).clone()
    }
}

/// A file that is decoded as it plays.
struct Streamed(SoundFile);

impl Recording for Streamed {
    fn rate(&self) -> u32 {
        self.0.rate
    }

    fn length(&self) -> u64 {
        self.0.length
    }

    fn samples_from(&self, start: u64) -> Box<dyn Iterator<Item = i16> + Send> {
        Box::new(audio::Samples::starting_at(&self.0.bytes, start).into_iter().flatten())
    }
}
