//! Draws the open question: a grid of short choices, a list of long ones, or a line to type on.

use creature::{Choice, Rules};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Alignment, Margin, Rect};
use terminal::ratatui::style::{Style, Stylize};
use terminal::ratatui::text::{Line, Span};
use terminal::ratatui::widgets::{Block, Borders, Widget};

use super::keys::shortcut;
use super::state::{FullScreen, MenuState};
use super::style::{self, FAINT, GOLD, INK, PANEL, TRACK, colour, coloured};

/// The columns taken by the cursor and the key.
const GUTTER: usize = 4;
const WIDEST_LABEL: usize = 24;

impl MenuState {
    /// Of the labels, and of the notes with their gap.
    fn widths(&self) -> (usize, usize) {
        let widest = |text: fn(&Choice) -> &str| {
            self.menu
                .choices
                .iter()
                .map(|choice| Span::raw(text(choice)).width())
                .max()
                .unwrap_or(0)
        };
        let note = widest(|choice| &choice.note);
        (widest(|choice| &choice.label).min(WIDEST_LABEL), if note > 0 { note + 2 } else { 0 })
    }

    fn most_columns(&self, width: u16) -> usize {
        let (label, note) = self.widths();
        (usize::from(width - 2) / (GUTTER + label + note + 1)).clamp(1, 5)
    }

    /// The rows that would show the question and all its choices.
    pub(super) fn rows_wanted(&self, width: u16) -> u16 {
        1 + self.menu.choices.len().div_ceil(self.most_columns(width)).min(100) as u16
    }
}

impl FullScreen<'_> {
    pub(super) fn draw_menu(&mut self, area: Rect, buffer: &mut Buffer) {
        let rule = Block::new().borders(Borders::TOP).border_style(Style::new().fg(colour(TRACK)));
        if self.is_telling() || self.is_leaving {
            return rule.render(area, buffer);
        }
        let inner = rule.inner(area).inner(Margin::new(1, 0));
        let menu_state = &mut self.menu_state;
        let choices = &menu_state.menu.choices;
        let mut rule = rule.title(coloured(format!(" {} ", menu_state.menu.text), GOLD).bold());
        if choices.is_empty() {
            rule.render(area, buffer);
            let caret = if self.scene.now() % 1000 < 600 { "▏" } else { " " };
            let line = Line::from(vec![
                coloured("> ", GOLD),
                coloured(&menu_state.typed, INK),
                coloured(caret, GOLD),
            ]);
            let is_long = line.width() > inner.width.into();
            return line
                .alignment(if is_long { Alignment::Right } else { Alignment::Left })
                .render(inner, buffer);
        }

        let (label_width, note_width) = menu_state.widths();
        let (width, height) = (usize::from(inner.width), usize::from(inner.height).max(1));
        let most_columns = menu_state.most_columns(area.width);
        let columns = if choices.len() <= height { 1 } else { most_columns };
        menu_state.columns = columns;

        let rows = choices.len().div_ceil(columns);
        let first_row = (menu_state.cursor / columns + 1).saturating_sub(height);
        if rows > height {
            let place =
                coloured(format!(" {} of {} ↕ ", menu_state.cursor + 1, choices.len()), FAINT);
            rule = rule.title(Line::from(place).right_aligned());
        }
        rule.render(area, buffer);
        let cell_width = (width / columns).min(GUTTER + label_width + note_width + 6) as u16;
        for (step, place) in (first_row * columns..choices.len()).take(height * columns).enumerate()
        {
            let (x, y) =
                (inner.x + (step % columns) as u16 * cell_width, inner.y + (step / columns) as u16);
            let cell = Rect::new(x, y, cell_width, 1);
            draw_choice(
                &choices[place],
                (place, menu_state.cursor),
                label_width,
                self.game.rules(),
                cell,
                buffer,
            );
        }
    }
}

fn draw_choice(
    choice: &Choice,
    (place, cursor): (usize, usize),
    label_width: usize,
    rules: &Rules,
    area: Rect,
    buffer: &mut Buffer,
) {
    let ink = match (&choice.creature, rules.moves.get(&choice.id)) {
        _ if !choice.is_open => style::blend(FAINT, TRACK, 0.5),
        (Some(creature), _) => style::rarity_ink(creature, rules),
        (_, Some(entry)) => style::element_ink(&entry.element, rules),
        _ => INK,
    };
    let mut label = coloured(&choice.label, ink);
    if place == cursor {
        buffer.set_style(area, Style::new().bg(colour(style::blend(PANEL, TRACK, 0.4))));
        label = label.bold();
    }
    let padding = " ".repeat(label_width.saturating_sub(label.width()) + 2);
    let pointer = coloured(if place == cursor { "▸" } else { " " }, GOLD);
    let key = coloured(format!("{} ", shortcut(place, choice).unwrap_or(' ')), FAINT);
    let note_ink = if choice.note.ends_with("strong here") { style::GREEN } else { FAINT };
    Line::from(vec![pointer, key, label, coloured(padding + &choice.note, note_ink)])
        .render(area, buffer);
}
