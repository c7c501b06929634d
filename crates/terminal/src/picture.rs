//! Pixels as half blocks: each cell shows two, one above the other.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

/// An RGBA picture, drawn from the top left of its area and cut off at its edges.
/// What is already there shows through transparent pixels.
#[derive(Debug, Clone, Copy)]
pub struct Picture<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) rgba: &'a [u8],
    scale: usize,
}

impl<'a> Picture<'a> {
    /// `rgba` has four bytes a pixel, row by row.
    pub fn new(width: usize, height: usize, rgba: &'a [u8]) -> Self {
        let height = height.min(rgba.len().checked_div(4 * width).unwrap_or(0));
        Self { width, height, rgba, scale: 1 }
    }

    /// Draws each pixel this many times as wide and as high.
    pub fn scale(self, scale: usize) -> Self {
        Self { scale: scale.max(1), ..self }
    }

    /// The columns and rows that it takes.
    pub fn cells(&self) -> (u16, u16) {
        let clamped = |count: usize| u16::try_from(count).unwrap_or(u16::MAX);
        (clamped(self.width * self.scale), clamped((self.height * self.scale).div_ceil(2)))
    }

    fn over(&self, x: usize, y: usize, behind: Color) -> Option<Color> {
        let (x, y) = (x / self.scale, y / self.scale);
        if y >= self.height {
            return None;
        }
        let &[red, green, blue, alpha] = self.rgba[4 * (y * self.width + x)..].first_chunk()?;
        let mix = |front: u8, back: u8| {
            let alpha = u32::from(alpha);
            ((u32::from(front) * alpha + u32::from(back) * (255 - alpha)) / 255) as u8
        };
        match (alpha, behind) {
            (0, _) => None,
            (_, Color::Rgb(r, g, b)) => Some(Color::Rgb(mix(red, r), mix(green, g), mix(blue, b))),
            (..128, _) => None,
            _ => Some(Color::Rgb(red, green, blue)),
        }
    }
}

/// The colours of a half block's top and bottom.
pub(crate) fn halves(cell: &Cell) -> Option<[Color; 2]> {
    match cell.symbol() {
        "▀" => Some([cell.fg, cell.bg]),
        "▄" => Some([cell.bg, cell.fg]),
        _ => None,
    }
}

impl Widget for Picture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (columns, rows) = self.cells();
        let covered = Rect::new(area.x, area.y, columns.min(area.width), rows.min(area.height));
        for position in covered.intersection(buffer.area).positions() {
            let cell = &mut buffer[position];
            let (x, y) = (usize::from(position.x - area.x), 2 * usize::from(position.y - area.y));
            let [old_top, old_bottom] = halves(cell).unwrap_or([cell.bg; 2]);
            let (top, bottom) = match (self.over(x, y, old_top), self.over(x, y + 1, old_bottom)) {
                (None, None) => continue,
                (top, bottom) => (top.unwrap_or(old_top), bottom.unwrap_or(old_bottom)),
            };
            // The terminal's own background can only be a cell's background.
            if top == Color::Reset {
                cell.set_char('▄').set_fg(bottom).set_bg(top);
            } else {
                cell.set_char('▀').set_fg(top).set_bg(bottom);
            }
        }
    }
}
