//! Draws the arena's panel: a strip under the fighters, with the story beside the choices.

use stage::Panel;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Constraint, Layout, Rect};
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::panel::{item_lines, item_width};
use super::theme::{self, Theme};

const ROWS: u16 = 9;
const WIDEST: u16 = 100;
const NARROWEST_CHOICES: usize = 16;
/// With less room than this, the story gives way to the choices.
const NARROWEST_STORY: u16 = 24;

pub(super) fn draw(theme: &Theme, panel: &Panel, room: Rect, buffer: &mut Buffer) {
    let (width, height) = (room.width.min(WIDEST), room.height.min(ROWS));
    let area = Rect::new(room.x + (room.width - width) / 2, room.bottom() - height, width, height);
    let inside = theme.frame(&panel.heading, theme.border.unwrap_or(theme.ink), area, buffer);
    let wanted =
        panel.items.iter().map(|item| item_width(theme, item)).fold(NARROWEST_CHOICES, usize::max);
    let spare = usize::from(inside.width).saturating_sub(wanted + 2) as u16;
    let [story, choices] = match spare {
        NARROWEST_STORY.. => Layout::horizontal([Constraint::Length(spare), Constraint::Fill(1)])
            .spacing(2)
            .areas(inside),
        _ => [Rect::ZERO, inside],
    };

    let rows = usize::from(inside.height);
    let told = panel.body.iter().flat_map(|line| theme::wrap(&theme.line(line), story.width));
    let told: Vec<Line> = told.collect();
    for (line, row) in told[told.len().saturating_sub(rows)..].iter().zip(story.rows()) {
        line.render(row, buffer);
    }
    let items: Vec<Vec<Line>> = (panel.items.iter().enumerate())
        .map(|(place, item)| item_lines(theme, item, place == panel.selected, choices.width))
        .collect();
    // One more than the selected item shows, so that a list is seen to go on.
    let end: usize = items.iter().take(panel.selected + 2).map(Vec::len).sum();
    for (line, row) in
        items.into_iter().flatten().skip(end.saturating_sub(rows)).zip(choices.rows())
    {
        line.render(row, buffer);
    }
}
