//! Draws the HUD, and the few words in the corner.

use sim::game::Anchor;
use stage::{HudItem, Ui};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;

use super::theme::{Theme, rgb};

/// The top of it goes above `picture` where there is room. Returns the row beneath that part.
pub(super) fn draw(theme: &Theme, ui: &Ui, picture: Rect, buffer: &mut Buffer) -> u16 {
    let most = usize::from(buffer.area.height / 4).max(1);
    let mut groups: Vec<(Anchor, Vec<Line>)> = Vec::new();
    for item in &ui.hud {
        if groups.iter().all(|(anchor, _)| *anchor != item.at) {
            let entries = ui.hud.iter().filter(|other| other.at == item.at);
            let mut rows = rows(entries.map(|it| entry(theme, it)), item.at, picture.width);
            rows.truncate(most);
            groups.push((item.at, rows));
        }
    }
    if !ui.status.is_empty() {
        groups.push((Anchor::TopRight, vec![padded(ui.status.clone().fg(theme.faint).into())]));
    }
    let at_top = groups.iter().filter(|(anchor, _)| anchor.halves()[1] == 0);
    let top_rows = at_top.map(|(_, rows)| rows.len() as u16).max().unwrap_or(1);
    let top = picture.y.saturating_sub(top_rows);
    let mut taken: Vec<Rect> = Vec::new();
    for (anchor, rows) in groups {
        let [across, down] = anchor.halves().map(u16::from);
        let spare = picture.height.saturating_sub(rows.len() as u16);
        let first = if down == 0 { top } else { picture.y + spare * down / 2 };
        for (row, y) in rows.into_iter().zip(first..) {
            let width = row.width().min(picture.width.into()) as u16;
            let mut area = Rect::new(picture.x + (picture.width - width) * across / 2, y, width, 1);
            // In a narrow window, what would cover an earlier entry gives way to it.
            while taken.iter().any(|other| other.intersects(area)) && (down < 2 || area.y > 0) {
                area.y = if down < 2 { area.y + 1 } else { area.y - 1 };
            }
            theme.label(row, area.x, area.y, buffer);
            taken.push(area);
        }
    }
    top + top_rows
}

fn entry(theme: &Theme, item: &HudItem) -> Line<'static> {
    let Some(colour) = item.colour.map(rgb) else { return padded(theme.line(&item.line)) };
    let mut own = *theme;
    own.bar = Some(colour);
    let spans = own.line(&item.line).into_iter();
    padded(spans.map(|span| if span.style.fg.is_none() { span.fg(colour) } else { span }).collect())
}

/// Entries run along the top and the bottom, and stand in a column elsewhere.
fn rows(
    entries: impl Iterator<Item = Line<'static>>,
    at: Anchor,
    width: u16,
) -> Vec<Line<'static>> {
    let mut rows: Vec<Line> = Vec::new();
    for entry in entries {
        match rows.last_mut() {
            Some(row) if at.halves()[1] != 1 && row.width() + entry.width() <= width.into() => {
                row.spans.extend(entry);
            }
            _ => rows.push(entry),
        }
    }
    rows
}

fn padded(mut line: Line<'static>) -> Line<'static> {
    line.spans.insert(0, " ".into());
    line.spans.push(" ".into());
    line
}
