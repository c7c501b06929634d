//! Everything that is shown as text. Each front end lays it out in its own way.
//! All of it has been through `text::printable`, but it is still a stranger's: never markup.

use std::sync::Arc;

use serde::Serialize;
use sim::Game;
use sim::game::{Anchor, Colour, SpriteId};

use crate::map::{MapSign, WorldMap};

/// Tells the players apart.
pub const PLAYER_COLOURS: [Colour; sim::game::MAX_PLAYERS] = [
    [255, 84, 84, 255],
    [255, 224, 64, 255],
    [255, 255, 255, 255],
    [224, 112, 255, 255],
    [96, 240, 112, 255],
    [255, 156, 56, 255],
    [96, 128, 255, 255],
    [64, 240, 224, 255],
];

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ui {
    pub hud: Vec<HudItem>,
    /// A level's name as it begins, over the running game.
    pub card: Option<Card>,
    /// Whatever is waiting for a choice.
    pub panel: Option<Panel>,
    /// Of whoever speaks in the panel.
    pub portrait: Option<Image>,
    /// While the panel's body types itself out, each line of it as what shows and what is to come.
    pub typing: Option<Vec<[Line; 2]>>,
    /// What a panel of the kind `Map` holds.
    pub map: Option<Arc<WorldMap>>,
    /// Whether the game's own picture fills the view, so that the panel should keep off it.
    pub has_picture: bool,
    /// Whether a dialog would hide its player's character, were it at the foot of the view.
    pub is_asker_low: bool,
    /// The keys that matter now, each with what it does. A line for each player.
    pub hints: Vec<Vec<(String, String)>>,
    /// A few words for a corner: the key scheme, a replay, a reload.
    pub status: String,
    /// What is wrong with the game's files. The game goes on beneath it.
    pub problem: Option<String>,
    /// What is likely a mistake in them, as of the last reload.
    pub warnings: Option<String>,
}

pub type Line = Vec<Span>;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Span {
    Text(String),
    /// A health bar, in percent. It is 0 only when nothing is left.
    Bar(u8),
    /// A player's characters, to show as hearts.
    Lives(u32),
    /// A picture of a coin, or a sign for one.
    Coin,
    /// A player's tag, such as `P1` for 0, in their colour.
    Player(u8),
    Images(Images),
    /// One of the map's, in its legend.
    Sign(MapSign),
}

impl Span {
    pub(crate) fn text_mut(&mut self) -> Option<&mut String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HudItem {
    pub line: Line,
    pub at: Anchor,
    /// Of its text and bars, if it has its own.
    pub colour: Option<Colour>,
    /// In percent.
    pub text_size: u16,
}

impl From<Line> for HudItem {
    fn from(line: Line) -> Self {
        Self { line, at: Anchor::TopLeft, colour: None, text_size: 100 }
    }
}

/// A sprite, and the size to show it at in the level's pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SizedImage"))]
pub struct Image {
    pub sprite: SpriteId,
    pub size: [u32; 2],
}

impl Image {
    /// At the `size` that it was given, or else at its own, if that leaves room for the game.
    pub(crate) fn of(sprite: SpriteId, game: &Game) -> Self {
        let frame = game[sprite].idle.frames[0];
        let (given, own) = (game[sprite].size, [frame.width, frame.height]);
        let tallest = (game.view.height.round() / 4).max(1) as u32;
        let size = match own {
            _ if let Some(size) = given => [size.width, size.height].map(|it| it.round() as u32),
            // A plain colour.
            [1, 1] => [game.tile_size / 2; 2],
            [width, height] if height > tallest => [width * tallest / height, tallest],
            _ => own,
        };
        Self { sprite, size: size.map(|side| side.max(1)) }
    }
}

/// A row of one image, such as hearts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Images {
    pub image: Image,
    /// `None` is just the picture, which counts nothing.
    pub count: Option<u8>,
    /// How many of `empty` follow.
    pub missing: u8,
    /// `None` is `image`, but faint.
    pub empty: Option<Image>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Card {
    /// Such as `Level 2 of 3`.
    pub number: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Panel {
    pub kind: PanelKind,
    pub heading: String,
    pub body: Vec<Line>,
    /// Never empty.
    pub items: Vec<MenuItem>,
    pub selected: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PanelKind {
    Title,
    Dialog,
    Menu,
    Won,
    Lost,
    /// Along the bottom, under the fighters. Its body is the story so far, the newest line last.
    Arena,
    /// Its body is the name of the room, if that has one, and then a legend.
    Map,
    Credits,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MenuItem {
    pub label: Line,
    /// Shown at the right.
    pub value: Option<String>,
    /// Left and right change its value.
    pub is_adjustable: bool,
    pub is_enabled: bool,
}

pub(crate) fn plain(text: &str) -> Line {
    vec![Span::Text(text::printable(text))]
}

impl MenuItem {
    pub fn new(label: &str) -> Self {
        Self { label: plain(label), value: None, is_adjustable: false, is_enabled: true }
    }

    pub(crate) fn showing(self, value: &str) -> Self {
        Self { value: Some(text::printable(value)), ..self }
    }

    pub(crate) fn adjusting(self, value: &str) -> Self {
        Self { is_adjustable: true, ..self.showing(value) }
    }
}

/// A button on a touch screen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TouchButton {
    pub button: sim::Button,
    /// It may be an author's text.
    pub label: String,
    /// The key of the player's own device that presses it.
    pub key: String,
}
