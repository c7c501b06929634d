//! What the binary carries so as to run from any folder. The script in `build/` makes it.
//!
//! That script is slow. It runs beside the rest of the build only while this crate depends on
//! none of ours, and nothing but the binary depends on it.

/// Each file's path, parted by `/`, and its bytes.
type Files = &'static [(&'static str, &'static [u8])];

/// Every file under `games/`.
pub static GAMES: Files = include!(concat!(env!("OUT_DIR"), "/games.rs"));
/// `web/`, built. Empty in a build made without npm.
pub static PAGES: Files = include!(concat!(env!("OUT_DIR"), "/pages.rs"));
/// `crates/player` as one WebAssembly file. Empty in a build made without a toolchain for it.
pub static PLAYER: Files = include!(concat!(env!("OUT_DIR"), "/player.rs"));
/// `crates/studio` in the same way.
pub static STUDIO: Files = include!(concat!(env!("OUT_DIR"), "/studio.rs"));
