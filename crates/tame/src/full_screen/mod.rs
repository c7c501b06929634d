//! The full-screen front end.
//!
//! [`FullScreen`] holds all that is on screen. Keys and the time go in, and cells and sounds come out, so
//! only this file touches the terminal.

mod collection;
mod header;
mod keys;
mod menu;
mod overlay;
mod panels;
mod scene_view;
mod state;
mod style;
#[cfg(test)]
mod tests;
mod wrap;

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use terminal::{Colours, Input, KeyAction, Screen, Sound, Speaker};

use crate::Playable;
use state::FullScreen;

const BUSY_FRAME: Duration = Duration::from_millis(33);
const IDLE_FRAME: Duration = Duration::from_millis(100);
/// After a longer stall, such as a wait for the pound, the story goes on from where it was.
const LONGEST_FRAME_MILLISECONDS: u128 = 400;

pub(crate) fn run(game: &mut dyn Playable, is_muted: bool) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let mut speaker = Speaker::open(is_muted);
    let mut sounds = HashMap::new();
    let mut sound = |name| sounds.entry(name).or_insert_with(|| Sound::builtin(name)).clone();
    let mut music = None;
    let mut state = FullScreen::new(game, screen.colours() != Colours::None, is_muted);
    let (start, mut reached) = (Instant::now(), 0);
    while !state.has_ended {
        let now = start.elapsed().as_millis();
        state.advance((now - reached).min(LONGEST_FRAME_MILLISECONDS) as u32);
        reached = now;
        if speaker.is_muted() != state.is_muted {
            speaker.set_muted(state.is_muted);
        }
        if music.replace(state.music()) != Some(state.music()) {
            speaker.music(state.music().and_then(&mut sound).map(Into::into).as_ref());
        }
        state
            .sounds_to_play
            .drain(..)
            .filter_map(&mut sound)
            .for_each(|effect| speaker.play(&effect, 1.0));
        screen.draw(|frame| state.draw(frame.buffer_mut()))?;
        match screen.next(if state.is_telling() { BUSY_FRAME } else { IDLE_FRAME })? {
            Some(Input::Quit) => break,
            Some(Input::Key(key)) if key.action != KeyAction::Release => state.press(key.code),
            _ => {}
        }
    }
    Ok(())
}
