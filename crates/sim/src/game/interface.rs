//! A game's own screens, colours, words and HUD. The rules never read any of it.

use serde::{Deserialize, Serialize};

use super::{Colour, Condition, Expr, SpriteId, Text};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Interface {
    pub title_image: Option<SpriteId>,
    pub ending_image: Option<SpriteId>,
    pub icon: Option<SpriteId>,
    pub credits: Option<Text>,
    /// A font file as it came, known to be whole.
    pub font: Option<Vec<u8>>,
    pub skin: Skin,
    pub banner: Banner,
    pub shows_hints: bool,
    /// How many letters of a dialog appear in a second. With 0 they all show at once.
    pub typing_speed: u32,
    /// Each of the engine's texts and what is shown for it. Empty if the game replaces none.
    pub words: Vec<Wording>,
}

/// What shows as a level begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Banner {
    #[default]
    NameAndNumber,
    /// And so nothing, for a level that has none.
    Name,
    Nothing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    /// It may have blanks, as in `Level {number} of {count}`.
    pub usual: String,
    /// Its blanks are among those of `usual`.
    pub own: String,
}

/// How panels and text look. What is `None` is left to each screen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Skin {
    pub panel: Option<Colour>,
    pub text: Option<Colour>,
    pub accent: Option<Colour>,
    pub border: Option<Colour>,
    pub selection: Option<Colour>,
    pub selected_text: Option<Colour>,
    pub outline: Option<Colour>,
    pub backdrop: Option<Colour>,
    pub bar: Option<Colour>,
    /// This and `corners` are in dots, of which a letter is six high.
    pub border_width: u8,
    pub corners: u8,
    /// Cut in nine, it is a panel's corners, sides and middle.
    pub panel_image: Option<SpriteId>,
    pub cursor: Option<SpriteId>,
    /// In percent.
    pub text_size: u16,
    /// Whether the title screen writes the title, which a picture may hold already.
    pub shows_title: bool,
    /// Of the title's menu, and of the ending's.
    pub menu_at: Option<Anchor>,
    /// A tag such as `pt-BR`.
    pub language: Option<String>,
}

/// A corner, a side or the middle of the view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// How far across and down it is: 0 at the start, 1 in the middle and 2 at the end.
    pub fn halves(self) -> [u8; 2] {
        [self as u8 % 3, self as u8 / 3]
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct HudEntry {
    pub text: Text,
    pub image: Option<SpriteId>,
    /// How many times the image shows.
    pub count: Option<Expr>,
    /// `empty_image` makes the images up to this many.
    pub out_of: Option<Expr>,
    pub empty_image: Option<SpriteId>,
    pub condition: Option<Condition>,
    pub at: Anchor,
    pub colour: Option<Colour>,
    /// In percent.
    pub text_size: u16,
}
