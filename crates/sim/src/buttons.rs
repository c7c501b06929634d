//! The buttons that a player holds.

use bytemuck_derive::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Shoot,
    Dash,
    Switch,
}

impl Button {
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Shoot,
        Self::Dash,
        Self::Switch,
    ];

    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down", "jump", "shoot", "dash", "switch"][self as usize]
    }
}

/// A set of buttons: bit `n` is `Button::ALL[n]`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Pod, Zeroable,
)]
#[repr(transparent)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn has(self, button: Button) -> bool {
        self.0 & 1 << button as u8 != 0
    }

    #[must_use]
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u8)
    }

    /// -1, 0 or 1, from a pair of opposite buttons.
    pub(crate) fn axis(self, negative: Button, positive: Button) -> i32 {
        i32::from(self.has(positive)) - i32::from(self.has(negative))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<T: IntoIterator<Item = Button>>(buttons: T) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}
