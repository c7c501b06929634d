//! The colours and small parts that the player's text is made of.

use stage::Span as Part;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::{Color, Style, Stylize};
use terminal::ratatui::text::{Line, Span};
use terminal::ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

pub(super) const PAPER: Color = Color::Rgb(24, 22, 38);
pub(super) const INK: Color = Color::Rgb(240, 236, 226);
pub(super) const FAINT: Color = Color::Rgb(158, 156, 182);
pub(super) const GOLD: Color = Color::Rgb(255, 208, 92);
pub(super) const RED: Color = Color::Rgb(255, 104, 112);
pub(super) const GREEN: Color = Color::Rgb(112, 220, 120);
const EMPTY_BAR: Color = Color::Rgb(72, 68, 96);
const BAR_CELLS: usize = 10;

pub(super) const TEXT: Style = Style::new().fg(INK).bg(PAPER);

pub(super) fn line(parts: &[Part]) -> Line<'static> {
    let spans = parts.iter().flat_map(|part| match part {
        Part::Text(text) => vec![Span::raw(text.clone())],
        Part::Player(player) => {
            let [red, green, blue, _] = stage::PLAYER_COLOURS[usize::from(*player)];
            vec![format!("P{}", player + 1).fg(Color::Rgb(red, green, blue)).bold()]
        }
        Part::Coin => vec!["●".fg(GOLD)],
        Part::Lives(count @ ..=5) => vec!["♥".repeat(*count as usize).fg(RED)],
        Part::Lives(count) => vec!["♥".fg(RED), format!("×{count}").into()],
        Part::Bar(percent) => {
            let full = (usize::from(*percent) * BAR_CELLS).div_ceil(100).min(BAR_CELLS);
            let colour = match percent {
                ..=25 => RED,
                26..=50 => GOLD,
                _ => GREEN,
            };
            vec!["■".repeat(full).fg(colour), "·".repeat(BAR_CELLS - full).fg(EMPTY_BAR)]
        }
    });
    spans.collect()
}

/// Keys and what they do, as many of them as fit.
pub(super) fn hints(hints: &[(impl AsRef<str>, impl AsRef<str>)], width: u16) -> Line<'static> {
    let mut line = Line::raw(" ").style(TEXT);
    for (keys, meaning) in hints {
        let hint = [keys.as_ref().to_owned().fg(GOLD), format!(" {}  ", meaning.as_ref()).into()];
        if line.width() + hint[0].width() + hint[1].width() <= usize::from(width) + 2 {
            line.spans.extend(hint);
        }
    }
    line
}

/// The same hints, on as many lines as it takes for all to fit.
pub(super) fn wrapped(all: &[(String, String)], width: u16) -> Vec<Vec<(String, String)>> {
    let mut lines: Vec<Vec<_>> = Vec::new();
    for hint in all {
        let width_of = |line: &[_]| hints(line, u16::MAX).width();
        let needed = width_of(std::slice::from_ref(hint)) - width_of(&[]);
        match lines.last_mut() {
            Some(line) if width_of(line) + needed <= usize::from(width) + 2 => {
                line.push(hint.clone())
            }
            _ => lines.push(vec![hint.clone()]),
        }
    }
    lines
}

/// Draws an empty box, and returns the room inside it.
pub(super) fn frame(heading: &str, colour: Color, area: Rect, buffer: &mut Buffer) -> Rect {
    let mut block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(colour)
        .padding(Padding::horizontal(1))
        .style(TEXT);
    if !heading.is_empty() {
        block = block.title(Line::from(format!(" {heading} ").bold()).centered());
    }
    let inside = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}

/// Writes a line on paper of its own, cut off at the window's edge.
pub(super) fn label(line: Line, x: u16, y: u16, buffer: &mut Buffer) {
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let area = Rect::new(x, y, width, 1).intersection(buffer.area);
    Clear.render(area, buffer);
    line.style(TEXT).render(area, buffer);
}

/// Breaks a line between words, or inside one that is wider than `width`.
pub(super) fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(2));
    let mut lines = Vec::new();
    let (mut row, mut used) = (Line::default(), 0);
    for span in &line.spans {
        for word in span.content.split_inclusive(' ') {
            let needed = Span::raw(word.trim_end()).width();
            let word = Span::raw(word);
            let letters = word.styled_graphemes(Style::new()).map(|letter| letter.symbol);
            let pieces: Vec<&str> =
                if needed > width { letters.collect() } else { vec![&word.content] };
            for piece in pieces {
                if used > 0 && used + Span::raw(piece.trim_end()).width() > width && piece != " " {
                    lines.push(std::mem::take(&mut row));
                    used = 0;
                }
                let piece = Span::styled(piece.to_owned(), span.style);
                used += piece.width();
                row.spans.push(piece);
            }
        }
    }
    lines.push(row);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_or_inside_long_ones() {
        let wrapped = |text: &str| -> Vec<String> {
            wrap(&Line::raw(text), 7)
                .iter()
                .map(|line| line.to_string().trim_end().to_owned())
                .collect()
        };
        assert_eq!(wrapped("one two three"), ["one two", "three"]);
        assert_eq!(wrapped("名前を入力して"), ["名前を", "入力し", "て"]);
        assert_eq!(wrapped(""), [""]);
    }
}
