//! Cells, pixels, keys and sound in a terminal. It knows nothing of any one game.

mod colour;
#[cfg(unix)]
mod escapes;
mod gamepads;
mod graphics;
mod guard;
mod input;
mod keymap;
mod painter;
mod picture;
#[cfg_attr(not(unix), path = "reader_windows.rs")]
mod reader;
mod screen;
mod sixel;
mod sound;

use std::io::IsTerminal;

pub use colour::Colours;
pub use crossterm::event::KeyCode;
pub use gamepads::{Gamepads, PadInput};
pub use graphics::Graphics;
pub use input::{Input, Key, KeyAction};
pub use picture::Picture;
pub use ratatui;
pub use screen::Screen;
pub use sound::Speaker;
pub use synth::{Music, Recording, Sound};

/// Whether there is a person at a terminal that can show a full screen.
pub fn is_interactive() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal() && !is_dumb
}

/// An environment variable in lower case, or nothing.
fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default().trim().to_lowercase()
}

fn is_in_multiplexer() -> bool {
    let terminal = variable("TERM");
    ["TMUX", "ZELLIJ", "STY"].iter().any(|name| !variable(name).is_empty())
        || terminal.starts_with("tmux")
        || terminal.starts_with("screen")
}
