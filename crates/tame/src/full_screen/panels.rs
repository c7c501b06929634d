//! The layout of the screen, and its bars of text.

use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::{Style, Stylize};
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::state::FullScreen;
use super::style::{self, FAINT, INK, PANEL, PAPER, RED, colour, coloured};
use super::wrap::wrapped;

const SMALLEST: (u16, u16) = (40, 16);
/// A larger window gets a margin.
const LARGEST: (u16, u16) = (200, 60);

impl FullScreen<'_> {
    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        let window = buffer.area;
        buffer.set_style(window, Style::new().fg(colour(INK)).bg(colour(PAPER)));
        if window.width < SMALLEST.0 || window.height < SMALLEST.1 {
            let advice = format!(
                "Make the window at least {} by {}, or use --plain.",
                SMALLEST.0, SMALLEST.1
            );
            let lines = wrapped(&advice, window.width.into());
            return lines
                .into_iter()
                .zip(window.rows())
                .for_each(|(line, row)| line.render(row, buffer));
        }
        let margin = |length: u16, most| length.saturating_sub(most) / 2;
        let area = window
            .inner(Margin::new(margin(window.width, LARGEST.0), margin(window.height, LARGEST.1)));
        let wanted = if self.is_telling() { 0 } else { self.menu_state.rows_wanted(area.width) };
        let [header, scene, nameplates, story, menu, footer] = split(area, wanted);
        let [left, right] = self.header.texts(self.game, self.is_title());
        draw_bar(left, right, header, buffer);
        if let Some(overlay) = &self.overlay {
            let page = scene.union(menu);
            overlay.draw(self.game, &mut self.compositor, self.scene.now(), page, buffer);
            return draw_bar(
                Line::default(),
                coloured("↑↓ move · Esc close", FAINT).into(),
                footer,
                buffer,
            );
        }
        self.draw_scene(scene, nameplates, buffer);
        self.draw_story(story.inner(Margin::new(1, 0)), buffer);
        self.draw_menu(menu, buffer);
        self.draw_footer(footer, buffer);
    }

    /// The latest lines. Those from before the last answer are faint.
    fn draw_story(&self, area: Rect, buffer: &mut Buffer) {
        let lines = self.lines.iter().rev().enumerate().flat_map(|(age, (event, line))| {
            let ink = style::blend(
                style::story_ink(event),
                PAPER,
                if age < self.fresh_lines { 0.0 } else { 0.55 },
            );
            wrapped(line, area.width.into()).into_iter().rev().map(move |row| coloured(row, ink))
        });
        lines.zip(area.rows().rev()).for_each(|(line, row)| line.render(row, buffer));
    }

    fn draw_footer(&self, area: Rect, buffer: &mut Buffer) {
        let menu_state = &self.menu_state;
        let hint = match menu_state.menu.choices.get(menu_state.cursor) {
            _ if self.is_telling() => coloured("Enter hurries", FAINT),
            _ if self.is_leaving => coloured("Press a key to leave", INK),
            _ if menu_state.is_confirming => {
                coloured("This can't be undone. Pick it again to go on.", RED).bold()
            }
            Some(choice) if choice.hint.is_empty() => {
                coloured("Arrows and Enter, or a number", FAINT)
            }
            Some(choice) => coloured(&choice.hint, INK),
            None => {
                return draw_bar(
                    coloured("Type, then press Enter", FAINT).into(),
                    Line::default(),
                    area,
                    buffer,
                );
            }
        };
        let keys = if self.is_muted { "muted · ? help" } else { "? help" };
        draw_bar(hint.into(), coloured(keys, FAINT).into(), area, buffer);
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

/// The header, scene, nameplates, story, menu and footer. A long menu borrows rows from the story.
fn split(area: Rect, menu_rows: u16) -> [Rect; 6] {
    let scene = match area.height {
        ..20 => 6,
        20..24 => 8,
        24..38 => 12 + (area.height - 24) / 3,
        _ => (area.height * 3 / 5).clamp(24, 30),
    };
    let text = area.height - scene - 4;
    let menu = (text * 5).div_ceil(8).min(9).max(menu_rows.min(text - 1));
    let mut y = area.y;
    [1, scene, 2, text - menu, menu, 1].map(|height| {
        y += height;
        Rect { y: y - height, height, ..area }
    })
}
