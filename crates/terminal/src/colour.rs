//! Brings 24-bit colour down to what the terminal shows.

use std::sync::LazyLock;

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
    /// The colours from 16 up: the cube, then 24 greys.
    static PALETTE: LazyLock<Vec<[f32; 3]>> = LazyLock::new(|| {
        let cube = (0..216).map(|at| [at / 36, at / 6 % 6, at % 6].map(|level| CUBE[level]));
        cube.chain((0..24).map(|grey| [8 + 10 * grey; 3])).map(oklab).collect()
    });
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let wanted = [red, green, blue];
    // The nearest level in each channel can shift the hue, so try the levels on both sides.
    let below = wanted.map(|channel| CUBE[1..5].iter().filter(|level| **level <= channel).count());
    let corners = (0..8).map(|corner: usize| {
        let [r, g, b] = [0, 1, 2].map(|channel| below[channel] + (corner >> channel & 1));
        36 * r + 6 * g + b
    });
    let grey = 216 + (brightness(wanted).saturating_sub(3) / 10).min(23) as usize;
    let wanted = oklab(wanted);
    let candidates = corners.chain([grey]).map(|at| (at, distance(wanted, PALETTE[at])));
    let nearest = candidates.min_by(|one, other| one.1.total_cmp(&other.1));
    nearest.map_or(colour, |(at, _)| Color::Indexed(16 + at as u8))
}

/// Lightness and two tints in Björn Ottosson's Oklab space, with squaring for sRGB's curve.
fn oklab(colour: [u8; 3]) -> [f32; 3] {
    let dot =
        |row: [f32; 3], with: [f32; 3]| row[0] * with[0] + row[1] * with[1] + row[2] * with[2];
    let linear = colour.map(|channel| (f32::from(channel) / 255.0).powi(2));
    let cones = [[0.4122, 0.5363, 0.0515], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
    let cones = cones.map(|row| dot(row, linear).cbrt());
    [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
        .map(|row| dot(row, cones))
}

/// In a dark colour a wrong hue counts for most: earth that is too vivid still reads as earth,
/// but pink doesn't. In a light one, that would turn skies grey.
fn distance([light, a, b]: [f32; 3], [other_light, other_a, other_b]: [f32; 3]) -> f32 {
    let vividness =
        ((a * a + b * b).sqrt() - (other_a * other_a + other_b * other_b).sqrt()).powi(2);
    let hue = (a - other_a).powi(2) + (b - other_b).powi(2) - vividness;
    (light - other_light).powi(2) + vividness + hue * if light < 0.65 { 4.0 } else { 1.0 }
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
