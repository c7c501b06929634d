//! What is heard, and how loud.

use sim::game::MusicChoice;
use sim::{Num, Outcome};

use super::menus::MenuChoice;
use super::{Mode, Stage};
use crate::cue::{Cue, MusicRef, SoundRef, Volumes};
use crate::translation::Translator;
use crate::ui::MenuItem;

/// In percent.
const VOLUME_STEP: u8 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SoundKind {
    Music,
    Effects,
}

impl Stage {
    /// What has been asked for since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let music = self.wanted_music().filter(|_| self.is_heard());
        if music != self.music {
            self.music.clone_from(&music);
            self.cues.push(Cue::Music(music));
        }
        let as_heard = |cue| match cue {
            Cue::Effect(sound) => sound.or_replacement(&self.game).map(Cue::Effect),
            other => Some(other),
        };
        self.cues.drain(..).filter_map(as_heard).collect()
    }

    fn wanted_music(&self) -> Option<MusicRef> {
        let built_in = |name: &str| {
            let sound = SoundRef::BuiltIn(name.to_owned()).or_replacement(&self.game)?;
            Some(MusicRef { sound, loop_from: Num::ZERO, volume: 100 })
        };
        let own = &self.game.own_sounds;
        let (choice, usual) = match (self.mode, &self.run.encounter) {
            (Mode::Title, _) => (own.title, built_in("title")),
            (Mode::Over, _) if self.world().outcome() == Outcome::Won => (own.ending, None),
            (Mode::Over, _) => return None,
            (_, Some(encounter)) => return built_in(encounter.music()?),
            (_, None) => {
                (self.run.jukebox.choice(), self.game[self.world().level()].music.map(Into::into))
            }
        };
        match choice {
            MusicChoice::Usual => usual,
            MusicChoice::Silence => None,
            MusicChoice::Other(music) => Some(music.into()),
        }
    }

    /// How loud a player wants the sound at their own device.
    pub fn volumes_for(&self, player: u8) -> Volumes {
        self.volumes[if self.has_own_keyboards { player.into() } else { 0 }]
    }

    /// Sound, then Music and Effects, with a player's own values.
    pub(super) fn sound_entries(&self, player: u8) -> [(MenuItem, MenuChoice); 3] {
        let Volumes { music, effects } = self.volumes_for(player);
        let volume = |label, percent: u8, kind| {
            (MenuItem::new(label).adjusting(&format!("{percent}%")), MenuChoice::Volume(kind))
        };
        let sound = if self.is_muted_for(player) { "off" } else { "on" };
        [
            (MenuItem::new("Sound").adjusting(sound), MenuChoice::Sound),
            volume("Music", music, SoundKind::Music),
            volume("Effects", effects, SoundKind::Effects),
        ]
    }

    /// What a player's own page shows as the items from [`Self::sound_item`] on.
    pub fn sound_items_for(&self, player: u8) -> Vec<MenuItem> {
        let entries = (self.mode == Mode::Paused).then(|| self.sound_entries(player));
        let mut items: Vec<_> = entries.into_iter().flatten().map(|(item, _)| item).collect();
        items.iter_mut().for_each(|it| Translator(&self.game.interface.words).item(it, &self.game));
        items
    }

    pub(super) fn adjust_volume(&mut self, user: u8, kind: SoundKind, is_upward: bool) {
        let Volumes { music, effects } = &mut self.volumes[usize::from(user)];
        let percent = if kind == SoundKind::Music { music } else { effects };
        *percent = match is_upward {
            true => percent.saturating_add(VOLUME_STEP).min(100),
            false => percent.saturating_sub(VOLUME_STEP),
        };
    }
}
