//! All of the interface's colours, from the few that a game gives.

use serde::Serialize;
use sim::game::{Colour, Skin};

const NIGHT: Colour = [43, 29, 58, 255];
const INK: Colour = [23, 16, 34, 255];
const CREAM: Colour = [255, 244, 220, 255];
const GOLD: Colour = [255, 210, 63, 255];
const BLACK: Colour = [0, 0, 0, 255];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Palette {
    pub panel: Colour,
    pub text: Colour,
    pub accent: Colour,
    pub border: Colour,
    pub selection: Colour,
    pub selected_text: Colour,
    pub outline: Colour,
    pub backdrop: Colour,
    /// `None` goes by how full the bar is.
    pub bar: Option<Colour>,
    /// The map's rooms, and their ground.
    pub room: Colour,
    pub ground: Colour,
    /// The same for the room that the players are in.
    pub own_room: Colour,
    pub own_ground: Colour,
}

impl Palette {
    /// What a game leaves out is chosen so that its text can be read.
    pub fn of(skin: &Skin) -> Self {
        let usual_panel = if skin.text.is_none_or(is_pale) { NIGHT } else { CREAM };
        let panel = skin.panel.unwrap_or([usual_panel[0], usual_panel[1], usual_panel[2], 242]);
        let text = skin.text.unwrap_or(if is_pale(panel) { INK } else { CREAM });
        let accent = skin.accent.unwrap_or(if is_pale(panel) { text } else { GOLD });
        let selection = skin.selection.unwrap_or(accent);
        let shade = if skin.panel.is_some() { blend(panel, BLACK, 45) } else { INK };
        let paper = if is_pale(text) { shade } else { opaque(panel) };
        let outline = if is_pale(paper) != is_pale(text) { paper } else { outline_for(text) };
        let backdrop = skin.backdrop.map_or(paper, opaque);
        Self {
            panel,
            text,
            accent,
            border: skin.border.unwrap_or(text),
            selection,
            selected_text: skin.selected_text.unwrap_or(match selection {
                [.., ..128] if is_pale(accent) != is_pale(panel) => accent,
                [.., ..128] => text,
                _ if is_pale(selection) != is_pale(panel) => opaque(panel),
                _ => text,
            }),
            outline: skin.outline.unwrap_or(outline),
            backdrop,
            bar: skin.bar,
            room: blend(panel, text, 10),
            ground: blend(panel, text, 42),
            own_room: blend(panel, accent, 22),
            own_ground: blend(panel, accent, 75),
        }
    }

    /// Whether a game has chosen any of them.
    pub fn is_own(&self) -> bool {
        *self != Self::of(&Skin::default())
    }
}

/// An opaque colour, `percent` of the way from one to the other.
pub fn blend(from: Colour, to: Colour, percent: u8) -> Colour {
    let (more, less) = (u32::from(percent), u32::from(100 - percent));
    let channel = |at: usize| ((u32::from(to[at]) * more + u32::from(from[at]) * less) / 100) as u8;
    [channel(0), channel(1), channel(2), 255]
}

/// An opaque colour: what shows of `back` through `front`, which may be partly clear.
pub fn over(back: Colour, front: Colour) -> Colour {
    blend(back, front, (u32::from(front[3]) * 100 / 255) as u8)
}

fn opaque([red, green, blue, _]: Colour) -> Colour {
    [red, green, blue, 255]
}

fn is_pale([red, green, blue, _]: Colour) -> bool {
    30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue) > 100 * 128
}

/// What makes letters of this colour stand out from any picture.
pub fn outline_for(colour: Colour) -> Colour {
    if is_pale(colour) { INK } else { CREAM }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_one_colour_leaves_pale_on_dark_or_dark_on_pale([red, green, blue]: [u8; 3]) {
            let (given, none) = (Some([red, green, blue, 255]), Skin::default);
            for skin in [
                Skin { panel: given, ..none() },
                Skin { text: given, ..none() },
                Skin { accent: given, ..none() },
            ] {
                let it = Palette::of(&skin);
                prop_assert_ne!(is_pale(it.text), is_pale(it.panel));
                prop_assert_ne!(is_pale(it.text), is_pale(it.outline));
                prop_assert_ne!(is_pale(it.selected_text), is_pale(it.selection));
            }
        }
    }
}
