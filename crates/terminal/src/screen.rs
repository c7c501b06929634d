//! A full screen that is drawn a frame at a time.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal};

use crate::graphics::{self, Graphics};
use crate::input::{Input, KeyAction, Message};
use crate::keymap::Keymap;
use crate::reader::{self, Reader};
use crate::{Colours, Picture, guard, is_in_multiplexer, painter, sixel, variable};

/// Turns on the kitty keyboard protocol with releases for every key, and asks if that worked.
const ASK_FOR_RELEASES: &str = "\x1b[>15u\x1b[?u";
const END_RELEASES: &str = "\x1b[<u";
/// The size of a cell, then the device attributes.
const LAST_QUESTIONS: &str = "\x1b[16t\x1b[c";
/// How long leaving waits for answers that would otherwise be typed into the shell.
const ANSWER_WAIT: Duration = Duration::from_millis(300);
/// A long wait for a key looks this often for a request to stop.
const STOP_CHECK: Duration = Duration::from_millis(100);

/// The terminal, taken over until this is dropped or the program panics.
pub struct Screen {
    reader: Reader,
    keymap: Keymap,
    colours: Colours,
    /// Lends out frames. It is never flushed: `painter` sends fewer bytes than ratatui would.
    frames: Terminal<TestBackend>,
    shown: Buffer,
    /// The last picture in real pixels, and where it was.
    shown_picture: Option<(Rect, Vec<u8>)>,
    wants_probe: bool,
    probed_at: Option<Instant>,
    reports_releases: bool,
    graphics: Graphics,
    answered_cell_size: Option<(u16, u16)>,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        if !crate::is_interactive() {
            return Err(io::Error::other("this needs a terminal"));
        }
        stop::watch()?;
        stop::as_last_resort(guard::give_back);
        let Ok(frames) = Terminal::new(TestBackend::new(0, 0));
        let screen = Self {
            reader: Reader::start()?,
            keymap: Keymap::default(),
            colours: Colours::detect(),
            frames,
            shown: Buffer::default(),
            shown_picture: None,
            wants_probe: false,
            probed_at: None,
            reports_releases: false,
            graphics: Graphics::HalfBlocks,
            answered_cell_size: None,
        };
        // `Colours` has weighed `NO_COLOR`. crossterm would heed it again, and drop every colour.
        crossterm::style::force_color_output(true);
        guard::take()?;
        Ok(screen)
    }

    /// Asks for key releases and real pixels, without waiting: each that the terminal turns out to
    /// have brings an [`Input::Redraw`].
    pub fn probe(&mut self) -> io::Result<()> {
        self.wants_probe = true;
        let wants_releases = variable("BROODLING_KEYS") != "sticky";
        if cfg!(windows) {
            self.reports_releases = wants_releases;
            return Ok(());
        }
        let mut questions = String::new();
        if wants_releases {
            guard::undo_with(END_RELEASES);
            questions += ASK_FOR_RELEASES;
        }
        // Terminal.app would print the question, and tmux would take it for a title.
        if !is_in_multiplexer() && variable("TERM_PROGRAM") != "apple_terminal" {
            questions += graphics::KITTY_QUESTION;
        }
        self.probed_at = Some(Instant::now());
        self.repaint();
        guard::send((questions + LAST_QUESTIONS).as_bytes())
    }

    pub fn colours(&self) -> Colours {
        self.colours
    }

    /// Whether [`KeyAction::Release`] is ever reported.
    pub fn reports_releases(&self) -> bool {
        self.reports_releases
    }

    /// Whether Shift, Ctrl and Alt are reported as keys. crossterm hides them on Windows.
    pub fn reports_modifiers(&self) -> bool {
        self.reports_releases && !cfg!(windows)
    }

    /// Names the keys that a game has a use for, to tell what is meant by a key with two signs on
    /// it. With `keeps_ctrl`, Ctrl and one of them is no shortcut.
    pub fn set_game_keys(&mut self, keys: Vec<String>, keeps_ctrl: bool) {
        (self.keymap.game_keys, self.keymap.keeps_ctrl) = (keys, keeps_ctrl);
    }

    /// The best way of showing pictures that is known to work.
    pub fn graphics(&self) -> Graphics {
        let wanted = match variable("BROODLING_GRAPHICS").as_str() {
            "blocks" => Graphics::HalfBlocks,
            "sixel" => Graphics::Sixel,
            "kitty" => Graphics::Kitty,
            // tmux and Zellij claim sixel even when the terminal around them has none.
            _ if self.colours == Colours::None || is_in_multiplexer() => Graphics::HalfBlocks,
            _ => self.graphics,
        };
        let lacks_size = wanted == Graphics::Sixel && self.cell_size().is_none();
        if lacks_size { Graphics::HalfBlocks } else { wanted }
    }

    /// The width and height of a cell in pixels, where the terminal tells.
    pub fn cell_size(&self) -> Option<(u16, u16)> {
        let is_likely =
            |(width, height): &(u16, u16)| (2..=128).contains(width) && (4..=256).contains(height);
        let measured = || {
            let size = crossterm::terminal::window_size().ok()?;
            Some((size.width.checked_div(size.columns)?, size.height.checked_div(size.rows)?))
        };
        self.answered_cell_size.filter(is_likely).or_else(measured).filter(is_likely)
    }

    /// The whole window, in cells.
    pub fn area(&self) -> Rect {
        match crossterm::terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => Rect::new(0, 0, columns.min(1000), rows.min(500)),
            _ => Rect::new(0, 0, 80, 24),
        }
    }

    /// Draws a frame. Use any colours: they are brought down to what the terminal has.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.draw_over(None, render)
    }

    /// Draws a frame over a picture in real pixels, which shows in the cells left empty.
    /// Kitty stretches the picture over its area; for sixel it must have that size already.
    pub fn draw_over(
        &mut self,
        picture: Option<(Picture, Rect)>,
        render: impl FnOnce(&mut Frame),
    ) -> io::Result<()> {
        let area = self.area();
        let mut output = Vec::new();
        let has_moved = self.shown_picture.as_ref().map(|(area, _)| *area)
            != picture.as_ref().map(|(_, area)| *area);
        if self.shown.area != area || has_moved {
            if self.shown_picture.take().is_some() && self.graphics() == Graphics::Kitty {
                output.extend(graphics::KITTY_DELETE.as_bytes());
            }
            output.extend(b"\x1b[0m\x1b[2J");
            self.shown = Buffer::empty(area);
            self.frames.backend_mut().resize(area.width, area.height);
            let Ok(()) = self.frames.autoresize();
        }
        self.frames.current_buffer_mut().reset();
        render(&mut self.frames.get_frame());
        let cells = self.frames.current_buffer_mut();
        let pixels = picture.map(|(picture, area)| graphics::around_text(&picture, area, cells));
        self.colours.apply(cells);
        painter::paint(&self.shown, cells, &mut output)?;
        std::mem::swap(&mut self.shown, cells);
        if let Some(((picture, area), rgba)) = picture.zip(pixels)
            && self.shown_picture.as_ref().is_none_or(|(_, shown)| *shown != rgba)
        {
            self.paint_picture(
                &Picture::new(picture.width, picture.height, &rgba),
                area,
                &mut output,
            )?;
            self.shown_picture = Some((area, rgba));
        }
        if output.is_empty() {
            return Ok(());
        }
        // One synchronised write, so that no frame is seen half drawn.
        match guard::send(&[b"\x1b[?2026h", &output[..], b"\x1b[?2026l"].concat()) {
            // The terminal has gone. `next` says so, and the program can still save.
            Err(_) if !crate::is_interactive() => Ok(()),
            sent => sent,
        }
    }

    fn paint_picture(&self, picture: &Picture, area: Rect, output: &mut Vec<u8>) -> io::Result<()> {
        write!(output, "\x1b[{};{}H", area.y + 1, area.x + 1)?;
        if self.graphics() == Graphics::Sixel {
            sixel::encode(picture, output)?;
            // Some terminals wipe the text under a sixel, even where it is transparent.
            painter::paint(&Buffer::empty(self.shown.area), &self.shown, output)
        } else {
            guard::undo_with(graphics::KITTY_DELETE);
            graphics::kitty(picture, area, output)
        }
    }

    /// Waits up to `timeout` for something to happen.
    pub fn next(&mut self, timeout: Duration) -> io::Result<Option<Input>> {
        let start = Instant::now();
        loop {
            if stop::is_requested() {
                return Ok(Some(Input::Quit));
            }
            let left = timeout.saturating_sub(start.elapsed());
            let Some(message) = self.reader.next(left.min(STOP_CHECK)) else {
                if left > STOP_CHECK {
                    continue;
                }
                return Ok(None);
            };
            let message = match message {
                Message::Keystroke(stroke) => self.keymap.read(stroke),
                other => other,
            };
            match message {
                Message::Keystroke(_) => continue,
                Message::Input(Input::Key(key))
                    if key.action == KeyAction::Release && !self.reports_releases =>
                {
                    continue;
                }
                // A change of font size is a resize too.
                Message::Input(Input::Redraw) if self.answered_cell_size.is_some() => {
                    self.probed_at = Some(Instant::now());
                    guard::send(LAST_QUESTIONS.as_bytes())?;
                    self.repaint();
                }
                Message::Input(Input::Redraw) | Message::Repaint => self.repaint(),
                Message::Input(input) => return Ok(Some(input)),
                Message::Suspend | Message::Resumed => {
                    self.step_out(message == Message::Suspend)?;
                    return Ok(Some(Input::FocusLost));
                }
                Message::ReportsReleases => self.reports_releases = true,
                Message::HasKittyGraphics => self.graphics = Graphics::Kitty,
                Message::CellSize(width, height) => self.answered_cell_size = Some((width, height)),
                Message::Attributes { has_sixel } => {
                    self.probed_at = None;
                    if has_sixel && self.graphics == Graphics::HalfBlocks {
                        self.graphics = Graphics::Sixel;
                    }
                }
            }
            return Ok(Some(Input::Redraw));
        }
    }

    fn repaint(&mut self) {
        self.shown = Buffer::default();
    }

    /// Hands the terminal to the shell, and takes it again once the process runs.
    fn step_out(&mut self, should_stop: bool) -> io::Result<()> {
        guard::give_back();
        if should_stop {
            reader::suspend();
        }
        guard::take()?;
        self.repaint();
        if self.wants_probe { self.probe() } else { Ok(()) }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Some(asked) = self.probed_at {
            while let Some(left) = ANSWER_WAIT.checked_sub(asked.elapsed()) {
                if matches!(self.reader.next(left), Some(Message::Attributes { .. }) | None) {
                    break;
                }
            }
        }
        guard::give_back();
    }
}
