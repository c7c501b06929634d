//! Draws the title, dialogs, menus and endings.

use stage::{MenuItem, Panel, PanelKind};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::{Color, Style, Stylize};
use terminal::ratatui::text::{Line, Span};
use terminal::ratatui::widgets::Widget;

use super::logo;
use super::theme::{self, FAINT, GOLD, GREEN, INK, RED};

/// The border and the padding, on both sides.
const MARGINS: u16 = 4;
const SELECTED: Color = Color::Rgb(66, 58, 104);

/// `page` is which part of a long text shows. It is brought back within the text.
pub(super) fn draw(panel: &Panel, page: &mut usize, room: Rect, buffer: &mut Buffer) {
    if panel.kind == PanelKind::Arena {
        return super::arena::draw(panel, room, buffer);
    }
    let body: Vec<Line> = panel.body.iter().map(|parts| theme::line(parts)).collect();
    let width = width(panel, &body).min(room.width);
    let inner_width = width.saturating_sub(MARGINS);
    let body: Vec<Line> = body.iter().flat_map(|line| theme::wrap(line, inner_width)).collect();
    let items: Vec<Vec<Line>> = (panel.items.iter().enumerate())
        .map(|(place, item)| item_lines(item, place == panel.selected, inner_width))
        .collect();

    let rows = usize::from(room.height.saturating_sub(2));
    let wanted_by_items: usize = items.iter().map(Vec::len).sum();
    let gap = usize::from(!body.is_empty());
    let item_rows = wanted_by_items.min(rows.saturating_sub(gap + body.len().min(rows / 2)));
    let body_rows = body.len().min(rows.saturating_sub(gap + item_rows));
    let mut lines = paged(body, body_rows, page);
    let selected_end: usize = items.iter().take(panel.selected + 1).map(Vec::len).sum();
    let hidden = (selected_end + item_rows / 2).min(wanted_by_items).saturating_sub(item_rows);
    lines.extend(items.into_iter().flatten().skip(hidden).take(item_rows));

    let height = (lines.len() as u16 + 2).min(room.height);
    let spare = room.height - height;
    let (above, colour) = match panel.kind {
        PanelKind::Dialog | PanelKind::Arena => (spare.min(1), INK),
        PanelKind::Menu => (spare / 2, FAINT),
        PanelKind::Title => (spare - spare / 4, GOLD),
        PanelKind::Won => (spare - spare / 4, GREEN),
        PanelKind::Lost => (spare - spare / 4, RED),
    };
    if !matches!(panel.kind, PanelKind::Dialog | PanelKind::Menu) {
        let sky = Rect { height: above, ..room };
        logo::draw(&panel.heading, sky.inner(Margin::new(1, 1)), buffer);
    }
    let area = Rect::new(room.x + (room.width - width) / 2, room.y + above, width, height);
    let inside = theme::frame(&panel.heading, colour, area, buffer);
    for (line, row) in lines.into_iter().zip(inside.rows()) {
        line.render(row, buffer);
    }
    let more = match (hidden > 0, hidden + item_rows < wanted_by_items) {
        (false, false) => return,
        (true, false) => " ↑ more ",
        (_, true) => " ↓ more ",
    };
    theme::label(more.fg(FAINT).into(), area.x + 2, area.bottom().saturating_sub(1), buffer);
}

pub(super) fn item_width(item: &MenuItem) -> usize {
    theme::line(&item.label).width() + 3 + value(item, true).map_or(0, |value| value.width() + 2)
}

fn width(panel: &Panel, body: &[Line]) -> u16 {
    let items = panel.items.iter().map(item_width);
    let heading = Span::raw(&panel.heading).width() + 2;
    let widest = items.chain(body.iter().map(Line::width)).fold(heading, usize::max);
    let least = if panel.kind == PanelKind::Title { 20 } else { 34 };
    widest.clamp(least, 64) as u16 + MARGINS
}

/// One page of the text, and the row beneath it.
fn paged<'a>(body: Vec<Line<'a>>, rows: usize, page: &mut usize) -> Vec<Line<'a>> {
    if rows == 0 {
        return Vec::new();
    }
    let pages = body.len().div_ceil(rows);
    *page = (*page).min(pages - 1);
    let mut lines: Vec<Line> = body.into_iter().skip(*page * rows).take(rows).collect();
    lines.resize(rows + 1, Line::default());
    if pages > 1 {
        lines[rows] =
            Line::from(format!("PgUp PgDn {}/{pages}", *page + 1).fg(GOLD)).right_aligned();
    }
    lines
}

fn value(item: &MenuItem, is_selected: bool) -> Option<Span<'static>> {
    let value = item.value.as_ref()?;
    let has_arrows = item.is_adjustable && is_selected;
    Some(if has_arrows { format!("‹ {value} ›") } else { format!("{value}  ") }.fg(GOLD))
}

pub(super) fn item_lines(item: &MenuItem, is_selected: bool, width: u16) -> Vec<Line<'static>> {
    let value = value(item, is_selected).unwrap_or_default();
    let label_width = usize::from(width).saturating_sub(2 + value.width());
    let mut lines = theme::wrap(&theme::line(&item.label), label_width as u16);
    let gap = label_width.saturating_sub(lines[0].width());
    lines[0].spans.extend([" ".repeat(gap).into(), value]);
    let style = match (item.is_enabled, is_selected) {
        (false, _) => Style::new().fg(FAINT).dim(),
        (true, true) => Style::new().bg(SELECTED).bold(),
        (true, false) => Style::new(),
    };
    for (place, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, if is_selected && place == 0 { "▸ " } else { "  " }.fg(GOLD));
        line.style = style;
    }
    lines
}
