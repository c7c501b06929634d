//! The layout of the screen, and its bars of text.

use creature::{BALL, HEALING, REVIVE, counted};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::{Style, Stylize};
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::show::Show;
use super::style::{self, FAINT, GOLD, INK, PANEL, PAPER, RED, TRACK, colour, inked};

const SMALLEST: (u16, u16) = (40, 16);
/// A larger window gets a margin.
const LARGEST: (u16, u16) = (200, 60);

impl Show<'_> {
    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        let window = buffer.area;
        buffer.set_style(window, Style::new().fg(colour(INK)).bg(colour(PAPER)));
        if window.width < SMALLEST.0 || window.height < SMALLEST.1 {
            let advice = format!(
                "Make the window at least {} by {}, or use --plain.",
                SMALLEST.0, SMALLEST.1
            );
            let lines = style::wrapped(&advice, window.width.into());
            return lines
                .into_iter()
                .zip(window.rows())
                .for_each(|(line, row)| line.render(row, buffer));
        }
        let margin = |length: u16, most| length.saturating_sub(most) / 2;
        let area = window
            .inner(Margin::new(margin(window.width, LARGEST.0), margin(window.height, LARGEST.1)));
        let wanted = if self.is_telling() { 0 } else { self.asking.rows_wanted(area.width) };
        let [header, stage, cards, story, menu, footer] = split(area, wanted);
        self.draw_header(header, buffer);
        if let Some(book) = &self.book {
            let page = stage.union(menu);
            book.draw(self.game, &mut self.sprites, self.now, page, buffer);
            return draw_bar(
                Line::default(),
                inked("↑↓ move · Esc close", FAINT).into(),
                footer,
                buffer,
            );
        }
        self.draw_stage(stage, cards, buffer);
        self.draw_story(story.inner(Margin::new(1, 0)), buffer);
        self.draw_menu(menu, buffer);
        self.draw_footer(footer, buffer);
    }

    fn draw_header(&self, area: Rect, buffer: &mut Buffer) {
        let (cast, rules, master) = (&self.cast, self.game.rules(), self.game.master());
        if cast.is_title || cast.day == 0 && self.game.world().is_none() {
            let title = cast.score.as_deref().unwrap_or("Broodling");
            return draw_bar(inked(title, GOLD).bold().into(), Line::default(), area, buffer);
        }
        let mut left = Line::from(inked(format!("Day {} ", cast.day), GOLD).bold());
        for (place, (_, rival)) in rules.rivals.iter().enumerate().take(12) {
            let badge = inked("◆", style::element_ink(&rival.element, rules));
            left.push_span(if place < cast.rung { badge } else { inked("◇", TRACK) });
        }
        left.push_span(inked(format!(" {}", cast.score.as_ref().unwrap_or(&cast.place)), INK));
        left.extend(cast.weather.as_ref().map(|(_, name)| inked(format!(", {name}"), style::BLUE)));
        let [heal, revive, balls] = [HEALING, REVIVE, BALL].map(|id| master.count(id));
        let items =
            inked(format!("{heal} heal {revive} revive {} ", counted(balls, "ball")), FAINT);
        let coins = inked(counted(cast.coins, "coin"), GOLD);
        draw_bar(left, Line::from(vec![items, coins]), area, buffer);
    }

    /// The latest lines. Those from before the last answer are faint.
    fn draw_story(&self, area: Rect, buffer: &mut Buffer) {
        let lines = self.lines.iter().rev().enumerate().flat_map(|(age, (cue, line))| {
            let ink = style::blend(
                style::story_ink(cue),
                PAPER,
                if age < self.fresh_lines { 0.0 } else { 0.55 },
            );
            style::wrapped(line, area.width.into())
                .into_iter()
                .rev()
                .map(move |row| inked(row, ink))
        });
        lines.zip(area.rows().rev()).for_each(|(line, row)| line.render(row, buffer));
    }

    fn draw_footer(&self, area: Rect, buffer: &mut Buffer) {
        let asking = &self.asking;
        let hint = match asking.menu.choices.get(asking.cursor) {
            _ if self.is_telling() => inked("Enter hurries", FAINT),
            _ if self.is_leaving => inked("Press a key to leave", INK),
            _ if asking.is_confirming => {
                inked("This can't be undone. Pick it again to go on.", RED).bold()
            }
            Some(choice) if choice.hint.is_empty() => inked("Arrows and Enter, or a number", FAINT),
            Some(choice) => inked(&choice.hint, INK),
            None => {
                return draw_bar(
                    inked("Type, then press Enter", FAINT).into(),
                    Line::default(),
                    area,
                    buffer,
                );
            }
        };
        let keys = if self.is_muted { "muted · ? help" } else { "? help" };
        draw_bar(hint.into(), inked(keys, FAINT).into(), area, buffer);
    }
}

/// The right text gives way to the left, a span at a time.
fn draw_bar(left: Line, mut right: Line, area: Rect, buffer: &mut Buffer) {
    buffer.set_style(area, Style::new().bg(colour(PANEL)));
    let area = area.inner(Margin::new(1, 0));
    while !right.spans.is_empty() && left.width() + right.width() >= area.width.into() {
        right.spans.remove(0);
    }
    left.render(area, buffer);
    right.right_aligned().render(area, buffer);
}

/// The header, stage, cards, story, menu and footer. A long menu borrows rows from the story.
fn split(area: Rect, menu_rows: u16) -> [Rect; 6] {
    let stage = match area.height {
        ..20 => 6,
        20..24 => 8,
        24..38 => 12 + (area.height - 24) / 3,
        _ => (area.height * 3 / 5).clamp(24, 30),
    };
    let text = area.height - stage - 4;
    let menu = (text * 5).div_ceil(8).min(9).max(menu_rows.min(text - 1));
    let mut y = area.y;
    [1, stage, 2, text - menu, menu, 1].map(|height| {
        y += height;
        Rect { y: y - height, height, ..area }
    })
}
