//! What every screen shares: keys in, and out a draw list, text and sounds.
//!
//! A front end gives a [`Stage`] each key and calls [`Stage::tick`] 60 times a second. It shows
//! [`Stage::draw_list`] and [`Stage::ui`], and acts on [`Stage::take_cues`]. The `host` crate
//! stores [`Stage::take_changes`]. Nothing here has a clock, a file or a thread, so it also runs as
//! WebAssembly.

mod changes;
mod creature_image;
mod cue;
mod draw;
mod effects;
mod encounter;
mod hud;
mod input;
mod jukebox;
mod map;
mod palette;
mod poster;
mod progress;
mod raster;
mod reactions;
mod run;
mod scene;
mod settings;
mod sparks;
mod stage;
mod translation;
mod ui;
mod words;

pub use changes::{Changes, SaveUpdate};
pub use creature_image::CreatureImage;
pub use cue::{Cue, MusicRef, SoundRef, Volumes};
pub use draw::{DrawList, FadedLayer, Label, Paint, SUBPIXELS, Shape, Style};
pub use input::{ChosenKey, Device, Scheme, Stroke};
pub use map::{MapBox, MapMark, MapRoom, MapSign, WorldMap, level_boxes};
pub use palette::{Palette, blend, outline_for, over};
pub use poster::poster;
pub use progress::{NamedValues, Progress, SoundChoices};
pub use raster::Rasteriser;
pub use scene::{
    Scene, level_and_sky_of, level_as_placed, level_of, placed_depth, placed_shape, view_of,
};
pub use stage::{Ending, Options, Stage, Take, ui_of};
pub use translation::own_words;
pub use ui::{
    Card, HudItem, Image, Images, Line, MenuItem, PLAYER_COLOURS, Panel, PanelKind, Span,
    TouchButton, Ui,
};
