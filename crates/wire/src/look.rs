//! How a game's panels and text look in a page.

use serde::Serialize;
use sim::Game;
use sim::game::{Skin, SpriteId};
use stage::Palette;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Look {
    skin: Skin,
    palette: Palette,
    icon: Option<SpriteId>,
    /// Whether the assets `font` and `words` are there to fetch.
    has_font: bool,
    has_words: bool,
}

impl Look {
    pub(crate) fn of(Game { interface, .. }: &Game) -> Self {
        Self {
            skin: interface.skin.clone(),
            palette: Palette::of(&interface.skin),
            icon: interface.icon,
            has_font: interface.font.is_some(),
            has_words: !interface.words.is_empty(),
        }
    }
}

/// A JSON list of pairs: one of the engine's texts, and what the game shows for it.
pub(crate) fn words(game: &Game) -> Option<Vec<u8>> {
    let pairs: Vec<_> = game.interface.words.iter().map(|it| [&it.usual, &it.own]).collect();
    serde_json::to_vec(&pairs).ok()
}
