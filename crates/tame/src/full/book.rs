//! The pages that open over the stage: the collection, the log and the help.

use creature::{Creature, Looks, Pose, Rules};
use terminal::KeyCode;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::pixels::{Look, Pixels, Sprites};
use super::scenery::paint_land;
use super::show::Show;
use super::style::{self, BLUE, FAINT, GOLD, INK, inked};
use crate::Game;
use crate::listing::{belongings, details};

const LOG_LINES: usize = 1000;
const PAGE: usize = 10;
const LIST_WIDTH: u16 = 22;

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
            Self::Collection { cursor } => (cursor, game.master().collection.len(), 1),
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
                draw_collection(game, *cursor, sprites, now, area, buffer)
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

fn draw_collection(
    game: &dyn Game,
    cursor: usize,
    sprites: &mut Sprites,
    now: i64,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (rules, master) = (game.rules(), game.master());
    let bag = style::wrapped(&format!("Bag: {}.", belongings(master, rules)), area.width.into());
    let bag_rows = (bag.len() as u16).min(3);
    let area = Rect { height: area.height - bag_rows, ..area };
    let foot = Rect { y: area.bottom(), height: bag_rows, ..area };
    bag.into_iter().zip(foot.rows()).for_each(|(text, row)| inked(text, FAINT).render(row, buffer));

    let list = Rect { width: LIST_WIDTH.min(area.width / 3), ..area }.inner(Margin::new(0, 1));
    let first = (cursor + 1).saturating_sub(list.height.into());
    for ((place, creature), row) in
        master.collection.iter().enumerate().skip(first).zip(list.rows())
    {
        let pointer = inked(if place == cursor { "▸" } else { " " }, GOLD);
        let ink =
            if creature.can_fight() { style::rarity_ink(creature, rules) } else { style::TRACK };
        Line::from(vec![
            pointer,
            inked(format!("L{:<2} ", creature.level), FAINT),
            inked(&creature.name, ink),
        ])
        .render(row, buffer);
    }
    let Some(creature) = master.collection.get(cursor) else { return };
    let mut page = Rect { x: list.right() + 1, width: area.width - list.width - 1, ..area };
    if page.height >= 19 {
        let mut pixels = Pixels::new(page.width.min(54).into(), 24);
        paint_land(&mut pixels, rules.elements.position(&creature.element).unwrap_or(0), 19, now);
        let pose = if now % 1100 < 450 { Pose::Step } else { Pose::Stand };
        let pose = if creature.can_fight() { pose } else { Pose::Asleep };
        let sprite = sprites.get(creature.looks, rules.growth(creature.level), pose, Looks::SIZE);
        pixels.sprite(sprite, (pixels.width / 2, 23), Look::PLAIN);
        pixels.render(1, page, buffer);
        page = Rect { y: page.y + 12, height: page.height - 12, ..page };
    }
    portrait_text(creature, rules)
        .into_iter()
        .zip(page.rows())
        .for_each(|(line, row)| line.render(row, buffer));
}

fn portrait_text(creature: &Creature, rules: &Rules) -> Vec<Line<'static>> {
    let per_level = rules.evolving.experience_per_level;
    let missing = creature.next_evolution(rules) - creature.experience;
    let name = inked(&creature.name, style::rarity_ink(creature, rules)).bold();
    let kind = inked(
        format!("  {}  ", creature.kind(rules)),
        style::element_ink(&creature.element, rules),
    );
    let progress = style::bar(1.0 - missing as f32 / per_level as f32, 10, BLUE);
    let heading =
        [name, kind, inked(format!("level {} ", creature.level), INK)].into_iter().chain(progress);
    let rest = details(creature, rules).into_iter().map(|line| inked(line, INK).into());
    std::iter::once(heading.collect()).chain(rest).collect()
}
