//! The one way that the program hears that it should save and leave: Ctrl-C, a signal, or the
//! closing of its terminal.
//!
//! A request stands until the program ends, so every screen and server that it reaches leaves in
//! turn. A second one changes nothing, since a terminal that closes often sends two.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{io, process, thread};

/// How long the program has to leave by itself. A server may take 10 s of it over its last answers.
const GRACE: Duration = Duration::from_secs(15);

/// The later of the two overrules the earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Request {
    /// Ctrl-C, so somebody is still at the terminal.
    Interrupt,
    Terminate,
}

static REQUEST: Mutex<Option<Request>> = Mutex::new(None);
static CHANGED: Condvar = Condvar::new();
static LAST_RESORT: OnceLock<fn()> = OnceLock::new();

/// From now on a request no longer kills the program, which must [ask](is_requested) or [`wait`].
pub fn watch() -> io::Result<()> {
    static IS_WATCHING: Mutex<bool> = Mutex::new(false);
    let mut is_watching = IS_WATCHING.lock().unwrap_or_else(PoisonError::into_inner);
    if !*is_watching {
        thread::Builder::new().spawn(exit_if_stuck)?;
        system::listen()?;
        *is_watching = true;
    }
    Ok(())
}

pub fn is_requested() -> bool {
    standing().is_some()
}

/// Blocks until there is a request.
pub fn wait() {
    drop(CHANGED.wait_while(standing(), |request| request.is_none()));
}

/// Forgets a Ctrl-C, so that whoever pressed it can be asked something first. False if the program
/// must leave without asking.
pub fn make_time_to_ask() -> bool {
    let mut request = standing();
    request.take_if(|request| *request == Request::Interrupt);
    CHANGED.notify_all();
    request.is_none()
}

/// Has `clean_up` called if the program has to be ended because it didn't leave in time.
pub fn as_last_resort(clean_up: fn()) {
    let _ = LAST_RESORT.set(clean_up);
}

fn standing() -> MutexGuard<'static, Option<Request>> {
    REQUEST.lock().unwrap_or_else(PoisonError::into_inner)
}

fn raise(new: Request) {
    let mut request = standing();
    *request = request.max(Some(new));
    CHANGED.notify_all();
}

fn exit_if_stuck() {
    loop {
        wait();
        let waited = CHANGED.wait_timeout_while(standing(), GRACE, |request| request.is_some());
        if waited.is_ok_and(|(_, wait)| wait.timed_out()) {
            LAST_RESORT.get().inspect(|clean_up| clean_up());
            process::exit(1);
        }
    }
}
