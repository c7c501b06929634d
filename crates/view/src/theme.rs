//! The colours and small parts that the player's text is made of.

use sim::Game;
use sim::game::{Colour, SpriteId};
use stage::{Images, MapSign, Palette, Span as Part, blend, over};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::{Color, Style, Stylize};
use terminal::ratatui::text::{Line, Span};
use terminal::ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

pub(super) const RED: Color = Color::Rgb(255, 104, 112);
pub(super) const GREEN: Color = Color::Rgb(112, 220, 120);
const GOLD: Color = Color::Rgb(255, 208, 92);
const BAR_CELLS: usize = 10;

/// How one game's text looks.
#[derive(Clone, Copy)]
pub(super) struct Theme<'a> {
    pub(super) game: &'a Game,
    pub(super) palette: Palette,
    pub(super) paper: Color,
    pub(super) backdrop: Color,
    pub(super) ink: Color,
    pub(super) faint: Color,
    pub(super) accent: Color,
    pub(super) selected: Style,
    /// `None` leaves it to each kind of panel.
    pub(super) border: Option<Color>,
    /// `None` goes by how full it is.
    pub(super) bar: Option<Color>,
    empty: Color,
}

pub(super) fn rgb([red, green, blue, _]: Colour) -> Color {
    Color::Rgb(red, green, blue)
}

impl<'a> Theme<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        let palette = Palette::of(&game.interface.skin);
        let usual = Self {
            game,
            palette,
            paper: Color::Rgb(24, 22, 38),
            backdrop: Color::Rgb(24, 22, 38),
            ink: Color::Rgb(240, 236, 226),
            faint: Color::Rgb(158, 156, 182),
            accent: GOLD,
            selected: Style::new().bg(Color::Rgb(66, 58, 104)).bold(),
            border: None,
            bar: None,
            empty: Color::Rgb(72, 68, 96),
        };
        if !palette.is_own() {
            return usual;
        }
        // A cell's colour can't be partly clear.
        let paper = over(palette.backdrop, palette.panel);
        let selection = rgb(over(paper, palette.selection));
        Self {
            paper: rgb(paper),
            backdrop: rgb(palette.backdrop),
            ink: rgb(palette.text),
            faint: rgb(blend(paper, palette.text, 62)),
            accent: rgb(palette.accent),
            selected: Style::new().fg(rgb(palette.selected_text)).bg(selection).bold(),
            border: Some(rgb(over(paper, palette.border))),
            bar: palette.bar.map(rgb),
            empty: rgb(blend(paper, palette.text, 28)),
            ..usual
        }
    }

    pub(super) fn text(&self) -> Style {
        Style::new().fg(self.ink).bg(self.paper)
    }

    pub(super) fn line(&self, parts: &[Part]) -> Line<'static> {
        let spans = parts.iter().flat_map(|part| match part {
            Part::Text(text) => vec![Span::raw(text.clone())],
            Part::Player(player) => {
                let colour = rgb(stage::PLAYER_COLOURS[usize::from(*player)]);
                vec![stage::own_words(self.game, &format!("P{}", player + 1)).fg(colour).bold()]
            }
            Part::Coin => vec!["●".fg(GOLD)],
            Part::Lives(count @ ..=5) => vec!["♥".repeat(*count as usize).fg(RED)],
            Part::Lives(count) => vec!["♥".fg(RED), format!("×{count}").into()],
            Part::Bar(percent) => {
                let full = (usize::from(*percent) * BAR_CELLS).div_ceil(100).min(BAR_CELLS);
                let colour = self.bar.unwrap_or(match percent {
                    ..=25 => RED,
                    26..=50 => GOLD,
                    _ => GREEN,
                });
                vec!["■".repeat(full).fg(colour), "·".repeat(BAR_CELLS - full).fg(self.empty)]
            }
            Part::Images(Images { image, count, missing, .. }) => vec![
                "●".repeat(count.unwrap_or(1).into()).fg(self.colour_of(image.sprite)),
                "○".repeat((*missing).into()).fg(self.faint),
            ],
            Part::Sign(sign) => vec![self.sign(*sign)],
        });
        spans.collect()
    }

    pub(super) fn sign(&self, sign: MapSign) -> Span<'static> {
        match sign {
            MapSign::Icon(sprite) => "●".fg(self.colour_of(sprite)),
            MapSign::Checkpoint => "◇".fg(self.ink),
            MapSign::LastCheckpoint => "◆".fg(self.accent),
            MapSign::Player(0) => "@".fg(self.ink).bold(),
            MapSign::Player(player) => {
                "@".fg(rgb(stage::PLAYER_COLOURS[usize::from(player)])).bold()
            }
        }
    }

    /// A cell is too small for an image, so it gets the image's colour. Its bright parts count for
    /// most, since the dark ones are mostly outline.
    fn colour_of(&self, sprite: SpriteId) -> Color {
        const SAMPLES: u32 = 12;
        let frame = self.game[sprite].idle.frames[0];
        let picture = &self.game[frame.picture];
        let mut sums = [0_u64; 4];
        for (across, down) in (0..SAMPLES * SAMPLES).map(|at| (at % SAMPLES, at / SAMPLES)) {
            let x = frame.x + (2 * across + 1) * frame.width / (2 * SAMPLES);
            let y = frame.y + (2 * down + 1) * frame.height / (2 * SAMPLES);
            let rest = picture.rgba.get(4 * (y * picture.width + x) as usize..).unwrap_or_default();
            let [red, green, blue, alpha] = rest.first_chunk().unwrap_or(&[0; 4]).map(u64::from);
            let weight = alpha * (1 + red.max(green).max(blue)).pow(2);
            sums.iter_mut().zip([red, green, blue, 1]).for_each(|(sum, it)| *sum += it * weight);
        }
        if sums[3] == 0 { self.ink } else { rgb(sums.map(|sum| (sum / sums[3]) as u8)) }
    }

    /// Keys and what they do, as many of them as fit.
    pub(super) fn hints(&self, hints: &[(String, String)], width: u16) -> Line<'static> {
        let mut line = Line::raw(" ").style(self.text());
        for (keys, meaning) in hints {
            let hint = [keys.clone().fg(self.accent), format!(" {meaning}  ").into()];
            if line.width() + hint[0].width() + hint[1].width() <= usize::from(width) + 2 {
                line.spans.extend(hint);
            }
        }
        line
    }

    /// The same hints, on as many lines as it takes for all to fit.
    pub(super) fn wrapped(
        &self,
        all: &[(String, String)],
        width: u16,
    ) -> Vec<Vec<(String, String)>> {
        let mut lines: Vec<Vec<_>> = Vec::new();
        for hint in all {
            let width_of = |line: &[_]| self.hints(line, u16::MAX).width();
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
    pub(super) fn frame(
        &self,
        heading: &str,
        colour: Color,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Rect {
        let skin = &self.game.interface.skin;
        let border = match (skin.border_width, skin.corners) {
            (2.., _) => BorderType::Thick,
            (_, 0) => BorderType::Plain,
            _ => BorderType::Rounded,
        };
        let mut block = Block::bordered()
            .border_type(border)
            .border_style(if skin.border_width == 0 { self.paper } else { colour })
            .padding(Padding::horizontal(1))
            .style(self.text());
        if !heading.is_empty() {
            let ink = if self.border.is_some() { self.accent } else { colour };
            block = block.title(Line::from(format!(" {heading} ").fg(ink).bold()).centered());
        }
        let inside = block.inner(area);
        Clear.render(area, buffer);
        block.render(area, buffer);
        inside
    }

    /// Writes a line on paper of its own, cut off at the window's edge.
    pub(super) fn label(&self, line: Line, x: u16, y: u16, buffer: &mut Buffer) {
        let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
        let area = Rect::new(x, y, width, 1).intersection(buffer.area);
        Clear.render(area, buffer);
        line.style(self.text()).render(area, buffer);
    }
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
