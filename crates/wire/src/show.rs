//! A stage, as pages see it and steer it.

use serde::{Deserialize, Serialize};
use sim::Button;
use sim::game::Colour;
use stage::{Cue, Device, PLAYER_COLOURS, Progress, Stage, Stroke, Ui};

use crate::{Asset, frame};

/// No key has a longer name.
const LONGEST_KEY: usize = 16;

/// What a player does in a page.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// `pad` counts the page's gamepads from 0, and is `None` for its keyboard.
    Key {
        key: String,
        stroke: Stroke,
        pad: Option<u8>,
    },
    /// A click on a panel's item.
    Choose(usize),
    Adjust {
        place: usize,
        upward: bool,
    },
    /// The page has lost the focus, so no key is down.
    LetGo,
}

/// All that a page shows and keeps besides its frames.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct State {
    title: String,
    ui: Ui,
    /// The name of an asset.
    music: Option<String>,
    progress: Progress,
    colours: &'static [Colour],
    /// For each player, the buttons that a touch screen needs, with the keys to send for them.
    touch: Vec<Vec<(Button, String)>>,
}

/// A stage, with what it has asked for since the last frame.
pub struct Show {
    pub stage: Stage,
    music: Option<String>,
    progress: Progress,
    effects: Vec<String>,
}

impl State {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl Show {
    pub fn new(game: std::sync::Arc<sim::Game>, options: stage::Options) -> Self {
        let progress = options.progress.clone();
        Self { stage: Stage::new(game, options), music: None, progress, effects: Vec::new() }
    }

    /// Acts for a page that is one player's own, or with `None`, that all the players share.
    pub fn obey(&mut self, player: Option<u8>, request: &Request) {
        let keyboard = player.map_or(Device::Keyboard, Device::Of);
        let players = self.stage.world().player_count() as u8;
        match request {
            Request::Key { key, .. } if key.len() > LONGEST_KEY => {}
            Request::Key { key, stroke, pad } => {
                let owner = player.or(pad.map(|pad| pad % players));
                self.stage.key(owner.map_or(keyboard, Device::Of), key, *stroke);
            }
            Request::Choose(place) => self.stage.choose(*place),
            Request::Adjust { place, upward } => self.stage.adjust(*place, *upward),
            Request::LetGo => {
                self.stage.release_all(keyboard);
                if player.is_none() {
                    (0..players).for_each(|pad| self.stage.release_all(Device::Of(pad)));
                }
            }
        }
    }

    pub fn state(&mut self) -> State {
        self.follow_cues();
        let players = self.stage.world().player_count();
        State {
            title: self.stage.game().title.clone(),
            ui: self.stage.ui(),
            music: self.music.clone(),
            progress: self.progress.clone(),
            colours: &PLAYER_COLOURS[..players],
            touch: (0..players as u8).map(|player| self.stage.touch_keys(player)).collect(),
        }
    }

    /// What to draw now, and the effects since the last frame.
    pub fn frame(&mut self) -> Vec<u8> {
        self.follow_cues();
        frame::encode(&self.stage.draw_list(), &std::mem::take(&mut self.effects))
    }

    fn follow_cues(&mut self) {
        let name = |tone| Asset::Sound(tone).to_string();
        for cue in self.stage.take_cues() {
            match cue {
                Cue::Effect(tone) => {
                    let effect = name(tone);
                    if !self.effects.contains(&effect) {
                        self.effects.push(effect);
                    }
                }
                Cue::Music(tone) => self.music = tone.map(name),
                Cue::Remember(progress) => self.progress = progress,
                Cue::Quit => {}
            }
        }
    }
}
