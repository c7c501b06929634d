//! Draws the map in half blocks, with a character for each mark.

use sim::game::Colour;
use stage::{MapBox, MapRoom, Palette, Panel, WorldMap, blend};
use terminal::Picture;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::{Constraint, Layout, Rect};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::theme::{Theme, rgb};

/// The least and the most pixels across for a room of the view's size.
const ROOM_WIDTHS: [f64; 2] = [8.0, 30.0];
/// In a smaller room the ground would be only a smudge.
const GROUND_FROM: f64 = 15.0;

pub(super) fn draw(theme: &Theme, panel: &Panel, map: &WorldMap, room: Rect, buffer: &mut Buffer) {
    let inside = theme.frame(&panel.heading, theme.border.unwrap_or(theme.faint), room, buffer);
    let [area, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
    let [key, closes] = ["Esc", "close"].map(|text| stage::own_words(theme.game, text));
    let way_out = format!("   {key} {closes}").fg(theme.faint);
    let texts =
        panel.body.iter().flat_map(|line| theme.line(line).into_iter().chain(["   ".into()]));
    let mut line: Line = texts.collect();
    line.spans.pop();
    line.spans.push(way_out);
    line.centered().render(foot, buffer);

    let mut sheet = Sheet::new(map, [area.width.into(), 2 * i64::from(area.height)]);
    let mut rooms: Vec<&MapRoom> = map.rooms.iter().collect();
    // Neighbours share a wall, which is drawn in the colour of the players' own room.
    rooms.sort_by_key(|room| room.is_own);
    for room in &rooms {
        sheet.room(room, &theme.palette, map);
    }
    let pixels = sheet.pixels.as_flattened();
    Picture::new(area.width.into(), 2 * usize::from(area.height), pixels).render(area, buffer);
    for mark in &map.marks {
        let [x, mut y] = [0, 1].map(|way| sheet.place(mark.at[way], way));
        // A character is two pixels high, and would make what looks like a door in a wall.
        let walls = [theme.palette.ground, theme.palette.own_ground];
        if sheet.index(x, y ^ 1).is_some_and(|at| walls.contains(&sheet.pixels[at])) {
            y += y - (y ^ 1);
        }
        if let Some(under) = sheet.index(x, y).map(|at| sheet.pixels[at]) {
            let cell = Rect::new(area.x + x as u16, area.y + y as u16 / 2, 1, 1);
            theme.sign(mark.sign).bg(rgb(under)).render(cell, buffer);
        }
    }
}

struct Sheet {
    size: [i64; 2],
    /// Its pixels for each of a level's.
    scale: f64,
    /// The place on the map that is at its middle.
    middle: [i64; 2],
    pixels: Vec<Colour>,
}

impl Sheet {
    fn new(map: &WorldMap, size: [i64; 2]) -> Self {
        let fitting = [0, 1].map(|way| (size[way] - 2) as f64 / map.bounds[way + 2].max(1) as f64);
        let [least, most] = ROOM_WIDTHS.map(|width| width / map.view[0] as f64);
        let scale = fitting[0].min(fitting[1]).clamp(least, most);
        let middle = [0, 1].map(|way| match scale <= fitting[way] {
            true => map.bounds[way] + map.bounds[way + 2] / 2,
            false => map.centre[way],
        });
        Self { size, scale, middle, pixels: vec![[0; 4]; (size[0] * size[1]) as usize] }
    }

    fn place(&self, at: i64, way: usize) -> i64 {
        ((at - self.middle[way]) as f64 * self.scale + (self.size[way] - 1) as f64 / 2.0).round()
            as i64
    }

    /// Left, top, right and bottom, all of them inside.
    fn edges(&self, [x, y, width, height]: MapBox) -> [i64; 4] {
        [self.place(x, 0), self.place(y, 1), self.place(x + width, 0), self.place(y + height, 1)]
    }

    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        is_inside.then(|| (y * self.size[0] + x) as usize)
    }

    fn fill(&mut self, [left, top, right, bottom]: [i64; 4], colour: Colour) {
        for y in top.max(0)..=bottom.min(self.size[1] - 1) {
            for x in left.max(0)..=right.min(self.size[0] - 1) {
                self.pixels[(y * self.size[0] + x) as usize] = colour;
            }
        }
    }

    fn room(&mut self, room: &MapRoom, palette: &Palette, map: &WorldMap) {
        let (air, wall) = match room.is_own {
            true => (palette.own_room, palette.own_ground),
            false => (palette.room, palette.ground),
        };
        let [left, top, right, bottom] = self.edges(room.area);
        let within = |[a, b, c, d]: [i64; 4]| {
            [a.max(left + 1), b.max(top + 1), c.min(right - 1), d.min(bottom - 1)]
        };
        self.fill([left, top, right, bottom], wall);
        self.fill(within([left, top, right, bottom]), air);
        if self.scale * map.view[0] as f64 >= GROUND_FROM {
            for ground in &room.ground {
                let [a, b, c, d] = self.edges(*ground);
                self.fill(within([a, b, c - 1, d - 1]), blend(air, wall, 45));
            }
        }
        for door in &room.doors {
            let [a, b, c, d] = self.edges(*door);
            // It is at least a pixel long, and never takes a corner.
            let gap = |start: i64, end: i64, [low, high]: [i64; 2]| {
                let start = start.min(high - 1).max(low + 1);
                [start, (end - 1).min(high - 1).max(start)]
            };
            let ([a, c], [b, d]) = match door[2] {
                0 => ([a, c], gap(b, d, [top, bottom])),
                _ => (gap(a, c, [left, right]), [b, d]),
            };
            self.fill([a, b, c, d], air);
        }
    }
}
