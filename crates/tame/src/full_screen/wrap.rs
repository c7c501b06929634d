//! Word wrapping.

use terminal::ratatui::text::Line;
use text::printable;

/// Breaks text at spaces into lines of at most `width` columns.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in printable(text).split_inclusive(' ') {
        let pieces: Vec<String> = match Line::raw(word).width() > width {
            true => word.chars().map(String::from).collect(),
            false => vec![word.into()],
        };
        for piece in pieces {
            match lines.last_mut() {
                Some(line)
                    if Line::raw(&**line).width() + Line::raw(piece.trim_end()).width()
                        <= width =>
                {
                    *line += &piece;
                }
                _ => lines.push(piece),
            }
        }
    }
    lines
}
