//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

/// The other screen, no cursor, no wrapping, and reports of focus.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[2J";
/// Ends a frame that was cut short, then undoes `ENTER`.
const LEAVE: &str = "\x1b[?2026l\x1b[0m\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// What undoes the modes that were turned on since entering.
static UNDO: Mutex<Vec<&str>> = Mutex::new(Vec::new());

pub(crate) fn take() -> io::Result<()> {
    static PANIC_HOOK: Once = Once::new();
    PANIC_HOOK.call_once(|| {
        let report = std::panic::take_hook();
        // First, or the message would vanish with the other screen.
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
    });
    // Windows reads escape codes only once it has been asked about them.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    send(ENTER.as_bytes())
}

/// Has `codes` sent when the terminal is given back.
pub(crate) fn undo_with(codes: &'static str) {
    let mut undo = UNDO.lock().unwrap_or_else(PoisonError::into_inner);
    if !undo.contains(&codes) {
        undo.push(codes);
    }
}

pub(crate) fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let undo = std::mem::take(&mut *UNDO.lock().unwrap_or_else(PoisonError::into_inner));
        // A terminal that has gone needs no restoring, so errors don't matter here.
        let _ = disable_raw_mode();
        let _ = send((undo.concat() + LEAVE).as_bytes());
    }
}

pub(crate) fn send(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes)?;
    output.flush()
}
