//! Waits for keys and signals on Unix.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::escapes::Parser;
use crate::input::{Input, Message};

/// How long after an escape the rest of a key's code may come.
const ESCAPE_WAIT: Duration = Duration::from_millis(30);

static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static SIGNALLED: Mutex<VecDeque<Message>> = Mutex::new(VecDeque::new());

pub(crate) struct Reader {
    parser: Parser,
    ready: VecDeque<Message>,
    last_read: Instant,
}

impl Reader {
    pub(crate) fn start() -> io::Result<Self> {
        static IS_WATCHING: AtomicBool = AtomicBool::new(false);
        IS_LISTENING.store(true, Ordering::SeqCst);
        if !IS_WATCHING.swap(true, Ordering::SeqCst) {
            let mut signals = Signals::new([SIGCONT, SIGTSTP, SIGWINCH])?;
            std::thread::Builder::new().spawn(move || signals.forever().for_each(on_signal))?;
        }
        Ok(Self { parser: Parser::default(), ready: VecDeque::new(), last_read: Instant::now() })
    }

    pub(crate) fn next(&mut self, timeout: Duration) -> Option<Message> {
        let start = Instant::now();
        let mut has_looked = false;
        loop {
            self.ready.append(&mut SIGNALLED.lock().unwrap_or_else(PoisonError::into_inner));
            let left = timeout.saturating_sub(start.elapsed());
            if !self.ready.is_empty() || has_looked && left.is_zero() {
                return self.ready.pop_front();
            }
            self.read(left.min(ESCAPE_WAIT));
            has_looked = true;
        }
    }

    fn read(&mut self, timeout: Duration) {
        if !is_readable(timeout) {
            if self.last_read.elapsed() >= ESCAPE_WAIT {
                self.ready.extend(self.parser.pause());
            }
            return;
        }
        let mut bytes = [0_u8; 1024];
        // SAFETY: the pointer and length are those of `bytes`.
        let count = unsafe { libc::read(libc::STDIN_FILENO, bytes.as_mut_ptr().cast(), 1024) };
        self.last_read = Instant::now();
        if count > 0 {
            self.ready.extend(self.parser.feed(&bytes[..count as usize]));
        } else if count == 0 || !is_passing(&io::Error::last_os_error()) {
            self.ready.push_back(Message::Input(Input::Quit));
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        IS_LISTENING.store(false, Ordering::SeqCst);
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock)
}

/// Uses `select`, since `poll` doesn't work on every terminal device under macOS.
fn is_readable(timeout: Duration) -> bool {
    let mut wait = libc::timeval { tv_sec: 0, tv_usec: timeout.subsec_micros() as _ };
    // SAFETY: zeroes are an empty set, descriptor 0 fits any set, and the pointers outlive the call.
    unsafe {
        let mut set: libc::fd_set = std::mem::zeroed();
        libc::FD_SET(libc::STDIN_FILENO, &mut set);
        libc::select(1, &mut set, std::ptr::null_mut(), std::ptr::null_mut(), &mut wait) > 0
    }
}

fn on_signal(signal: i32) {
    if !IS_LISTENING.load(Ordering::SeqCst) {
        let _ = emulate_default_handler(signal);
        return;
    }
    let message = match signal {
        SIGTSTP => Message::Suspend,
        SIGCONT => Message::Resumed,
        _ => Message::Input(Input::Redraw),
    };
    SIGNALLED.lock().unwrap_or_else(PoisonError::into_inner).push_back(message);
}

/// Stops the process until the shell resumes it. With no shell to do that, it returns at once.
pub(crate) fn suspend() {
    // SAFETY: the handler that was there is put back unchanged, and zeroes mean the default one.
    unsafe {
        let default: libc::sigaction = std::mem::zeroed();
        let mut ours: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGTSTP, &default, &mut ours);
        libc::raise(SIGTSTP);
        libc::sigaction(SIGTSTP, &ours, std::ptr::null_mut());
    }
}
