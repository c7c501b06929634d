//! The animated scene of creatures and their fights, for every screen.
//!
//! The rules settle a whole round at once and return its story. An [`ArenaScene`] takes that story
//! and the time that passes, and gives the lines as they happen, the names of sounds, and a
//! [`Drawing`]. A drawing only names its pictures, so it is small enough to send on every frame;
//! a [`Compositor`] turns it into pixels. Nothing here has a clock, a file or a terminal.

mod actors;
mod animation;
mod bitmap;
pub mod colour;
mod compositor;
mod draw;
mod drawing;
mod effects;
mod formation;
mod graphic;
mod motion;
mod pixel_art;
pub mod portrait;
mod scene;
mod scenery;
mod terrain;

pub use actors::Actor;
pub use animation::{Pace, sound_of};
pub use bitmap::Bitmap;
pub use compositor::Compositor;
pub use drawing::{CreatureSprite, Drawing, Nameplate, Quad, Texture};
pub use formation::{OpenMenu, Viewport};
pub use graphic::Graphic;
pub use pixel_art::PixelArt;
pub use scene::{ArenaScene, Surroundings};
