//! What every screen shares: keys in, and out a draw list, text and sounds.
//!
//! A front end gives a [`Stage`] each key and calls [`Stage::tick`] 60 times a second. It shows
//! [`Stage::draw_list`] and [`Stage::ui`], and acts on [`Stage::take_cues`]. Nothing here has a
//! clock, a file or a thread, so it also runs as WebAssembly.

mod arena;
mod cue;
mod draw;
mod input;
mod likeness;
mod raster;
mod reactions;
mod run;
mod scene;
mod settings;
mod sparks;
mod stage;
mod ui;
mod words;

pub use cue::{Cue, Progress, Tone};
pub use draw::{DrawList, Paint, SUBPIXELS, Shape, Style};
pub use input::{ChosenKey, Device, Scheme, Stroke};
pub use likeness::Likeness;
pub use raster::Rasteriser;
pub use scene::{level_of, view_of};
pub use stage::{Haul, Options, Stage};
pub use ui::{Card, Item, Line, PLAYER_COLOURS, Panel, PanelKind, Span, Ui};
