//! Draws the open question: a grid of short choices, a list of long ones, or a line to type on.

use creature::{Choice, Rules};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Alignment, Margin, Rect};
use terminal::ratatui::style::{Style, Stylize};
use terminal::ratatui::text::{Line, Span};
use terminal::ratatui::widgets::{Block, Borders, Widget};

use super::keys::shortcut;
use super::show::Show;
use super::style::{self, FAINT, GOLD, INK, PANEL, TRACK, colour, inked};

/// The columns taken by the cursor and the key.
const GUTTER: usize = 4;
const WIDEST_LABEL: usize = 24;

impl Show<'_> {
    pub(super) fn draw_menu(&mut self, area: Rect, buffer: &mut Buffer) {
        let rule = Block::new().borders(Borders::TOP).border_style(Style::new().fg(colour(TRACK)));
        if self.is_telling() || self.is_leaving {
            return rule.render(area, buffer);
        }
        let inner = rule.inner(area).inner(Margin::new(1, 0));
        let asking = &mut self.asking;
        let choices = &asking.menu.choices;
        let mut rule = rule.title(inked(format!(" {} ", asking.menu.text), GOLD).bold());
        if choices.is_empty() {
            rule.render(area, buffer);
            let caret = if self.now % 1000 < 600 { "▏" } else { " " };
            let line =
                Line::from(vec![inked("> ", GOLD), inked(&asking.typed, INK), inked(caret, GOLD)]);
            let is_long = line.width() > inner.width.into();
            return line
                .alignment(if is_long { Alignment::Right } else { Alignment::Left })
                .render(inner, buffer);
        }

        let widest = |text: fn(&Choice) -> &str| {
            choices.iter().map(|choice| Span::raw(text(choice)).width()).max()
        };
        let label_width = widest(|choice| &choice.label).unwrap_or(0).min(WIDEST_LABEL);
        let note_width =
            widest(|choice| &choice.note).filter(|width| *width > 0).map_or(0, |width| width + 2);
        let (width, height) = (usize::from(inner.width), usize::from(inner.height).max(1));
        let most_columns = (width / (GUTTER + label_width + note_width + 1)).clamp(1, 5);
        let columns = if choices.len() <= height { 1 } else { most_columns };
        asking.columns = columns;

        let rows = choices.len().div_ceil(columns);
        let first_row = (asking.cursor / columns + 1).saturating_sub(height);
        if rows > height {
            let place = inked(format!(" {} of {} ↕ ", asking.cursor + 1, choices.len()), FAINT);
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
                (place, asking.cursor),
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
    let mut label = inked(&choice.label, ink);
    if place == cursor {
        buffer.set_style(area, Style::new().bg(colour(style::blend(PANEL, TRACK, 0.4))));
        label = label.bold();
    }
    let padding = " ".repeat(label_width.saturating_sub(label.width()) + 2);
    let pointer = inked(if place == cursor { "▸" } else { " " }, GOLD);
    let key = inked(format!("{} ", shortcut(place, choice).unwrap_or(' ')), FAINT);
    let note_ink = if choice.note.ends_with("strong here") { style::GREEN } else { FAINT };
    Line::from(vec![pointer, key, label, inked(padding + &choice.note, note_ink)])
        .render(area, buffer);
}
