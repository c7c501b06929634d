//! The full-screen face.
//!
//! [`Show`] holds all that is on screen. Keys and the time go in, and cells and sounds come out, so
//! only this file touches the terminal.

mod book;
mod bursts;
mod cast;
mod collection;
mod keys;
mod menu;
mod motion;
mod panels;
mod pixels;
mod props;
mod scene;
mod scenery;
mod show;
mod style;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use terminal::{Colours, Input, KeyAction, Screen, Sound, Speaker};

use crate::Game;
use show::Show;

const BUSY_FRAME: Duration = Duration::from_millis(33);
const IDLE_FRAME: Duration = Duration::from_millis(100);

pub(crate) fn run(game: &mut dyn Game, is_muted: bool) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let mut speaker = Speaker::open(is_muted);
    let mut sounds = HashMap::new();
    let mut sound = |name| sounds.entry(name).or_insert_with(|| Sound::builtin(name)).clone();
    let mut music = None;
    let mut show = Show::new(game, screen.colours() != Colours::None, is_muted);
    let start = Instant::now();
    while !show.has_ended {
        show.pass_time_to(start.elapsed().as_millis() as i64);
        if speaker.is_muted() != show.is_muted {
            speaker.set_muted(show.is_muted);
        }
        if music.replace(show.music()) != Some(show.music()) {
            speaker.music(show.music().and_then(&mut sound).as_ref());
        }
        show.effects.drain(..).filter_map(&mut sound).for_each(|effect| speaker.play(&effect));
        screen.draw(|frame| show.draw(frame.buffer_mut()))?;
        match screen.next(if show.is_telling() { BUSY_FRAME } else { IDLE_FRAME })? {
            Some(Input::Quit) => break,
            Some(Input::Key(key)) if key.action != KeyAction::Release => show.press(key.code),
            _ => {}
        }
    }
    Ok(())
}
