//! A host, as pages see it and steer it.

use host::{Host, Storage, Unstored};
use stage::{Cue, Device, PLAYER_COLOURS, Stage};

use crate::look::Look;
use crate::sound::{Listener, PageMusic};
use crate::storage::{PageStorage, StorageWrite};
use crate::{Asset, GameState, PageRequest, frame};

/// No key has a longer name.
const LONGEST_KEY: usize = 16;

/// Turns a host's output into messages, and a page's requests into keys and choices.
pub struct Presenter {
    pub host: Host,
    /// `None` where the server keeps the progress.
    page_storage: Option<PageStorage>,
    music: Option<PageMusic>,
    /// Since the last frame.
    effects: Vec<String>,
    told: GameState,
}

impl Presenter {
    pub fn new(host: Host) -> Self {
        let told = GameState::default();
        Self { host, page_storage: None, music: None, effects: Vec::new(), told }
    }

    /// For a page that keeps its own progress, and holds this text of it.
    pub fn with_page_progress(mut host: Host, stored: Option<String>) -> Self {
        let mut page_storage = PageStorage::holding(stored);
        // A failure shows in the page, and is nobody else's concern.
        let _ = host.load_progress(&mut page_storage);
        Self { page_storage: Some(page_storage), ..Self::new(host) }
    }

    /// Stores what has changed in the server's own storage, or else in the page's.
    pub fn store(&mut self, server_storage: Option<&mut dyn Storage>) -> Vec<Unstored> {
        match (server_storage, &mut self.page_storage) {
            (Some(storage), _) => self.host.store(storage),
            (None, page_storage) => {
                // A failure shows in the page, and is nobody else's concern.
                page_storage.iter_mut().for_each(|storage| drop(self.host.store(storage)));
                Vec::new()
            }
        }
    }

    /// What the page has yet to put in its storage.
    pub fn pending_write(&self) -> Option<&StorageWrite> {
        self.page_storage.as_ref()?.pending.as_ref()
    }

    /// Acts for a page that is one player's own, or with `None`, that all the players share.
    pub fn handle(&mut self, player: Option<u8>, request: &PageRequest) {
        let stage = self.host.stage_mut();
        let keyboard = player.map_or(Device::Keyboard, Device::Of);
        let players = stage.world().player_count() as u8;
        let user = player.unwrap_or(0);
        match request {
            PageRequest::Key { key, .. } if key.len() > LONGEST_KEY => {}
            PageRequest::Key { key, stroke, pad } => {
                let owner = player.or(pad.map(|pad| pad % players));
                stage.key(owner.map_or(keyboard, Device::Of), key, *stroke);
            }
            PageRequest::Choose(place) => stage.choose_for(user, *place),
            PageRequest::Adjust { place, upward } => stage.adjust_for(user, *place, *upward),
            PageRequest::FinishTyping => _ = stage.finish_typing(),
            PageRequest::Pause => stage.pause(),
            PageRequest::Storage(news) => {
                if let Some(storage) = self.page_storage.as_mut().filter(|_| user == 0) {
                    storage.hear(news);
                    self.host.look_for_progress(storage);
                }
            }
            PageRequest::LetGo => {
                // The page may be closing.
                stage.settle_progress();
                stage.release_all(keyboard);
                if player.is_none() {
                    (0..players).for_each(|pad| stage.release_all(Device::Of(pad)));
                }
            }
        }
    }

    pub fn state(&mut self) -> GameState {
        self.follow_cues();
        let stage = self.host.stage();
        let players = stage.world().player_count();
        GameState {
            title: stage.game().title.clone(),
            ui: stage.ui(),
            look: Look::of(stage.game()),
            music: self.music.clone(),
            colours: &PLAYER_COLOURS[..players],
            touch: (0..players as u8).map(|player| stage.touch_buttons(player)).collect(),
            ctrl_keys: (0..players as u8).map(|player| ctrl_keys(stage, player)).collect(),
            listeners: (0..players as u8).map(|player| Listener::new(stage, player)).collect(),
            sound_item: stage.sound_item(),
        }
    }

    /// The state as JSON, or nothing if it is as this last gave it.
    pub fn changed_state(&mut self) -> serde_json::Result<Vec<u8>> {
        let state = self.state();
        if state == self.told {
            return Ok(Vec::new());
        }
        self.told = state;
        serde_json::to_vec(&self.told)
    }

    /// What to draw now, and the effects since the last frame.
    pub fn frame(&mut self) -> Vec<u8> {
        self.follow_cues();
        frame::encode(&self.host.stage().draw_list(), &std::mem::take(&mut self.effects))
    }

    fn follow_cues(&mut self) {
        let name = |sound| Asset::Sound(sound).to_string();
        for cue in self.host.stage_mut().take_cues() {
            match cue {
                Cue::Effect(sound) => {
                    let effect = name(sound);
                    if !self.effects.contains(&effect) {
                        self.effects.push(effect);
                    }
                }
                Cue::Music(music) => {
                    self.music = music.and_then(|it| PageMusic::new(it, self.host.stage().game()))
                }
                Cue::Quit => {}
            }
        }
    }
}

fn ctrl_keys(stage: &Stage, player: u8) -> Vec<String> {
    let keyboard = stage.keyboard_of(player);
    if stage.keeps_ctrl(keyboard) { stage.bound_keys(keyboard) } else { Vec::new() }
}
