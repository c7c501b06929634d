//! What a web page is told about a game, and what it may ask.
//!
//! A room on a server and the WebAssembly in an exported page both speak this, so one renderer
//! serves both. A page gets a [`GameState`] when that changes and a frame each tick. Both only
//! name pictures, scenery and sounds, which the page fetches once as [`Asset`]s.
//! `web/src/game/wire.ts` decodes the frames, and the pages' types for the JSON are generated.

mod asset;
mod frame;
mod look;
mod messages;
mod presenter;
mod room;
mod sound;
mod storage;
#[cfg(test)]
mod typescript;

pub use asset::Asset;
pub use frame::encode as encode_frame;
pub use messages::{GameState, PageRequest};
pub use presenter::Presenter;
pub use room::{Hello, PageMessage, RoomState, ServerMessage, Welcome};
pub use sound::{SoundMaker, SoundPieces};
pub use storage::{LARGEST_PROGRESS, ProgressName, StorageNews, StorageWrite};
