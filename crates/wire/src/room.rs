//! The JSON messages of a room's socket. The server sends a greeting, the page a [`Hello`], and the
//! server a welcome. After that the server sends states and frames, and the page its messages.

use serde::{Deserialize, Serialize};

use crate::{GameState, PageRequest, ProgressName, StorageWrite};

/// A page's first message.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Hello {
    /// A new room, with the text of the progress that the page holds. If guests are waiting in a
    /// room that this browser has hosted, it returns there instead.
    Open {
        progress: Option<String>,
        #[serde(default)]
        hosted: Vec<String>,
    },
    /// The secret from a link.
    Join(String),
}

/// What a page sends after its hello.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum PageMessage {
    /// How many frames it has had.
    Seen(u64),
    Request(PageRequest),
}

/// What a server sends besides frames.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ServerMessage<'a> {
    /// With no name, the server keeps the progress itself.
    Greeting(Option<ProgressName>),
    Welcome(Welcome<'a>),
    State(&'a RoomState),
    /// Only to the first player, and again on each visit until the page has answered.
    Write(&'a StorageWrite),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Welcome<'a> {
    /// From 0. A watcher has none.
    pub player: Option<u8>,
    /// The secret of each player's link. Only the first player is given them.
    pub tickets: &'a [String],
    pub watch_ticket: &'a str,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RoomState {
    /// In the address of each asset. It changes when the game is reloaded.
    pub edition: String,
    /// How many are playing.
    pub players: usize,
    /// For each player that there could be, whether a page of their own is here.
    pub present: Vec<bool>,
    /// Otherwise all share the first player's keyboard.
    pub has_own_keyboards: bool,
    #[serde(flatten)]
    pub game: GameState,
}

impl ServerMessage<'_> {
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("no message has a map, so each is JSON")
    }
}
