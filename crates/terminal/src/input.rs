//! What the person at the terminal does.

use crossterm::event::{KeyCode, ModifierKeyCode};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The window's size or abilities changed.
    Redraw,
    /// Another window has the keyboard, so releases will be missed.
    FocusLost,
    /// Ctrl-C, a signal or a closed terminal: save what matters and leave.
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    pub action: KeyAction,
}

/// A terminal that doesn't report releases reports every repeat as a press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyAction {
    Press,
    Repeat,
    Release,
}

impl Key {
    /// The key's name in lower case, as in `a`, `space`, `left` or `f1`.
    pub fn name(&self) -> Option<String> {
        use ModifierKeyCode::{
            LeftAlt, LeftControl, LeftShift, RightAlt, RightControl, RightShift,
        };
        let name = match self.code {
            KeyCode::Char(' ') => "space",
            KeyCode::Char(letter) => return Some(letter.to_lowercase().collect()),
            KeyCode::F(number) => return Some(format!("f{number}")),
            KeyCode::Left => "left",
            KeyCode::Right => "right",
            KeyCode::Up => "up",
            KeyCode::Down => "down",
            KeyCode::Enter => "enter",
            KeyCode::Esc => "escape",
            KeyCode::Tab | KeyCode::BackTab => "tab",
            KeyCode::Backspace => "backspace",
            KeyCode::Delete => "delete",
            KeyCode::Insert => "insert",
            KeyCode::Home => "home",
            KeyCode::End => "end",
            KeyCode::PageUp => "pageup",
            KeyCode::PageDown => "pagedown",
            KeyCode::Modifier(LeftShift | RightShift) => "shift",
            KeyCode::Modifier(LeftControl | RightControl) => "ctrl",
            KeyCode::Modifier(LeftAlt | RightAlt) => "alt",
            _ => return None,
        };
        Some(name.to_owned())
    }
}

/// A key as the terminal reports it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Keystroke {
    pub(crate) code: KeyCode,
    pub(crate) action: KeyAction,
    pub(crate) with_control: bool,
    /// What it types, if Shift is down.
    pub(crate) shifted: Option<char>,
    /// The key in the same place there, if that is another.
    pub(crate) on_us_keyboard: Option<char>,
}

/// What the reading and signal threads tell the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Message {
    Input(Input),
    Keystroke(Keystroke),
    /// Ctrl-Z.
    Suspend,
    /// The process runs again, and the shell has had the terminal meanwhile.
    Resumed,
    /// Ctrl-L.
    Repaint,
    ReportsReleases,
    HasKittyGraphics,
    /// The width and height of a cell, in pixels.
    CellSize(u16, u16),
    /// The answer to the last question of a probe, which every terminal gives.
    Attributes {
        has_sixel: bool,
    },
}

impl Message {
    pub(crate) fn key(code: KeyCode, action: KeyAction, with_control: bool) -> Self {
        Self::Keystroke(Keystroke {
            code,
            action,
            with_control,
            shifted: None,
            on_us_keyboard: None,
        })
    }
}
