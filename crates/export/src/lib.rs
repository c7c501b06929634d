//! A game as something to give away: one web page, its archive, a picture or a GIF.
//!
//! Each is returned as bytes. Nothing here touches a file, so it also builds for WebAssembly.
//! Each can also be recognised again, so that a later export replaces nothing else.

mod archive;
mod gif;
mod overlay;
mod page;
mod picture;
mod screenshot;
mod sounds;

pub use archive::{archive, is_archive};
pub use gif::{GifRecorder, is_gif_of_a_run};
pub use page::{Runtime, is_page, page};
pub use picture::PictureKind;
pub use screenshot::screenshot;
pub use sounds::advice_on_sounds;
