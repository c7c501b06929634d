//! Everything that is shown as text. Each front end lays it out in its own way.
//! All of it has been through `text::printable`, but it is still a stranger's: never markup.

use serde::Serialize;

/// Tells the players apart.
pub const PLAYER_COLOURS: [sim::game::Colour; sim::game::MAX_PLAYERS] = [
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
    /// Along the top of the view.
    pub hud: Vec<Line>,
    /// A level's name as it begins, over the running game.
    pub card: Option<Card>,
    /// Whatever is waiting for a choice.
    pub panel: Option<Panel>,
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
