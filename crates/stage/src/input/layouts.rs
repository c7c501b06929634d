//! The keys that nobody has chosen.

use sim::Button;

use super::bindings::Control;

/// Each entry is a control's keys, with spaces between them.
pub(super) struct Layout {
    /// For the buttons that every game has, in order, and then for hop and stop.
    usual: [&'static str; 10],
    /// For run, and then for a game's own buttons.
    extra: [&'static str; 5],
}

impl Layout {
    pub(super) fn keys(&self, control: Control) -> impl Iterator<Item = &'static str> + use<> {
        let keys = match control {
            Control::Button(button) => match (button as usize).checked_sub(Button::Run as usize) {
                Some(place) => self.extra[place],
                None => self.usual[button as usize],
            },
            Control::Hop => self.usual[8],
            Control::Stop => self.usual[9],
        };
        keys.split_whitespace()
    }
}

pub(super) const ALONE: Layout = Layout {
    usual: ["left a", "right d", "up w", "down s", "space", "x j", "c l", "tab e", "z k", "."],
    extra: ["shift r", "v", "b", "n", "m"],
};

pub(super) const SHARED: [Layout; 4] = [
    Layout {
        usual: ["a", "d", "w", "s", "space", "f", "e", "tab", "c", "x"],
        extra: ["r", "v", "g", "t", "z"],
    },
    Layout {
        usual: ["left", "right", "up", "down", "enter", ".", ",", "m", "/", "backspace"],
        extra: [";", "'", "[", "]", "\\"],
    },
    Layout {
        usual: ["j", "l", "i", "k", "u", "o", "h", "n", "y", "b"],
        extra: ["-", "=", "insert", "home", "pageup"],
    },
    Layout {
        usual: ["4", "6", "8", "5", "0", "7", "9", "3", "1", "2"],
        extra: ["+", "*", "delete", "end", "pagedown"],
    },
];

/// A game's own buttons borrow the second buttons of dash and switch.
#[rustfmt::skip]
pub(super) const PAD: Layout = Layout {
    usual: ["pad_left", "pad_right", "pad_up", "pad_down", "pad_a", "pad_x", "pad_b pad_rb", "pad_y pad_lb", "", ""],
    extra: ["pad_rt", "pad_lt", "pad_rb", "pad_lb", "pad_select"],
};

/// For an extra button whose key is taken. P and Q are left to pause and quit.
pub(super) const SPARE_KEYS: &str = "f g h t y u i o v b n m r 1 2 3 4 5 6 7 8 9 0";
