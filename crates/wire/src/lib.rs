//! What a web page is told about a game, and what it may ask.
//!
//! A room on a server and the WebAssembly in an exported page both speak this, so one renderer
//! serves both. A page gets a [`State`] when that changes and a frame each tick. Both only name
//! pictures, scenery and sounds, which the page fetches once as [`Asset`]s.
//! `web/src/game/wire.ts` is the other end.

mod asset;
mod frame;
mod show;

pub use asset::Asset;
pub use show::{Request, Show, State};
