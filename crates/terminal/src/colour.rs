//! Brings 24-bit colour down to what the terminal shows.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;

use crate::picture::halves;
use crate::variable;

/// The levels of the 6×6×6 cube among the 256 colours.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// Without colour, a pixel darker than this is left blank.
const DARK: u32 = 40;

/// How many colours are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    Full,
    Indexed,
    /// `NO_COLOR`: pictures are drawn in shades.
    None,
}

impl Colours {
    pub(crate) fn detect() -> Self {
        let terminal = variable("TERM");
        // tmux takes 24-bit colour, and converts it if the terminal around it needs that.
        let is_full = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || ["tmux", "direct", "kitty", "foot", "alacritty", "ghostty", "wezterm"]
                .iter()
                .any(|name| terminal.contains(name))
            || !variable("TMUX").is_empty()
            || cfg!(windows);
        match variable("BROODLING_COLOURS").as_str() {
            "full" => Self::Full,
            "256" => Self::Indexed,
            _ if !variable("NO_COLOR").is_empty() => Self::None,
            _ if is_full => Self::Full,
            _ => Self::Indexed,
        }
    }

    /// Rewrites every cell in the colours that there are.
    pub fn apply(self, buffer: &mut Buffer) {
        match self {
            Self::Full => {}
            Self::Indexed => buffer.content.iter_mut().for_each(|cell| {
                (cell.fg, cell.bg) = (indexed(cell.fg), indexed(cell.bg));
            }),
            Self::None => buffer.content.iter_mut().for_each(shade),
        }
    }
}

fn indexed(colour: Color) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let wanted = [red, green, blue];
    // The nearest level in each channel can shift the hue, so try the levels on both sides.
    let below = wanted.map(|channel| CUBE[1..5].iter().filter(|level| **level <= channel).count());
    let corners = (0..8).map(|corner: usize| {
        let [r, g, b] = [0, 1, 2].map(|channel| below[channel] + (corner >> channel & 1));
        (16 + 36 * r + 6 * g + b, [CUBE[r], CUBE[g], CUBE[b]])
    });
    let grey = (brightness(wanted).saturating_sub(3) / 10).min(23) as usize;
    let candidates = corners.chain([(232 + grey, [8 + 10 * grey as u8; 3])]);
    let nearest = candidates.min_by_key(|(_, candidate)| distance(wanted, *candidate));
    nearest.map_or(colour, |(index, _)| Color::Indexed(index as u8))
}

/// Weighs brightness and tint apart, so that dark colours don't all turn grey.
fn distance(one: [u8; 3], other: [u8; 3]) -> i32 {
    let [red, green, blue] = [0, 1, 2].map(|at| i32::from(one[at]) - i32::from(other[at]));
    let light = (3 * red + 6 * green + blue) / 10;
    4 * light * light + (red - green).pow(2) + (blue - (red + green) / 2).pow(2)
}

fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

fn shade(cell: &mut Cell) {
    let light = |colour| match colour {
        Color::Rgb(red, green, blue) => brightness([red, green, blue]),
        Color::Reset | Color::Black => 0,
        _ => 160,
    };
    if let Some(colours) = halves(cell).filter(|_| cell.fg != Color::Reset) {
        let [top, bottom] = colours.map(light);
        cell.set_char(match (top > DARK, bottom > DARK) {
            (false, false) => ' ',
            (true, false) => '▀',
            (false, true) => '▄',
            (true, true) => ['░', '▒', '▓', '█'][((top + bottom) / 110).min(3) as usize],
        });
    }
    (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
}
