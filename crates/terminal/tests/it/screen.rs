//! Runs `program`, below, in a pseudo-terminal, and plays the terminal's part.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use base64::Engine;
use broodling_terminal::{Graphics, Input, KeyCode, Picture, Screen};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

const PIXELS: [u8; 8] = [255, 0, 0, 255, 0, 0, 255, 255];

/// Shows what it knows. `p` panics.
#[test]
#[ignore = "the other tests run it in a pseudo-terminal"]
fn program() {
    let Ok(mut screen) = Screen::open() else { return };
    screen.probe().unwrap();
    let mut last = String::from("ready");
    loop {
        let (area, graphics) = (screen.area(), screen.graphics());
        let text = format!("{area} {graphics:?} {} {last}", screen.reports_releases());
        let picture = (Picture::new(2, 1, &PIXELS), Rect::new(0, 2, 4, 2));
        let picture = (graphics != Graphics::HalfBlocks).then_some(picture);
        let text = text.fg(Color::Rgb(1, 2, 3));
        screen.draw_over(picture, |frame| frame.render_widget(text, frame.area())).unwrap();
        match screen.next(Duration::from_secs(60)).unwrap() {
            Some(Input::Quit) | None => break,
            Some(Input::Key(key)) => {
                assert_ne!(key.code, KeyCode::Char('p'), "a planted fault");
                last = format!("{} {:?}", key.name().unwrap(), key.action);
            }
            Some(_) => {}
        }
    }
}

struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
    terminal: vt100::Parser,
    first_modes: String,
}

impl Session {
    fn start() -> Self {
        Self::with(&[])
    }

    fn with(variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["screen::program", "--exact", "--ignored", "--nocapture"]);
        command.env_clear();
        command.env("TERM", "xterm-256color");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let (keys, terminal) = (pair.master.take_writer().unwrap(), vt100::Parser::new(24, 80, 0));
        let (master, bytes) = (pair.master, Vec::new());
        let mut session = Self { master, child, keys, output, bytes, terminal, first_modes };
        session.expect("80x24+0+0 HalfBlocks false ready");
        session
    }

    fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let bytes = self.output.recv_timeout(Duration::from_secs(60));
            let bytes = bytes.unwrap_or_else(|_| panic!("{}", self.terminal.screen().contents()));
            self.terminal.process(&bytes);
            self.bytes.extend(bytes);
        }
    }

    fn expect(&mut self, text: &str) {
        self.wait(|session| session.terminal.screen().contents().contains(text));
    }

    /// What was sent between the next `start` and the `end` after it.
    fn expect_between(&mut self, start: &str, end: &str) -> String {
        let found = |session: &Self| {
            let sent = String::from_utf8_lossy(&session.bytes);
            Some(sent.split_once(start)?.1.split_once(end)?.0.to_owned())
        };
        self.wait(|session| found(session).is_some());
        found(self).unwrap()
    }

    fn expect_restored(mut self) {
        self.expect("test result");
        self.child.wait().unwrap();
        assert!(
            !self.terminal.screen().alternate_screen() && !self.terminal.screen().hide_cursor()
        );
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.first_modes);
        let sent = String::from_utf8_lossy(&self.bytes);
        assert_eq!(sent.matches("\x1b[>15u").count(), sent.matches("\x1b[<u").count());
    }
}

#[test]
fn the_terminal_is_restored_after_a_panic_whose_message_is_seen() {
    let mut session = Session::start();
    assert!(session.terminal.screen().alternate_screen());
    session.send("p");
    session.expect("a planted fault");
    session.expect_restored();
}

#[test]
fn the_terminal_is_restored_after_each_signal() {
    for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP, libc::SIGQUIT] {
        let session = Session::start();
        // SAFETY: this only sends a signal, to our own child.
        unsafe { libc::kill(session.child.process_id().unwrap() as i32, signal) };
        session.expect_restored();
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_takes_it_again() {
    let mut session = Session::start();
    session.send("\x1a");
    session.expect_between("\x1b[?1049l", "ready");
    session.send("\x03");
    session.expect_restored();
}

#[test]
fn a_resize_is_followed() {
    let mut session = Session::start();
    session.master.resize(PtySize { rows: 20, cols: 60, ..PtySize::default() }).unwrap();
    session.expect("60x20");
}

#[test]
fn only_the_cells_that_changed_are_sent() {
    let mut session = Session::start();
    session.send("a");
    session.expect_between("Press", "\x1b[?2026l");
    session.bytes.clear();
    session.send("b");
    assert_eq!(
        session.expect_between("\x1b[?2026h", "\x1b[?2026l"),
        "\x1b[1;28H\x1b[38;5;16mb\x1b[0m"
    );
}

#[test]
fn a_terminal_that_answers_as_kitty_gets_releases_and_pixels() {
    let mut session = Session::start();
    session.send("\x1b[?15u\x1b_Gi=31;OK\x1b\\\x1b[?62;4c\x1b[1;1:3C");
    session.expect("Kitty true right Release");
    let code = session.expect_between("\x1b_Ga=T", "\x1b\\");
    let (keys, data) = code.split_once(';').unwrap();
    assert!(keys.ends_with("s=2,v=1,c=4,r=2,q=2,m=0"), "{keys}");
    let packed = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
    let mut rgba = Vec::new();
    flate2::read::ZlibDecoder::new(&packed[..]).read_to_end(&mut rgba).unwrap();
    assert_eq!(rgba, PIXELS);
    session.send("\x1b[99;5u");
    session.expect_between("\x1b_Ga=d", "\x1b[?1049l");
    session.expect_restored();
}

#[test]
fn a_terminal_that_answers_with_sixel_gets_sixel() {
    let mut session = Session::start();
    session.send("\x1b[6;20;10t\x1b[?62;4;22c");
    let sixel = session.expect_between("\x1bP", "\x1b\\");
    assert_eq!(sixel, "0;1;0q\"1;1;2;1#0;2;0;0;100#1;2;100;0;0#0?@$#1@$");
}

#[test]
fn zellijs_claim_of_sixel_is_not_believed() {
    let mut session = Session::with(&[("ZELLIJ", "0")]);
    session.send("\x1b[6;20;10t\x1b[?62;4ca");
    session.expect("HalfBlocks false a Press");
}

#[test]
fn colours_that_are_asked_for_by_name_are_sent_in_spite_of_no_color() {
    let colour =
        |variables| Session::with(variables).terminal.screen().cell(0, 0).unwrap().fgcolor();
    assert_eq!(colour(&[("NO_COLOR", "1")]), vt100::Color::Default);
    let both = [("NO_COLOR", "1"), ("BROODLING_COLOURS", "full")];
    assert_eq!(colour(&both), vt100::Color::Rgb(1, 2, 3));
}
