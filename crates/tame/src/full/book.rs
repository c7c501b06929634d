//! The pages that open over the stage: the collection, the log and the help.

use terminal::KeyCode;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::collection;
use super::pixels::Sprites;
use super::show::Show;
use super::style::{self, FAINT, GOLD, INK, inked};
use crate::Game;

const LOG_LINES: usize = 1000;
const PAGE: usize = 10;

pub(super) enum Book {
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

impl Book {
    pub(super) fn log(show: &Show) -> Self {
        let lines = match show.game.world() {
            Some(world) => {
                world.log.iter().rev().take(LOG_LINES).map(|line| inked(line, INK).into()).collect()
            }
            None => show.lines.iter().rev().map(|(_, line)| inked(line, INK).into()).collect(),
        };
        Self::Text { lines, skipped: 0, is_log: true }
    }

    pub(super) fn help(game: &dyn Game) -> Self {
        let rules = game.rules();
        let heading = |text| Line::from(inked(text, GOLD).bold());
        let element = |id: &str| {
            inked(format!("{:7}", rules.element_name(id)), style::element_ink(id, rules))
        };
        let mut lines = vec![
            heading("Keys"),
            inked(
                "Arrows and Enter, or a number, choose. Esc goes back. Enter hurries a story.",
                INK,
            )
            .into(),
            inked("L shows the log, M mutes, and Q or Ctrl-C quits.", INK).into(),
            heading("Elements: a move hits harder against what it beats"),
        ];
        for (id, entry) in rules.elements.iter() {
            let beaten = entry.beats.iter().map(|id| element(id));
            lines.push([element(id), inked("beats  ", FAINT)].into_iter().chain(beaten).collect());
        }
        if let Some(world) = game.world() {
            lines.push(heading("The ladder"));
            lines.extend(rules.rivals.iter().map(|(id, rival)| {
                let badge =
                    if world.has_beaten(id) { inked("◆ ", GOLD) } else { inked("◇ ", FAINT) };
                let levels: Vec<_> = rival.team.iter().map(i64::to_string).collect();
                let who = inked(format!("{:9}{:16}", rival.name, rival.place), INK);
                Line::from(vec![
                    badge,
                    who,
                    element(&rival.element),
                    inked(format!("levels {}", levels.join(" ")), FAINT),
                ])
            }));
        }
        Self::Text { lines, skipped: 0, is_log: false }
    }

    /// The page after a key, or None if the key closes it.
    pub(super) fn after(mut self, key: KeyCode, game: &dyn Game) -> Option<Self> {
        let (place, count, way) = match &mut self {
            Self::Collection { cursor } => (cursor, collection::pages(game).count(), 1),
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
        game: &dyn Game,
        sprites: &mut Sprites,
        now: i64,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let area = area.inner(Margin::new(1, 0));
        match self {
            Self::Collection { cursor } => {
                collection::draw(game, *cursor, sprites, now, area, buffer)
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
                    style::wrapped(&line.to_string(), area.width.into()).into_iter().rev()
                });
                rows.zip(area.rows().rev()).for_each(|(text, row)| text.render(row, buffer));
            }
        }
    }
}
