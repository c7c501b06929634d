//! The floating texts of `say`, in the terminal's own letters.

use stage::{DrawList, outline_for};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;

use crate::fit::Viewport;
use crate::theme::{Theme, rgb};

pub(crate) fn draw(theme: &Theme, list: &DrawList, fit: Viewport, buffer: &mut Buffer) {
    let Rect { x: left, y: top, width, height } = fit.area;
    let [pixels, cropped] = [fit.pixels[1], fit.crop].map(i64::from);
    for label in list.labels.iter().filter(|label| label.is_legible()) {
        let middle = i64::from(label.x) * i64::from(width) / i64::from(list.size[0].max(1));
        let down = i64::from(label.y) * pixels / i64::from(list.size[1].max(1)) - cropped;
        let bottom = down * i64::from(height) / (pixels - cropped).max(1);
        let first = (bottom - label.text.lines().count() as i64).max(0) as u16;
        for (text, row) in label.text.lines().zip(first..height) {
            let line = Line::from(text.fg(rgb(label.colour)).bg(rgb(outline_for(label.colour))));
            let length = line.width() as i64;
            let column = (middle - length / 2).min(i64::from(width) - length).max(0) as u16;
            theme.label(line, left + column, top + row, buffer);
        }
    }
}
