//! The collection's page: the creatures, and after them the memorials.

use arena::{Compositor, Drawing, portrait};
use creature::{Creature, Memorial, Rules};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::scene_view::draw_bitmap;
use super::style::{self, BLUE, FAINT, GOLD, INK, coloured};
use super::wrap::wrapped;
use crate::Playable;
use crate::listing::{belongings, details, epitaph};

const LIST_WIDTH: u16 = 22;
const PORTRAIT_ROWS: u16 = portrait::HEIGHT as u16 / 2;
const WIDEST_PORTRAIT: u16 = 54;

#[derive(Clone, Copy)]
pub(super) enum CollectionEntry<'a> {
    Living(&'a Creature),
    Remembered(&'a Memorial),
}

pub(super) fn entries(game: &dyn Playable) -> impl Iterator<Item = CollectionEntry<'_>> {
    let memorials = game.campaign().into_iter().flat_map(|campaign| &campaign.links().memorials);
    game.master()
        .collection
        .iter()
        .map(CollectionEntry::Living)
        .chain(memorials.map(CollectionEntry::Remembered))
}

pub(super) fn draw(
    game: &dyn Playable,
    cursor: usize,
    compositor: &mut Compositor,
    now: i64,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (rules, master) = (game.rules(), game.master());
    let bag = wrapped(&format!("Bag: {}.", belongings(master, rules)), area.width.into());
    let bag_rows = (bag.len() as u16).min(3);
    let area = Rect { height: area.height - bag_rows, ..area };
    let foot = Rect { y: area.bottom(), height: bag_rows, ..area };
    bag.into_iter()
        .zip(foot.rows())
        .for_each(|(text, row)| coloured(text, FAINT).render(row, buffer));

    let list = Rect { width: LIST_WIDTH.min(area.width / 3), ..area }.inner(Margin::new(0, 1));
    let first = (cursor + 1).saturating_sub(list.height.into());
    for ((place, entry), row) in entries(game).enumerate().skip(first).zip(list.rows()) {
        entry.label(place == cursor, rules).render(row, buffer);
    }
    let Some(entry) = entries(game).nth(cursor) else { return };
    let mut area = Rect { x: list.right() + 1, width: area.width - list.width - 1, ..area };
    if area.height >= 19 {
        let drawing = entry.portrait(area.width.min(WIDEST_PORTRAIT) as u8, now, rules);
        draw_bitmap(&compositor.render(&drawing), 1, area, buffer);
        area = Rect { y: area.y + PORTRAIT_ROWS, height: area.height - PORTRAIT_ROWS, ..area };
    }
    let lines = match entry {
        CollectionEntry::Living(creature) => description(creature, rules),
        CollectionEntry::Remembered(memorial) => {
            let lines = wrapped(&epitaph(memorial), area.width.into());
            lines.into_iter().map(|line| coloured(line, INK).into()).collect()
        }
    };
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

impl CollectionEntry<'_> {
    fn label(self, is_chosen: bool, rules: &Rules) -> Line<'static> {
        let (mark, name, ink) = match self {
            Self::Living(it) => {
                let ink = if it.can_fight() { style::rarity_ink(it, rules) } else { style::TRACK };
                (format!("L{:<2} ", it.level), &it.name, ink)
            }
            Self::Remembered(it) => (" ✿  ".to_owned(), &it.name, FAINT),
        };
        let pointer = coloured(if is_chosen { "▸" } else { " " }, GOLD);
        Line::from(vec![pointer, coloured(mark, FAINT), coloured(name, ink)])
    }

    fn portrait(self, width: u8, now: i64, rules: &Rules) -> Drawing {
        match self {
            Self::Living(creature) => portrait::of_creature(creature, width, now, rules),
            Self::Remembered(memorial) => portrait::of_memorial(memorial, width, now, rules),
        }
    }
}

fn description(creature: &Creature, rules: &Rules) -> Vec<Line<'static>> {
    let per_level = rules.evolving.experience_per_level;
    let missing = creature.next_evolution(rules) - creature.experience;
    let name = coloured(&creature.name, style::rarity_ink(creature, rules)).bold();
    let kind = coloured(
        format!("  {}  ", creature.kind(rules)),
        style::element_ink(&creature.element, rules),
    );
    let progress = style::bar(1.0 - missing as f32 / per_level as f32, 10, BLUE);
    let heading = [name, kind, coloured(format!("level {} ", creature.level), INK)]
        .into_iter()
        .chain(progress);
    let rest = details(creature, rules).into_iter().map(|line| coloured(line, INK).into());
    std::iter::once(heading.collect()).chain(rest).collect()
}
