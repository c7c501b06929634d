//! Draws the title, dialogs, menus and endings.

use sim::game::Anchor;
use stage::{MenuItem, Panel, PanelKind, Ui};
use terminal::Picture;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::{Modifier, Style, Stylize};
use terminal::ratatui::text::{Line, Span};
use terminal::ratatui::widgets::Widget;

use super::logo;
use super::theme::{self, GREEN, RED, Theme};

/// The border and the padding, on both sides.
const MARGINS: u16 = 4;

/// `page` is which part of a long text shows. It is brought back within the text.
pub(super) fn draw(
    theme: &Theme,
    ui: &Ui,
    portrait: Option<Picture>,
    page: &mut usize,
    room: Rect,
    buffer: &mut Buffer,
) {
    let Some(panel) = &ui.panel else { return };
    if panel.kind == PanelKind::Arena {
        return super::arena::draw(theme, panel, room, buffer);
    }
    if let Some(map) = &ui.map {
        return super::map::draw(theme, panel, map, room, buffer);
    }
    let body = body(theme, panel, ui);
    let (beside, portrait_rows) = portrait.map_or((0, 0), |it| (it.cells().0 + 2, it.cells().1));
    let width = (width(theme, panel, &body) + beside).min(room.width);
    let inner_width = width.saturating_sub(MARGINS + beside);
    let wrapped = body.iter().flat_map(|line| theme::wrap(line, inner_width));
    let placed =
        |line: Line<'static>| if panel.kind == PanelKind::Credits { line.centered() } else { line };
    let body: Vec<Line> = wrapped.map(without_hidden).map(placed).collect();
    let mut items: Vec<Vec<Line>> = (panel.items.iter().enumerate())
        .map(|(place, item)| item_lines(theme, item, place == panel.selected, inner_width))
        .collect();
    if ui.typing.is_some() {
        items.iter_mut().flatten().for_each(|line| *line = Line::default());
    }

    let rows = usize::from(room.height.saturating_sub(2));
    let wanted_by_items: usize = items.iter().map(Vec::len).sum();
    let gap = usize::from(!body.is_empty());
    let item_rows = wanted_by_items.min(rows.saturating_sub(gap + body.len().min(rows / 2)));
    let body_rows = body.len().min(rows.saturating_sub(gap + item_rows));
    let mut lines = paged(theme, body, body_rows, page);
    let selected_end: usize = items.iter().take(panel.selected + 1).map(Vec::len).sum();
    let hidden = (selected_end + item_rows / 2).min(wanted_by_items).saturating_sub(item_rows);
    lines.extend(items.into_iter().flatten().skip(hidden).take(item_rows));

    let height = ((lines.len() as u16).max(portrait_rows) + 2).min(room.height);
    let area = place(theme, ui, panel.kind, [width, height], room);
    let (colour, has_logo) = match panel.kind {
        PanelKind::Title => (theme.accent, theme.game.interface.skin.shows_title),
        PanelKind::Won => (GREEN, !ui.has_picture),
        PanelKind::Lost => (RED, true),
        PanelKind::Dialog | PanelKind::Arena => (theme.ink, false),
        PanelKind::Menu | PanelKind::Map | PanelKind::Credits => (theme.faint, false),
    };
    if has_logo {
        let sky = Rect { height: area.y - room.y, ..room };
        logo::draw(theme, &panel.heading, sky.inner(Margin::new(1, 1)), buffer);
    }
    let inside = theme.frame(&panel.heading, theme.border.unwrap_or(colour), area, buffer);
    if let Some(portrait) = portrait {
        portrait.render(inside, buffer);
    }
    let inside = Rect { x: inside.x + beside, width: inner_width, ..inside }.intersection(inside);
    for (line, row) in lines.into_iter().zip(inside.rows()) {
        line.render(row, buffer);
    }
    let more = match (hidden > 0, hidden + item_rows < wanted_by_items) {
        (false, false) => return,
        (true, false) => '↑',
        (_, true) => '↓',
    };
    let more = format!(" {more} {} ", stage::own_words(theme.game, "more"));
    theme.label(more.fg(theme.faint).into(), area.x + 2, area.bottom().saturating_sub(1), buffer);
}

/// What has yet to be typed is marked as hidden. It takes its room, so that nothing moves later.
fn body(theme: &Theme, panel: &Panel, ui: &Ui) -> Vec<Line<'static>> {
    let Some(halves) = &ui.typing else {
        return panel.body.iter().map(|parts| theme.line(parts)).collect();
    };
    let both = |[shown, waiting]: &[stage::Line; 2]| {
        let waiting = theme.line(waiting).into_iter().map(Stylize::hidden);
        theme.line(shown).into_iter().chain(waiting).collect()
    };
    halves.iter().map(both).collect()
}

/// Not every terminal hides what is marked so.
fn without_hidden(mut line: Line) -> Line {
    line.spans.retain(|span| !span.style.add_modifier.contains(Modifier::HIDDEN));
    line
}

fn place(theme: &Theme, ui: &Ui, kind: PanelKind, [width, height]: [u16; 2], room: Rect) -> Rect {
    let spare = [room.width - width, room.height - height];
    let anchor = theme.game.interface.skin.menu_at.or(ui.has_picture.then_some(Anchor::Bottom));
    let [x, y] = match (kind, anchor) {
        (PanelKind::Title | PanelKind::Won, Some(anchor)) => {
            let halves = anchor.halves().map(u16::from);
            let margins = [spare[0] / 12, 0];
            [0, 1].map(|way| margins[way] + (spare[way] - 2 * margins[way]) * halves[way] / 2)
        }
        (PanelKind::Title | PanelKind::Won | PanelKind::Lost, _) => {
            [spare[0] / 2, spare[1] - spare[1] / 4]
        }
        (PanelKind::Dialog | PanelKind::Arena, _) => [spare[0] / 2, spare[1].min(1)],
        (PanelKind::Menu | PanelKind::Map | PanelKind::Credits, _) => spare.map(|it| it / 2),
    };
    Rect::new(room.x + x, room.y + y, width, height)
}

pub(super) fn item_width(theme: &Theme, item: &MenuItem) -> usize {
    theme.line(&item.label).width() + 3 + value(item, true).map_or(0, |value| value.width() + 2)
}

fn width(theme: &Theme, panel: &Panel, body: &[Line]) -> u16 {
    let items = panel.items.iter().map(|item| item_width(theme, item));
    let heading = Span::raw(&panel.heading).width() + 2;
    let widest = items.chain(body.iter().map(Line::width)).fold(heading, usize::max);
    let least = if panel.kind == PanelKind::Title { 20 } else { 34 };
    widest.clamp(least, 64) as u16 + MARGINS
}

/// One page of the text, and the row beneath it.
fn paged<'a>(theme: &Theme, body: Vec<Line<'a>>, rows: usize, page: &mut usize) -> Vec<Line<'a>> {
    if rows == 0 {
        return Vec::new();
    }
    let pages = body.len().div_ceil(rows);
    *page = (*page).min(pages - 1);
    let mut lines: Vec<Line> = body.into_iter().skip(*page * rows).take(rows).collect();
    lines.resize(rows + 1, Line::default());
    if pages > 1 {
        let keys = stage::own_words(theme.game, "PgUp PgDn");
        lines[rows] =
            Line::from(format!("{keys} {}/{pages}", *page + 1).fg(theme.accent)).right_aligned();
    }
    lines
}

fn value(item: &MenuItem, is_selected: bool) -> Option<Span<'static>> {
    let value = item.value.as_ref()?;
    let has_arrows = item.is_adjustable && is_selected;
    Some(if has_arrows { format!("‹ {value} ›") } else { format!("{value}  ") }.into())
}

pub(super) fn item_lines(
    theme: &Theme,
    item: &MenuItem,
    is_selected: bool,
    width: u16,
) -> Vec<Line<'static>> {
    let is_lit = is_selected && item.is_enabled;
    let accent = theme.selected.fg.filter(|_| is_lit).unwrap_or(theme.accent);
    let value = value(item, is_selected).unwrap_or_default().fg(accent);
    let label_width = usize::from(width).saturating_sub(2 + value.width());
    let mut lines = theme::wrap(&theme.line(&item.label), label_width as u16);
    let gap = label_width.saturating_sub(lines[0].width());
    lines[0].spans.extend([" ".repeat(gap).into(), value]);
    let style = match (item.is_enabled, is_selected) {
        (false, _) => Style::new().fg(theme.faint).dim(),
        (true, true) => theme.selected,
        (true, false) => Style::new(),
    };
    for (place, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, if is_selected && place == 0 { "▸ " } else { "  " }.fg(accent));
        line.style = style;
    }
    lines
}
