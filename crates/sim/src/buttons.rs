//! The buttons that a player holds.

use bytemuck_derive::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

listed! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
}

impl Button {
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
            Self::Jump => "jump",
            Self::Shoot => "shoot",
            Self::Dash => "dash",
            Self::Switch => "switch",
        }
    }
}

/// A set of buttons: bit `n` is `Button::ALL[n]`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Pod, Zeroable,
)]
#[repr(transparent)]
pub struct Buttons(pub u16);

const _: () = assert!(Button::ALL.len() <= 8 * size_of::<Buttons>());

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

    #[must_use]
    pub const fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u8))
    }

    /// Every set that a player could hold, the empty one first.
    pub fn every_set() -> impl Iterator<Item = Self> {
        (0..=Self::from_iter(Button::ALL).0).map(Self)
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
