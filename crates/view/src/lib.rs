//! A side-scroller in a terminal: its picture, menus, keys and sound.

mod arena;
mod command_menu;
mod fit;
mod hud;
mod labels;
mod logo;
mod map;
mod panel;
mod play;
mod sounds;
mod theme;
mod view;

pub use command_menu::{CommandMenu, MenuAction, MenuEntry};
pub use play::{Until, play};
