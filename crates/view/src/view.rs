//! Puts a stage on the screen: its picture, then its text.

use std::io;

use sim::Game;
use stage::{Card, DrawList, Image, Rasteriser, SUBPIXELS, Ui};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::{Color, Stylize};
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;
use terminal::{Colours, Graphics, Picture, Screen};

use super::fit::fit;
use super::theme::{self, RED, Theme};
use super::{hud, labels, panel};

pub(crate) struct View {
    rasteriser: Rasteriser,
    /// What the rasteriser holds, and at what size.
    drawn: Option<(DrawList, [u32; 2])>,
    portraits: Rasteriser,
    /// A terminal has no setting of its own for this, as a browser has.
    pub(crate) wants_less_motion: bool,
    /// Which part of a long dialog shows.
    pub(crate) page: usize,
}

impl View {
    pub(crate) fn new(screen: &Screen) -> Self {
        let is_bare = screen.colours() == Colours::None;
        Self {
            rasteriser: if is_bare { Rasteriser::bare() } else { Rasteriser::default() },
            drawn: None,
            portraits: Rasteriser::default(),
            wants_less_motion: std::env::var("BROODLING_MOTION")
                .is_ok_and(|it| it.trim().eq_ignore_ascii_case("reduced")),
            page: 0,
        }
    }

    pub(crate) fn draw(
        &mut self,
        game: &Game,
        list: DrawList,
        mut ui: Ui,
        screen: &mut Screen,
    ) -> io::Result<()> {
        let theme = &Theme::of(game);
        if !game.buttons.is_empty() {
            // Nobody can guess the keys of a game's own buttons, so none may be left out.
            let width = screen.area().width;
            ui.hints = ui.hints.iter().flat_map(|hints| theme.wrapped(hints, width)).collect();
        }
        let list = if self.wants_less_motion { list.calmed() } else { list };
        let graphics = screen.graphics();
        let view = list.size.map(|side| f64::from(side.max(1)) / f64::from(SUBPIXELS));
        let cell = <[u16; 2]>::from(screen.cell_size().unwrap_or((8, 16))).map(f64::from);
        let fit = fit(screen.area(), view, game.tile_size.into(), graphics, cell);
        let [width, height] = fit.pixels;
        if self.drawn.as_ref().is_none_or(|drawn| drawn.0 != list || drawn.1 != fit.pixels) {
            self.rasteriser.render(game, &list, width, height);
            self.drawn = Some((list.clone(), fit.pixels));
        }
        let shown = &self.rasteriser.pixels()[4 * (width * fit.crop) as usize..];
        let picture = Picture::new(width as usize, (height - fit.crop) as usize, shown);
        let in_pixels = (graphics != Graphics::HalfBlocks).then_some((picture, fit.area));
        let portrait = ui
            .portrait
            .and_then(|image| portrait(theme, image, screen.area(), &mut self.portraits));
        screen.draw_over(in_pixels, |frame| {
            for at in frame.area().positions().filter(|at| !fit.area.contains(*at)) {
                frame.buffer_mut()[at].set_bg(theme.backdrop);
            }
            if in_pixels.is_none() {
                frame.render_widget(picture, fit.area);
            }
            labels::draw(theme, &list, fit, frame.buffer_mut());
            text(theme, &ui, portrait, &mut self.page, fit.area, frame.buffer_mut());
        })
    }
}

/// In half blocks, and only where the window leaves room for the text as well.
fn portrait<'a>(
    theme: &Theme,
    image: Image,
    window: Rect,
    rasteriser: &'a mut Rasteriser,
) -> Option<Picture<'a>> {
    const SIDES: std::ops::RangeInclusive<u32> = 8..=32;
    let most = u32::from((window.width / 5).min(window.height * 2 / 3)).min(*SIDES.end());
    let frame = theme.game[image.sprite].idle.frames[0];
    let own = frame.width.max(frame.height);
    // Pixel art reads best at a whole multiple of its own size.
    let side = if own <= most { most / own * own } else { most };
    let Color::Rgb(red, green, blue) = theme.paper else { return None };
    let size = [side as i32 * SUBPIXELS; 2];
    let list = stage::poster(theme.game, image.sprite, size, [red, green, blue, 255], 0);
    SIDES.contains(&most).then(|| {
        Picture::new(side as usize, side as usize, rasteriser.render(theme.game, &list, side, side))
    })
}

/// Text goes beside the picture where the window has room, and over it where it hasn't.
fn text(
    theme: &Theme,
    ui: &Ui,
    portrait: Option<Picture>,
    page: &mut usize,
    picture: Rect,
    buffer: &mut Buffer,
) {
    let window = buffer.area;
    let strip = if picture.width >= 80 { picture } else { window };
    let hint_rows = (ui.hints.len() as u16).min(window.height / 3);
    let first_hint = picture.bottom().min(window.bottom() - hint_rows);
    let over = Rect { y: picture.y, height: first_hint.saturating_sub(picture.y), ..strip };
    let below_hud = hud::draw(theme, ui, over, buffer);
    for (hints, y) in ui.hints.iter().zip(first_hint..first_hint + hint_rows) {
        let line = theme.hints(hints, window.width);
        theme.label(line.clone(), centre(line.width(), window), y, buffer);
    }
    let top = below_hud.max(picture.y).min(first_hint);
    let mut room = Rect { y: top, height: first_hint - top, ..window };
    if let Some(problem) = &ui.problem {
        let taken = self::problem(theme, problem, room, buffer);
        room = Rect { y: room.y + taken, height: room.height - taken, ..room };
    }
    match (&ui.panel, &ui.card) {
        (Some(_), _) => panel::draw(theme, ui, portrait, page, room, buffer),
        (None, Some(card)) => self::card(theme, card, room, buffer),
        (None, None) => {}
    }
    if ui.panel.is_none() {
        *page = 0;
    }
}

fn centre(width: usize, window: Rect) -> u16 {
    (usize::from(window.width).saturating_sub(width) / 2) as u16
}

fn card(theme: &Theme, card: &Card, room: Rect, buffer: &mut Buffer) {
    let name = Line::from(card.name.clone().fg(theme.accent).bold()).centered();
    let width = (name.width().max(Line::raw(&card.number).width() + 2) + 8).min(room.width.into());
    let area = Rect::new(centre(width, room), room.y + room.height / 8, width as u16, 3);
    let inside = theme.frame(
        &card.number,
        theme.border.unwrap_or(theme.faint),
        area.intersection(room),
        buffer,
    );
    name.render(inside, buffer);
}

/// Returns how many rows it took.
fn problem(theme: &Theme, problem: &str, room: Rect, buffer: &mut Buffer) -> u16 {
    let width = room.width.saturating_sub(4);
    let most = usize::from(room.height / 2).max(3) - 2;
    let wrapped = problem.trim_end().lines().flat_map(|line| theme::wrap(&Line::raw(line), width));
    let mut lines: Vec<Line> = wrapped.take(most + 1).collect();
    if lines.len() > most {
        lines.truncate(most.max(2) - 1);
        lines.push("… `broodling check` shows the rest".fg(theme.faint).into());
    }
    let area = Rect { height: (lines.len() as u16 + 2).min(room.height), ..room };
    let inside = theme.frame("Fix this and save again", RED, area, buffer);
    for (line, row) in lines.into_iter().zip(inside.rows()) {
        line.render(row, buffer);
    }
    area.height
}
