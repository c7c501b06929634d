//! Requests to stop on Unix, which are signals.

use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::{Request, raise};

pub(crate) fn listen() -> io::Result<()> {
    // `nohup` ignores the hang-up so that a server outlives its terminal.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            raise(if signal == SIGINT { Request::Interrupt } else { Request::Terminate });
        }
    })?;
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid action, and with no new action the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
