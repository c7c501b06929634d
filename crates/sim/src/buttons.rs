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
        Run,
        // These have their names from the game, in the order of its `buttons`.
        Own1,
        Own2,
        Own3,
        Own4,
    }
}

impl Button {
    pub const OWN: [Self; 4] = [Self::Own1, Self::Own2, Self::Own3, Self::Own4];

    /// [`Game::button_name`](crate::Game::button_name) knows a game's own too.
    pub fn built_in_name(self) -> Option<&'static str> {
        Some(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
            Self::Jump => "jump",
            Self::Shoot => "shoot",
            Self::Dash => "dash",
            Self::Switch => "switch",
            Self::Run => "run",
            Self::Own1 | Self::Own2 | Self::Own3 | Self::Own4 => return None,
        })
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

    pub fn iter(self) -> impl Iterator<Item = Button> + Clone {
        Button::ALL.into_iter().filter(move |button| self.has(*button))
    }

    /// Every way to hold some of these, the empty one first.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        // Subtracting the whole set counts up in just its bits.
        let next =
            move |last: &Self| (*last != self).then(|| Self(last.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::NONE), next)
    }

    /// -1, 0 or 1, from a pair of opposite buttons.
    pub(crate) fn axis(self, negative: Button, positive: Button) -> i32 {
        i32::from(self.has(positive)) - i32::from(self.has(negative))
    }
}

impl std::ops::BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<T: IntoIterator<Item = Button>>(buttons: T) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::Buttons;

    #[test]
    fn subsets_are_all_there_once_and_in_order() {
        for whole in [0, 0b1, 0b1_0010_0001_0110, 0x1FFF] {
            let plainly = (0..=whole).filter(|set| set & !whole == 0).map(Buttons);
            assert!(Buttons(whole).subsets().eq(plainly));
        }
    }
}
