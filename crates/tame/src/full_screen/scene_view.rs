//! Puts the arena scene in the window, with a nameplate under each creature.

use arena::{Actor, Bitmap, OpenMenu, Viewport};
use creature::{Arena, Campaign, Rules, Side};
use terminal::Picture;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::state::FullScreen;
use super::style::{self, INK, PAPER, colour, coloured};

const WIDEST_NAMEPLATE: i32 = 32;

impl FullScreen<'_> {
    pub(super) fn draw_scene(&mut self, area: Rect, nameplates: Rect, buffer: &mut Buffer) {
        let zoom = (area.height / 12).min(area.width / 60).max(1);
        let pixels = |cells: u16| u8::try_from(cells.div_ceil(zoom)).unwrap_or(u8::MAX);
        let view = Viewport {
            width: pixels(area.width),
            height: pixels(2 * area.height),
            covered_rows: 0,
            has_scenery: self.has_colour,
        };
        let menu = OpenMenu {
            choices: &self.menu_state.menu.choices,
            cursor: self.menu_state.cursor,
            side: self.game.arena().map_or(Side::Home, Arena::asked),
        };
        let rules = self.game.rules();
        let drawing = self.scene.draw(view, menu, rules);
        draw_bitmap(&self.compositor.render(&drawing), zoom, area, buffer);

        let unseen = self.game.master().collection.len().saturating_sub(drawing.nameplates.len());
        if unseen > 0
            && !self.is_telling()
            && self.game.campaign().is_some_and(Campaign::is_day_menu)
        {
            let more = coloured(format!(" and {unseen} more "), INK).bg(colour(PAPER));
            Line::from(more).right_aligned().render(area, buffer);
        }
        for plate in &drawing.nameplates {
            let width = (plate.width * i32::from(zoom) - 2).clamp(0, WIDEST_NAMEPLATE);
            let left = (plate.x * i32::from(zoom) - width / 2).max(0) as u16;
            let place = Rect { x: nameplates.x + left, width: width as u16, ..nameplates };
            draw_nameplate(&plate.actor, rules, place.intersection(nameplates), buffer);
        }
    }
}

pub(super) fn draw_bitmap(bitmap: &Bitmap, zoom: u16, area: Rect, buffer: &mut Buffer) {
    let (width, height) = (bitmap.width as usize, bitmap.height as usize);
    let picture = Picture::new(width, height, bitmap.pixels.as_flattened());
    picture.scale(zoom.into()).render(area, buffer);
}

fn draw_nameplate(actor: &Actor, rules: &Rules, area: Rect, buffer: &mut Buffer) {
    let creature = &actor.creature;
    let mut rows = area.rows();
    let (Some(top), Some(bottom)) = (rows.next(), rows.next()) else { return };
    let name = coloured(&creature.name, style::rarity_ink(creature, rules)).bold();
    let element = match actor.conditions.first() {
        Some(special) => coloured(special.state(), style::VIOLET),
        None => coloured(
            rules.element_name(&creature.element),
            style::element_ink(&creature.element, rules),
        ),
    };
    let level = Line::from(vec![
        coloured(" ", INK),
        element,
        coloured(format!(" L{}", creature.level), INK),
    ]);
    let name_room = top.width.saturating_sub(level.width() as u16);
    name.render(Rect { width: name_room, ..top }, buffer);
    level.right_aligned().render(top, buffer);

    let figures = coloured(format!(" {:>2}/{}", creature.health, creature.health_pool), INK);
    let width = usize::from(area.width).saturating_sub(figures.width());
    let [full, empty] =
        style::bar(actor.health_bar(), width, style::health_ink(actor.health_bar()));
    Line::from(vec![full, empty, figures]).render(bottom, buffer);
}
