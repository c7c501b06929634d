//! The collection's page in the book: the creatures, and after them the memorials.

use creature::{Creature, Looks, Memorial, Pose, Rules};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Margin, Rect};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::pixels::{Look, Pixels, Sprites};
use super::scenery::paint_land;
use super::style::{self, BLUE, FAINT, GOLD, INK, Rgb, inked};
use crate::Game;
use crate::listing::{belongings, details, epitaph};

const LIST_WIDTH: u16 = 22;
const PORTRAIT_ROWS: u16 = 12;
const NIGHT: Rgb = [20, 18, 44];
const STONE: Rgb = [176, 180, 196];

#[derive(Clone, Copy)]
pub(super) enum Page<'a> {
    Living(&'a Creature),
    Remembered(&'a Memorial),
}

pub(super) fn pages(game: &dyn Game) -> impl Iterator<Item = Page<'_>> {
    let memorials = game.world().into_iter().flat_map(|world| &world.ties().memorials);
    game.master().collection.iter().map(Page::Living).chain(memorials.map(Page::Remembered))
}

pub(super) fn draw(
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
    for ((place, page), row) in pages(game).enumerate().skip(first).zip(list.rows()) {
        page.entry(place == cursor, rules).render(row, buffer);
    }
    let Some(page) = pages(game).nth(cursor) else { return };
    let mut area = Rect { x: list.right() + 1, width: area.width - list.width - 1, ..area };
    if area.height >= 19 {
        let mut pixels = Pixels::new(area.width.min(54).into(), (2 * PORTRAIT_ROWS).into());
        page.paint(&mut pixels, rules, sprites, now);
        pixels.render(1, area, buffer);
        area = Rect { y: area.y + PORTRAIT_ROWS, height: area.height - PORTRAIT_ROWS, ..area };
    }
    let lines = match page {
        Page::Living(creature) => description(creature, rules),
        Page::Remembered(memorial) => {
            let lines = style::wrapped(&epitaph(memorial), area.width.into());
            lines.into_iter().map(|line| inked(line, INK).into()).collect()
        }
    };
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

impl Page<'_> {
    fn entry(self, is_chosen: bool, rules: &Rules) -> Line<'static> {
        let (mark, name, ink) = match self {
            Self::Living(it) => {
                let ink = if it.can_fight() { style::rarity_ink(it, rules) } else { style::TRACK };
                (format!("L{:<2} ", it.level), &it.name, ink)
            }
            Self::Remembered(it) => (" ✿  ".to_owned(), &it.name, FAINT),
        };
        let pointer = inked(if is_chosen { "▸" } else { " " }, GOLD);
        Line::from(vec![pointer, inked(mark, FAINT), inked(name, ink)])
    }

    /// A memorial is a statue by night.
    fn paint(self, pixels: &mut Pixels, rules: &Rules, sprites: &mut Sprites, now: i64) {
        let (looks, level, pose, look) = match self {
            Self::Living(it) => {
                paint_land(pixels, rules.elements.position(&it.element).unwrap_or(0), 19, now);
                let pose = if now % 1100 < 450 { Pose::Step } else { Pose::Stand };
                (it.looks, it.level, if it.can_fight() { pose } else { Pose::Asleep }, Look::PLAIN)
            }
            Self::Remembered(it) => {
                paint_land(pixels, 0, 19, now);
                pixels.wash_all(NIGHT, 0.7);
                (it.looks, it.level, Pose::Stand, Look { tint: (STONE, 0.65), ..Look::PLAIN })
            }
        };
        let sprite = sprites.get(looks, rules.growth(level), pose, Looks::SIZE);
        pixels.sprite(sprite, (pixels.width / 2, 23), look);
    }
}

fn description(creature: &Creature, rules: &Rules) -> Vec<Line<'static>> {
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
