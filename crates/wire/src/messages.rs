//! The JSON messages between a page and its game, whether a room runs that or the page itself.

use serde::{Deserialize, Serialize};
use sim::game::Colour;
use stage::{Stroke, Ui};

use crate::look::Look;
use crate::sound::{Listener, PageMusic};
use crate::storage::StorageNews;

/// What a player does in a page.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PageRequest {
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
    /// Shows the rest of a dialog's text at once.
    FinishTyping,
    /// Opens the pause menu, unless a menu is open already.
    Pause,
    /// The page has lost the focus, so no key is down.
    LetGo,
    /// Only the first player's page is heard.
    Storage(StorageNews),
}

/// All that a page shows and keeps besides its frames.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameState {
    pub(crate) title: String,
    pub(crate) ui: Ui,
    pub(crate) look: Look,
    pub(crate) music: Option<PageMusic>,
    pub(crate) colours: &'static [Colour],
    /// For each player, the buttons that a touch screen needs.
    pub(crate) touch: Vec<Vec<stage::TouchButton>>,
    /// For each player, the keys that are no shortcut under Ctrl, because Ctrl is a button.
    pub(crate) ctrl_keys: Vec<Vec<String>>,
    /// For each player.
    pub(crate) listeners: Vec<Listener>,
    /// The place in the panel of the first item that is each listener's own.
    pub(crate) sound_item: Option<usize>,
}
