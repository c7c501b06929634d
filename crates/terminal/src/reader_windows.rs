//! Waits for keys on Windows, whose console always reports releases.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::input::{Input, KeyAction, Message};

pub(crate) struct Reader {
    /// The console reports a repeat as another press.
    held: Option<KeyCode>,
}

impl Reader {
    pub(crate) fn start() -> io::Result<Self> {
        Ok(Self { held: None })
    }

    pub(crate) fn next(&mut self, timeout: Duration) -> Option<Message> {
        let start = Instant::now();
        loop {
            let event = match event::poll(timeout.saturating_sub(start.elapsed())) {
                Ok(false) => return None,
                Ok(true) => event::read(),
                Err(error) => Err(error),
            };
            return Some(match event {
                Ok(Event::Key(key)) => {
                    let action = match key.kind {
                        KeyEventKind::Release => KeyAction::Release,
                        _ if self.held == Some(key.code) => KeyAction::Repeat,
                        _ => KeyAction::Press,
                    };
                    self.held = (action != KeyAction::Release).then_some(key.code);
                    Message::key(key.code, action, key.modifiers == KeyModifiers::CONTROL)
                }
                Ok(Event::Resize(..)) => Message::Input(Input::Redraw),
                Ok(Event::FocusLost) => Message::Input(Input::FocusLost),
                Ok(_) => continue,
                Err(_) => Message::Input(Input::Quit),
            });
        }
    }
}

/// Windows has no job control.
pub(crate) fn suspend() {}
