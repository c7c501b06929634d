//! The pages that open over the scene: the collection, the log and the help.

use arena::Compositor;
use terminal::KeyCode;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::collection;
use super::state::FullScreen;
use super::style::{self, FAINT, GOLD, INK, coloured};
use super::wrap::wrapped;
use crate::Playable;

const LOG_LINES: usize = 1000;
const PAGE: usize = 10;

pub(super) enum Overlay {
    Collection {
        cursor: usize,
    },
    /// `skipped` lines are scrolled off the top, or for the log off the bottom.
    Text {
        lines: Vec<Line<'static>>,
        skipped: usize,
        is_log: bool,
    },
}

impl Overlay {
    pub(super) fn log(state: &FullScreen) -> Self {
        let lines = match state.game.campaign() {
            Some(campaign) => campaign
                .log
                .iter()
                .rev()
                .take(LOG_LINES)
                .map(|line| coloured(line, INK).into())
                .collect(),
            None => state.lines.iter().rev().map(|(_, line)| coloured(line, INK).into()).collect(),
        };
        Self::Text { lines, skipped: 0, is_log: true }
    }

    pub(super) fn help(game: &dyn Playable) -> Self {
        let rules = game.rules();
        let heading = |text| Line::from(coloured(text, GOLD).bold());
        let element = |id: &str| {
            coloured(format!("{:7}", rules.element_name(id)), style::element_ink(id, rules))
        };
        let mut lines = vec![
            heading("Keys"),
            coloured(
                "Arrows and Enter, or a number, choose. Esc goes back. Enter hurries a story.",
                INK,
            )
            .into(),
            coloured("L shows the log, M mutes, and Q or Ctrl-C quits.", INK).into(),
            heading("Elements: a move hits harder against what it beats"),
        ];
        for (id, entry) in rules.elements.iter() {
            let beaten = entry.beats.iter().map(|id| element(id));
            lines.push(
                [element(id), coloured("beats  ", FAINT)].into_iter().chain(beaten).collect(),
            );
        }
        if let Some(campaign) = game.campaign() {
            lines.push(heading("The ladder"));
            lines.extend(rules.rivals.iter().map(|(id, rival)| {
                let badge = if campaign.has_beaten(id) {
                    coloured("◆ ", GOLD)
                } else {
                    coloured("◇ ", FAINT)
                };
                let levels: Vec<_> = rival.team.iter().map(i64::to_string).collect();
                let who = coloured(format!("{:9}{:16}", rival.name, rival.place), INK);
                Line::from(vec![
                    badge,
                    who,
                    element(&rival.element),
                    coloured(format!("levels {}", levels.join(" ")), FAINT),
                ])
            }));
        }
        Self::Text { lines, skipped: 0, is_log: false }
    }

    /// The page after a key, or None if the key closes it.
    pub(super) fn after(mut self, key: KeyCode, game: &dyn Playable) -> Option<Self> {
        let (place, count, way) = match &mut self {
            Self::Collection { cursor } => (cursor, collection::entries(game).count(), 1),
            Self::Text { lines, skipped, is_log } => {
                (skipped, lines.len(), if *is_log { -1 } else { 1 })
            }
        };
        let step = match key {
            KeyCode::Up | KeyCode::Left => -1,
            KeyCode::Down | KeyCode::Right => 1,
            KeyCode::PageUp => -(PAGE as isize),
            KeyCode::PageDown => PAGE as isize,
            KeyCode::Home => -(count as isize),
            KeyCode::End => count as isize,
            _ => return None,
        };
        *place = place.saturating_add_signed(step * way).min(count.saturating_sub(1));
        Some(self)
    }

    pub(super) fn draw(
        &self,
        game: &dyn Playable,
        compositor: &mut Compositor,
        now: i64,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let area = area.inner(Margin::new(1, 0));
        match self {
            Self::Collection { cursor } => {
                collection::draw(game, *cursor, compositor, now, area, buffer)
            }
            Self::Text { lines, skipped, is_log: false } => {
                lines
                    .iter()
                    .skip(*skipped)
                    .zip(area.rows())
                    .for_each(|(line, row)| line.render(row, buffer));
            }
            Self::Text { lines, skipped, .. } => {
                let rows = lines.iter().skip(*skipped).flat_map(|line| {
                    wrapped(&line.to_string(), area.width.into()).into_iter().rev()
                });
                rows.zip(area.rows().rev()).for_each(|(text, row)| text.render(row, buffer));
            }
        }
    }
}
