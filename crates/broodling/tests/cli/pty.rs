//! The real binary in a pseudo-terminal, with a screen to read.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(90);

pub(crate) struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    printed: Vec<u8>,
}

impl Terminal {
    /// Runs at 80×24 in `folder`, which is also its home.
    pub(crate) fn run(folder: &Path, args: &[&str], variables: &[(&str, &str)]) -> Self {
        Self::run_program(env!("CARGO_BIN_EXE_broodling"), folder, args, variables)
    }

    pub(crate) fn run_program(
        program: &str,
        folder: &Path,
        args: &[&str],
        variables: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(folder);
        command.env_clear();
        command.env("HOME", folder);
        let usual =
            [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("BROODLING_SOUND", "off")];
        usual.iter().chain(variables).for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 16_384];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            child,
            keys,
            output,
            parser: vt100::Parser::new(24, 80, 0),
            printed: Vec::new(),
        }
    }

    pub(crate) fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    /// All that has been read so far, with no line wrapped or scrolled away.
    pub(crate) fn printed(&self) -> String {
        String::from_utf8_lossy(&self.printed).replace("\r\n", "\n")
    }

    /// The address that a server has printed.
    pub(crate) fn listens_on(&self) -> String {
        let printed = self.printed();
        let url = printed.lines().find_map(|line| line.strip_prefix("Listening on "));
        url.expect(&printed).to_owned()
    }

    /// False if the program ends first.
    #[track_caller]
    pub(crate) fn runs_until(&mut self, is_done: impl Fn(&vt100::Screen) -> bool) -> bool {
        let start = Instant::now();
        while !is_done(self.screen()) {
            match self.output.recv_timeout(PATIENCE.saturating_sub(start.elapsed())) {
                Ok(bytes) if start.elapsed() < PATIENCE => {
                    self.parser.process(&bytes);
                    self.printed.extend(bytes);
                }
                Err(RecvTimeoutError::Disconnected) => return false,
                _ => panic!("the screen stayed as:\n{}", self.screen().contents()),
            }
        }
        true
    }

    #[track_caller]
    pub(crate) fn wait_until(&mut self, is_done: impl Fn(&vt100::Screen) -> bool) {
        assert!(self.runs_until(is_done), "it ended as:\n{}", self.screen().contents());
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) {
        self.wait_until(|screen| screen.contents().contains(text));
    }

    /// Waits for the program to end, checks that it left the terminal as it found it, and gives its
    /// exit status.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> u32 {
        self.wait_until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        let status = self.child.wait().unwrap().exit_code();
        let fresh = native_pty_system().openpty(PtySize::default()).unwrap().master;
        assert_eq!(self.master.get_termios(), fresh.get_termios());
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}
